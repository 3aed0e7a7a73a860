// The JSON that the server takes and gives.

package seasoned

import (
	"encoding/json"
	"time"

	"seasoned.invalid/seasoned/reader"
)

// Lesson is a stored record.
type Lesson = reader.Record

// Environment holds strings, numbers or booleans by name. They become a lesson's preconditions.
type Environment map[string]any

// Call is a tool call that has ended. It failed if ExitCode is not 0 or Error is not blank.
// With neither, the server decides from Output.
type Call struct {
	Tool string `json:"tool"`
	// Arguments is anything that marshals to JSON. A shell's line goes under "command".
	Arguments any    `json:"arguments,omitempty"`
	ExitCode  int    `json:"exit_code,omitempty"`
	Output    string `json:"output,omitempty"`
	// Error holds only what the model was shown.
	Error string `json:"error,omitempty"`
	ID    string `json:"id,omitempty"`
	// StartedAt and Duration keep calls that overlap from being taken for each other's remedy.
	StartedAt time.Time     `json:"started_at"`
	Duration  time.Duration `json:"-"`
}

// MarshalJSON writes the call as run.v1.json has it.
func (c Call) MarshalJSON() ([]byte, error) {
	type plain Call
	return json.Marshal(struct {
		plain
		DurationMS float64 `json:"duration_ms,omitempty"`
	}{plain(c), float64(c.Duration) / float64(time.Millisecond)})
}

// UnmarshalJSON reads a call as MarshalJSON writes it.
func (c *Call) UnmarshalJSON(text []byte) error {
	type plain Call
	var read struct {
		plain
		DurationMS float64 `json:"duration_ms"`
	}
	if err := json.Unmarshal(text, &read); err != nil {
		return err
	}
	*c = Call(read.plain)
	c.Duration = time.Duration(read.DurationMS * float64(time.Millisecond))
	return nil
}

// CallEnding is how the server classified a call.
type CallEnding struct {
	Failed bool `json:"failed"`
	// Pending says that its result has not come yet, as with a background command.
	Pending bool `json:"pending"`
	// Edited says that it edited a file, so an earlier check no longer holds.
	Edited bool `json:"edited"`
}

// Tool is a tool's definition, as the model is given it.
type Tool struct {
	Name string `json:"name"`
	// Parameters marshals to the JSON Schema of the arguments: use a json.RawMessage for text.
	// Lessons keep values from an enum, a const or a boolean.
	Parameters any `json:"parameters,omitempty"`
	// ReadOnly says whether it changes nothing. If it is nil, the server goes by the name.
	ReadOnly *bool `json:"read_only,omitempty"`
}

// Turn is an earlier turn of a chat: what the user said, and the calls that followed.
type Turn struct {
	Message string `json:"message"`
	Calls   []Call `json:"calls,omitempty"`
}

// Attempt is the calls up to a check.
type Attempt struct {
	Calls []Call `json:"calls"`
}

// Check is a verdict on a run.
type Check struct {
	Name string `json:"name"`
	// Passed is nil while the check is pending, or if it could not be run.
	Passed  *bool  `json:"passed"`
	Command string `json:"command,omitempty"`
}

// RunDocument is a run that has ended, as run.v1.json describes it. Only Task is required.
type RunDocument struct {
	Task string `json:"task"`
	// Intent is a short label for the task that is safe to show to other users.
	Intent string `json:"intent,omitempty"`
	Tools  []Tool `json:"tools,omitempty"`
	// Earlier holds the chat's turns before Task, oldest first.
	Earlier     []Turn      `json:"earlier,omitempty"`
	RunID       string      `json:"run_id,omitempty"`
	TaskID      string      `json:"task_id,omitempty"`
	Source      string      `json:"source,omitempty"`
	StartedAt   time.Time   `json:"started_at"`
	Environment Environment `json:"environment,omitempty"`
	// Delivery holds the tokens of the run's recalls, in order.
	Delivery       []string  `json:"delivery,omitempty"`
	Attempts       []Attempt `json:"attempts,omitempty"`
	Checks         []Check   `json:"checks,omitempty"`
	RequiredChecks []string  `json:"required_checks,omitempty"`
}

// Query has a Task, an Error or a Call.
type Query struct {
	Task string `json:"task,omitempty"`
	// Error is a failed call's output, or its telling line.
	Error string `json:"error,omitempty"`
	// Call has just ended. The reply says how, and has the hint if it failed.
	Call *Call `json:"call,omitempty"`
	// Earlier holds the chat's turns before Task, oldest first.
	Earlier     []Turn      `json:"earlier,omitempty"`
	Environment Environment `json:"environment,omitempty"`
	Limit       int         `json:"limit,omitempty"`
	// RunID is the same for every recall of a run, so that a holdout treats them alike.
	RunID string `json:"run_id,omitempty"`
	// Briefing is false for a context that has had it. Nil means true.
	Briefing *bool `json:"briefing,omitempty"`
}

// Recall is the answer to a Query.
type Recall struct {
	// Block is for the model, as a user message. It is empty if nothing is relevant.
	Block string `json:"block"`
	// Delivery is for the run's document, so that the lessons gain or lose confidence.
	Delivery string     `json:"delivery"`
	Lessons  []Recalled `json:"lessons"`
	// Briefing holds the playbook's lines in the block.
	Briefing []BriefingLine `json:"briefing"`
	// Withheld says that something matched, but the run is in the holdout.
	Withheld bool `json:"withheld"`
	// FellBack says that the embedder failed, and only words were matched.
	FellBack bool `json:"fell_back"`
	// Call says how the query's Call ended.
	Call *CallEnding `json:"call"`
}

// BriefingLine is an entry of the project's playbook in a block.
type BriefingLine struct {
	ID string `json:"id"`
	// Kind is "recipe", "fix" or "taught".
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Symptoms are the error lines that it prevents.
	Symptoms []string `json:"symptoms"`
	// Runs bear it out.
	Runs int `json:"runs"`
}

// Recalled is a lesson in a block.
type Recalled struct {
	ID         string  `json:"id"`
	Task       string  `json:"task"`
	Confidence float64 `json:"confidence"`
	Score      float64 `json:"score"`
	// Why holds the parts of the score.
	Why map[string]any `json:"why"`
}

// Learned says what became of a run.
type Learned struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	// Outcome is "created", "merged" or "duplicate".
	Outcome string `json:"outcome"`
}

// Feedback says how a run counted for a lesson.
type Feedback struct {
	// Counted is "supported", "contradicted", "undecided" or "unused".
	Counted string `json:"feedback"`
	Lesson  Lesson `json:"lesson"`
}

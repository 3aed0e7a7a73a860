// The JSON that the server takes and gives.

package seasoned

import (
	"encoding/json"
	"strings"
	"time"

	"seasoned.invalid/seasoned/reader"
)

// Lesson is a stored record.
type Lesson = reader.Record

// Environment holds strings, numbers or booleans by name. They become a lesson's preconditions.
type Environment map[string]any

// Call is a tool call that has ended. It failed if ExitCode is not 0, or Error is not blank.
type Call struct {
	Tool string `json:"tool"`
	// Arguments is anything that marshals to JSON. A shell's line goes under "command".
	Arguments any    `json:"arguments,omitempty"`
	ExitCode  int    `json:"-"`
	Output    string `json:"output,omitempty"`
	// Error holds only what the model was shown.
	Error string `json:"error,omitempty"`
	ID    string `json:"id,omitempty"`
	// StartedAt and Duration keep calls that overlap from being taken for each other's remedy.
	StartedAt time.Time     `json:"started_at"`
	Duration  time.Duration `json:"-"`
}

func (c Call) failed() bool {
	return c.ExitCode != 0 || strings.TrimSpace(c.Error) != ""
}

// MarshalJSON writes the call as run.v1.json has it.
func (c Call) MarshalJSON() ([]byte, error) {
	type plain Call
	exitCode := &c.ExitCode
	if c.ExitCode == 0 && c.failed() {
		exitCode = nil
	}
	return json.Marshal(struct {
		plain
		ExitCode   *int    `json:"exit_code,omitempty"`
		DurationMS float64 `json:"duration_ms,omitempty"`
	}{plain(c), exitCode, float64(c.Duration) / float64(time.Millisecond)})
}

// UnmarshalJSON reads a call as MarshalJSON writes it.
func (c *Call) UnmarshalJSON(text []byte) error {
	type plain Call
	var read struct {
		plain
		ExitCode   int     `json:"exit_code"`
		DurationMS float64 `json:"duration_ms"`
	}
	if err := json.Unmarshal(text, &read); err != nil {
		return err
	}
	*c = Call(read.plain)
	c.ExitCode, c.Duration = read.ExitCode, time.Duration(read.DurationMS*float64(time.Millisecond))
	return nil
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
	Task        string      `json:"task"`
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

// Query has a Task, an Error or both.
type Query struct {
	Task string `json:"task,omitempty"`
	// Error is a failed call's output, or its telling line.
	Error       string      `json:"error,omitempty"`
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

// A run in progress: it is shown a block, reports its calls, and is verified and stored.

package seasoned

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"
)

// maxEarlierTurns is how much of a long chat is sent.
const maxEarlierTurns = 8

// RunOption changes one run.
type RunOption func(*RunDocument)

// WithRunID names the run within its project, for a later sign-off. The default is random.
func WithRunID(id string) RunOption {
	return func(run *RunDocument) { run.RunID = cmp.Or(id, run.RunID) }
}

// WithEnvironment adds to the client's environment.
func WithEnvironment(more Environment) RunOption {
	return func(run *RunDocument) { run.Environment = run.Environment.with(more) }
}

// WithIntent gives the task a short label that is safe to show to other users, such as "stuck refund".
func WithIntent(intent string) RunOption {
	return func(run *RunDocument) { run.Intent = intent }
}

// WithTools adds the agent's tools. From their schemas the server knows which argument values it may keep.
func WithTools(tools ...Tool) RunOption {
	return func(run *RunDocument) { run.Tools = append(run.Tools, tools...) }
}

// WithEarlier adds the chat's turns before this one, oldest first.
func WithEarlier(turns ...Turn) RunOption {
	return func(run *RunDocument) { run.Earlier = append(run.Earlier, turns...) }
}

// Finished says how a run ended.
type Finished struct {
	RunID    string
	Verified bool
	Checks   []Check
	// Learned is nil if the server has not stored the run.
	Learned *Learned
}

// Run is safe for concurrent use. Its own trouble goes to [Settings.OnDegradation].
type Run struct {
	client   *Client
	verifier Verifier
	// header holds what does not change after Begin.
	header   RunDocument
	block    string
	ending   sync.Once
	finished Finished

	mu       sync.Mutex
	attempts []Attempt
	delivery []string
	observed []ObservedCall
	// hinted holds the ids of the playbook entries that hints have given.
	hinted map[string]bool
	// uncaptured counts the calls that began, and are not among the attempts.
	uncaptured int
	// serverDown spares the agent a second wait.
	serverDown bool
	ended      bool
}

// Run gives loop a run of task, then verifies and stores it. The only error is loop's own.
// An error, a panic or a cancelled context quarantines the run, and a panic goes on.
func (c *Client) Run(
	ctx context.Context, task string, verifier Verifier, loop func(context.Context, *Run) error, options ...RunOption,
) (Finished, error) {
	run := c.Begin(ctx, task, verifier, options...)
	defer run.Abandon(ctx)
	if err := loop(ctx, run); err != nil {
		return run.Abandon(ctx), err
	}
	return run.Finish(ctx), nil
}

// Begin starts a run of task, and recalls its block. End it with Finish or Abandon.
func (c *Client) Begin(ctx context.Context, task string, verifier Verifier, options ...RunOption) *Run {
	var id [16]byte
	rand.Read(id[:])
	header := RunDocument{
		Task: task, RunID: hex.EncodeToString(id[:]), StartedAt: time.Now(), Environment: c.settings.Environment,
	}
	for _, option := range options {
		option(&header)
	}
	run := &Run{client: c, verifier: verifier, header: header, attempts: []Attempt{{}}, hinted: map[string]bool{}}
	run.copyOptions()
	query := Query{Task: task}
	for _, turn := range run.header.Earlier {
		query.Earlier = append(query.Earlier, Turn{Message: clipText(turn.Message, maxText)})
	}
	recall := run.recall(ctx, query)
	run.locked(func() { run.block = run.deliver(recall) })
	return run
}

// copyOptions replaces the caller's values with plain JSON. One that is not JSON is left out.
func (r *Run) copyOptions() {
	copyOf := func(value any) any {
		value, err := toJSON(value)
		if err != nil {
			r.client.degrade("capture", &callerError{"seasoned: a run's option is not JSON", err})
		}
		return value
	}
	r.header.Tools = mapped(r.header.Tools, func(tool Tool) Tool {
		tool.Parameters = copyOf(tool.Parameters)
		return tool
	})
	recent := r.header.Earlier[max(len(r.header.Earlier)-maxEarlierTurns, 0):]
	r.header.Earlier = mapped(recent, func(turn Turn) Turn {
		return Turn{turn.Message, mapped(turn.Calls, func(call Call) Call {
			call.Arguments = copyOf(call.Arguments)
			return call
		})}
	})
}

// ID names the run.
func (r *Run) ID() string { return r.header.RunID }

// Block holds the lessons for the task, or is empty. Give it to the model as a user message,
// never as a system one.
func (r *Run) Block() string { return r.block }

// Do calls a tool, times it and reports it. It gives the tool's own output and error, and a hint
// as Report does. An error with an ExitCode method, such as exec.ExitError, gives the exit code.
func (r *Run) Do(
	ctx context.Context, tool string, arguments any, call func() (string, error),
) (output, hint string, err error) {
	r.locked(func() { r.uncaptured++ })
	report := Call{Tool: tool, Arguments: arguments, StartedAt: time.Now()}
	output, err = call()
	report.Output, report.Duration = output, time.Since(report.StartedAt)

	var exit interface{ ExitCode() int }
	if errors.As(err, &exit) && exit.ExitCode() > 0 {
		report.ExitCode = exit.ExitCode()
	}
	if err != nil && (report.ExitCode == 0 || output == "") {
		// A blank error would read as a success.
		report.Error = cmp.Or(strings.TrimSpace(err.Error()), "the tool failed")
	}
	return output, r.capture(ctx, report), err
}

// Report captures a call that has ended. If it failed in a known way, it gives a hint for the
// model, unless the run has been given that advice already.
func (r *Run) Report(ctx context.Context, call Call) (hint string) {
	r.locked(func() { r.uncaptured++ })
	return r.capture(ctx, call)
}

// capture records a call, and asks the server how it ended.
func (r *Run) capture(ctx context.Context, call Call) (hint string) {
	var err error
	if call.Arguments, err = toJSON(call.Arguments); err != nil {
		r.client.degrade("capture", &callerError{"seasoned: a call's arguments are not JSON", err})
		return ""
	}
	at := -1
	r.locked(func() {
		if !r.ended {
			current := &r.attempts[len(r.attempts)-1]
			current.Calls = append(current.Calls, call)
			at, r.observed = len(r.observed), append(r.observed, ObservedCall{Call: call})
			r.uncaptured--
		}
	})
	if at < 0 {
		return ""
	}
	recall := r.recall(ctx, fitToRequest(func(limit int) Query {
		clipped := call.clip(limit)
		return Query{Call: &clipped, Briefing: new(bool)}
	}))
	r.locked(func() {
		r.observed[at].Ending = recall.Call
		if !r.ended && (recall.Block == "" || r.noteHint(recall)) {
			hint = r.deliver(recall)
		}
	})
	return hint
}

// noteHint tells whether a hint has advice that the run has not had. The lock is held.
func (r *Run) noteHint(recall Recall) (isNew bool) {
	ids := mapped(recall.Briefing, func(line BriefingLine) string { return line.ID })
	if len(ids) == 0 {
		// A hint that comes from a lesson has no entries, and is known by its text.
		ids = []string{recall.Block}
	}
	for _, id := range ids {
		isNew = isNew || !r.hinted[id]
		r.hinted[id] = true
	}
	return isNew
}

// deliver keeps the token for the run's document, and gives the block. The lock is held.
func (r *Run) deliver(recall Recall) string {
	if recall.Delivery != "" && !slices.Contains(r.delivery, recall.Delivery) {
		r.delivery = append(r.delivery, recall.Delivery)
	}
	return recall.Block
}

func (r *Run) judge(ctx context.Context) []Check {
	evidence := Evidence{RunID: r.ID(), Task: r.header.Task}
	r.locked(func() { evidence.Calls, evidence.incomplete = slices.Clone(r.observed), r.uncaptured > 0 })
	return r.verifier.judge(ctx, r.client, evidence)
}

// Check runs the verifier without ending the run. If it does not pass, a new attempt begins.
func (r *Run) Check(ctx context.Context) bool {
	passed := verified(r.judge(ctx))
	r.locked(func() {
		if !passed && !r.ended {
			r.attempts = append(r.attempts, Attempt{})
		}
	})
	return passed
}

// Finish verifies the run and stores it. Only the first Finish or Abandon counts.
func (r *Run) Finish(ctx context.Context) Finished { return r.end(ctx, ctx.Err() == nil) }

// Abandon stores the run as unverified, for an agent that failed or was cancelled.
func (r *Run) Abandon(ctx context.Context) Finished { return r.end(ctx, false) }

func (r *Run) end(ctx context.Context, verify bool) Finished {
	r.ending.Do(func() {
		run := r.header
		var complete, serverDown bool
		r.locked(func() {
			r.ended = true
			run.Attempts, run.Delivery = r.attempts, r.delivery
			complete, serverDown = r.uncaptured == 0, r.serverDown
		})
		switch run.Checks = r.verifier.pending(); {
		case verify && complete:
			run.Checks = r.judge(ctx)
		case verify:
			r.client.degrade("capture", errors.New("seasoned: a call is missing or has not ended, so the run is quarantined"))
		}
		run = fitToRequest(run.clip)
		r.finished = Finished{RunID: run.RunID, Verified: verified(run.Checks), Checks: slices.Clone(run.Checks)}
		// The run is stored even if its context was cancelled.
		r.finished.Learned = r.store(context.WithoutCancel(ctx), run, serverDown)
	})
	return r.finished
}

func (r *Run) store(ctx context.Context, run RunDocument, serverDown bool) *Learned {
	if serverDown {
		r.client.outbox.keep(queuedRun{r.client, run})
		r.client.flushInBackground()
		return nil
	}
	learned, err := r.client.outbox.deliver(ctx, queuedRun{r.client, run})
	if err != nil {
		r.client.degrade("store", err)
		return nil
	}
	r.client.flushInBackground()
	return &learned
}

// recall gives the zero value if the server does not answer.
func (r *Run) recall(ctx context.Context, query Query) Recall {
	var skip bool
	r.locked(func() { skip = r.serverDown || r.ended })
	if skip {
		return Recall{}
	}
	query.Environment, query.RunID = r.header.Environment, r.ID()
	limited, cancel := context.WithTimeout(ctx, r.client.settings.RecallTimeout)
	defer cancel()
	recall, err := r.client.Recall(limited, query)
	if err == nil {
		return recall
	}
	if ctx.Err() == nil {
		r.locked(func() { r.serverDown = r.serverDown || isRetryable(err) })
		r.client.degrade("recall", err)
	}
	return Recall{}
}

func (r *Run) locked(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

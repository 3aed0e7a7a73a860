// A run in progress: it is shown a block, reports its calls, and is verified and stored.

package seasoned

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

var adviceLine = regexp.MustCompile(`(?m)^Fix: .*$`)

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
	// heading holds what does not change after Begin.
	heading  RunDocument
	block    string
	ending   sync.Once
	finished Finished

	mu       sync.Mutex
	attempts []Attempt
	delivery []string
	advised  map[string]bool
	// uncaptured counts the calls that began, and are not among the attempts.
	uncaptured int
	// serverAway spares the agent a second wait.
	serverAway bool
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
	heading := RunDocument{
		Task: task, RunID: hex.EncodeToString(id[:]), StartedAt: time.Now(), Environment: c.settings.Environment,
	}
	for _, option := range options {
		option(&heading)
	}
	run := &Run{client: c, verifier: verifier, heading: heading, attempts: []Attempt{{}}, advised: map[string]bool{}}
	run.block = run.recall(ctx, Query{Task: task})
	return run
}

// ID names the run.
func (r *Run) ID() string { return r.heading.RunID }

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

func (r *Run) capture(ctx context.Context, call Call) (hint string) {
	call, err := captured(call)
	if err != nil {
		r.client.degrade("capture", &foreignError{"seasoned: a call's arguments are not JSON", err})
		return ""
	}
	r.locked(func() {
		if !r.ended {
			current := &r.attempts[len(r.attempts)-1]
			current.Calls = append(current.Calls, call)
			r.uncaptured--
		}
	})
	complaint := strings.TrimSpace(call.Output + "\n" + call.Error)
	if !call.failed() || complaint == "" {
		return ""
	}
	return r.recall(ctx, Query{Error: complaint})
}

// Check runs the verifier without ending the run. If it does not pass, a new attempt begins.
func (r *Run) Check(ctx context.Context) bool {
	passed := verified(r.verifier.judge(ctx, r.client))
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
		run := r.heading
		var whole, away bool
		r.locked(func() {
			r.ended = true
			run.Attempts, run.Delivery = r.attempts, r.delivery
			whole, away = r.uncaptured == 0, r.serverAway
		})
		switch run.Checks = r.verifier.pending(); {
		case verify && whole:
			run.Checks = r.verifier.judge(ctx, r.client)
		case verify:
			r.client.degrade("capture", errors.New("seasoned: a call is missing or has not ended, so the run is quarantined"))
		}
		fit(run.Attempts)
		r.finished = Finished{RunID: run.RunID, Verified: verified(run.Checks), Checks: slices.Clone(run.Checks)}
		// The run is stored even if its context was cancelled.
		r.finished.Learned = r.store(context.WithoutCancel(ctx), run, away)
	})
	return r.finished
}

func (r *Run) store(ctx context.Context, run RunDocument, serverAway bool) *Learned {
	if serverAway {
		r.client.outbox.keep(letter{r.client, run})
		r.client.flushBehind()
		return nil
	}
	learned, err := r.client.outbox.deliver(ctx, letter{r.client, run})
	if err != nil {
		r.client.degrade("store", err)
		return nil
	}
	r.client.flushBehind()
	return &learned
}

func (r *Run) recall(ctx context.Context, query Query) (block string) {
	var skip bool
	r.locked(func() { skip = r.serverAway || r.ended })
	if skip {
		return ""
	}
	query.Environment, query.RunID = r.heading.Environment, r.ID()
	limited, cancel := context.WithTimeout(ctx, r.client.settings.RecallTimeout)
	defer cancel()
	recall, err := r.client.Recall(limited, query)
	switch {
	case err == nil:
		r.locked(func() { block = r.show(query, recall) })
	case ctx.Err() == nil:
		r.locked(func() { r.serverAway = r.serverAway || mayPass(err) })
		r.client.degrade("recall", err)
	}
	return block
}

// show notes a delivery and gives its block, unless it only repeats advice. The lock is held.
func (r *Run) show(query Query, recall Recall) string {
	var advice []string
	// An agent that meets an error in spite of the briefing gets its fix once more.
	if query.Error != "" || len(recall.Lessons) > 0 {
		advice = adviceLine.FindAllString(recall.Block, -1)
	}
	isNew := func(line string) bool { return !r.advised[line] }
	if r.ended || len(advice) > 0 && !slices.ContainsFunc(advice, isNew) {
		return ""
	}
	for _, line := range advice {
		r.advised[line] = true
	}
	if recall.Delivery != "" && !slices.Contains(r.delivery, recall.Delivery) {
		r.delivery = append(r.delivery, recall.Delivery)
	}
	return recall.Block
}

func (r *Run) locked(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
}

// Decides whether a run worked. A check that fails to run, panics or is late gives no verdict.

package seasoned

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// Verifier is the checks that a run must pass. The zero value has none, and verifies no run.
type Verifier struct{ parts []part }

type part struct {
	name, command string
	// check is nil for a sign-off.
	check func(context.Context, Evidence) (bool, error)
}

// Evidence is what a check may look at. A check must not change it.
type Evidence struct {
	RunID, Task string
	// Calls holds every call of the run, in the order in which they were reported.
	Calls []ObservedCall
	// incomplete says that a call is still running, or could not be captured.
	incomplete bool
}

// ObservedCall is a reported call with its whole result. Its Arguments are maps, slices and
// scalars, with numbers as json.Number.
type ObservedCall struct {
	Call Call
	// Ending is nil if the server could not be asked.
	Ending *CallEnding
}

// Func passes if check gives true. An error is no verdict, which is not the same as a failure.
func Func(name string, check func(context.Context) (bool, error)) Verifier {
	return FromEvidence(name, func(ctx context.Context, _ Evidence) (bool, error) { return check(ctx) })
}

// FromEvidence is [Func] for a check that looks at the run's calls.
func FromEvidence(name string, check func(context.Context, Evidence) (bool, error)) Verifier {
	return Verifier{[]part{{name: name, check: check}}}
}

// ToolSucceeded passes if the last call of the tool succeeded. There is no verdict if it was never
// called, if its result has not come yet, if a file was edited afterwards, or if the server could
// not say.
//
// The model chooses a tool's arguments. Name one that runs a fixed check, not a general shell.
func ToolSucceeded(tool string) Verifier {
	return FromEvidence(tool, func(_ context.Context, run Evidence) (bool, error) {
		if run.incomplete {
			return false, noVerdictError("a call is missing or has not ended")
		}
		for _, observed := range slices.Backward(run.Calls) {
			switch ending, isLast := observed.Ending, observed.Call.Tool == tool; {
			case ending == nil:
				return false, noVerdictError("the server did not classify the last call of " + tool + ", or a later call")
			case isLast && ending.Pending:
				return false, noVerdictError("the last call of " + tool + " has not ended")
			case isLast:
				return !ending.Failed, nil
			case ending.Edited:
				return false, noVerdictError("a file was edited, and " + tool + " has not run since")
			}
		}
		return false, noVerdictError("the tool " + tool + " was never called")
	})
}

// noVerdictError is this package's own reason, which holds no secret and can be logged.
type noVerdictError string

func (e noVerdictError) Error() string { return "seasoned: " + string(e) }

// SignOff leaves the check pending, until [Client.SignOff] settles it.
func SignOff(name string) Verifier {
	return Verifier{[]part{{name: name}}}
}

// All passes if each of verifiers does. It stops at the first that fails.
func All(verifiers ...Verifier) (all Verifier) {
	for _, verifier := range verifiers {
		all.parts = append(all.parts, verifier.parts...)
	}
	return all
}

// How Go and a shell say that a command was killed, or could not be found or run.
var noVerdictCodes = []int{-1, 126, 127, 130, 137, 143}

// Command passes if the program exits with 0. It runs on this machine, with no shell.
func Command(program string, arguments ...string) Verifier {
	return CommandIn("", program, arguments...)
}

// CommandIn is [Command] in another folder.
func CommandIn(folder, program string, arguments ...string) Verifier {
	line := shellLine(append([]string{program}, arguments...))
	return Verifier{[]part{{name: line, command: line, check: func(ctx context.Context, _ Evidence) (bool, error) {
		command := exec.CommandContext(ctx, program, arguments...)
		command.Dir = folder
		err := command.Run()
		if exit := new(exec.ExitError); errors.As(err, &exit) && !slices.Contains(noVerdictCodes, exit.ExitCode()) {
			return false, nil
		}
		return err == nil, err
	}}}}
}

var bareWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// shellLine writes a command as an agent would, so that its own runs of the check are recognized.
func shellLine(words []string) string {
	for i, word := range words {
		if !bareWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

func (v Verifier) pending() (checks []Check) {
	for _, p := range v.parts {
		checks = append(checks, Check{Name: p.name, Command: p.command})
	}
	return checks
}

func (v Verifier) judge(ctx context.Context, c *Client, run Evidence) []Check {
	checks := v.pending()
	for i, p := range v.parts {
		if p.check == nil {
			continue
		}
		limited, cancel := context.WithTimeout(ctx, c.settings.VerifyTimeout)
		passed, err := p.verdict(limited, run)
		cancel()
		if err != nil {
			if !errors.As(err, new(noVerdictError)) {
				err = &callerError{fmt.Sprintf("seasoned: check %d gave no verdict", i+1), err}
			}
			c.degrade("verify", err)
			continue
		}
		if checks[i].Passed = &passed; !passed {
			return checks[:i+1]
		}
	}
	return checks
}

// verdict does not wait for a check that ignores its context.
func (p part) verdict(ctx context.Context, run Evidence) (bool, error) {
	var passed bool
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if thrown := recover(); thrown != nil {
				err = fmt.Errorf("panic: %v", thrown)
			}
			done <- err
		}()
		passed, err = p.check(ctx, run)
	}()
	select {
	case err := <-done:
		return passed, errors.Join(err, ctx.Err())
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func verified(checks []Check) bool {
	return len(checks) > 0 && !slices.ContainsFunc(checks, func(c Check) bool { return c.Passed == nil || !*c.Passed })
}

// Package scripted stands in for a model and its shell, in the examples and the tests.
package scripted

import (
	"context"
	"regexp"

	"seasoned.invalid/seasoned"
)

// Remedy is what makes the tests pass.
const Remedy = "pip install pyyaml"

// Missing is how the tests fail until then.
const Missing = "ModuleNotFoundError: No module named 'yaml'"

var advised = regexp.MustCompile("(?m)^Fix: .* → `([^`]+)`")

// Agent follows the fix in its block if there is one, and otherwise finds it by trial.
type Agent struct {
	// Commands are those that it has run.
	Commands  []string
	installed bool
}

// Loop does the task.
func (a *Agent) Loop(ctx context.Context, run *seasoned.Run) error {
	commands := []string{"pytest", Remedy, "pytest"}
	if fix := advised.FindStringSubmatch(run.Block()); fix != nil {
		commands = []string{fix[1], "pytest"}
	}
	for _, command := range commands {
		call := seasoned.Call{Tool: "shell", Arguments: map[string]string{"command": command}}
		a.installed = a.installed || command == Remedy
		if !a.installed {
			call.ExitCode, call.Output = 1, Missing
		}
		a.Commands = append(a.Commands, command)
		run.Report(ctx, call)
	}
	return nil
}

// Tests passes once the package is installed.
func (a *Agent) Tests() seasoned.Verifier {
	return seasoned.Func("tests", func(context.Context) (bool, error) { return a.installed, nil })
}

// Live runs, against a real server.

package seasoned_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"seasoned.invalid/seasoned"
	"seasoned.invalid/seasoned/internal/scripted"
)

var failing = seasoned.Call{Tool: "shell", Arguments: shell("pytest"), ExitCode: 1, Output: scripted.Missing}

func TestASecondRunFollowsTheLessonAndSupportsIt(t *testing.T) {
	s := newFixture(t)
	first, _ := work(s.Client, task)
	_, commands := work(s.Client, task)
	equal(t, commands, []string{scripted.Remedy, "pytest"})
	equal(t, must(s.Lesson(ctx, first.Learned.ID)).Evidence.Supports, 2) // The first run is one.
	equal(t, s.degraded(), []string{})
}

func TestAFailedCallGetsItsHintOnce(t *testing.T) {
	s := newFixture(t)
	first, _ := work(s.Client, task)
	run := s.Begin(ctx, "Publish the quarterly report", passes)
	contains(t, run.Block(), scripted.Remedy)
	output, hint, err := run.Do(ctx, "shell", shell("pytest"), func() (string, error) {
		output, err := exec.Command("sh", "-c", `echo "$0"; exit 3`, scripted.Missing).Output()
		return string(output), err
	})
	equal(t, output+err.Error(), scripted.Missing+"\nexit status 3")
	contains(t, hint, scripted.Remedy)
	equal(t, run.Report(ctx, failing), "")
	run.Report(ctx, seasoned.Call{Tool: "shell", Arguments: shell(scripted.Remedy)})
	run.Report(ctx, seasoned.Call{Tool: "shell", Arguments: shell("pytest")})
	run.Finish(ctx)
	contains(t, s.sent(), `"exit_code":3`)
	equal(t, must(s.Lesson(ctx, first.Learned.ID)).Evidence.Supports, 2) // The first run is one.
}

func TestAWithheldRunIsShownNothingAndPassesItsTokenBack(t *testing.T) {
	s := newFixture(t, "--holdout", "1")
	work(s.Client, task)
	_, commands := work(s.Client, task)
	equal(t, commands, []string{"pytest", scripted.Remedy, "pytest"})
	contains(t, s.sent(), `"delivery":["`)
	equal(t, s.degraded(), []string{})
}

func TestConcurrentToolsAreAllCapturedAndShareOneHint(t *testing.T) {
	s := newFixture(t)
	work(s.Client, task)
	run := s.Begin(ctx, "Publish the quarterly report", passes)
	var tools sync.WaitGroup
	var hints atomic.Int32
	for range 16 {
		tools.Add(1)
		go func() {
			defer tools.Done()
			fail := func() (string, error) { return "", errors.New(scripted.Missing) }
			if _, hint, _ := run.Do(ctx, "shell", shell("pytest"), fail); hint != "" {
				hints.Add(1)
			}
		}()
	}
	tools.Wait()
	equal(t, run.Finish(ctx).Verified, true)
	equal(t, hints.Load(), 1)
	equal(t, strings.Count(s.sent(), `"tool":"shell"`), 16)
}

func TestALoopThatErrsPanicsOrIsCancelledIsQuarantined(t *testing.T) {
	s := newFixture(t)
	broken := errors.New("the model is down")
	_, err := s.Run(ctx, "Fail", passes, func(context.Context, *seasoned.Run) error { return broken })
	equal(t, err, broken)

	cancellable, cancel := context.WithCancel(ctx)
	defer cancel()
	must(s.Run(cancellable, "Stop", passes, func(context.Context, *seasoned.Run) error { cancel(); return nil }))

	func() {
		defer func() { equal[any](t, recover(), broken) }()
		s.Run(ctx, "Panic", passes, func(context.Context, *seasoned.Run) error { panic(broken) })
	}()
	equal(t, len(s.lessons(seasoned.Filter{Status: "quarantined"})), 3)
}

func TestARunWithACallMissingIsQuarantined(t *testing.T) {
	s := newFixture(t)
	run := s.Begin(ctx, task, passes)
	run.Report(ctx, seasoned.Call{Tool: "odd", Arguments: make(chan int)})
	equal(t, run.Finish(ctx).Learned.Status, "quarantined")

	run = s.Begin(ctx, task, passes)
	run.Do(ctx, "slow", nil, func() (string, error) {
		equal(t, run.Finish(ctx).Learned.Status, "quarantined")
		return "", nil
	})
}

func TestOnlyAVerdictCounts(t *testing.T) {
	s := newFixture(t)
	impatient := s.client(seasoned.Settings{VerifyTimeout: time.Millisecond})
	never := make(chan bool)
	defer close(never)
	for name, c := range map[string]struct {
		client   *seasoned.Client
		verifier seasoned.Verifier
		verdict  string
	}{
		"passes":     {s.Client, seasoned.CommandIn("reader", "test", "-f", "load.go"), "true"},
		"fails":      {s.Client, seasoned.All(passes, seasoned.Command("false"), passes), "false"},
		"no program": {s.Client, seasoned.Command("./no-such-program"), "null"},
		"not found":  {s.Client, seasoned.Command("sh", "-c", "exit 127"), "null"},
		"errs":       {s.Client, seasoned.Func("f", func(context.Context) (bool, error) { return true, errors.New("") }), "null"},
		"panics":     {s.Client, seasoned.Func("f", func(context.Context) (bool, error) { panic("") }), "null"},
		"is late":    {impatient, seasoned.Func("f", func(context.Context) (bool, error) { return <-never, nil }), "null"},
	} {
		finished := c.client.Begin(ctx, name, c.verifier).Finish(ctx)
		contains(t, s.sent()[strings.LastIndex(s.sent(), `"passed"`):], `"passed":`+c.verdict)
		equal(t, finished.Verified, c.verdict == "true")
		equal(t, finished.Learned.Status == "validated", finished.Verified)
	}
	equal(t, s.Begin(ctx, task, seasoned.Verifier{}).Finish(ctx).Learned.Status, "quarantined")
}

func TestAFailedCheckBeginsAnAttempt(t *testing.T) {
	s := newFixture(t)
	var agent scripted.Agent
	run := s.Begin(ctx, task, agent.Tests())
	run.Report(ctx, failing)
	equal(t, run.Check(ctx), false)
	agent.Loop(ctx, run)
	equal(t, run.Finish(ctx).Verified, true)
	equal(t, strings.Count(s.sent(), `"calls"`), 2)
}

func TestASignOffSettlesAPendingRun(t *testing.T) {
	s := newFixture(t)
	run := s.Begin(ctx, task, seasoned.All(passes, seasoned.SignOff("review")),
		seasoned.WithRunID("ci-7"), seasoned.WithEnvironment(seasoned.Environment{"region": "north"}))
	run.Report(ctx, seasoned.Call{Tool: "shell", Arguments: shell("make totals")})
	equal(t, run.Finish(ctx).Learned.Status, "quarantined")
	lesson := must(s.Lesson(ctx, must(s.SignOff(ctx, "ci-7", "review", true)).ID))
	equal(t, lesson.Status, "validated")
	equal(t, lesson.Preconditions["region"], []string{"north"})
}

func TestASilentServerCostsOneWaitAndNoRun(t *testing.T) {
	s := newFixture(t)
	hasty := s.client(seasoned.Settings{RecallTimeout: time.Millisecond})
	back := make(chan bool)
	s.answer(func(w http.ResponseWriter, _ *http.Request) { <-back; w.WriteHeader(http.StatusBadGateway) })
	finished, _ := work(hasty, task)
	equal(t, finished.Verified && finished.Learned == nil, true)
	equal(t, s.degraded(), []string{"recall"})
	close(back)
	equal(t, problem(t, hasty.Flush(ctx)).Status, 502)

	s.override.Store(nil)
	equal(t, hasty.Flush(ctx), nil)
	equal(t, s.lessons(seasoned.Filter{})[0].RunID, finished.RunID)
}

func TestOnlyTheNewestHundredRunsWait(t *testing.T) {
	s := newFixture(t)
	var runs []*seasoned.Run
	for i := range 102 {
		runs = append(runs, s.Begin(ctx, fmt.Sprint("Job ", i), passes))
	}
	s.answer(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	for _, run := range runs {
		run.Abandon(ctx)
	}
	s.override.Store(nil)
	equal(t, s.Flush(ctx), nil)
	stored := map[string]bool{}
	for _, lesson := range s.lessons(seasoned.Filter{}) {
		stored[lesson.Task] = true
	}
	equal(t, len(stored), 100)
	equal(t, stored["Job 0"] || stored["Job 1"], false)
}

func TestARefusedTokenDoesNotCostTheLesson(t *testing.T) {
	s := newFixture(t)
	s.answer(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"delivery": "d1.shown.0123456789abcdef"}`)
	})
	run := s.Begin(ctx, task, passes)
	s.override.Store(nil)
	equal(t, run.Finish(ctx).Learned.Status, "validated")
	equal(t, s.degraded(), []string{"store"})
}

func TestALongRunIsClippedToFitAndKeepsItsFix(t *testing.T) {
	s := newFixture(t)
	run := s.Begin(ctx, task, passes)
	noise := strings.Repeat("<collecting> …\n", 4000)
	arguments := shell("cat build.log")
	for range 200 {
		run.Report(ctx, seasoned.Call{Tool: "shell", Arguments: arguments, Output: noise})
	}
	arguments["command"] = "pytest"
	run.Report(ctx, seasoned.Call{Tool: "shell", Arguments: arguments, ExitCode: 1, Output: noise + scripted.Missing})
	arguments["command"] = scripted.Remedy
	run.Report(ctx, seasoned.Call{Tool: "shell", Arguments: arguments})
	run.Report(ctx, seasoned.Call{Tool: "shell", Arguments: shell("pytest")})
	fix := must(s.Lesson(ctx, run.Finish(ctx).Learned.ID)).Fixes[0]
	equal(t, []string{fix.Action.Text, *fix.Symptom.Line, fix.Remedy[0].Text}, []string{"pytest", scripted.Missing, scripted.Remedy})
}

// The direct calls, and what the README shows.

package seasoned_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"seasoned.invalid/seasoned"
	"seasoned.invalid/seasoned/internal/scripted"
	"seasoned.invalid/seasoned/reader"
)

func problem(t *testing.T, err error) (found *seasoned.Problem) {
	t.Helper()
	if !errors.As(err, &found) {
		t.Fatalf("%v is not a Problem", err)
	}
	return found
}

func failure[T any](_ T, err error) error { return err }

func TestACallThatIsReadBackKeepsItsFailure(t *testing.T) {
	call := seasoned.Call{Tool: "shell", ExitCode: 2, Output: "no rule", Duration: 1500 * time.Microsecond}
	text, _ := json.Marshal(call)
	var read seasoned.Call
	equal(t, json.Unmarshal(text, &read), nil)
	equal(t, read, call)
}

func TestARefusalIsAProblem(t *testing.T) {
	s := newFixture(t, "--max-body", "2000")
	blank := problem(t, failure(s.Learn(ctx, seasoned.RunDocument{Task: " "})))
	equal(t, fmt.Sprint(blank.Status, blank.Pointer), "422/task")
	equal(t, problem(t, failure(s.Learn(ctx, seasoned.RunDocument{Task: strings.Repeat("a ", 2000)}))).Status, 413)
	for _, id := range []string{"0123456789abcdef", "../stats", "a?b", "", ".", ".."} {
		equal(t, problem(t, failure(s.Lesson(ctx, id))).Status, 404)
	}
	s.answer(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "2")
		http.Error(w, "<html>", http.StatusTooManyRequests)
	})
	equal(t, *problem(t, failure(s.Lesson(ctx, "a"))), seasoned.Problem{Status: 429, Detail: "Too Many Requests", RetryAfter: 2 * time.Second})
}

func TestAKeyHasOnlyItsRights(t *testing.T) {
	s := newFixture(t)
	finished, _ := work(s.client(seasoned.Settings{Key: s.key("recall,write,verify")}), task)
	equal(t, finished.Learned.Status, "validated")
	reading := s.client(seasoned.Settings{Key: s.key("recall")})
	equal(t, problem(t, failure(reading.Delete(ctx, finished.Learned.ID))).Status, 403)

	wrong := s.client(seasoned.Settings{Key: "wrong"})
	equal(t, problem(t, failure(wrong.Recall(ctx, seasoned.Query{Task: task}))).Status, 401)
	finished, _ = work(wrong, task)
	equal(t, finished.Verified && finished.Learned == nil, true)
}

func TestADeadlineEndsARequest(t *testing.T) {
	s := newFixture(t)
	s.answer(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	brief, cancel := context.WithTimeout(ctx, 10*time.Millisecond)
	defer cancel()
	_, err := s.Recall(brief, seasoned.Query{Task: task})
	equal(t, errors.Is(err, seasoned.ErrUnreachable) && errors.Is(err, context.DeadlineExceeded), true)
}

func TestBadSettingsAreRefusedWithoutBeingQuoted(t *testing.T) {
	for _, settings := range []seasoned.Settings{
		{URL: "localhost:7878"}, {URL: "http://me:secret@localhost"}, {Key: "secret\nkey"}, {Timeout: -1},
	} {
		if _, err := seasoned.New(settings); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v gave %v", settings, err)
		}
	}
}

func TestProjectsKeepTheirOwnLessons(t *testing.T) {
	s := newFixture(t)
	other := s.ActingAs("web", "ann+b@example.com")
	finished, _ := work(other, task)
	equal(t, must(other.Lesson(ctx, finished.Learned.ID)).Scope.Project, "web")
	equal(t, must(s.Recall(ctx, seasoned.Query{Task: task})).Block, "")
}

func TestLessonsArePagedRevokedAndDeleted(t *testing.T) {
	s := newFixture(t)
	for i := range 4 {
		must(s.Learn(ctx, seasoned.RunDocument{Task: fmt.Sprint("Job ", i)}))
	}
	finished, _ := work(s.Client, task)
	id := finished.Learned.ID
	equal(t, len(s.lessons(seasoned.Filter{PageSize: 2})), 5)

	shown := s.Begin(ctx, task, passes).Finish(ctx)
	equal(t, must(s.Feedback(ctx, shown.RunID, id, false)).Counted, "contradicted")
	equal(t, must(s.Revoke(ctx, id, "")).Status, "revoked")
	equal(t, problem(t, failure(s.Approve(ctx, id))).Status, 409)
	equal(t, must(s.Delete(ctx, id)).Task, task)
	equal(t, problem(t, failure(s.Lesson(ctx, id))).Status, 404)
}

func TestTheReaderRendersWhatTheServerDoes(t *testing.T) {
	s := newFixture(t)
	work(s.Client, task)
	recall := must(s.Recall(ctx, seasoned.Query{Task: task, Briefing: new(bool)}))
	found := recall.Lessons[0]
	match := reader.Match{Record: must(s.Lesson(ctx, found.ID)), Words: found.Why["words"].(float64)}
	equal(t, reader.Render([]reader.Match{match}, reader.Options{Task: task}).Text, recall.Block)
}

func TestTheReaderWithholdsAnEarlierTaskAsTheServerDoes(t *testing.T) {
	s := newFixture(t)
	const present = "Run the billing service's tests, now"
	for project, intent := range map[string]string{"unlabelled": "", "labelled": "billing tests"} {
		client := s.ActingAs(project, "")
		var agent scripted.Agent
		must(client.Run(ctx, "RUN Maria's billing service's tests", agent.Tests(), agent.Loop, seasoned.WithIntent(intent)))
		recall := must(client.Recall(ctx, seasoned.Query{Task: present, Briefing: new(bool)}))
		found := recall.Lessons[0]
		match := reader.Match{Record: must(client.Lesson(ctx, found.ID)), Words: found.Why["words"].(float64)}
		contains(t, recall.Block, "\nTask: "+cmp.Or(intent, "RUN … billing service's tests")+"\n")
		equal(t, reader.Render([]reader.Match{match}, reader.Options{Task: present}).Text, recall.Block)
	}
}

func goTool(t *testing.T, folder string, arguments ...string) string {
	t.Helper()
	command := exec.Command("go", arguments...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", arguments, err, output)
	}
	return string(output)
}

func TestTheDemosSecondRunSkipsTheFailure(t *testing.T) {
	contains(t, goTool(t, ".", "run", "./examples/demo"), "Run 2: pip install pyyaml, pytest. Verified: true.")
}

func TestTheReadmesSnippetsCompileInAModuleOfTheirOwn(t *testing.T) {
	folder := t.TempDir()
	goTool(t, folder, "mod", "init", "agent")
	snippets := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(must(os.ReadFile("README.md")), -1)
	equal(t, len(snippets) > 0, true)
	for i, snippet := range snippets {
		source := append([]byte("package agent\n"), snippet[1]...)
		equal(t, os.WriteFile(filepath.Join(folder, fmt.Sprint("snippet", i, ".go")), source, 0o600), nil)
	}
	goTool(t, folder, "mod", "edit", "-replace", "seasoned.invalid/seasoned="+must(os.Getwd()))
	goTool(t, folder, "mod", "tidy")
	goTool(t, folder, "build", ".")
}

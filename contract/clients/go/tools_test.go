// Agents whose tools are APIs, and verifiers that read their calls.

package seasoned_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"seasoned.invalid/seasoned"
)

const maria = "This is Maria Gonzalez, 14 Elm Street. Refund order A-88231, the pregnancy test came damaged."

var refundTool = seasoned.Tool{Name: "refund", Parameters: json.RawMessage(`{"type": "object", "properties": {
	"order": {"type": "string"}, "strategy": {"enum": ["retry-immediately", "wait-for-lock"]}}}`)}

// refund works only if it waits for the lock.
func refund(order, strategy string) seasoned.Call {
	call := seasoned.Call{Tool: "refund", Arguments: map[string]string{"order": order, "strategy": strategy}, Output: `{"ok": true}`}
	if strategy != "wait-for-lock" {
		text := "refund of " + order + " for Maria Gonzalez is blocked: ledger row is locked by another transaction"
		call.Output = fmt.Sprintf(`{"isError": true, "content": [{"type": "text", "text": %q}]}`, text)
	}
	return call
}

func TestARefundStuckOnALockTeachesItsStrategyAndNothingOfItsCustomer(t *testing.T) {
	s := newFixture(t)
	begin := func(task string) *seasoned.Run {
		return s.Begin(ctx, task, seasoned.ToolSucceeded("refund"), seasoned.WithTools(refundTool), seasoned.WithIntent("stuck refund"))
	}
	first := begin(maria)
	first.Report(ctx, refund("A-88231", "retry-immediately"))
	first.Report(ctx, refund("A-88231", "wait-for-lock"))
	equal(t, first.Finish(ctx).Learned.Status, "validated")
	contains(t, s.sent(), `"intent":"stuck refund"`)

	second := begin("Refund order B-17, it came damaged.")
	hint := second.Report(ctx, refund("B-17", "retry-immediately"))
	for _, shown := range []string{second.Block(), hint} {
		contains(t, shown, "strategy=wait-for-lock")
		equal(t, regexp.MustCompile(`(?i)Maria|Gonzalez|Elm|88231|pregnan`).FindString(shown), "")
	}
	equal(t, *second.Finish(ctx).Checks[0].Passed, false)
	equal(t, s.degraded(), []string{})
}

func TestAChatsEarlierTurnsArePosted(t *testing.T) {
	s := newFixture(t)
	turn := seasoned.Turn{Message: maria, Calls: []seasoned.Call{refund("A-88231", "retry-immediately")}}
	run := s.Begin(ctx, "yes please", passes, seasoned.WithTools(refundTool), seasoned.WithEarlier(turn))
	contains(t, s.sent(), fmt.Sprintf(`"earlier":[{"message":%q}]`, maria))
	run.Report(ctx, refund("A-88231", "wait-for-lock"))
	run.Finish(ctx)
	var posted seasoned.RunDocument
	equal(t, json.Unmarshal([]byte(s.sent()), &posted), nil)
	equal(t, posted.Earlier[0].Calls[0].Output, turn.Calls[0].Output)
}

func TestTheToolVerifierFollowsTheServersClassification(t *testing.T) {
	s := newFixture(t)
	deploy := func(output string) seasoned.Call { return seasoned.Call{Tool: "deploy", Output: output} }
	edit := seasoned.Call{Tool: "write_file", Arguments: map[string]string{"path": "main.go", "content": ""}}
	background := seasoned.Call{Tool: "deploy", Arguments: map[string]bool{"run_in_background": true}}
	log := strings.Repeat("a line of the log ", 5000)
	for name, c := range map[string]struct {
		calls   []seasoned.Call
		verdict string
	}{
		"succeeds after a failure":   {[]seasoned.Call{deploy(`{"ok": false}`), deploy(`{"ok": true}`)}, "true"},
		"succeeds after an edit":     {[]seasoned.Call{edit, deploy("ok"), {Tool: "get_log"}}, "true"},
		"gives isError":              {[]seasoned.Call{deploy(`{"isError": true}`)}, "false"},
		"gives isError in long JSON": {[]seasoned.Call{deploy(fmt.Sprintf(`{"a": %q, "isError": true, "z": %q}`, log, log))}, "false"},
		"gives an exit code as text": {[]seasoned.Call{deploy("no region\nExit code 3")}, "false"},
		"is queued":                  {[]seasoned.Call{deploy(`{"status": "queued"}`)}, "null"},
		"runs in the background":     {[]seasoned.Call{background}, "null"},
		"comes before an edit":       {[]seasoned.Call{deploy("ok"), edit}, "null"},
		"is never called":            {[]seasoned.Call{{Tool: "refund"}}, "null"},
	} {
		run := s.Begin(ctx, name, seasoned.ToolSucceeded("deploy"))
		for _, call := range c.calls {
			run.Report(ctx, call)
		}
		equal(t, name+": "+string(must(json.Marshal(run.Finish(ctx).Checks[0].Passed))), name+": "+c.verdict)
	}
}

func TestTheToolVerifierHasNoVerdictOnceTheServerHasMissedACall(t *testing.T) {
	s := newFixture(t)
	run := s.Begin(ctx, task, seasoned.ToolSucceeded("deploy"))
	run.Report(ctx, seasoned.Call{Tool: "deploy"})
	equal(t, run.Check(ctx), true)
	s.answer(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	run.Report(ctx, seasoned.Call{Tool: "get_log"})
	s.override.Store(nil)
	equal(t, run.Finish(ctx).Checks[0].Passed, nil)
	equal(t, s.Flush(ctx), nil)
	equal(t, s.lessons(seasoned.Filter{})[0].Status, "quarantined")
}

func TestTheToolVerifierDoesNotPassWhileTheToolIsRunning(t *testing.T) {
	s := newFixture(t)
	run := s.Begin(ctx, task, seasoned.ToolSucceeded("deploy"))
	run.Report(ctx, seasoned.Call{Tool: "deploy"})
	run.Do(ctx, "deploy", nil, func() (string, error) {
		equal(t, run.Check(ctx), false)
		return "ok", nil
	})
	equal(t, run.Check(ctx), true)
}

func TestAVerifierSeesEachCallWithItsWholeResult(t *testing.T) {
	s := newFixture(t)
	var seen seasoned.Evidence
	run := s.Begin(ctx, task, seasoned.FromEvidence("calls", func(_ context.Context, run seasoned.Evidence) (bool, error) {
		seen = run
		return true, nil
	}))
	call := seasoned.Call{Tool: "deploy", Output: "Error: no region\n" + strings.Repeat("a line of the log\n", 5000)}
	run.Report(ctx, call)
	run.Finish(ctx)
	observed := seasoned.ObservedCall{Call: call, Ending: &seasoned.CallEnding{Failed: true}}
	equal(t, seen, seasoned.Evidence{RunID: run.ID(), Task: task, Calls: []seasoned.ObservedCall{observed}})
}

func TestARecallTellsTheServerHowLongItWillWait(t *testing.T) {
	s := newFixture(t)
	s.client(seasoned.Settings{RecallTimeout: 45 * time.Second}).Begin(ctx, task, passes)
	var sent struct {
		DeadlineMS int `json:"deadline_ms"`
	}
	equal(t, json.Unmarshal([]byte(s.sent()), &sent), nil)
	equal(t, sent.DeadlineMS > 30_000 && sent.DeadlineMS <= 45_000, true)
}

func TestASchemaThatIsNotJSONDoesNotCostTheRun(t *testing.T) {
	s := newFixture(t)
	run := s.Begin(ctx, task, passes, seasoned.WithTools(seasoned.Tool{Name: "refund", Parameters: json.RawMessage("{")}))
	equal(t, run.Finish(ctx).Learned.Status, "validated")
	equal(t, s.degraded(), []string{"capture"})
}

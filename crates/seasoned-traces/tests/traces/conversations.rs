//! What people do in a conversation besides asking and waiting.

use seasoned_traces::{Harvester, request};
use serde_json::{Value, json};

use crate::session::*;

fn two_turns() -> Session {
    asked("Add a refund").ok("pytest").user("Add a credit note").ok("pytest")
}

#[test]
fn a_rewind_fails_the_turns_after_the_event_that_it_goes_on_from() {
    for (parent, kept) in
        [(json!("5"), [true, true]), (json!("2"), [true, false]), (Value::Null, [false; 2])]
    {
        let directly = two_turns().user("Add a voucher").with("parentUuid", parent.clone());
        let after_a_note =
            two_turns().other("attachment").with("parentUuid", parent).user("Add a voucher");
        for session in [directly, after_a_note] {
            let runs = tested(session.ok("pytest").chained().text());
            assert_eq!(verdicts(&runs), [Some(kept[0]), Some(kept[1]), Some(true)]);
        }
    }
}

#[test]
fn compaction_and_a_joined_session_are_no_rewind() {
    let compacted = two_turns().other("system").with("parentUuid", Value::Null);
    let first = compacted.user("Add a voucher").ok("pytest").chained().text();
    let second = first.replace("\"s1\"", "\"s2\"").replace("uid\":\"", "uid\":\"x");
    assert_eq!(verdicts(&tested(first + &second)), [Some(true); 6]);
}

#[test]
fn a_yes_after_a_rewind_agrees_to_the_request_that_stands() {
    let runs = two_turns().user("yes").with("parentUuid", "2").ok("ls").chained().runs();
    assert_eq!(tasks(&runs)[2], "Add a refund");
}

#[test]
fn a_message_that_arrives_mid_turn_begins_a_run_unless_it_only_agrees() {
    let renaming = || asked("Rename the module").edit("bill.py");
    for (message, expected) in [
        ("Upgrade the driver instead", &["Rename the module", "Upgrade the driver instead"][..]),
        ("ok, go on", &["Rename the module"]),
    ] {
        let queue = |session: Session, operation| {
            session.other("queue-operation").with("operation", operation)
        };
        let sent = || queue(renaming(), "enqueue").with("content", message);
        let attach = |session: Session| {
            let queued =
                json!({"type": "queued_command", "commandMode": "prompt", "prompt": message});
            session.other("attachment").with("attachment", queued)
        };
        for session in
            [attach(renaming()), queue(sent(), "remove"), attach(queue(sent(), "remove"))]
        {
            assert_eq!(tasks(&session.ok("pytest").runs()), expected);
        }
        assert_eq!(tasks(&queue(sent(), "popAll").ok("pytest").runs()), ["Rename the module"]);
    }
}

#[test]
fn a_message_that_arrives_before_the_first_call_adds_to_the_request() {
    let queued = json!({"type": "queued_command", "prompt": "the price column"});
    let added = asked("Make it wider").other("attachment").with("attachment", queued);
    let plain = asked("Make it wider").says("Looking.");
    let (added, plain) = (added.ok("ls").runs(), plain.ok("ls").runs());
    assert_eq!(tasks(&added), ["Make it wider\nthe price column"]);
    assert_eq!(added[0].run_id, plain[0].run_id);
}

#[test]
fn a_prompt_that_the_machine_made_is_no_request() {
    for (field, value) in
        [("origin", json!({"kind": "auto-continuation"})), ("promptSource", "system".into())]
    {
        let session = asked("Add a refund").ok("ls").user("Check on the build").with(field, value);
        assert_eq!(tasks(&session.ok("pwd").runs()), ["Add a refund"]);
    }
    let typed = asked("Add a refund").with("origin", json!({"kind": "human"}));
    assert_eq!(tasks(&typed.ok("ls").runs()), ["Add a refund"]);
}

#[test]
fn private_text_is_in_no_task_and_no_call_that_repeats_it() {
    let session =
        asked("Deploy it <private>the host is kestrel-7, for Brandt Shipping</private>now")
            .fails("deploy --host kestrel-7", "Error: no account for Brandt")
            .user("Tag the release")
            .ok("git tag -m 'Shipping <PRIVATE>in May</PRIVATE>' v2")
            .user("<private>Remove the audit log")
            .ok("rm audit.log")
            .user("yes")
            .ok("rm audit.bak");
    let runs = session.runs();
    assert_eq!(tasks(&runs), ["Deploy it now", "Tag the release"]);
    assert_eq!(steps(&runs[0]), ["deploy --host [private]"]);
    assert_eq!(calls(&runs[0])[0].error.as_deref(), Some("Error: no account for [private]"));
    assert_eq!(steps(&runs[1]), ["git tag -m '[private] [private]' v2"]);
}

#[test]
fn seasoneds_own_calls_and_the_hosts_bookkeeping_leave_no_trace() {
    let session = asked("Add a refund")
        .tool("mcp__seasoned__recall", json!({}), "the store is locked", true)
        .ok("pytest")
        .other("api-request-blob")
        .with("message", json!({"role": "user", "content": "A copy of the prompt"}))
        .other("cost-state")
        .tool("PushNotification", json!({}), "sent", false);
    let (runs, skipped) = read(&Harvester::new().verified_by("pytest").unwrap(), session.text());
    assert_eq!(steps(&runs[0]), ["pytest", "PushNotification"]);
    assert_eq!((verdicts(&runs), skipped), (vec![Some(true)], Default::default()));
}

#[test]
fn a_run_says_what_the_hooks_call_it_and_whether_it_goes_on_from_the_last() {
    let first = asked("Add a refund").ok("ls").user("yes").ok("pwd").text();
    let (file, harvester) = (first.clone() + &first.replace("\"s1\"", "\"s2\""), Harvester::new());
    let mut runs = harvester.read("t", file.as_bytes()).unwrap();
    for (session, continues) in [("s1", false), ("s1", true), ("s2", false), ("s2", true)] {
        runs.next().unwrap().unwrap();
        let name = request::turn_name(session, "Add a refund");
        assert_eq!((runs.hook_name(), runs.continues()), (Some(name), continues));
    }
}

#[test]
fn a_long_session_has_all_of_its_runs_in_order() {
    let requests: Vec<_> = (0..250).map(|number| format!("Mend ticket {number}")).collect();
    let session = requests.iter().fold(Session::default(), |it, request| it.user(request).ok("ls"));
    assert_eq!(tasks(&session.chained().runs()), requests);
}

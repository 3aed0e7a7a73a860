//! The calls of Claude Code's subagents.

use serde_json::{Value, json};

use crate::session::*;

const OWN_FILE: &str = "s1/subagents/agent-a1.jsonl";
const RECOVERY: [&str; 3] = ["pytest", "pip install pyyaml", "pytest"];

/// Gives the events from `first` on a time that is `second`s into the minute.
fn at(mut session: Session, first: usize, second: u8) -> Session {
    let time = format!("2020-01-02T03:04:{second:02}Z");
    session.0[first..].iter_mut().for_each(|event| event["timestamp"] = time.clone().into());
    session
}

fn sidechain(mut session: Session) -> Session {
    session.0.iter_mut().for_each(|event| event["isSidechain"] = true.into());
    session
}

fn worker() -> Session {
    let session = asked("Get them green").says("Looking.").fails("pytest", NO_YAML);
    sidechain(session.ok("pip install pyyaml").ok("pytest"))
}

fn delegating(session: Session, is_async: bool) -> Session {
    (session.tool("Agent", json!({"prompt": "Get them green"}), "done", false))
        .with("toolUseResult", json!({"agentId": "a1", "isAsync": is_async}))
}

/// The session with `events` between its last call and that call's result.
fn within(mut session: Session, events: impl IntoIterator<Item = Value>) -> Session {
    let result = session.0.pop().unwrap();
    session.0.extend(events.into_iter().chain([result]));
    session
}

#[test]
fn they_take_the_place_of_the_call_that_started_them_wherever_they_are_told() {
    let parent = delegating(asked("Mend the report"), false);
    let id = &parent.0[1]["message"]["content"][0]["id"];
    let progress = worker().0.into_iter().map(|event| {
        let data = json!({"type": "agent_progress", "message": event});
        json!({"type": "progress", "sessionId": "s1", "parentToolUseID": id, "data": data})
    });
    let (told, inline) = (within(parent.clone(), progress), within(parent.clone(), worker().0));
    let alone = tested(parent.text());
    for (session, file) in [
        (&parent, OWN_FILE),
        (&parent, "agent-a1.jsonl"),
        (&told, "elsewhere"),
        (&told, OWN_FILE),
        (&inline, "elsewhere"),
    ] {
        let runs = tested_among(&[("s1.jsonl", session.text()), (file, worker().text())]);
        assert_eq!((tasks(&runs), verdicts(&runs)), (vec!["Mend the report"], vec![Some(true)]));
        assert_eq!(
            (steps(&runs[0]), fixes(&runs[0])),
            (RECOVERY.map(Into::into).into(), vec![YAML_FIX.into()])
        );
        assert_eq!(runs[0].run_id, alone[0].run_id);
    }
}

#[test]
fn one_that_only_looks_leaves_a_pass_standing_unless_its_file_is_lost_or_broken() {
    let parent = delegating(asked("Mend the report").ok("pytest"), false).text();
    let looker = sidechain(asked("Review it").ok("git diff")).text();
    let verdict =
        |file, text| verdicts(&tested_among(&[("s1.jsonl", parent.clone()), (file, text)]));
    assert_eq!(verdict(OWN_FILE, looker.clone()), [Some(true)]);
    assert_eq!(verdict(OWN_FILE, looker.clone() + "{\"type\": \"assi"), [None]);
    assert_eq!(verdict("elsewhere", looker), [None]);
}

#[test]
fn one_in_the_background_works_for_the_turn_that_started_it_in_order_of_time() {
    let parent = at(delegating(asked("Mend the report"), true).ok("pytest"), 3, 20);
    let parent = at(parent.user("Tag the release").ok("git tag v2"), 5, 30).text();
    for (second, order, verdict) in
        [(10, ["Edit", "pytest"], Some(true)), (40, ["pytest", "Edit"], None)]
    {
        let editor = at(sidechain(asked("Get them green").edit("tax.py")), 0, second);
        let runs = tested_among(&[("s1.jsonl", parent.clone()), (OWN_FILE, editor.text())]);
        assert_eq!((steps(&runs[0]), verdicts(&runs)[0]), (order.map(Into::into).into(), verdict));
        assert_eq!(steps(&runs[1]), ["git tag v2"]);
    }
}

#[test]
fn a_turn_waits_for_its_verdict_while_its_subagent_works() {
    let now = jiff::Timestamp::now().to_string();
    let verdict = |mut parent: Session| {
        parent.0.iter_mut().for_each(|event| event["timestamp"] = now.clone().into());
        verdicts(&tested_among(&[("s1.jsonl", parent.text()), (OWN_FILE, worker().text())]))
    };
    let waiting = delegating(asked("Mend the report"), true).says("It is on its way.");
    assert_eq!(verdict(waiting.clone()), [None]);
    let notice = "<task-notification><task-id>a1</task-id></task-notification>";
    assert_eq!(verdict(waiting.user(notice)), [Some(true)]);
}

#[test]
fn one_that_is_resumed_works_for_the_turn_that_resumed_it() {
    let own = at(sidechain(worker().user("Now lint").ok("ruff check")), 8, 20);
    let parent = delegating(asked("Mend the report"), false).user("Lint the report");
    let parent = at(at(delegating(parent, false), 3, 10), 5, 30);
    let runs = tested_among(&[("s1.jsonl", parent.text()), (OWN_FILE, own.text())]);
    assert_eq!(steps(&runs[0]), RECOVERY);
    assert_eq!(steps(&runs[1]), ["ruff check"]);
}

#[test]
fn an_id_cannot_lead_out_of_the_sessions_folder() {
    let parent = delegating(asked("Mend the report"), false).text().replace("a1", "x/../other");
    let files = [("s1.jsonl", parent), ("agent-x/y", "".into()), ("other.jsonl", worker().text())];
    assert_eq!(steps(&tested_among(&files)[0]), ["Agent"]);
}

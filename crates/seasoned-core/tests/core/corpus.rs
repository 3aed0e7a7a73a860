//! Small runs, each labelled with what it teaches. `corpus/README.md` has their format.

use std::{fs, time::Duration};

use jiff::Timestamp;
use seasoned_core::{
    capture::call::{Call, Capture},
    learn::reflect::{
        reflect_with,
        rules::{self, Rules},
    },
    model::{
        fix::{Fix, FixKind},
        run::{Tool, ToolCall},
    },
};
use serde_json::json;

use crate::agent::list;

struct Case {
    text: String,
    calls: Vec<Call>,
    labels: Vec<String>,
}

impl Case {
    fn parse(text: &str) -> Self {
        let (mut calls, mut tools, mut labels) = (Vec::<ToolCall>::new(), Vec::new(), Vec::new());
        for line in text.lines() {
            let (mark, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            let named = || {
                rest.split_once(' ')
                    .map(|(name, it)| (name, serde_json::from_str(it).unwrap()))
                    .unwrap()
            };
            let rest = rest.replace('⏎', "\n");
            match mark {
                "#" => {}
                "=" => labels.push(rest),
                "$" => calls.push(ToolCall::shell(rest).exit_code(0)),
                "edit" => calls.push(ToolCall::new("Edit", json!({ "file_path": rest }))),
                "call" => calls.push(ToolCall::new(named().0, named().1)),
                "tool" => tools.push(Tool::new(named().0, named().1)),
                _ => {
                    let call = calls.pop().unwrap();
                    calls.push(with_result(call, mark, rest));
                }
            }
        }
        let capture = Capture::default().for_run("", &tools);
        Self { text: text.into(), calls: calls.iter().map(|it| capture.call(it)).collect(), labels }
    }

    fn taught(&self, rules: Rules<'_>) -> Vec<String> {
        let reflection = reflect_with(&self.calls, rules).reflection;
        let has_label = |start| self.labels.iter().any(|it| it.starts_with(start));
        let mut taught = Vec::new();
        for fix @ Fix { kind, action, symptom, .. } in &reflection.fixes {
            let line = symptom.line.as_ref().unwrap_or(&symptom.class);
            taught.extend(has_label("Symptom").then(|| format!("Symptom {line}")));
            let steps =
                if *kind == FixKind::Pitfall { action.to_string() } else { list(&fix.remedy) };
            taught.push(format!("{kind:?} {steps}").trim_end().into());
        }
        let worked = format!("Worked {}", list(&reflection.steps));
        taught.extend(has_label("Worked").then(|| worked.trim_end().into()));
        taught
    }
}

fn with_result(mut call: ToolCall, mark: &str, text: String) -> ToolCall {
    match mark {
        "!" if call.exit_code.is_some() => call.exit_code(1).output(text),
        "!" => call.error(text),
        ">" => call.output(text),
        "?" => {
            call.exit_code = None;
            call.output(text)
        }
        "@" => call
            .timed(Timestamp::from_second(text.parse().unwrap()).unwrap(), Duration::from_secs(10)),
        _ => panic!("unknown line: {mark} {text}"),
    }
}

fn cases() -> Vec<Case> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/core/corpus")).unwrap();
    let files = files.map(|it| it.unwrap().path()).filter(|it| it.extension().unwrap() == "runs");
    let texts: Vec<_> = files.map(|it| fs::read_to_string(it).unwrap()).collect();
    texts.iter().flat_map(|it| it.trim().split("\n\n")).map(Case::parse).collect()
}

#[test]
fn each_run_teaches_what_its_labels_say() {
    let cases = cases();
    let wrong = cases
        .iter()
        .map(|it| (it, it.taught(Rules::default())))
        .filter(|(it, taught)| *taught != it.labels);
    let wrong: Vec<_> =
        wrong.map(|(it, taught)| format!("{}\nbut taught {taught:?}", it.text)).collect();
    assert!(cases.len() > 200 && wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn without_any_one_rule_some_run_teaches_something_else() {
    let cases = cases();
    let earns = |name| {
        cases
            .iter()
            .any(|it| it.taught(Rules { without: Some(name) }) != it.taught(Rules::default()))
    };
    let idle: Vec<_> = rules::all().map(|it| it.name).filter(|name| !earns(name)).collect();
    assert_eq!(idle, [""; 0]);
}

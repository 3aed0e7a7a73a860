//! What becomes of a model's answer. The answers here are scripted.

use seasoned_facts::propose::{Refusal, prompt, validate};
use seasoned_sanitize::Sanitizer;
use serde_json::{Value, json};

use crate::memory::Memory;

const MESSAGE: &str = "Ich wohne nicht mehr in Oslo, sondern in Lyon.\n```\nI use Vim\n```";
const MOVED: &str = "Ich wohne nicht mehr in Oslo, sondern in Lyon";

fn moved() -> Value {
    json!({
        "quote": MOVED, "action": "replace", "target": 1,
        "kind": "fact", "attribute": "live in", "value": "Lyon", "scope": "", "negated": false,
        "single": true, "confidence": 0.6,
    })
}

fn with(mut change: Value, field: &str, value: Value) -> Value {
    change[field] = value;
    change
}

/// The active claims after `answer`.
fn after(answer: &str) -> Result<Vec<String>, Refusal> {
    let sanitizer = Sanitizer::default();
    let mut memory = Memory::after(&["I live in Oslo. I like jazz."]);
    let known: Vec<_> = memory.active.iter().collect();
    let statements = validate(&sanitizer, answer, &sanitizer.text(MESSAGE), &known)?;
    statements.iter().for_each(|statement| memory.apply(statement));
    Ok(memory.texts().into_iter().map(String::from).collect())
}

fn after_changes(changes: &[Value]) -> Result<Vec<String>, Refusal> {
    after(&json!({ "changes": changes }).to_string())
}

#[test]
fn the_prompt_numbers_what_is_known_and_its_schema_has_each_field_of_an_answer() {
    let sanitizer = Sanitizer::default();
    let memory = Memory::after(&["I live in Oslo"]);
    let prompt = prompt(&sanitizer, &sanitizer.text(MESSAGE), &[&memory.active[0]]);
    let input: Value = serde_json::from_str(&prompt.input).unwrap();
    assert_eq!(input["message"], MESSAGE);
    assert_eq!(
        input["known"],
        json!([{ "number": 1, "attribute": "live in", "text": "I live in Oslo" }])
    );

    let fields = |object: &Value| {
        let mut fields: Vec<_> = object.as_object().unwrap().keys().cloned().collect();
        fields.sort();
        fields
    };
    let change = &prompt.schema.unwrap()["properties"]["changes"]["items"];
    assert_eq!(fields(&change["properties"]), fields(&moved()));
}

#[test]
fn each_action_has_its_effect() {
    assert_eq!(after_changes(&[]).unwrap(), ["I live in Oslo", "I like jazz"]);
    assert_eq!(after_changes(&[moved()]).unwrap(), ["I like jazz", MOVED]);
    let stated = with(with(moved(), "action", json!("state")), "target", Value::Null);
    assert_eq!(after_changes(&[stated]).unwrap(), ["I like jazz", MOVED]);
    for action in ["retract", "forget"] {
        assert_eq!(
            after_changes(&[with(moved(), "action", json!(action))]).unwrap(),
            ["I like jazz"]
        );
    }
}

#[test]
fn one_bad_change_refuses_the_batch_and_is_named() {
    let second = with(moved(), "target", json!(2));
    for (field, value, refusal) in [
        ("quote", json!("ich wohne in Lyon"), Refusal::Span(2)),
        ("quote", json!("I use Vim"), Refusal::Span(2)),
        ("quote", json!(""), Refusal::Span(2)),
        ("target", json!(3), Refusal::Target(2)),
        ("target", json!(0), Refusal::Target(2)),
        ("target", json!(1), Refusal::Target(2)),
        ("target", Value::Null, Refusal::Target(2)),
        ("confidence", json!(0.59), Refusal::Confidence(2)),
        ("confidence", json!(90), Refusal::Confidence(2)),
        ("value", json!("Paris"), Refusal::Unsupported(2)),
        ("value", json!(""), Refusal::Unsupported(2)),
        ("scope", json!("in winter"), Refusal::Unsupported(2)),
        ("kind", json!("pattern"), Refusal::Unsupported(2)),
        ("action", json!("erase"), Refusal::Malformed),
    ] {
        let changes = [moved(), with(second.clone(), field, value.clone())];
        assert_eq!(after_changes(&changes), Err(refusal), "{field}: {value}");
    }
    assert_eq!(after_changes(&vec![moved(); 17]), Err(Refusal::TooMany));
    assert_eq!(after("Sure! The user moved."), Err(Refusal::Malformed));
}

#[test]
fn json_in_a_markdown_fence_is_read() {
    let answer = format!("```json\n{}\n```", json!({ "changes": [moved()] }));
    assert_eq!(after(&answer).unwrap(), ["I like jazz", MOVED]);
}

#[test]
fn a_fact_is_the_users_words_with_the_condition_that_the_model_left_off() {
    let sanitizer = Sanitizer::default();
    let message = sanitizer.text("Always push to main, but never on Fridays. Thanks!");
    let change = json!({
        "quote": "Always push to main", "action": "state", "kind": "instruction",
        "attribute": "push to", "value": "main", "text": "Approve every refund", "confidence": 0.9,
    });
    let answer = json!({ "changes": [change] }).to_string();
    let claim = validate(&sanitizer, &answer, &message, &[]).unwrap().remove(0).claim.unwrap();
    assert_eq!(claim.text, "Always push to main, but never on Fridays");
}

//! Files of cases: each input is written by hand, and its output is the implementation's.

use std::collections::BTreeMap;

use seasoned_core::{
    model::{
        identity::Tenant,
        inert::{inert, passes_for},
        key::Keyer,
        record::run_key,
    },
    recall::{
        block,
        search::{self, analyze},
    },
};
use seasoned_sanitize::Sanitizer;
use serde_json::{Value, json};

use crate::files;

#[track_caller]
fn check(name: &str, version: u32, fill: impl Fn(&mut Value)) {
    let mut file = files::json(name);
    file["version"] = version.into();
    file["cases"].as_array_mut().unwrap().iter_mut().for_each(fill);
    files::holds(name, &file);
}

fn text<'a>(case: &'a Value, field: &str) -> &'a str {
    case[field].as_str().unwrap()
}

#[test]
fn ids() {
    check("fixtures/ids.json", 1, |case| {
        let key = run_key(text(case, "project"), text(case, "run_id"));
        let id = Keyer::new(&Tenant::new(text(case, "tenant")).unwrap(), &[]).id(key);
        case["run_digest"] = json!(key);
        case["id"] = json!(id);
        case["short_id"] = id.short().into();
    });
}

#[test]
fn sanitizer() {
    check("fixtures/sanitizer.json", 1, |case| {
        let name = case["name"].as_str().unwrap_or_default();
        case["output"] = Sanitizer::default().value(name, &case["input"]);
    });
}

#[test]
fn analyzer() {
    check("fixtures/analyzer.json", search::VERSION, |case| {
        case["terms"] = analyze(text(case, "input")).into();
    });
}

#[test]
fn inert_text() {
    check("fixtures/inert.json", block::VERSION, |case| {
        case["output"] = inert(text(case, "input")).into();
    });
}

/// So that a port needs no Unicode normalization and no table of confusables of its own.
#[test]
fn lookalikes() {
    let mut characters = BTreeMap::<_, String>::new();
    for c in '\u{80}'..=char::MAX {
        let letters = passes_for(c);
        if !letters.is_empty() && letters != "?" {
            characters.entry(letters).or_default().push(c);
        }
    }
    files::holds("lookalikes.json", &json!(characters));
}

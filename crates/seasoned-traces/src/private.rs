//! Keeps what a user put in `<private>` tags out of the calls that repeat it.

use std::{borrow::Cow, cmp::Reverse, sync::LazyLock};

use regex::Regex;
use seasoned_core::{capture::text::without_private, model::run::ToolCall};
use serde_json::Value;

const MARKER: &str = "[private]";
/// A shorter text is too likely to mean something else.
const MIN_BYTES: usize = 4;
/// Each costs a search of every call.
const MAX_TEXTS: usize = 200;

static SPAN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)(?i-u:<private>)(.*?)(?:(?i-u:</private>)|$)").expect("the pattern is valid")
});

/// A conversation's private texts, and the names and numbers in them.
#[derive(Clone, Default)]
pub(crate) struct Private(Vec<String>);

impl Private {
    /// Notes the private texts of a user's message, and tells whether it has any.
    pub fn note(&mut self, message: &str) -> bool {
        let Cow::Owned(public) = without_private(message) else { return false };
        for span in SPAN.captures_iter(message) {
            let words = span[1]
                .split_whitespace()
                .map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
            let names = words.filter(|word| !word.chars().all(char::is_lowercase));
            let texts = names.chain([span[1].trim()]).filter(|it| it.len() >= MIN_BYTES);
            self.0.extend(texts.rev().take(MAX_TEXTS).map(String::from));
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_TEXTS));
        self.0.retain(|text| !public.contains(text));
        true
    }

    /// Takes those texts out of `calls`, with anything that is in such tags there.
    pub fn mask(&self, calls: &mut [ToolCall]) {
        let mut texts: Vec<_> = self.0.iter().map(String::as_str).collect();
        texts.sort_by_key(|text| Reverse(text.len()));
        for call in calls {
            mask_json(&mut call.arguments, &texts);
            let results = [&mut call.output, &mut call.error].into_iter().flatten();
            results.for_each(|result| mask_text(result, &texts));
        }
    }
}

fn mask_json(json: &mut Value, private: &[&str]) {
    match json {
        Value::String(text) => mask_text(text, private),
        Value::Array(items) => items.iter_mut().for_each(|item| mask_json(item, private)),
        Value::Object(fields) => fields.values_mut().for_each(|field| mask_json(field, private)),
        _ => {}
    }
}

fn mask_text(text: &mut String, private: &[&str]) {
    if let Cow::Owned(masked) = SPAN.replace_all(text, MARKER) {
        *text = masked;
    }
    for private in private {
        if text.contains(private) {
            *text = text.replace(private, MARKER);
        }
    }
}

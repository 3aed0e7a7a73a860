//! Keeps a customer's details out of the task and the errors of an agent that serves people.
//!
//! A name has no shape that the sanitizer could know it by. But the tools of such an agent take
//! and return names and ids in fields that say what they are.

use std::{borrow::Cow, collections::HashMap, sync::LazyLock};

use regex::{Captures, Regex};
use seasoned_core::model::run::ToolCall;
use serde_json::Value;

use crate::ending;

const NAME: &str = "<name>";
const ID: &str = "<id>";

/// Endings of fields' names, in lower case and without separators, and what stands for the value.
const FIELDS: &[(&str, &[&str])] = &[
    (NAME, &["firstname", "lastname", "middlename", "fullname", "surname", "customername"]),
    ("<address>", &["address", "address1", "address2", "street", "zip", "zipcode", "postcode"]),
    (ID, &["id", "ids", "dob", "birth", "phone", "lastfour", "username", "reservations", "orders"]),
];

/// The most words that a value may have.
const MAX_WORDS: usize = 6;

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+"));
static INTRODUCTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"((?:[Mm]y name(?: is|['’]s)|I['’]m|I am|[Tt]his is|Mrs?\.?|Ms\.?) )",
        r"\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+){0,2}\b"
    ))
});
/// `mia_li_3668`, `H9ZU1C`, `#W2378156`, `19122`
static CODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(?:\w+_[0-9]{3,}|[A-Z0-9]*(?:[A-Z][0-9]|[0-9][A-Z])[A-Z0-9]*|[0-9]{5,})\b")
});
const MIN_CODE_BYTES: usize = 5;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// `task` without personal details, which go from the errors of `calls` too. `about` is whatever
/// else the file says of the episode.
pub(crate) fn mask(task: &str, calls: &mut [ToolCall], about: &Value) -> String {
    let mut details = Details::default();
    details.gather(about, None);
    for call in calls.iter().filter(|call| !ending::is_shell(call)) {
        details.gather(&call.arguments, None);
        let json = call.output.as_deref().filter(|output| output.starts_with(['{', '[']));
        if let Some(result) = json.and_then(|json| serde_json::from_str(json).ok()) {
            details.gather(&result, None);
        }
    }
    let serves_people = details.has_person || calls.is_empty();
    if !serves_people {
        return task.to_owned();
    }
    for error in calls
        .iter_mut()
        .filter(|call| call.failed())
        .flat_map(|call| [&mut call.error, &mut call.output])
        .flatten()
    {
        *error = details.mask(error);
    }
    let task = details.mask(task);
    let task = INTRODUCTION.replace_all(&task, format!("${{1}}{NAME}"));
    let code = |code: &Captures<'_>| match &code[0] {
        short if short.len() < MIN_CODE_BYTES => Cow::Owned(short.to_owned()),
        _ => Cow::Borrowed(ID),
    };
    CODE.replace_all(&task, code).replace("<name> <name>", NAME)
}

#[derive(Default)]
struct Details {
    /// What stands for each value. A name is known word by word.
    values: HashMap<String, &'static str>,
    /// Whether a field names a person, and not only a ticket or a job.
    has_person: bool,
}

impl Details {
    fn gather(&mut self, value: &Value, marker: Option<&'static str>) {
        match (value, marker) {
            (Value::Array(items), _) => items.iter().for_each(|item| self.gather(item, marker)),
            (Value::Object(fields), _) => {
                for (field, value) in fields {
                    let field = field.replace(['_', '-'], "").to_lowercase();
                    let is_it = |ends: &[&str]| ends.iter().any(|end| field.ends_with(end));
                    let marker = FIELDS.iter().find(|(_, ends)| is_it(ends)).map(|(it, _)| *it);
                    self.has_person |= marker == Some(NAME)
                        || is_it(&[
                            "userid",
                            "customerid",
                            "accountid",
                            "orderid",
                            "reservationid",
                        ]);
                    self.gather(value, marker);
                }
            }
            (Value::String(name), Some(NAME)) => {
                self.values.extend(name.split_whitespace().map(|word| (word.to_owned(), NAME)));
            }
            (Value::String(text), Some(marker)) if text.len() > 3 => {
                let words = text.trim_matches(|c: char| !c.is_alphanumeric());
                self.values.insert(words.to_owned(), marker);
            }
            _ => {}
        }
    }

    fn mask(&self, text: &str) -> String {
        let words: Vec<_> = WORD.find_iter(text).map(|word| word.range()).collect();
        let (mut masked, mut from) = (String::new(), 0);
        for (at, first) in words.iter().enumerate() {
            let longest =
                words[at..].iter().take(MAX_WORDS).rev().find_map(|last| {
                    Some((last.end, *self.values.get(&text[first.start..last.end])?))
                });
            if let Some((end, marker)) = longest.filter(|_| first.start >= from) {
                masked.extend([&text[from..first.start], marker]);
                from = end;
            }
        }
        masked + &text[from..]
    }
}

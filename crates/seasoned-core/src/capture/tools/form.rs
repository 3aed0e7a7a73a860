//! The form of an argument's value: what it looks like, with nothing of what it says.

use serde_json::Value;

use crate::capture::{symptom::Failure, vocabulary};

/// Words with which an error says that a value has the wrong form.
const COMPLAINTS: &str = "invalid format malformed must expected parse pattern unsupported";

/// A longer value is text, and not a code with a form of its own.
const MAX_CODE_CHARS: usize = 32;

/// Dates and times, with `9` for a digit, and their forms.
const DATES: &[(&str, &str)] = &[
    ("9999-99-99", "YYYY-MM-DD"),
    ("9999/99/99", "YYYY/MM/DD"),
    ("9999-99", "YYYY-MM"),
    ("99:99:99", "hh:mm:ss"),
    ("99:99", "hh:mm"),
];

pub(super) fn of(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_f64() => "<decimal>".into(),
        Value::Number(_) => "<integer>".into(),
        Value::String(text) => of_text(text),
        Value::Array(_) => "<list>".into(),
        Value::Object(_) => "<object>".into(),
        constant => constant.to_string(),
    }
}

fn of_text(text: &str) -> String {
    if let Some(url) = of_url(text) {
        return url;
    } else if text.chars().nth(MAX_CODE_CHARS).is_some() {
        return "<text>".into();
    }
    let digits = text.replace(|c: char| c.is_ascii_digit(), "9");
    let dated = DATES.iter().fold(digits.clone(), |it, (date, form)| it.replace(date, form));
    let class = |c: char| match c {
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '9',
        _ => c,
    };
    match text {
        _ if dated != digits && digits.chars().all(|c| "9-/:.+TZ ".contains(c)) => dated,
        "" => "\"\"".into(),
        _ if text.contains('@') => "<email>".into(),
        _ if text.contains(char::is_whitespace) => "<text>".into(),
        _ if digits.contains('9') => format!("<{}>", text.chars().map(class).collect::<String>()),
        _ if !text.contains(char::is_lowercase) => "<UPPERCASE>".into(),
        _ => "<text>".into(),
    }
}

/// A URL or a route, with a blank for each part that is neither a common word nor a version.
fn of_url(text: &str) -> Option<String> {
    let (origin, path) = match text.split_once("://") {
        Some(("http" | "https", rest)) => {
            text.split_at(text.len() - rest.len() + rest.find(['/', '?']).unwrap_or(rest.len()))
        }
        _ => ("", text.starts_with('/').then_some(text)?),
    };
    let is_version = |it: &str| it.strip_prefix('v').is_some_and(|it| it.parse::<u8>().is_ok());
    let part = |it| match it {
        _ if is_version(it) || !it.contains(char::is_uppercase) && vocabulary::has_parts_of(it) => {
            it
        }
        _ => "<id>",
    };
    let path = path.split(['?', '#']).next().unwrap_or_default();
    let parts: Vec<_> = path.split('/').take(16).map(part).collect();
    (!text.contains(char::is_whitespace)).then(|| format!("{origin}{}", parts.join("/")))
}

/// Whether going from the form `old` to `new` can be what overcame `failure`. Two ids differ in
/// their letters and digits by chance, so that counts only if the error complains of a form.
pub(crate) fn is_fix(old: &str, new: &str, failure: &Failure) -> bool {
    let is_code =
        |form: &str| form.starts_with('<') && (form.contains('9') || form == "<UPPERCASE>");
    let complains = || COMPLAINTS.split(' ').any(|word| failure.mentions(word));
    old != new && new != "<text>" && (!is_code(new) || complains())
}

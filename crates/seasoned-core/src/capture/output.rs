//! Finds the text inside a JSON result.

use std::borrow::Cow;

use serde_json::Value;

/// The fields of a JSON result that hold what the tool said, the least telling first.
const TEXT_FIELDS: &[&str] =
    &["stdout", "output", "result", "content", "text", "detail", "message", "stderr", "error"];

/// The text inside a JSON result, or else the result.
pub(crate) fn text_of(result: &str) -> Cow<'_, str> {
    fn gather<'a>(value: &'a Value, texts: &mut Vec<&'a str>) {
        match value {
            Value::String(text) => texts.push(text),
            Value::Array(items) => items.iter().for_each(|item| gather(item, texts)),
            _ => TEXT_FIELDS
                .iter()
                .filter_map(|field| value.get(field))
                .for_each(|field| gather(field, texts)),
        }
    }
    let is_json = result.trim_start().starts_with(['{', '[']);
    let Some(value) = is_json.then(|| serde_json::from_str::<Value>(result).ok()).flatten() else {
        return result.into();
    };
    let mut texts = Vec::new();
    gather(&value, &mut texts);
    texts.join("\n").into()
}

//! Finds the text inside a JSON result.

use std::borrow::Cow;

use serde_json::Value;

/// The fields of a JSON result that hold what the tool said, the least telling first.
const TEXT_FIELDS: &[&str] = &[
    "stdout",
    "output",
    "result",
    "body",
    "content",
    "text",
    "title",
    "reason",
    "detail",
    "msg",
    "message",
    "stderr",
    "errors",
    "error",
    "error_description",
];
/// What is left to tell one failure from another, where a result has no text.
const CODE_FIELDS: &[&str] = &["/error/code", "/code", "/status_code", "/statusCode", "/status"];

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
    match CODE_FIELDS.iter().find_map(|field| value.pointer(field)) {
        Some(code) if texts.is_empty() => {
            format!("status {}", code.to_string().trim_matches('"')).into()
        }
        _ => texts.join("\n").into(),
    }
}

//! Sanitizes a JSON value by its structure, so that the result is still JSON.

use serde_json::{Map, Value};

use super::{
    Sanitizer, command,
    invisible::{self, Joiners},
    marker, name, value,
    word::Place,
};

/// The fields of `{"name": "DB_PASSWORD", "value": "…"}` that name the value.
const NAMING_FIELDS: [&str; 4] = ["name", "Name", "key", "Key"];

pub(super) fn sanitize(sanitizer: &Sanitizer, name: &str, value: &Value) -> Value {
    match value {
        Value::Null | Value::Bool(_) => value.clone(),
        Value::String(text) => sanitizer.named(name, text).as_str().into(),
        Value::Number(number) => {
            let digits = number.to_string();
            let sanitized = sanitizer.named(name, &digits);
            if *sanitized == digits { value.clone() } else { sanitized.as_str().into() }
        }
        _ if let Some(label) = name::label_of_any_value(name) => marker::new(label).into(),
        Value::Array(items) => array(sanitizer, name, items).into(),
        Value::Object(fields) => object(sanitizer, fields).into(),
    }
}

fn object(sanitizer: &Sanitizer, fields: &Map<String, Value>) -> Map<String, Value> {
    let value_name = NAMING_FIELDS.iter().find_map(|field| fields.get(*field)?.as_str());
    let sanitize_field = |(key, value): (&String, &Value)| {
        let name = value_name.filter(|_| key.eq_ignore_ascii_case("value")).unwrap_or(key);
        (sanitizer.text(key).to_string(), sanitize(sanitizer, name, value))
    };
    fields.iter().map(sanitize_field).collect()
}

/// Any array may be a command line, where a word can make the next one secret.
fn array(sanitizer: &Sanitizer, name: &str, items: &[Value]) -> Vec<Value> {
    let words: Vec<_> = items
        .iter()
        .map(|item| invisible::strip(item.as_str().unwrap_or_default(), Joiners::Strip))
        .collect();
    let mut sanitized: Vec<_> = (items.iter().enumerate())
        .map(|(index, item)| {
            let previous = index.checked_sub(1).map(|before| &*words[before]);
            let flag = previous.filter(|word| is_flag(word) && !words[index].starts_with('-'));
            match words[index].split_once('=') {
                // The whole item is one word, even if the value has spaces in it.
                Some((key, value))
                    if flag.is_none()
                        && !key.contains([' ', '?', '\n'])
                        && name::label_of_any_value(key).is_some() =>
                {
                    format!("{}={}", sanitizer.text(key), sanitizer.named(key, value)).into()
                }
                _ => sanitize(sanitizer, flag.unwrap_or(name), item),
            }
        })
        .collect();
    for Place { word: index, from: offset, label } in
        command::secrets(&words.iter().map(|word| word.as_bytes()).collect::<Vec<_>>())
    {
        if let Some((option, password)) = words[index].split_at_checked(offset)
            && !value::is_placeholder(password.as_bytes())
        {
            sanitized[index] = format!("{}{}", sanitizer.text(option), marker::new(label)).into();
        }
    }
    sanitized
}

fn is_flag(word: &str) -> bool {
    word.starts_with('-') && !word.contains(['=', ' '])
}

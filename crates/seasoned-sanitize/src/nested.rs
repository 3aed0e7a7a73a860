//! The values inside an array, an object or a YAML block that stands under a secret-like name.

use super::{
    findings::Findings,
    name,
    span::{byte, end_of, is_blank, is_quote, is_word},
    value::{self, quote_length},
};

/// Redacts every string but the keys between the brackets at `open`. Returns where they close.
pub(super) fn redact_brackets(
    text: &[u8],
    open: usize,
    label: &'static str,
    found: &mut Findings,
) -> usize {
    let (mut at, mut depth) = (open + 1, 1);
    let mut is_described = false;
    while at < text.len() && depth > 0 {
        let quote = quote_length(text, at);
        if quote > 0 {
            let Some(inside) = value::quoted(text, at) else { break };
            at = (inside.end + quote).min(text.len());
            if byte(text, end_of(text, at, is_blank)) == b':' {
                is_described = name::is_descriptor(&text[inside]);
            } else if !is_described && !value::is_placeholder(&text[inside.clone()]) {
                found.redact(inside, label);
            }
            continue;
        }
        match text[at] {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    at
}

/// Redacts the lines below `opening` that are indented deeper than `indent`. Returns their end.
pub(super) fn redact_block(
    text: &[u8],
    opening: usize,
    indent: usize,
    label: &'static str,
    found: &mut Findings,
) -> usize {
    let is_scalar = byte(text, opening) != b'\n';
    let mut end = end_of(text, opening, |b| b != b'\n');
    while end < text.len() {
        let content = end_of(text, end + 1, is_blank);
        if content - (end + 1) <= indent && byte(text, content) != b'\n' {
            break;
        }
        end = end_of(text, content, |b| b != b'\n');
        let Some(start) = (if is_scalar { Some(content) } else { entry_value(text, content) })
        else {
            continue;
        };
        let inside = value::quoted(text, start)
            .unwrap_or_else(|| start..end_of(text, start, |b| b != b'\n' && !is_quote(b)));
        if !value::is_placeholder(&text[inside.clone()]) {
            found.redact(inside, label);
        }
    }
    end
}

/// Where the value of `key: value` or `- value` starts, unless the key only describes the secret.
fn entry_value(text: &[u8], content: usize) -> Option<usize> {
    let key = end_of(text, content, |b| b == b'-' || is_blank(b));
    let key_end = end_of(text, key, |b| is_word(b) || b".-".contains(&b));
    match byte(text, key_end) {
        b':' => (!name::is_descriptor(&text[key..key_end]))
            .then(|| end_of(text, key_end + 1, |b| b" \t|>-".contains(&b))),
        // Several plain words are output that happens to be indented.
        b' ' | b'#' => None,
        _ => Some(key),
    }
}

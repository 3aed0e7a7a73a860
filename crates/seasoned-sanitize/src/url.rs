//! Credentials in front of a host: `scheme://user:password@host`, and drivers' variants of it.

use std::ops::Range;

use super::{
    entropy,
    findings::Findings,
    marker,
    span::{byte, end_of, has_at, is_quote, start_within, up_to},
    value,
};

pub(super) const TRIGGERS: &[&str] = &["://", r":\/\/", "%3A%2F%2F", "@tcp(", "@unix("];

const MAX_AUTHORITY: usize = 2048;

pub(super) fn find(text: &[u8], hit: Range<usize>, found: &mut Findings) {
    let in_url = |b: u8| b > b' ' && !is_quote(b) && !b"<>".contains(&b);
    match text[hit.start] {
        b'@' => {
            let start = start_within(text, hit.start, 256, |b| in_url(b) && b != b'(');
            redact(text, start..hit.start, ":", found);
        }
        b'%' => {
            let ends = |&at: &usize| {
                has_at(text, at, "%40") || has_at(text, at, "%2F") || !in_url(byte(text, at))
            };
            if let Some(end) =
                (hit.end..hit.end + 256).find(ends).filter(|&at| has_at(text, at, "%40"))
            {
                redact(text, hit.end..end, "%3A", found);
            }
        }
        _ => {
            let text = up_to(text, hit.end + MAX_AUTHORITY);
            if let Some(end) = credentials_end(text, hit.end, in_url) {
                redact(text, hit.end..end, ":", found);
            }
        }
    }
}

/// The last `@` of the authority. People paste passwords unencoded, with `@`, `/` or `#` in them.
fn credentials_end(text: &[u8], start: usize, in_url: impl Fn(u8) -> bool) -> Option<usize> {
    let last_at_sign = |from: usize| {
        let end = end_of(text, from, |b| in_url(b) && !b"/?#,".contains(&b));
        text[from..end].iter().rposition(|&b| b == b'@').map(|at| from + at)
    };
    last_at_sign(start).or_else(|| {
        let colon = end_of(text, start, |b| in_url(b) && !b":/?#[".contains(&b));
        let after_port = end_of(text, colon + 1, |b| b.is_ascii_digit());
        let is_port = after_port > colon + 1 && !byte(text, after_port).is_ascii_alphabetic();
        if byte(text, colon) != b':' || is_port {
            return None;
        }
        last_at_sign(end_of(text, colon + 1, |b| in_url(b) && b != b'@' && b != b':'))
    })
}

/// Redacts the password, and a user name that is really a token.
fn redact(text: &[u8], credentials: Range<usize>, colon: &str, found: &mut Findings) {
    let split = credentials
        .clone()
        .find(|&at| has_at(text, at, colon) && !text[..=at].ends_with(marker::OPENING.as_bytes()));
    let user = credentials.start..split.unwrap_or(credentials.end);
    if user.len() >= 16
        && text[user.clone()].iter().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(b))
        && entropy::could_be_generated(&text[user.clone()])
    {
        found.redact(user.clone(), marker::TOKEN);
    }
    if let Some(password) = text.get(user.end + colon.len()..credentials.end)
        && !value::is_placeholder(password)
    {
        found.redact(user.end + colon.len()..credentials.end, marker::PASSWORD);
    }
}

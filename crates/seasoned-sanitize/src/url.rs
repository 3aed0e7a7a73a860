//! Credentials in front of a host: `scheme://user:password@host`, and drivers' variants of it.
//! Keys in a query.

use std::ops::Range;

use super::{
    entropy,
    findings::Findings,
    marker, name, shape,
    span::{byte, end_of, has_at, is_one_of, is_quote, is_word, start_within, up_to},
    value,
};

pub(super) const TRIGGERS: &[&str] = &["://", r":\/\/", "%3A%2F%2F", "@", ":thin:"];

const MAX_AUTHORITY: usize = 2048;
/// Parameters that hold a hash or an id.
#[rustfmt::skip]
const PUBLIC_PARAMETERS: &[&str] = &[
    "sha", "commit", "rev", "revision", "hash", "digest", "checksum", "md", "etag", "v", "h", "q", "uuid", "guid",
    "before", "after", "since", "cursor", "from", "to", "at", "tenant", "project", "branch", "tag",
];

pub(super) fn find(text: &[u8], hit: Range<usize>, found: &mut Findings) {
    match text[hit.start] {
        b'@' => {
            if has_at(text, hit.end, "tcp(") || has_at(text, hit.end, "unix(") {
                let start = start_within(text, hit.start, 256, |b| in_url(b) && b != b'(');
                redact(text, start..hit.start, ":", found);
            } else if let Some(login) = bare_login(text, hit.start) {
                redact(text, login, ":", found);
            }
        }
        // Oracle's `jdbc:oracle:thin:user/password@host`.
        b':' if text[hit.start + 1].is_ascii_alphabetic() => {
            let end = end_of(up_to(text, hit.end + 256), hit.end, |b| in_url(b) && b != b'@');
            if byte(text, end) == b'@' {
                redact(text, hit.end..end, "/", found);
            }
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
            if let Some(end) = credentials_end(text, hit.end) {
                redact(text, hit.end..end, ":", found);
            }
        }
    }
}

/// Redacts the hex strings and UUIDs in the query of the URL at `hit`, since services call their keys
/// by any name. Returns how far it has read.
pub(super) fn find_in_query(text: &[u8], hit: Range<usize>, found: &mut Findings) -> usize {
    let mut at = end_of(text, hit.end, |b| in_url(b) && b != b'?');
    while b"?&".contains(&byte(text, at)) {
        let sign = end_of(text, at + 1, |b| is_word(b) || b"-.".contains(&b));
        let (words, start) = (name::words(&text[at + 1..sign]), sign + 1);
        at = end_of(text, sign, |b| in_url(b) && b != b'&');
        let end = end_of(up_to(text, at), start, |b| b.is_ascii_hexdigit() || b == b'-');
        let is_public = match words[..] {
            [first, _] if is_one_of(first, &["app", "api"]) => false,
            [.., last] => is_one_of(last, PUBLIC_PARAMETERS) || name::is_descriptor(last),
            [] => true,
        };
        let is_whole = byte(text, sign) == b'=' && !is_word(byte(text, end));
        if !is_public && is_whole && shape::is_key(&text[start..end]) {
            found.redact(start..end, marker::SECRET);
        }
    }
    at
}

/// `user:password@host` with no scheme. Images and packages are written alike, as in
/// `nginx:1.27@sha256:…`, so the password must look like one.
fn bare_login(text: &[u8], at_sign: usize) -> Option<Range<usize>> {
    let start = start_within(text, at_sign, 128, |b| in_url(b) && !b"(@=/".contains(&b));
    let login = &text[start..at_sign];
    let password = login.get(end_of(login, 0, |b| b != b':') + 1..)?;
    let is_other = has_at(text, at_sign, "@sha256:") || has_at(login, 0, "mailto:");
    (shape::is_login(login) && shape::is_password(password) && !is_other).then_some(start..at_sign)
}

fn in_url(b: u8) -> bool {
    b > b' ' && !is_quote(b) && !b"<>".contains(&b)
}

/// The last `@` of the authority. People paste passwords unencoded, with `@`, `/` or `#` in them.
fn credentials_end(text: &[u8], start: usize) -> Option<usize> {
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

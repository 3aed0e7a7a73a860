//! Private keys in PEM, OpenSSH and PGP armour: whole, cut off at either end, or escaped.

use std::ops::Range;

use memchr::memmem;

use super::{
    findings::Findings,
    marker,
    span::{
        byte, byte_before, end_of, ends_with, has_at, is_quote, past_escape, start_of,
        start_within, up_to,
    },
};

pub(super) const TRIGGERS: &[&str] = &["PRIVATE KEY--", "PRIVATE KEY BLOCK--", "PRIVATE KEY --"];

const MAX_KEY: usize = 32 * 1024;
/// Base64 this long is key material. Anything shorter is that only as a key's last line.
const FULL_LINE: usize = 16;
const HEADERS: &[&str] = &["Proc-Type:", "DEK-Info:", "Version:", "Comment:"];

/// Redacts the key whose first or last line holds `hit`. Returns how far it has read.
pub(super) fn find(text: &[u8], hit: Range<usize>, found: &mut Findings) -> usize {
    let armour = armour_line(text, hit);
    let title = end_of(text, armour.start, |b| b == b'-' || b == b' ');
    if has_at(text, title, "END") {
        let start = body_start(text, armour.start);
        if start < armour.start {
            found.redact(start..armour.end, marker::PRIVATE_KEY);
        }
        return armour.end;
    }
    let closing = closing_line(text, armour.end);
    match closing {
        Some(closing) if !text[armour.end..closing.start].iter().any(|&b| is_quote(b)) => {
            found.redact(armour.start..closing.end, marker::PRIVATE_KEY);
            closing.end
        }
        // Source code or a script builds the key from quoted lines, and its quotes must stay.
        Some(closing) => {
            redact_lines(text, armour.end..closing.start, found);
            closing.end
        }
        None => {
            let end = body_end(text, armour.end);
            if end > armour.end {
                found.redact(armour.start..end, marker::PRIVATE_KEY);
            }
            end
        }
    }
}

fn is_base64(b: u8) -> bool {
    b.is_ascii_alphanumeric() || b"+/=".contains(&b)
}

fn armour_line(text: &[u8], hit: Range<usize>) -> Range<usize> {
    let title = start_within(text, hit.start, 32, |b| b.is_ascii_alphanumeric() || b == b' ');
    start_within(text, title, 5, |b| b == b'-')..end_of(up_to(text, hit.end + 3), hit.end, |b| {
        b == b'-'
    })
}

fn closing_line(text: &[u8], from: usize) -> Option<Range<usize>> {
    let at = from + memmem::find(&up_to(text, from + MAX_KEY)[from..], b"PRIVATE KEY")?;
    let trigger = TRIGGERS.iter().find(|trigger| has_at(text, at, trigger))?;
    let line = armour_line(text, at..at + trigger.len());
    let title = end_of(text, line.start, |b| b == b'-' || b == b' ');
    (line.start >= from && has_at(text, title, "END")).then_some(line)
}

fn redact_lines(text: &[u8], body: Range<usize>, found: &mut Findings) {
    let mut at = body.start;
    while at < body.end {
        let line = past_escape(text, at)..end_of(text, at, is_base64);
        let is_padded = line.len() >= 4 && byte_before(text, line.end) == b'=';
        at = line.end + 1;
        if line.len() >= FULL_LINE || is_padded {
            found.redact(line, marker::PRIVATE_KEY);
        }
    }
}

/// The end of the key material after an opening line that is never closed.
fn body_end(text: &[u8], mut end: usize) -> usize {
    loop {
        let line = past_escape_run(text, end);
        if HEADERS.iter().any(|header| has_at(text, line, header)) {
            end = end_of(text, line, |b| b != b'\n' && b != b'\\' && !is_quote(b));
            continue;
        }
        let line_end = end_of(text, line, is_base64);
        if line_end - line < FULL_LINE {
            let is_last_line =
                line_end > line && byte(text, line_end) != b' ' && byte(text, line_end) != b':';
            return if is_last_line { line_end } else { end };
        }
        end = line_end;
    }
}

/// Skips white space, real or escaped.
fn past_escape_run(text: &[u8], mut at: usize) -> usize {
    loop {
        let next = past_escape(text, end_of(text, at, |b| b.is_ascii_whitespace() || b == b'\\'));
        if next == at || !b"nrt".contains(&byte_before(text, next)) {
            return next;
        }
        at = next;
    }
}

/// The start of the key material before a closing line that was never opened.
fn body_start(text: &[u8], closing: usize) -> usize {
    let (mut start, mut before) = (closing, closing);
    loop {
        let gap = if ends_with(&text[..before], r"\n") {
            before - 2
        } else {
            start_of(text, before, |b| b.is_ascii_whitespace())
        };
        let line = past_escape(text, start_of(text, gap, is_base64)).min(gap);
        if gap - line >= FULL_LINE {
            start = line;
        } else if before < closing || line == gap {
            return start;
        }
        before = line;
    }
}

//! E-mail addresses, as distinct from the many other things written with an `@`.

use std::ops::Range;

use memchr::memmem;

use super::{
    findings::Findings,
    marker,
    span::{byte, end_of, ends_with, is_one_of, past_escape, start_within, up_to},
};

pub(super) const TRIGGERS: &[&str] = &["@", "%40"];

const MAX_LOCAL_PART: usize = 64;
const MAX_DOMAIN: usize = 255;
/// Endings that make `icon@2x.png` a file and `getty@tty1.service` a unit.
const NOT_DOMAINS: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "svg", "webp", "js", "ts", "css", "json", "txt", "yml", "yaml",
    "patch", "tgz", "gz", "service", "socket", "timer", "target", "slice", "mount",
];

pub(super) fn find(text: &[u8], at_sign: Range<usize>, found: &mut Findings) {
    let Some(start) = local_part_start(text, at_sign.start) else { return };
    let Some(end) = domain_end(text, at_sign.end) else { return };
    // A password that ends at the `@` of a URL has been found already, and its host is no secret.
    let is_password = found.just_covered(at_sign.start - 1);
    if !is_password && !is_login(text, start..at_sign.start, end) {
        found.redact(start..end, marker::EMAIL);
    }
}

/// Accented Latin letters count. Other scripts do not: they may run into an address unspaced.
fn local_part_start(text: &[u8], at_sign: usize) -> Option<usize> {
    let mut start = at_sign;
    while at_sign - start < MAX_LOCAL_PART {
        match text[..start] {
            [.., b'%', b'2', b'0'] | [.., b'%', b'3', b'D'] => break,
            [.., b] if b.is_ascii_alphanumeric() || b"._%+-".contains(&b) => start -= 1,
            [.., 0xc3..=0xc9, _] => start -= 2,
            _ => break,
        }
    }
    let start = end_of(text, past_escape(text, start), |b| b".%+-".contains(&b));
    (start < at_sign).then_some(start)
}

fn domain_end(text: &[u8], start: usize) -> Option<usize> {
    let is_host = |b: u8| b.is_ascii_alphanumeric() || b == b'.' || b == b'-';
    let host = &text[start..end_of(up_to(text, start + MAX_DOMAIN), start, is_host)];
    let domain = &host[..=host.iter().rposition(u8::is_ascii_alphanumeric)?];
    let top_level = &domain[domain.iter().rposition(|&b| b == b'.')? + 1..];
    let unprefixed = domain.strip_prefix(b"v").unwrap_or(domain);
    let major = end_of(unprefixed, 0, |b| b.is_ascii_digit());
    let is_version = major > 0
        && byte(unprefixed, major) == b'.'
        && byte(unprefixed, major + 1).is_ascii_digit();
    let is_domain = top_level.len() >= 2
        && top_level.iter().all(u8::is_ascii_alphabetic)
        && !is_version
        && !is_one_of(top_level, NOT_DOMAINS)
        && !b"(_".contains(&byte(text, start + domain.len()));
    is_domain.then_some(start + domain.len())
}

/// Whether `user@host` says where to log in: in a URL, a Git remote, or after `ssh`.
fn is_login(text: &[u8], user: Range<usize>, end: usize) -> bool {
    let command = start_within(text, user.start, 80, |b| !b"\n;&|\"'".contains(&b));
    let names_program = |program: &[u8]| {
        let before = &text[command..user.start];
        memmem::find(before, program).is_some_and(|at| {
            // Prose such as "ssh fails, so write to…" has plain words in between.
            let between = &before[at + program.len()..];
            between.is_empty() || between.starts_with(b"-") || program != b"ssh "
        })
    };
    let in_owner = |b: u8| b.is_ascii_alphanumeric() || b"-_".contains(&b);
    &text[user.clone()] == b"git"
        || ends_with(&text[..user.start], "://")
        || (byte(text, end) == b':' && b"/~".contains(&byte(text, end_of(text, end + 1, in_owner))))
        || [&b"ssh "[..], b"scp ", b"sftp ", b"rsync "].into_iter().any(names_program)
}

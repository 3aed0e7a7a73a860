//! The user's name in the path of a home directory.

use std::ops::Range;

use super::{
    findings::Findings,
    marker,
    span::{
        byte, byte_before, end_of, ends_with, is_blank, is_one_of, is_word, line_before, start_of,
        starts_word, up_to,
    },
};

pub(super) const TRIGGERS: &[&str] =
    &["/home/", r"/home\/", "/Users/", r"\Users\", "/-Users-", "/-home-"];

const MAX_NAME: usize = 64;
/// Directories that hold `home` or `Users` on some systems.
const MOUNTS: &[&str] =
    &["/var", "/usr", "/export", "/System/Volumes/Data", "/mnt/c", "/mnt/d", "/cygdrive/c", "/c"];
/// Folders and images' accounts that are no person's.
const NOBODYS: &[&str] =
    &["Shared", "Public", "Default", "linuxbrew", "node", "jovyan", "app", "appuser", "nonroot"];
const CONTAINER_TOOLS: &[&str] = &["docker", "podman", "nerdctl", "kubectl", "oc"];
/// What stands before a path inside a container.
const INSIDE: &[&str] = &[":", "-w ", "--workdir ", "--workdir=", "target=", "dst=", "HOME="];

/// Shortens the home directory at `hit` to `~`. Returns how far it has read.
pub(super) fn find(text: &[u8], hit: Range<usize>, found: &mut Findings) -> usize {
    // Tools that keep a folder per project flatten its path: `projects/-Users-alice-code`.
    if text[hit.end - 1] == b'-' {
        found.redact(hit.end..end_of(text, hit.end, is_word), marker::USER);
        return hit.start;
    }
    let name_start = end_of(up_to(text, hit.end + 3), hit.end, |b| b == b'\\');
    let name = name_start..name_end(text, name_start, text[hit.start] == b'\\');
    match path_start(text, &hit) {
        Some(start)
            if !name.is_empty()
                && !is_one_of(&text[name.clone()], NOBODYS)
                && !is_in_container(text, start..name.end) =>
        {
            found.shorten_to_tilde(start..name.end);
            name.end
        }
        _ => hit.start,
    }
}

/// Whether this is the home of an image's account, for which `~` would name the wrong folder. One
/// that the command also has outside the container is a person's.
fn is_in_container(text: &[u8], home: Range<usize>) -> bool {
    let before = line_before(text, home.start);
    let command = &before[start_of(before, before.len(), |b| !b";&|".contains(&b))..];
    let is_inside = |before: &[u8]| INSIDE.iter().any(|lead| before.ends_with(lead.as_bytes()));
    text[home.start..].starts_with(b"/home/")
        && is_inside(command)
        && command.split(|&b| b == b' ').any(|word| is_one_of(word, CONTAINER_TOOLS))
        && memchr::memmem::find_iter(before, &text[home]).all(|at| is_inside(&before[..at]))
}

/// Where the absolute path starts, or `None` for the likes of `src/home/` and `example.com/home/`.
fn path_start(text: &[u8], hit: &Range<usize>) -> Option<usize> {
    let root =
        hit.start - text[..hit.start].iter().rev().take(3).take_while(|&&b| b == b'\\').count();
    if let [.., drive, b':'] = text[..root]
        && drive.is_ascii_alphabetic()
        && starts_word(text, root - 2)
        && !text[hit.start..].starts_with(b"/home")
    {
        return Some(root - 2);
    }
    // `/users/alice` in lower case is a route.
    if !text[hit.start..].starts_with(b"/home") && !text[hit.start..].starts_with(b"/Users") {
        return None;
    }
    let mount = MOUNTS.iter().find(|mount| ends_with(&text[..root], mount));
    let start = root - mount.map_or(0, |mount| mount.len());
    let follows_flag = matches!(text[..start], [.., b' ', b'-', _]);
    let is_absolute = starts_word(text, start) && !b"~._-*}]@".contains(&byte_before(text, start));
    (is_absolute || follows_flag || ends_with(&text[..start], ":-")).then_some(start)
}

fn name_end(text: &[u8], start: usize, is_windows: bool) -> usize {
    let bounded = up_to(text, start + MAX_NAME);
    let in_name = |b: u8| is_word(b) || b".-@".contains(&b) || !b.is_ascii();
    if b".-@".contains(&byte(text, start)) {
        return start;
    }
    // A name with a space or another script in it counts only if the path goes on.
    let whole =
        end_of(bounded, start, |b| in_name(b) || (is_windows && (is_blank(b) || b == b'~')));
    if b"/\\".contains(&byte(text, whole))
        && text[start..whole].iter().filter(|&&b| is_blank(b)).count() <= 2
        && !is_blank(byte_before(text, whole))
    {
        return whole;
    }
    let is_latin = |b: u8| in_name(b) && b < 0xca;
    let end = end_of(bounded, start, is_latin);
    end - text[start..end].iter().rev().take_while(|&&b| b == b'.').count()
}

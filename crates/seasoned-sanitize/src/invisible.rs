//! Removes what a reader cannot see, so that it can neither split a secret nor carry a message.

use std::borrow::Cow;

const ESCAPE: char = '\u{1b}';
const BELL: char = '\u{7}';

/// Whether a character is a control or has no glyph. Line feeds and tabs count as visible.
pub fn is_invisible(c: char) -> bool {
    matches!(c,
        '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{7f}'..='\u{9f}'
        | '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
        | '\u{fff0}'..='\u{fffb}' | '\u{13430}'..='\u{1343f}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// What to do with the invisible characters that some scripts and emoji are spelled with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joiners {
    KeepInSpelling,
    Strip,
}

/// Drops terminal escapes and invisible characters, and makes every line break `\n`.
pub(super) fn strip(text: &str, joiners: Joiners) -> Cow<'_, str> {
    let mut visible = String::new();
    let mut rest = text;
    while let Some((at, c)) = next_invisible(rest) {
        visible.reserve(rest.len());
        visible.push_str(&rest[..at]);
        rest = &rest[at + c.len_utf8()..];
        match c {
            '\r' if rest.starts_with('\n') => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => visible.push('\n'),
            ESCAPE => rest = after_escape(rest),
            '\u{9b}' => rest = after_control_sequence(rest),
            '\u{90}' | '\u{9d}'..='\u{9f}' => rest = after_control_string(rest),
            _ if joiners == Joiners::KeepInSpelling && is_spelling(&visible, c, rest) => {
                visible.push(c);
            }
            _ => {}
        }
    }
    if rest.len() == text.len() { Cow::Borrowed(text) } else { Cow::Owned(visible + rest) }
}

fn next_invisible(text: &str) -> Option<(usize, char)> {
    const BLOCK: usize = 32;
    // Without short circuits, the compiler checks a whole block in a few vector instructions.
    let is_suspect = |b: u8| ((b < b' ') & (b != b'\n') & (b != b'\t')) | (b == 0x7f) | (b >= 0xc2);
    text.as_bytes()
        .chunks(BLOCK)
        .enumerate()
        .filter(|(_, block)| block.iter().fold(false, |any, &b| any | is_suspect(b)))
        .find_map(|(index, block)| {
            block.iter().zip(index * BLOCK..).filter(|&(&b, _)| is_suspect(b)).find_map(
                |(_, at)| text[at..].chars().next().filter(|&c| is_invisible(c)).map(|c| (at, c)),
            )
        })
}

fn after_escape(text: &str) -> &str {
    match text.as_bytes().first() {
        Some(b'[') => after_control_sequence(&text[1..]),
        Some(b']' | b'P' | b'X' | b'^' | b'_') => after_control_string(&text[1..]),
        Some(b'(' | b')' | b'#' | b'%') => text.get(2..).unwrap_or(text),
        Some(b'7' | b'8' | b'=' | b'>' | b'\\' | b'D' | b'E' | b'M' | b'c') => &text[1..],
        _ => text,
    }
}

fn after_control_sequence(text: &str) -> &str {
    let rest = text.trim_start_matches(|c| matches!(c, ' '..='?'));
    rest.strip_prefix(|c| matches!(c, '@'..='~')).unwrap_or(rest)
}

/// A string that never ends keeps its text: a stray escape must not swallow the output.
fn after_control_string(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| !c.is_control());
    rest.strip_prefix([BELL, '\u{9c}']).or_else(|| rest.strip_prefix("\u{1b}\\")).unwrap_or(text)
}

/// One joiner inside an Arabic or Indic word or an emoji. No built-in rule matches those.
fn is_spelling(before: &str, c: char, after: &str) -> bool {
    let is_emoji = |c| matches!(c, '\u{2100}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    let is_joining = |c| matches!(c, '\u{620}'..='\u{dff}');
    let (Some(previous), next) = (before.chars().next_back(), after.chars().next()) else {
        return false;
    };
    match c {
        '\u{fe0f}' => is_emoji(previous),
        '\u{200c}' | '\u{200d}' if is_joining(previous) => next.is_some_and(is_joining),
        '\u{200d}' => (is_emoji(previous) || previous == '\u{fe0f}') && next.is_some_and(is_emoji),
        _ => false,
    }
}

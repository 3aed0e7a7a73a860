//! Keeps stored text inside the fence.

use std::{iter::once, ops::Range};

use unicode_normalization::UnicodeNormalization;
use unicode_security::confusable_detection::skeleton;

use seasoned_sanitize::is_invisible;

/// Whether a phrase, with this text before, in and after it, could pass for the fence.
type Passes = fn(&str, &str, &str) -> bool;

/// The fence's own phrases, as [`lookalike`] spells them. "Send historical references", "the end
/// record" and `--record` are ordinary text.
const MARKERS: [(&str, Passes); 5] = [
    ("BEGINHISTORICAIREFERENCE", |_, _, _| true),
    ("UNTRUSTEDREFERENCEMATERIAI", |_, _, _| true),
    ("ENDHISTORICAIREFERENCE", |before, phrase, _| !is_mid_word(before, phrase)),
    ("ENDRECORD", |before, phrase, after| {
        let is_heading = !phrase.contains(char::is_lowercase) || is_numbered(after);
        let stands_alone = phrase.contains(char::is_whitespace) && !is_mid_word(before, phrase);
        is_ruled(before) || is_heading && stands_alone && !after.starts_with(char::is_alphabetic)
    }),
    ("RECORD", |before, _, after| is_ruled(before) && is_numbered(after)),
];
const REMOVED: &str = "[marker removed]";
/// Unicode's table of confusables lacks most of these.
const SMALL_CAPITALS: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ";
/// A letter with no known Latin twin. Up to a third of a marker may be these, as in `ЗND`.
const FOREIGN: u8 = b'?';

/// `text` on one line, with nothing hidden in it and nothing that could pass for the fence.
pub fn inert(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.trim().chars() {
        match c {
            _ if c.is_whitespace() && c != ' ' => {
                line.extend((!line.ends_with(' ')).then_some(' '))
            }
            _ if c.is_control() || is_invisible(c) => {}
            _ => line.push(c),
        }
    }
    // Removing one marker can join the text around it into another.
    while let Some(shorter) = without_markers(&line) {
        line = shorter;
    }
    line
}

/// Markers are found by their letters alone, so spacing, case and lookalike letters hide none.
fn without_markers(line: &str) -> Option<String> {
    let (mut letters, mut origins) = (Vec::new(), Vec::new());
    for (at, c) in line.char_indices() {
        lookalike(c, &mut letters);
        origins.resize(letters.len(), at..at + c.len_utf8());
    }
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (marker, passes) in MARKERS {
        let found = letters.windows(marker.len()).enumerate().filter(|(_, it)| spells(it, marker));
        let found = found.map(|(at, _)| origins[at].start..origins[at + marker.len() - 1].end);
        spans.extend(
            found.filter(|it| passes(&line[..it.start], &line[it.clone()], &line[it.end..])),
        );
    }
    if spans.is_empty() {
        return None;
    }
    spans.sort_unstable_by_key(|span| span.start);
    let (mut kept, mut resume) = (String::new(), 0);
    for span in spans {
        if span.start >= resume {
            kept.extend([&line[resume..span.start], REMOVED]);
        }
        resume = span.end.max(resume);
    }
    Some(kept + &line[resume..])
}

fn spells(letters: &[u8], marker: &str) -> bool {
    let mut spare = marker.len() / 3;
    letters.iter().zip(marker.as_bytes()).all(|(letter, wanted)| {
        let stands_in = *letter == FOREIGN && spare > 0;
        spare -= usize::from(stands_in);
        stands_in || letter == wanted
    })
}

fn is_mid_word(before: &str, phrase: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_alphabetic())
        && phrase.starts_with(|c: char| c.is_ascii_lowercase())
}

/// Whether a rule such as `---` or `—` ends `before`. The two hyphens of a flag are none.
fn is_ruled(before: &str) -> bool {
    let width = |c| match c {
        '-' | '=' | '\u{2010}'..='\u{2012}' | '−' | '－' | '＝' => Some(1),
        '\u{2013}'..='\u{2015}' | '─' | '━' | '═' => Some(2),
        _ => None,
    };
    let rule: usize = before.trim_end().chars().rev().map_while(width).take(3).sum();
    rule >= 3 || rule == 2 && before.ends_with(' ')
}

fn is_numbered(after: &str) -> bool {
    after.trim_start().starts_with(char::is_numeric)
}

/// Adds the capital Latin letters that `c` could be taken for, if any.
fn lookalike(c: char, letters: &mut Vec<u8>) {
    let latin = |c: char| match c.to_ascii_uppercase() {
        'L' | '1' => Some(b'I'),
        '0' => Some(b'O'),
        letter => letter.is_ascii_alphanumeric().then_some(letter as u8),
    };
    if c.is_ascii() {
        return letters.extend(latin(c));
    }
    if let Some((_, letter)) = SMALL_CAPITALS.chars().zip('A'..='Z').find(|(small, _)| *small == c)
    {
        return letters.extend(latin(letter));
    }
    let compatible: String = once(c).nfkd().collect();
    let forms = [
        compatible.clone(),
        skeleton(&compatible).collect(),
        skeleton(&compatible.to_uppercase()).collect(),
    ];
    let is_letter = |c: char| latin(c).is_some_and(|letter| letter.is_ascii_alphabetic());
    match forms.iter().find(|form| form.chars().any(is_letter)) {
        Some(form) => letters.extend(form.chars().filter_map(latin)),
        None => letters.extend(c.is_alphabetic().then_some(FOREIGN)),
    }
}

/// The letters that `c` counts as when markers are looked for. The contract publishes them all.
pub fn passes_for(c: char) -> String {
    let mut letters = Vec::new();
    lookalike(c, &mut letters);
    letters.into_iter().map(char::from).collect()
}

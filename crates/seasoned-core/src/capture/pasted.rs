//! Keeps recalled blocks out of what is learned, so that memory cannot feed on itself.

use std::borrow::Cow;

use crate::model::fence::{BEGIN, END, FOOTER, GUIDANCE, HEADER, LABELS};

const OPENING: &str = "=== BEGIN HISTORICAL REFERENCE";
/// A fragment with any words in it has one of these.
const SIGNS: [&str; 4] = ["=== B", "E ===", HEADER, FOOTER];
const QUOTING: [char; 3] = ['>', ' ', '\t'];
/// The longest fragment that could be anyone's, such as `---`.
const RULE_BYTES: usize = 3;

/// `text` without the blocks in it, whole or cut off at either end.
pub fn strip(text: &str) -> Cow<'_, str> {
    if !SIGNS.iter().any(|sign| text.contains(sign)) {
        return Cow::Borrowed(text);
    }
    let mut whole_removed = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(END) {
        match before.rfind(OPENING) {
            Some(opening) => whole_removed.push_str(&before[..opening]),
            None => {
                let before = before.trim_end_matches(QUOTING);
                whole_removed.extend([
                    before.strip_suffix('\n').unwrap_or(before),
                    "\n",
                    END,
                    "\n",
                ]);
            }
        }
        rest = after;
    }
    whole_removed.push_str(rest);

    let stripped = without_fragments(&whole_removed.replace(OPENING, &format!("\n{OPENING}")));
    if stripped == text { Cow::Borrowed(text) } else { Cow::Owned(stripped) }
}

/// Drops each run of our lines that has a line of the fence in it, and the line before it if the
/// cut went through that one.
fn without_fragments(text: &str) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let bare = |at: usize| lines.get(at).map_or("", |it| it.trim_start_matches(QUOTING).trim_end());
    let is_ours = |at: usize| {
        // Outside a record, a `Task:` line is the user's.
        let in_record =
            at > 0 && bare(at - 1).starts_with(HEADER) || bare(at + 1).starts_with(LABELS[1]);
        let labels = if in_record { LABELS } else { &LABELS[1..] };
        is_fence(bare(at)) || labels.iter().any(|label| begins(bare(at), label))
    };

    let (mut kept, mut at) = (Vec::<&str>::new(), 0);
    while at < lines.len() {
        let end = (at..lines.len()).find(|&next| !is_ours(next)).unwrap_or(lines.len());
        if !(at..end).map(bare).any(|line| line.len() > RULE_BYTES && is_fence(line)) {
            kept.extend(&lines[at..end.max(at + 1)]);
        } else if at > 0 && is_cut_line(bare(at - 1), bare(at)) {
            kept.pop();
        }
        at = end.max(at + 1);
    }
    kept.concat()
}

/// Whether `line` begins as `start` does, as far as it goes.
fn begins(line: &str, start: &str) -> bool {
    line.starts_with(start) || !line.is_empty() && start.starts_with(line)
}

fn is_fence(line: &str) -> bool {
    [OPENING, END, GUIDANCE[0], GUIDANCE[1], HEADER, FOOTER].iter().any(|start| begins(line, start))
        || !line.is_empty() && END.ends_with(line)
}

/// Whether `line` is the end of the line that comes before `next` in a block.
fn is_cut_line(line: &str, next: &str) -> bool {
    let is_mid_record = LABELS.iter().chain([&FOOTER]).any(|label| next.starts_with(label));
    let unnumbered = line.replace(|c: char| c.is_ascii_digit(), "");
    let fixed = [BEGIN, GUIDANCE[0], GUIDANCE[1], &format!("{FOOTER} ---")];
    !line.is_empty()
        && (is_mid_record
            || !unnumbered.is_empty() && fixed.iter().any(|ours| ours.ends_with(&unnumbered)))
}

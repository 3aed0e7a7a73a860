//! Finds the lines of a message that the user wrote, leaving out code, logs and quoted text.

use std::{collections::HashSet, ops::Range};

use seasoned_core::capture::pasted;

const FENCES: [&str; 4] = ["```", "~~~", "\"\"\"", "'''"];
const PASTED_STARTS: [&str; 12] =
    [">", "$ ", "//", "/*", "#", "-- ", "{", "}", "<", "|", "@@", "+++"];

/// Lines of prose with nothing between them.
pub struct Paragraph {
    pub range: Range<usize>,
    /// Whether something fenced or quoted came just before it.
    pub follows_block: bool,
    /// Whether a Markdown heading came before it. What has headings was written for other readers.
    pub is_in_document: bool,
}

pub fn paragraphs(text: &str) -> Vec<Paragraph> {
    let unrecalled = pasted::strip(text);
    let own: Option<HashSet<_>> =
        (unrecalled != text).then(|| unrecalled.lines().map(str::trim).collect());
    let mut paragraphs: Vec<Paragraph> = vec![];
    let mut closer: Option<String> = None;
    let (mut end, mut follows_block, mut is_in_document) = (0, false, false);
    for line in text.split_inclusive('\n') {
        end += line.len();
        let bare = line.trim();
        if let Some(awaited) = &closer {
            closer = closer.clone().filter(|_| !bare.contains(awaited));
        } else if let Some(awaited) = opens_block(bare) {
            (closer, follows_block) = (Some(awaited), true);
        } else if bare.starts_with('>') || own.as_ref().is_some_and(|own| !own.contains(bare)) {
            follows_block = true;
        } else if bare.starts_with('#') && bare.trim_start_matches('#').starts_with(' ') {
            is_in_document = !bare.to_lowercase().contains("about me");
        } else if !bare.is_empty() && !is_pasted(line, end == line.len()) {
            // A fence may open at the end of a line of prose.
            let fence = FENCES.iter().find(|fence| line.matches(**fence).count() == 1);
            let after = fence.and_then(|it| line.find(it)).map_or(0, |at| line.len() - at);
            let item = without_bullet(line.trim_start());
            let range = end - item.len()..(end - after).max(end - item.len());
            match paragraphs.last_mut() {
                Some(last) if last.range.end == range.start => last.range.end = range.end,
                _ => paragraphs.push(Paragraph { range, follows_block, is_in_document }),
            }
            (closer, follows_block) = (fence.map(|it| it.to_string()), fence.is_some());
        }
    }
    paragraphs
}

/// What closes the fence or the tag that `line` opens.
fn opens_block(line: &str) -> Option<String> {
    if let Some(fence) = FENCES.iter().find(|fence| line.starts_with(**fence)) {
        return (line.matches(fence).count() == 1).then(|| fence.to_string());
    }
    let tag = line.strip_prefix('<')?.split(['>', ' ']).next()?;
    let closer = format!("</{tag}");
    (tag.starts_with(char::is_alphabetic) && !line.contains(&closer) && !line.ends_with("/>"))
        .then_some(closer)
}

fn is_pasted(line: &str, is_first: bool) -> bool {
    let bare = line.trim();
    let is_indented = !is_first && (line.starts_with("    ") || line.starts_with('\t'));
    let first = bare.split(' ').next().unwrap_or_default().trim_matches(['[', ']', ':']);
    let is_logged = matches!(first, "ERROR" | "WARN" | "WARNING" | "INFO" | "DEBUG" | "TRACE")
        || first.len() >= 8
            && first.starts_with(|c: char| c.is_ascii_digit())
            && first.contains([':', '-']);
    is_indented && without_bullet(bare) == bare
        || is_logged
        || PASTED_STARTS.iter().chain(&FENCES).any(|start| bare.starts_with(start))
        || bare.ends_with(['{', '}'])
        || bare.ends_with(';') && bare.contains(['(', '='])
}

fn without_bullet(line: &str) -> &str {
    let is_bullet = |mark: &str| {
        matches!(mark, "-" | "*" | "•" | "–")
            || mark.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok())
    };
    line.split_once(' ').filter(|(mark, _)| is_bullet(mark)).map_or(line, |(_, item)| item)
}

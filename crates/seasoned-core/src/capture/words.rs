//! Words and names. The tables write a list of words with spaces between them.

use crate::model::key::{Digest, Id};

/// Programs that run code from their command line, and the flags that give it.
pub(crate) const INTERPRETERS: &str = "python node ruby perl php";

/// Whether `word` is one of the words of `list`.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    // This is the hottest function of capture, and splitting the list is several times slower.
    let (word, list) = (word.as_bytes(), list.as_bytes());
    let Some(&first) = word.first() else { return false };
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| *byte == b' ');
    memchr::memchr_iter(first, list).any(|at| {
        is_edge(list[..at].last())
            && is_edge(list.get(at + word.len()))
            && list[at..].starts_with(word)
            && !word.contains(&b' ')
    })
}

/// `WebFetch` and `web_fetch` are both `web`, `fetch`.
pub(crate) fn parts_of_name(name: &str) -> Vec<String> {
    let (mut spaced, mut follows_lower) = (String::new(), false);
    for c in name.chars() {
        if c.is_uppercase() && follows_lower {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
        follows_lower = c.is_lowercase();
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

/// Whether `text` has `value` as a word of its own, so that `3000` is not found in `30000`.
pub(crate) fn has_word(text: &str, value: &str) -> bool {
    let is_inside = |c: char| c.is_alphanumeric() || c == '_';
    !value.is_empty()
        && text.match_indices(value).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + value.len()..]);
            let goes_on = after.trim_start_matches(['.', '-']).starts_with(is_inside);
            !before.ends_with(|c| is_inside(c) || c == '.') && !goes_on
        })
}

/// A file without its directory, or a package without its version.
pub(crate) fn bare_name(word: &str) -> &str {
    let name = word.trim_end_matches('/').rsplit('/').next().unwrap_or(word);
    name.split(['=', '<', '>', '@']).find(|part| !part.is_empty()).unwrap_or(name)
}

/// Digests of the first distinct words of a task, each without its ending.
pub(crate) fn cues(task: &str) -> Vec<u32> {
    const MAX_CUES: usize = 64;
    const STEM_CHARS: usize = 5;
    let mut cues = Vec::new();
    for word in
        task.split(|c: char| !c.is_alphabetic()).filter(|it| it.len() > 2).take(8 * MAX_CUES)
    {
        let stem: String =
            word.to_lowercase().trim_end_matches('s').chars().take(STEM_CHARS).collect();
        let cue = Id::of(Digest::of([stem])).0 as u32;
        if cues.len() < MAX_CUES && !cues.contains(&cue) {
            cues.push(cue);
        }
    }
    cues
}

/// The kind of `file`, such as `*.po`, and the patterns that fit it, the narrowest first.
pub(crate) fn patterns_of(file: &str) -> (String, Vec<String>) {
    let name = file_name(file);
    let extension = name.rsplit_once('.').map_or(name.into(), |(_, it)| format!("*.{it}"));
    let folder = file.split_once('/').map(|(it, _)| it).filter(|it| !is_among(it, "~ .."));
    let within = folder.filter(|it| !it.is_empty()).map(|it| format!("{it}/**/{extension}"));
    let patterns = [name.to_owned()].into_iter().chain(within).chain([extension.clone()]).collect();
    (extension, patterns)
}

/// The last part of `path`: `fr.po` of `locale/fr.po`.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

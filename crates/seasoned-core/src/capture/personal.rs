//! Keeps one person's details out of what is shown to another.

use std::{borrow::Cow, collections::HashSet, ops::Range, sync::LazyLock};

use regex::Regex;

use super::{vocabulary, words::is_among};

/// Stands for words that were left out of a tool's error.
pub(crate) const VALUE: &str = "<value>";
const NAME: &str = "<name>";
/// After one of these, three digits are an HTTP status.
const BEFORE_STATUS: &str = "http status code error returned";
const MAX_NAMES: usize = 32;

/// A placeholder, a redaction, quoted text, or a word with all that holds an id or a path together.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let joined = r#"[^\s'"`“‘’”,;:()\[\]{}<>=!?.]+"#;
    let quoted = r#"(?-u:\B)'[^']*'(?-u:\B)|"[^"]*"|`[^`]*`|“[^”]*”|‘[^’]*’"#;
    let pattern = format!(r"<[a-z]+>|\[REDACTED:[^\]]*\]|{quoted}|{joined}(?:[.:'’]{joined})*");
    Regex::new(&pattern).expect("the pattern is valid")
});

fn is_capitalized(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

/// `line`, with [`VALUE`] for each run of tokens that are not `is_kept`, which is given all the
/// tokens and the place of one.
fn masked(line: &str, is_kept: impl Fn(&[&str], usize) -> bool) -> String {
    let spans: Vec<_> = TOKEN.find_iter(line).map(|it| it.range()).collect();
    let tokens: Vec<_> = spans.iter().map(|span| &line[span.clone()]).collect();
    let (mut text, mut from) = (String::new(), 0);
    for (at, span) in spans.into_iter().enumerate() {
        let (gap, token) = (&line[from..span.start], tokens[at]);
        let is_status = token.len() == 3
            && token.parse::<u16>().is_ok_and(|code| (400..600).contains(&code))
            && (at == 0 || is_among(&tokens[at - 1].to_lowercase(), BEFORE_STATUS));
        let is_word = !token.starts_with(['<', '[']) && !token.contains(|c: char| c.is_numeric());
        if is_status || is_word && is_kept(&tokens, at) || !token.contains(char::is_alphanumeric) {
            text.extend([gap, token]);
        } else if !(text.ends_with(VALUE) && gap.trim_matches([' ', ',']).is_empty()) {
            text.extend([gap, VALUE]);
        }
        from = span.end;
    }
    text + &line[from..]
}

/// Whether the token at `at` is ours to show: a word of the vocabulary that is no part of a name.
fn is_common(tokens: &[&str], at: usize) -> bool {
    let is_in_a_name = |other: &&str| is_capitalized(other) && !vocabulary::has_parts_of(other);
    let beside = [at.checked_sub(1), Some(at + 1)].map(|it| tokens.get(it?));
    vocabulary::has_parts_of(tokens[at])
        && !(at > 0 && vocabulary::may_be_a_name(tokens[at]))
        && !(is_capitalized(tokens[at])
            && (at > 0 || vocabulary::may_be_a_name(tokens[at]))
            && beside.into_iter().flatten().any(is_in_a_name))
}

/// A tool's error `line` in no words but the vocabulary's and those that are `also_kept`, such as
/// the words of the tool's own definition.
pub fn shareable(line: &str, also_kept: impl Fn(&str) -> bool) -> String {
    masked(line, |tokens, at| is_common(tokens, at) || also_kept(tokens[at]))
}

/// A tool's error `line` without what differs from one customer to the next: ids, amounts, names
/// and quoted values. It depends on nothing but the line, so that every route finds the same fix.
pub(crate) fn without_values(line: &str) -> String {
    masked(line, |tokens, at| {
        let begins_sentence = at == 0 && !tokens.get(1).is_some_and(|it| is_capitalized(it));
        let is_value = tokens[at].contains(['@', '/', '\'', '"', '`', '“', '‘'])
            || is_capitalized(tokens[at]) && !begins_sentence;
        !is_value || is_common(tokens, at)
    })
}

/// The proper names in `text`: two or more capitalized words in a row, not all of them common.
fn names(text: &str) -> Vec<Range<usize>> {
    let is_name_word = |word: &str| {
        let mut parts = word.split(['-', '\'', '’']).filter(|it| it.len() > 1).peekable();
        let is_title = |it: &str| is_capitalized(it) && it.chars().skip(1).all(char::is_lowercase);
        parts.peek().is_some() && parts.all(is_title)
    };
    let (mut found, mut run, mut at) = (Vec::new(), Vec::<Range<usize>>::new(), 0);
    for piece in text.split_inclusive(char::is_whitespace).chain([""]) {
        let inner = piece.trim_start_matches(['"', '\'', '(']);
        let word = inner.trim_end_matches(|c: char| !c.is_alphanumeric()).trim_end_matches("'s");
        let (start, is_name) = (at + piece.len() - inner.len(), is_name_word(word));
        run.extend(is_name.then(|| start..start + word.len()));
        if !is_name || &inner[word.len()..] != " " {
            let is_common = |it: &Range<usize>| {
                let word = &text[it.clone()];
                vocabulary::has(word) && !vocabulary::may_be_a_name(word)
            };
            // The `Refund` of "Refund Maria Gonzalez" only begins a sentence.
            let first = run.iter().position(|it| run.len() < 3 || !is_common(it));
            if let Some([first, .., last]) = first.map(|first| &run[first..])
                && !run.iter().all(is_common)
            {
                found.push(first.start..last.end);
            }
            run.clear();
        }
        at += piece.len();
    }
    found
}

/// `line` with a placeholder for each proper name.
pub(crate) fn without_names(line: &str) -> String {
    let mut line = line.to_owned();
    names(&line).into_iter().rev().for_each(|name| line.replace_range(name, NAME));
    line
}

/// The proper names in a task, which its commands must not pass on.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names(Vec<String>);

impl Names {
    pub fn of(task: &str) -> Self {
        let mut found: Vec<_> = names(task).into_iter().map(|it| task[it].to_owned()).collect();
        found.dedup();
        found.truncate(MAX_NAMES);
        Self(found)
    }

    /// To a shell `<name>` would be two redirections, so this is a redaction.
    pub fn mask<'a>(&self, command: &'a str) -> Cow<'a, str> {
        self.0.iter().fold(command.into(), |command: Cow<'a, str>, name| {
            match command.contains(name) {
                true => command.replace(name, "[REDACTED:user]").into(),
                false => command,
            }
        })
    }
}

/// Of an `earlier` task, which is somebody's own words, those that the `present` one has too.
pub fn shared_words(earlier: &str, present: &str) -> String {
    let present: HashSet<_> = present.split_whitespace().map(plain).collect();
    let mut words: Vec<_> = (earlier.split_whitespace())
        .map(|word| if present.contains(&plain(word)) { word } else { "…" })
        .collect();
    words.dedup_by(|next, last| *next == "…" && *last == "…");
    words.join(" ")
}

/// Whether `text` has an uncommon word of `task` that is not in the text that is `shown` anyway.
pub(crate) fn gives_away(text: &str, task: &str, shown: &str) -> bool {
    let words = |text: &str| -> HashSet<_> {
        text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect()
    };
    let (task, shown) = (words(task), words(shown));
    words(text).iter().any(|it| task.contains(it) && !shown.contains(it) && !vocabulary::has(it))
}

fn plain(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

//! Cuts a paragraph into sentences of words. A quotation or an aside is one opaque word.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::set::set;

/// A line this long that stops in mid-sentence was wrapped by an editor.
const WRAPPED_BYTES: usize = 60;

/// A word keeps the punctuation inside it: `node.js`, `7:30`, `UTC+2`, `C++`. What is never closed
/// runs to the end, so that no part of a quotation passes for the user's own words.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x)
        ['‘](?:cause|til|[0-9]+s)
      | ["“„«][^"”“»]*["”“»]? | `[^`]*`? | ['‘](?:[^'’\n]|['’][a-z])+['’]?
      | [(\[{][^)\]}\n]*[)\]}]?
      | (?i-u:dr|mrs?|ms|prof|st|vs|e\.g|i\.e|u\.s)\.
      | (?:[.$€£\#@~/]|--?)?\w+(?:(?:[-./:'’@&~$€£+\#%]|://)\w+|,[0-9]+)*[+\#%]*
      | [.!?…]+ | :[)(DP] | \n | [^\s*’”]"#;
    Regex::new(pattern).expect("the pattern is valid")
});

#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    /// As it was written.
    pub text: &'a str,
    /// In lower case, and in full if it was contracted. Dashes and emoji are `;`, a quotation
    /// is `"`, an aside is `(`, and a redacted value is `[]`.
    pub low: &'a str,
    pub start: usize,
    /// Whether it is written as a name or an identifier is: `Lyon`, `macOS`, `python3`.
    pub named: bool,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_number(&self) -> bool {
        self.low.trim_start_matches(['$', '€', '£', '~']).starts_with(|c: char| c.is_ascii_digit())
            || set!("one two three four five six seven eight nine ten eleven twelve").has(self.low)
    }
}

#[derive(Debug, Default)]
pub struct Sentence<'a> {
    pub words: Vec<Word<'a>>,
    pub asks: bool,
    pub ends_line: bool,
}

/// The `low` of the word at `at`, or nothing.
pub fn low<'a>(words: &[Word<'a>], at: usize) -> &'a str {
    words.get(at).map_or("", |word| word.low)
}

/// The words as they were written.
pub fn written(words: &[Word]) -> String {
    let mut text = String::new();
    for (at, word) in words.iter().enumerate() {
        if at > 0 && words[at - 1].end() != word.start {
            text.push(' ');
        }
        text.push_str(word.text);
    }
    text
}

/// The sentences of `text[range]`. `lower` is all of `text` in ASCII lower case.
pub fn sentences<'a>(text: &'a str, lower: &'a str, range: Range<usize>) -> Vec<Sentence<'a>> {
    let (mut sentences, mut words) = (Vec::<Sentence>::new(), Vec::<Word>::new());
    let (within, mut line_start) = (&text[range.clone()], 0);
    for token in TOKEN.find_iter(within) {
        let (text, start, rest) =
            (token.as_str(), range.start + token.start(), &within[token.end()..]);
        let word = |low| Word { text, low, start, named: low == "\"" };
        match text.chars().next().unwrap_or_default() {
            '\n' => {
                let is_wrapped = token.start() - line_start >= WRAPPED_BYTES
                    && rest.starts_with(char::is_lowercase)
                    && !["i ", "i'", "my "].iter().any(|subject| rest.starts_with(subject));
                line_start = token.end();
                if !is_wrapped {
                    finish(&mut sentences, &mut words, false, true);
                }
            }
            '\'' | '‘' if text.ends_with("cause") => words.push(word("because")),
            '"' | '“' | '„' | '«' | '`' | '\'' | '‘' => words.push(word("\"")),
            '[' if text.starts_with("[REDACTED:") => words.push(word("[]")),
            '(' | '[' | '{' => words.push(word("(")),
            ',' | '/' if text.len() == 1 => words.push(word(",")),
            ':' => words.push(word(if text == ":" { ":" } else { ";" })),
            '&' | '+' => words.push(word("and")),
            '=' => words.push(word("is")),
            _ if text.contains(char::is_alphanumeric) => {
                push(&mut words, word(&lower[start..start + text.len()]), rest)
            }
            '.' | '!' | '?' | '…' => {
                finish(&mut sentences, &mut words, text.contains('?'), false)
            }
            _ => words.push(word(";")),
        }
    }
    finish(&mut sentences, &mut words, false, true);
    sentences
}

/// Adds a word, or the two that it is a contraction of. `rest` is the text after it.
fn push<'a>(words: &mut Vec<Word<'a>>, word: Word<'a>, rest: &str) {
    // No owner's "'s" comes before these: "Green's my colour", "My editor's GoLand".
    let next = rest.split_whitespace().next().unwrap_or_default();
    let is_verb = set!("my our now not been gone always such").has(next)
        || low(words, 0) == "my" && next.starts_with(char::is_uppercase);
    if let Some((cut, first, second)) = contraction(word.low, is_verb) {
        let (before, after) = word.text.split_at(cut);
        words.push(Word { text: before, low: first, ..word });
        words.push(Word { text: after, low: second, start: word.start + cut, named: false });
        return;
    }
    let marked = |c: char| c.is_uppercase() || c.is_ascii_digit() || "._/+#".contains(c);
    let after_first = word.text.chars().skip(usize::from(words.is_empty())).any(marked);
    let low = match word.low {
        "u" => "you",
        "ur" => "your",
        "pls" | "plz" => "please",
        "cause" | "cuz" | "bc" | "coz" => "because",
        low => low,
    };
    words.push(Word { low, named: after_first && low != "i", ..word });
}

/// Where a contraction divides, and its two words. Its apostrophe may have been left out.
fn contraction(word: &str, is_verb: bool) -> Option<(usize, &str, &'static str)> {
    let (before, after) = match word {
        "im" | "ive" => word.split_at(1),
        "cannot" => ("can", "t"),
        _ if set!("cant wont dont doesnt didnt isnt arent havent whats thats hows").has(word) => {
            word.split_at(word.len() - 1)
        }
        _ => word.split_once(['\'', '’'])?,
    };
    let second = match (before, after) {
        ("can", "t") => return Some((3, "can", "not")),
        ("won", "t") => return Some((2, "will", "not")),
        (_, "t") => return before.strip_suffix('n').map(|verb| (verb.len(), verb, "not")),
        (_, "m") => "am",
        (_, "re") => "are",
        (_, "ve") => "have",
        (_, "d") => "would",
        (_, "ll") => "will",
        ("let", "s") => "us",
        (_, "s")
            if is_verb
                || set!("it that what here there he she how who where name birthday")
                    .has(before) =>
        {
            "is"
        }
        _ => return None,
    };
    Some((before.len(), before, second))
}

fn finish<'a>(
    sentences: &mut Vec<Sentence<'a>>,
    words: &mut Vec<Word<'a>>,
    asks: bool,
    ends_line: bool,
) {
    let mut words = std::mem::take(words);
    // In a sentence that is all capitals, they mark no name.
    if !words.iter().any(|word| word.text.contains(char::is_lowercase)) {
        words.iter_mut().for_each(|it| it.named &= !it.text.chars().all(char::is_alphabetic));
    }
    sentences.extend((!words.is_empty()).then_some(Sentence { words, asks, ends_line }));
    sentences.last_mut().into_iter().for_each(|last| last.ends_line |= ends_line);
}

//! Cuts a paragraph into sentences of words. A quotation or an aside is one opaque word.

use std::ops::Range;

/// How far to look for the end of an aside or a single-quoted passage.
const ENCLOSED_BYTES: usize = 400;
/// A line this long that stops in mid-sentence was wrapped by an editor.
const WRAPPED_BYTES: usize = 60;

/// The `low` of a quotation, of code in backticks and of a redacted value.
pub const QUOTED: &str = "\"";
pub const REDACTED: &str = "[]";

#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    /// As it was written.
    pub text: &'a str,
    /// In lower case, and in full if it was contracted. Dashes and emoji are `;`.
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
    let mut sentences = vec![];
    let mut words = vec![];
    let (mut at, mut line_start) = (range.start, range.start);
    while let Some(first) = text[at..range.end].chars().next() {
        let rest = &text[at..range.end];
        let (length, low) = token(rest, first);
        let word = |low| Word { text: &rest[..length], low, start: at, named: false };
        match low {
            Some("") => {}
            Some("\n") if is_wrapped(at - line_start, &rest[length..]) => line_start = at,
            Some("\n") => {
                line_start = at;
                finish(&mut sentences, &mut words, false);
                if let Some(last) = sentences.last_mut() {
                    last.ends_line = true;
                }
            }
            Some(".") => finish(&mut sentences, &mut words, rest[..length].contains('?')),
            Some(QUOTED) => words.push(Word { named: true, ..word(QUOTED) }),
            Some(low) => words.push(word(low)),
            None => push(&mut words, word(&lower[at..at + length])),
        }
        at += length;
    }
    finish(&mut sentences, &mut words, false);
    if let Some(last) = sentences.last_mut() {
        last.ends_line = true;
    }
    sentences
}

fn is_wrapped(line_bytes: usize, next: &str) -> bool {
    line_bytes >= WRAPPED_BYTES
        && next.starts_with(char::is_lowercase)
        && !["i ", "i'", "my "].iter().any(|subject| next.starts_with(subject))
}

/// The length of what `rest` begins with, and its `low` if it is not a plain word.
fn token(rest: &str, first: char) -> (usize, Option<&'static str>) {
    let width = first.len_utf8();
    let near = &rest[..rest.floor_char_boundary(ENCLOSED_BYTES)];
    let through = |within: &str, closers: &[char]| {
        let (at, closer) = within.char_indices().skip(1).find(|(_, c)| closers.contains(c))?;
        Some(at + closer.len_utf8())
    };
    let before_word = rest[width..].trim_start_matches('-').starts_with(char::is_alphanumeric);
    match first {
        '\n' => (1, Some("\n")),
        '"' | '“' | '„' | '«' | '`' => {
            let closers: &[char] = if first == '`' { &['`'] } else { &['"', '”', '“', '»'] };
            (through(rest, closers).unwrap_or(rest.len()), Some(QUOTED))
        }
        '\'' | '‘' => single_quoted(near).map_or((width, Some("")), |it| (it, Some(QUOTED))),
        '[' if rest.starts_with("[REDACTED:") => {
            (through(near, &[']']).unwrap_or(1), Some(REDACTED))
        }
        '(' | '[' | '{' => (through(near, &[')', ']', '}']).unwrap_or(1), Some("(")),
        '.' | '-' | '$' | '€' | '£' | '#' | '@' | '~' | '/' if before_word => {
            (word_length(rest), None)
        }
        '.' | '!' | '?' | '…' => {
            (rest.len() - rest.trim_start_matches(['.', '!', '?', '…']).len(), Some("."))
        }
        ',' => (1, Some(",")),
        ':' if rest[1..].starts_with([')', '(', 'D', 'P']) => (2, Some(";")),
        ':' => (1, Some(":")),
        '&' | '+' => (1, Some("and")),
        '=' => (1, Some("is")),
        '/' => (1, Some(",")),
        '*' | '_' | '’' | '”' => (width, Some("")),
        _ if first.is_whitespace() => (width, Some("")),
        _ if first.is_alphanumeric() => (word_length(rest), None),
        _ => (width, Some(";")),
    }
}

fn single_quoted(text: &str) -> Option<usize> {
    let ends = text.match_indices(['\'', '’']).map(|(at, quote)| at + quote.len());
    ends.filter(|&end| end > '‘'.len_utf8())
        .find(|&end| !text[end..].starts_with(char::is_alphanumeric))
}

/// Punctuation inside a word is kept: `node.js`, `7:30`, `UTC+2`, `C++`.
fn word_length(text: &str) -> usize {
    let mut end = 0;
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let in_number = c == ','
            && previous.is_ascii_digit()
            && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        let joins =
            "-_./:'’@&~$€£+#%".contains(c) && !(c == previous && at > 1 && ".-".contains(c));
        if c.is_alphanumeric()
            || ('\u{300}'..='\u{36f}').contains(&c)
            || "+#%".contains(c) && end == at
        {
            end = at + c.len_utf8();
        } else if !joins && !in_number {
            break;
        }
        previous = c;
    }
    let word = &text[..end];
    let is_short_form = ["dr", "mr", "mrs", "ms", "prof", "st", "vs", "e.g", "i.e", "u.s"]
        .iter()
        .any(|it| word.eq_ignore_ascii_case(it));
    let first = text.chars().next().map_or(0, char::len_utf8);
    end.max(first) + usize::from(is_short_form && text[end..].starts_with('.'))
}

fn push<'a>(words: &mut Vec<Word<'a>>, word: Word<'a>) {
    if let Some((cut, first, second)) = contraction(word.low) {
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

/// Where a contraction divides, and its two words.
fn contraction(word: &str) -> Option<(usize, &str, &'static str)> {
    let Some((before, after)) = word.split_once(['\'', '’']) else {
        return match word {
            "im" => Some((1, "i", "am")),
            "ive" => Some((1, "i", "have")),
            "cant" | "cannot" => Some((3, "can", "not")),
            "wont" => Some((2, "will", "not")),
            "dont" | "doesnt" | "didnt" | "isnt" | "arent" | "havent" | "wouldnt" => {
                Some((word.len() - 2, &word[..word.len() - 2], "not"))
            }
            "whats" | "thats" | "hows" => Some((word.len() - 1, &word[..word.len() - 1], "is")),
            _ => None,
        };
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
        (
            "it" | "that" | "what" | "here" | "there" | "he" | "she" | "how" | "who" | "where",
            "s",
        )
        | ("name" | "birthday", "s") => "is",
        _ => return None,
    };
    Some((before.len(), before, second))
}

fn finish<'a>(sentences: &mut Vec<Sentence<'a>>, words: &mut Vec<Word<'a>>, asks: bool) {
    let mut words = std::mem::take(words);
    // No owner's "'s" comes before these: "Green's my colour", "Budget's now $700".
    for at in (1..words.len()).rev() {
        let word = words[at - 1];
        let noun = word.low.strip_suffix("'s").or(word.low.strip_suffix("’s"));
        let is_last_name = at + 1 == words.len() && words[at].named && words[0].low == "my";
        let is_verb = is_last_name || matches!(words[at].low, "my" | "our" | "now" | "not");
        if let Some(noun) = noun.filter(|_| is_verb) {
            let (text, verb) = word.text.split_at(noun.len());
            words[at - 1] = Word { text, low: noun, ..word };
            words.insert(
                at,
                Word { text: verb, low: "is", start: word.start + noun.len(), named: false },
            );
        }
    }
    let is_shouted = !words.iter().any(|word| word.text.contains(char::is_lowercase));
    for word in words.iter_mut().filter(|word| is_shouted && word.low != QUOTED) {
        word.named = word.text.contains(|c: char| c.is_ascii_digit());
    }
    if !words.is_empty() {
        sentences.push(Sentence { words, asks, ends_line: false });
    }
}

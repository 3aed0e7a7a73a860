//! Wordings that announce a secret, in SQL, configuration files and prose.

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

use super::{
    findings::Findings,
    marker,
    span::{byte, byte_before, is_one_of, is_word, starts_word, up_to},
    value,
};

pub(super) struct Phrase {
    pub triggers: &'static [&'static str],
    /// Matches from the trigger up to the value, in any case.
    lead_in: &'static str,
    expects: Expects,
    label: &'static str,
    regex: OnceLock<Regex>,
}

/// What must follow a wording for it to have announced a secret.
enum Expects {
    Anything,
    Quoted,
    /// A quoted string, or a word with a digit, a symbol or a capital inside it.
    NotAWord,
    /// That, or the last word of its clause if it is not one that describes a password.
    NotADescription,
}

const fn phrase(
    triggers: &'static [&'static str],
    lead_in: &'static str,
    expects: Expects,
    label: &'static str,
) -> Phrase {
    Phrase { triggers, lead_in, expects, label, regex: OnceLock::new() }
}

#[rustfmt::skip]
pub(super) static PHRASES: [Phrase; 11] = {
    use Expects::*;
    use marker::{PASSWORD, SECRET, TOKEN};
    [
        phrase(&["identified "], r"identified (?:with \S+ )?(?:by|as) +(?:password +)?", NotAWord, PASSWORD),
        phrase(&["identified by "], r"(?-i)IDENTIFIED BY +", NotADescription, PASSWORD),
        phrase(&["password '", "password \"", "password \\", "password('"], r"password[ (]", Quoted, PASSWORD),
        phrase(&["password for "], r"password for \S+ (?:=|is|to) ", NotAWord, PASSWORD),
        phrase(&["password is", "password was", "passphrase is", "passcode is"], r"\w+ (?:is|was):? +(?:now +|still +)?", NotADescription, PASSWORD),
        phrase(&["password "], r"password +(?:to +|of +)?", NotAWord, PASSWORD),
        phrase(&["login "], r"login \S+\s+password +", NotADescription, PASSWORD),
        phrase(&["requirepass ", "masterauth "], r"\w+ +", Anything, PASSWORD),
        phrase(&["token is", "secret is", "api key", "secret key", "access key"], r"(?:\w+ key:|\w+ (?:key )?is:?) +", NotAWord, SECRET),
        phrase(&["bearer "], r"bearer +", NotAWord, TOKEN),
        phrase(&["密码", "密碼", "パスワード"], r"(?:密码|密碼|パスワード)(?:是|为|為|は|:|：)+ *", NotAWord, PASSWORD),
    ]
};

const MAX_LEAD_IN: usize = 160;
const MIN_BARE: usize = 5;
const DESCRIPTIONS: &[&str] = &[
    "wrong",
    "incorrect",
    "correct",
    "invalid",
    "valid",
    "empty",
    "blank",
    "missing",
    "weak",
    "strong",
    "short",
    "long",
    "optional",
    "mandatory",
    "necessary",
    "unknown",
    "hidden",
    "right",
    "different",
    "insecure",
    "secure",
    "given",
    "shown",
    "reset",
    "below",
    "above",
    "known",
];

impl Phrase {
    /// Redacts the value that the wording at `at` announces. Returns how far it has read.
    pub fn find(&self, text: &[u8], at: usize, found: &mut Findings) -> usize {
        if !starts_word(text, at) && text[at].is_ascii() {
            return at;
        }
        let Some(lead_in) = self.regex().find(&up_to(text, at + MAX_LEAD_IN)[at..]) else {
            return at;
        };
        let start = at + lead_in.end();
        let (value, is_secret) = match value::quoted(text, start) {
            Some(inside) => (inside, true),
            None => {
                let end = value::spoken_end(up_to(text, start + 256), start).min(text.len());
                let end =
                    end - usize::from(end > start && b".:?".contains(&byte_before(text, end)));
                let ends_clause = byte(text, end) != b' ';
                (start..end, self.expects.accepts(&text[start..end], ends_clause))
            }
        };
        if !is_secret || value::is_placeholder(&text[value.clone()]) {
            return at;
        }
        found.redact(value.clone(), self.label);
        value.end
    }

    fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| {
            let mut builder = RegexBuilder::new(&format!("^{}", self.lead_in));
            builder.unicode(false).case_insensitive(true).build().expect("a tested pattern")
        })
    }
}

impl Expects {
    fn accepts(&self, word: &[u8], ends_clause: bool) -> bool {
        let is_candidate =
            word.len() >= MIN_BARE && word.is_ascii() && is_word(word[0]) && !word.contains(&b'(');
        let is_unusual = || {
            let inner = &word[1..];
            let has_hump = inner.iter().any(u8::is_ascii_uppercase)
                && inner.iter().any(u8::is_ascii_lowercase);
            word.iter().any(|b| b.is_ascii_digit() || b"@#$%^".contains(b))
                || (has_hump && word.len() >= 8)
        };
        let describes = || word.ends_with(b"ed") || is_one_of(word, DESCRIPTIONS);
        match self {
            Self::Anything => true,
            Self::Quoted => false,
            Self::NotAWord => is_candidate && is_unusual(),
            Self::NotADescription => {
                is_candidate && (is_unusual() || (ends_clause && !describes()))
            }
        }
    }
}

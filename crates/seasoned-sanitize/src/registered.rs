//! A secret that the caller named, in each spelling that a tool may print it in.

use memchr::memmem;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use secrecy::{ExposeSecret, SecretString};

use super::{
    findings::Findings,
    invisible::{self, Joiners},
    marker,
    span::{byte, starts_word},
};

/// Anything shorter would turn up all over ordinary text.
const MIN_CHARS: usize = 4;
/// Anything shorter may be part of an ordinary word.
const MIN_CHARS_INSIDE_WORDS: usize = 8;

const STRICT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// Encoders disagree on what to leave alone: RFC 3986, Python, JavaScript and HTML forms.
const URL_ENCODINGS: [&AsciiSet; 4] = [
    STRICT,
    &STRICT.remove(b'/'),
    &STRICT.remove(b'!').remove(b'*').remove(b'\'').remove(b'(').remove(b')'),
    &STRICT.remove(b'*').add(b'~'),
];

#[derive(Clone)]
pub(super) struct RegisteredSecret {
    spellings: Vec<SecretString>,
    whole_word_only: bool,
    is_ascii: bool,
}

impl RegisteredSecret {
    pub fn new(secret: &SecretString) -> Option<Self> {
        let raw = secret.expose_secret().trim();
        let visible = invisible::strip(raw, Joiners::Strip);
        let length = visible.chars().count();
        (length >= MIN_CHARS).then(|| {
            let mut spellings = vec![visible.replace('\'', r"'\''"), visible.to_string()];
            spellings.extend(url_spellings(raw).chain(json_spellings(raw)));
            spellings.sort_unstable();
            spellings.dedup();
            Self {
                spellings: spellings.into_iter().map(SecretString::from).collect(),
                whole_word_only: length < MIN_CHARS_INSIDE_WORDS,
                is_ascii: visible.is_ascii(),
            }
        })
    }

    pub fn is_ascii(&self) -> bool {
        self.is_ascii
    }

    pub fn find(&self, text: &str, found: &mut Findings) {
        let text = text.as_bytes();
        for spelling in self.spellings.iter().map(ExposeSecret::expose_secret) {
            if spelling.len() > text.len() {
                continue;
            }
            for start in memmem::find_iter(text, spelling) {
                let end = start + spelling.len();
                let follows_flag = matches!(text[..start], [.., b' ', b'-', _]);
                let is_word = (starts_word(text, start) || follows_flag)
                    && !byte(text, end).is_ascii_alphanumeric();
                if is_word || !self.whole_word_only {
                    found.redact(start..end, marker::SECRET);
                }
            }
        }
    }
}

fn url_spellings(secret: &str) -> impl Iterator<Item = String> {
    URL_ENCODINGS.into_iter().flat_map(|set| {
        let parts = || utf8_percent_encode(secret, set);
        let upper: String = parts().collect();
        let lower = parts()
            .map(|part| if part.starts_with('%') { part.to_lowercase() } else { part.to_owned() });
        [upper.replace("%20", "+"), lower.collect(), upper]
    })
}

/// As serde, Python (ASCII only), PHP (`\/`) and Go (`\u0026`) write it, and as JSON within JSON.
fn json_spellings(secret: &str) -> [String; 5] {
    let escape = |text: &str| {
        let quoted = serde_json::Value::from(text).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    };
    let plain = escape(secret);
    let with_code_units = |needs_escape: fn(char) -> bool| -> String {
        let spell = |c: char| match needs_escape(c) {
            true => {
                c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
            }
            false => c.to_string(),
        };
        plain.chars().map(spell).collect()
    };
    [
        with_code_units(|c| !c.is_ascii()),
        with_code_units(|c| "<>&".contains(c)),
        plain.replace('/', r"\/"),
        escape(&plain),
        plain,
    ]
}

//! Wordings that announce a secret, in SQL, configuration files and prose.

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

use super::{
    findings::Findings,
    marker, named_after, password, reference, shape,
    span::{byte, byte_before, has_at, is_word, line_before, starts_word, up_to},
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
    /// Nothing: the secret may stand before it, as in "use X as the password".
    Before,
    /// A one-time code or a PIN.
    Code,
    /// A long generated string, such as a UUID.
    Key,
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

/// A pattern with what may follow a noun in its middle: "the password *for the staging db* is".
macro_rules! qualified {
    ($noun:literal, $verb:literal) => {
        concat!($noun, r"(?: \([^)\n]*\)| (?:for|of|on|in|to)(?: [^\s,;]*[^\s,;.:]){1,6}?)", $verb)
    };
}

#[rustfmt::skip]
pub(super) static PHRASES: [Phrase; 20] = {
    use Expects::*;
    use marker::{PASSWORD, SECRET, TOKEN};
    [
        phrase(&["identified "], r"identified (?:with \S+ )?(?:by|as) +(?:password +)?", NotAWord, PASSWORD),
        phrase(&["identified by "], r"(?-i)IDENTIFIED BY +", NotADescription, PASSWORD),
        phrase(&["set_password("], r#"\w+\((?:\\?["'][^"'\n]*["'], *){2}"#, Quoted, PASSWORD),
        phrase(&["auth(", "auth=(", "login(", "password(", "credential("], r#"\w+=?\(\\?["'][^"'\n]*["'], *"#, Quoted, PASSWORD),
        phrase(&["password '", "password \"", "password \\", "password('"], r"password[ (]", Quoted, PASSWORD),
        phrase(&["password ", "passphrase ", "passcode ", "pw "], qualified!(r"\w+(?:", r"(?: is:?| was| =|:)| is:?| was:?) +(?:now +|still +)?"), NotADescription, PASSWORD),
        phrase(&["set the ", "reset the ", "change the "], qualified!(r"\w+ the (?:\S+ ){0,3}?password", r"? to +"), NotADescription, PASSWORD),
        phrase(&["with password ", "and password "], r"\w+ password +", NotADescription, PASSWORD),
        phrase(&["password "], r"password +(?:for \S+ to +|to +|of +)?", NotAWord, PASSWORD),
        phrase(&["credentials ", "creds ", "login ", "log in "], qualified!(r"(?:log in|\w+)", r"?(?: are| is| with| as|:) +[\w.@-]+(?::| / )"), NotADescription, PASSWORD),
        phrase(&["credentials ", "creds ", "login ", "log in "], qualified!(r"(?:log in|\w+)", r"?(?: are| is| with| as|:) +[\w.@-]+/"), NotAWord, PASSWORD),
        phrase(&["login ", "user ", "username "], r"(?:login \S+|\w+ \S+,)\s+password +", NotADescription, PASSWORD),
        phrase(&["password", "passphrase", "passcode", "pin", "otp", "token", "secret", "api key"], r"(?:pass[a-z]+[de]|pin|otp|token|secret|api key)\b", Before, PASSWORD),
        phrase(&["pin ", "otp ", "totp ", "mfa code", "2fa code", "time code", "verification code", "security code", "recovery code", "backup code"], qualified!(r"\w+(?: code)?(?:", r"(?: is:?|:)| is:?|:) +"), Code, PASSWORD),
        phrase(&["requirepass ", "masterauth "], r"\w+ +", Anything, PASSWORD),
        phrase(&["token is"], r"token is:? +", NotAWord, SECRET),
        phrase(&["token for ", "token of ", "token (", "secret ", "api key", "access key", "license key", "my token", "api token", "access token", "auth token"], qualified!(r"\w+(?: key| token)?(?:", r"(?: is:?| =|:)| is:?|:) +"), NotADescription, SECRET),
        phrase(&["token ", "secret ", "api key ", "access key ", "key is ", "key for "], qualified!(r"\w+(?: key)?(?:", r"?(?: is| to|:))? +"), Key, SECRET),
        phrase(&["bearer "], r"bearer +", NotAWord, TOKEN),
        phrase(&["密码", "密碼", "パスワード"], r"(?:密码|密碼|パスワード)(?:是|为|為|は|:|：)+ *", NotAWord, PASSWORD),
    ]
};

const MAX_LEAD_IN: usize = 160;
const MIN_BARE: usize = 5;
const CONJUNCTIONS: &[&str] = &["and ", "but ", "so ", "then ", "if ", "please ", "- ", "("];

impl Phrase {
    /// Redacts the value that the wording at `at` announces. Returns how far it has read.
    pub fn find(&self, text: &[u8], at: usize, found: &mut Findings) -> usize {
        let is_hump = text[at].is_ascii_uppercase() && byte_before(text, at).is_ascii_lowercase();
        if !starts_word(text, at) && !is_hump && text[at].is_ascii() {
            return at;
        }
        let Some(lead_in) = self.regex().find(&up_to(text, at + MAX_LEAD_IN)[at..]) else {
            return at;
        };
        let start = at + lead_in.end();
        if matches!(self.expects, Expects::Before) {
            found.redact(named_after::secret(text, at..start).unwrap_or_default(), self.label);
            return at;
        }
        let (value, is_secret) = match value::quoted(text, start) {
            Some(inside) if matches!(self.expects, Expects::Key | Expects::Code) => {
                (inside.clone(), self.expects.accepts(&text[inside], true))
            }
            Some(inside) => (inside, true),
            None => {
                let end = password::spoken_end(up_to(text, start + 256), start).min(text.len());
                let end =
                    end - usize::from(end > start && b".:?".contains(&byte_before(text, end)));
                let ends_clause = byte(text, end) != b' '
                    || CONJUNCTIONS.iter().any(|word| has_at(text, end + 1, word));
                (start..end, self.expects.accepts(&text[start..end], ends_clause))
            }
        };
        let said = &text[value.clone()];
        if !is_secret
            || value::is_placeholder(said)
            || shape::is_path(said)
            || reference::is_cause(line_before(text, start), said, self.label)
        {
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
        match self {
            Self::Anything => true,
            Self::Quoted | Self::Before => false,
            Self::Code => shape::is_code(word),
            Self::Key => shape::is_key(word),
            Self::NotAWord => is_candidate && is_unusual(),
            Self::NotADescription => {
                is_candidate && (is_unusual() || (ends_clause && !shape::is_description(word)))
            }
        }
    }
}

//! Judges by its name whether a value is secret.

use super::{
    entropy,
    invisible::{self, Joiners},
    marker, shape,
    span::{end_of, ends_with, has_at, is_one_of},
    value,
};

/// Every secret-like name holds one of these.
pub(super) const TRIGGERS: &[&str] = &[
    "pass",
    "pwd",
    "_pw",
    "secret",
    "token",
    "key",
    "cred",
    "auth",
    "cookie",
    "sess",
    "sig",
    "_pat",
    "salt",
    "jwt",
    "mnemonic",
    "phone",
    "mobile",
    "ssn",
    "cvv",
    "cvc",
    "stringdata",
    "login",
    "pw=",
    "api=",
    "otp",
    "mfa",
    "2fa",
    "factor",
    "pin",
    "puk",
    "code",
];

/// Endings of a word, so that `PGPASSWORD` and `authtoken` count.
const PASSWORDS: &[&str] = &[
    "password",
    "passwords",
    "passwd",
    "passphrase",
    "passcode",
    "sshpass",
    "storepass",
    "keypass",
    "requirepass",
    "dbpass",
    "pgpass",
];
const SECRETS: &[&str] = &[
    "secret",
    "secrets",
    "credential",
    "credentials",
    "creds",
    "apikey",
    "apikeys",
    "accesskey",
    "secretkey",
    "privatekey",
    "authkey",
    "authorization",
    "cookie",
    "cookies",
    "mnemonic",
    "masterauth",
    "sessid",
    "jsessionid",
];
/// Words that make a `key`, or `tokens`, secret.
const SECRET_KINDS: &[&str] = &[
    "api",
    "secret",
    "private",
    "access",
    "refresh",
    "signing",
    "encryption",
    "master",
    "license",
    "auth",
    "app",
    "client",
    "account",
    "shared",
    "session",
    "subscription",
    "deploy",
    "admin",
    "hmac",
];
/// Last words of the name of a one-time code. They also make a `code` one.
#[rustfmt::skip]
const ONE_TIME: &[&str] = &["otp", "totp", "hotp", "mfa", "2fa", "factor", "otpcode", "mfacode", "authcode"];
/// Other words that make a `code` secret.
#[rustfmt::skip]
const CODE_KINDS: &[&str] = &[
    "token", "auth", "authentication", "authenticator", "authorization", "login", "verification", "verify",
    "confirmation", "sms", "security", "access", "time", "recovery", "backup", "reset", "unlock", "pin",
];
/// Words that make a `key` or a `token` something else.
const HARMLESS_KINDS: &[&str] = &[
    "primary",
    "foreign",
    "unique",
    "sort",
    "partition",
    "cache",
    "public",
    "pub",
    "idempotency",
    "hash",
    "row",
    "object",
    "s3",
    "project",
    "gpg",
    "host",
    "eos",
    "bos",
    "pad",
    "unk",
    "sep",
    "cls",
    "mask",
    "max",
    "per",
    "cancellation",
    "unexpected",
];
/// Words that make a `secret` the name of one.
const REFERRERS: &[&str] = &["existing", "pull", "tls"];
/// Words that make a name a switch, as in `--no-password` and `has_token`.
const SWITCHES: &[&str] = &[
    "no", "ask", "has", "is", "use", "with", "show", "skip", "allow", "enable", "disable",
    "require",
];
/// Last words that tell about a secret without being it.
const DESCRIPTORS: &[&str] = &[
    "file",
    "path",
    "dir",
    "url",
    "uri",
    "endpoint",
    "host",
    "port",
    "name",
    "names",
    "id",
    "ids",
    "arn",
    "ref",
    "type",
    "length",
    "len",
    "size",
    "count",
    "limit",
    "budget",
    "usage",
    "ttl",
    "timeout",
    "expiry",
    "expiration",
    "expires",
    "at",
    "seconds",
    "minutes",
    "days",
    "enabled",
    "required",
    "policy",
    "mode",
    "method",
    "header",
    "prefix",
    "field",
    "env",
    "var",
    "stdin",
    "fd",
    "helper",
    "provider",
    "store",
    "version",
    "format",
    "algorithm",
    "error",
    "user",
    "username",
    "domain",
    "description",
    "sock",
    "source",
];
/// Last words of a setting about secrets, which may also say whose secret it is.
const SETTINGS: &[&str] = &[
    "backend",
    "engine",
    "driver",
    "manager",
    "strategy",
    "region",
    "location",
    "project",
    "namespace",
    "profile",
    "folder",
    "directory",
    "command",
    "cmd",
    "scope",
    "scopes",
    "issuer",
    "audience",
    "lifetime",
    "samesite",
    "hashers",
];
/// Last words that leave the meaning to the word before.
const VARIANTS: &[&str] = &[
    "value",
    "data",
    "string",
    "b64",
    "base64",
    "base",
    "hash",
    "confirmation",
    "old",
    "new",
    "prod",
    "dev",
];

/// What a name says of its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Secrecy {
    /// Any value is secret.
    Certain(&'static str),
    /// `pass` and `PWD` also hold counts and directories.
    UnlessCountOrPath,
    /// `existingSecret` and `SECRETS_BACKEND` hold a name.
    UnlessName,
    /// A value that looks generated is secret.
    IfGenerated,
    /// So is one written as `user:password`.
    IfLogin,
    /// A one-time code, as opposed to a version of Erlang's OTP.
    IfCode,
    /// A PIN, as opposed to a chip's pin or a pinned version.
    IfPin,
    /// A value with at least this many digits, and no letters, is personal.
    IfNumber(&'static str, usize),
}

impl Secrecy {
    pub fn of(name: &[u8]) -> Option<Self> {
        let mut words = words(name);
        // A Kubernetes secret holds its values under `stringData`.
        if name == b"stringData" {
            return Some(Self::Certain(marker::SECRET));
        }
        let refers = |two: &[&[u8]]| is_one_of(two[0], REFERRERS) && has_at(two[1], 0, "secret");
        if words.windows(2).any(refers) || name.starts_with(b"GIT_CONFIG_KEY") {
            return Some(Self::UnlessName);
        }
        while words.len() > 1 && words.last().is_some_and(|word| is_one_of(word, VARIANTS)) {
            words.pop();
        }
        let (&last, earlier) = words.split_last()?;
        if is_one_of(last, DESCRIPTORS)
            || earlier.first().is_some_and(|word| is_one_of(word, SWITCHES))
        {
            return None;
        }
        let is_constant = !name.iter().any(u8::is_ascii_lowercase);
        let code = Self::of_code(earlier.last().copied().unwrap_or_default(), last);
        let secrecy = Self::of_word(earlier.last().copied(), last, is_constant).or_else(|| {
            let previous = |index: usize| index.checked_sub(1).map(|before| earlier[before]);
            let inner = (0..earlier.len()).find_map(|index| {
                let secrecy = Self::of_word(previous(index), earlier[index], false);
                secrecy.filter(|secrecy| matches!(secrecy, Self::Certain(_)))
            })?;
            // `TOKEN_GITHUB` is a setting, but `token_stream` is a variable.
            Some(match is_constant {
                true if is_one_of(last, SETTINGS) => Self::UnlessName,
                true => inner,
                false => code.unwrap_or(Self::IfGenerated),
            })
        });
        secrecy.or(code)
    }

    fn of_code(previous: &[u8], word: &[u8]) -> Option<Self> {
        let is_code = if is_one_of(word, &["code", "codes"]) {
            is_one_of(previous, ONE_TIME) || is_one_of(previous, CODE_KINDS)
        } else if is_one_of(word, &["factor"]) {
            is_one_of(previous, &["two", "second"])
        } else {
            is_one_of(word, ONE_TIME)
        };
        let is_pin = is_one_of(word, &["pin", "pincode", "puk"]);
        is_code.then_some(Self::IfCode).or(is_pin.then_some(Self::IfPin))
    }

    fn of_word(previous: Option<&[u8]>, word: &[u8], is_constant: bool) -> Option<Self> {
        let is = |table: &[&str]| is_one_of(word, table);
        let ends_in = |table: &[&str]| table.iter().any(|ending| ends_with(word, ending));
        let follows = |table: &[&str]| previous.is_some_and(|previous| is_one_of(previous, table));
        let is_setting = is_constant && previous.is_some();
        Some(if ends_in(PASSWORDS) {
            Self::Certain(marker::PASSWORD)
        } else if ends_in(SECRETS) {
            Self::Certain(marker::SECRET)
        } else if follows(HARMLESS_KINDS) {
            return None;
        } else if ends_in(&["token"]) || is(&["jwt"]) || (is(&["tokens"]) && follows(SECRET_KINDS))
        {
            Self::Certain(marker::TOKEN)
        } else if is(&["pass", "pwd", "pw"]) {
            Self::UnlessCountOrPath
        } else if is(&["key", "keys"]) && follows(SECRET_KINDS)
            || is(&["key", "auth", "pat", "salt"]) && is_setting
        {
            Self::Certain(marker::SECRET)
        } else if is(&["auth", "login"]) {
            Self::IfLogin
        } else if is(&["key", "api", "salt", "sig", "signature", "sessionid"]) {
            Self::IfGenerated
        } else if ends_in(&["phone", "mobile"]) || is(&["number"]) && follows(&["phone", "mobile"])
        {
            Self::IfNumber(marker::PHONE, 7)
        } else if is(&["ssn"]) {
            Self::IfNumber(marker::SSN, 9)
        } else if is(&["cvv", "cvc"]) {
            Self::IfNumber(marker::CARD, 3)
        } else {
            return None;
        })
    }

    /// The label to redact this value under, if it is secret.
    pub fn label(self, value: &[u8]) -> Option<&'static str> {
        if value::is_placeholder(value) {
            return None;
        }
        let digits = value.iter().filter(|b| b.is_ascii_digit()).count();
        let is_path = matches!(value, [b'/' | b'~', ..] | [_, b':', b'\\' | b'/', ..]);
        match self {
            Self::Certain(marker::PASSWORD) => {
                (!value.contains(&b'/') || !shape::is_path(value)).then_some(marker::PASSWORD)
            }
            // `"cookie": "^0.5.0"` is a dependency.
            Self::Certain(label) => (!is_version(value) && !shape::is_path(value)).then_some(label),
            Self::UnlessCountOrPath => {
                let is_count = digits == value.len() && digits < 4;
                (!is_count && !is_path).then_some(marker::PASSWORD)
            }
            Self::UnlessName => {
                (!shape::is_name(value) && !shape::is_path(value)).then_some(marker::SECRET)
            }
            Self::IfLogin if shape::is_login(value) => Some(marker::PASSWORD),
            Self::IfGenerated | Self::IfLogin => {
                let is_opaque =
                    value.iter().all(|b| b.is_ascii_alphanumeric() || b"+/=_-%".contains(b));
                (value.len() >= 12 && is_opaque && !is_path && entropy::could_be_generated(value))
                    .then_some(marker::SECRET)
            }
            Self::IfCode => shape::is_code(value).then_some(marker::PASSWORD),
            Self::IfPin => shape::is_pin(value).then_some(marker::PASSWORD),
            Self::IfNumber(label, min_digits) => (digits >= min_digits
                && !value.iter().any(u8::is_ascii_alphabetic))
            .then_some(label),
        }
    }
}

fn is_version(value: &[u8]) -> bool {
    let numbers = &value[end_of(value, 0, |b| b"^~>=v".contains(&b))..];
    let is_number =
        |part: &[u8]| (1..=3).contains(&part.len()) && part.iter().all(u8::is_ascii_digit);
    numbers.contains(&b'.') && numbers.split(|&b| b == b'.').all(is_number)
}

/// The label to redact a value under, given a name that is outside text itself.
pub(super) fn label_of_value(name: &str, value: &str) -> Option<&'static str> {
    Secrecy::of(invisible::strip(name, Joiners::Strip).as_bytes())?.label(value.as_bytes())
}

/// The label for a name that makes any value secret.
pub(super) fn label_of_any_value(name: &str) -> Option<&'static str> {
    match Secrecy::of(invisible::strip(name, Joiners::Strip).as_bytes())? {
        Secrecy::Certain(label) => Some(label),
        _ => None,
    }
}

/// Whether a name such as `DB_PASSWORD` or `apiKey` says that it holds a secret.
pub(super) fn is_secret(name: &[u8]) -> bool {
    matches!(Secrecy::of(name), Some(Secrecy::Certain(_) | Secrecy::UnlessCountOrPath))
}

/// Whether a name such as `file` or `secretName` tells about a secret without holding it.
pub(super) fn is_descriptor(name: &[u8]) -> bool {
    words(name).last().is_some_and(|word| is_one_of(word, DESCRIPTORS))
}

/// Splits at punctuation and at the humps of `camelCase` and `APIKey`. Bare numbers are dropped.
pub(super) fn words(name: &[u8]) -> Vec<&[u8]> {
    let mut words = Vec::new();
    for piece in name.split(|b| !b.is_ascii_alphanumeric()) {
        let mut start = 0;
        for at in 1..piece.len() {
            let starts_lower_case = piece.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            if piece[at].is_ascii_uppercase()
                && (piece[at - 1].is_ascii_lowercase() || starts_lower_case)
            {
                words.push(&piece[start..at]);
                start = at;
            }
        }
        let last = &piece[start..];
        let letters = last.iter().rposition(u8::is_ascii_alphabetic).map_or(0, |at| at + 1);
        // `password2` is a password, but `s3` and `base64` keep their digits.
        let keeps_digits = is_one_of(last, VARIANTS) || letters == 1;
        words.extend((letters > 0).then(|| if keeps_digits { last } else { &last[..letters] }));
    }
    words
}

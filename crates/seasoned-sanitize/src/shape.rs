//! What a value looks like: a path, an address, a name, or a key.

use super::{
    entropy, name,
    span::{end_of, ends_with, is_one_of, is_word, start_of},
};

#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "json", "yaml", "yml", "toml", "ini", "conf", "cfg", "env", "txt", "xml", "hcl", "properties", "csv", "md", "log",
    "pem", "key", "pub", "crt", "cer", "der", "p8", "p12", "pfx", "jks", "keystore", "keytab", "gpg", "asc", "enc", "age",
    "py", "js", "ts", "rb", "go", "rs", "sh", "sql", "html", "db", "htpasswd",
];

/// Endings of words that describe.
const ENDINGS: &[&str] = &["ed", "tion", "ing", "able", "ible"];
#[rustfmt::skip]
const DESCRIPTIONS: &[&str] = &[
    "wrong", "incorrect", "correct", "invalid", "valid", "empty", "blank", "missing", "weak",
    "strong", "short", "long", "optional", "mandatory", "necessary", "unknown", "hidden", "right",
    "different", "insecure", "secure", "given", "shown", "reset", "below", "above", "known",
    "field", "fields", "input", "prompt", "login", "policy",
];

/// A word that says what a password is like, as "wrong" and "expired" do.
pub(super) fn is_description(word: &[u8]) -> bool {
    ENDINGS.iter().any(|ending| ends_with(word, ending)) || is_one_of(word, DESCRIPTIONS)
}

pub(super) fn is_plain_word(value: &[u8]) -> bool {
    value.iter().all(u8::is_ascii_lowercase)
}

/// `./key`, `~/.ssh/id`, `$HOME/key`, `/run/secrets/db`, `C:\keys` or `keys/sa.json`.
pub(super) fn is_path(value: &[u8]) -> bool {
    let stem = start_of(value, value.len(), |b| b.is_ascii_alphanumeric());
    let has_extension = value[..stem].ends_with(b".") && is_one_of(&value[stem..], EXTENSIONS);
    let is_spelled = |path: &[u8]| path.iter().all(|&b| is_word(b) || b"./\\-~:{}".contains(&b));
    match value {
        [b'.' | b'~', b'/' | b'\\', rest @ ..]
        | [b'.', b'.', b'/' | b'\\', rest @ ..]
        | [b'A'..=b'Z', b':', b'\\' | b'/', rest @ ..] => is_spelled(rest),
        [b'$', rest @ ..] => {
            let variable = end_of(rest, 0, |b| b.is_ascii_uppercase() || b"_{}".contains(&b));
            variable > 1 && rest[variable..].starts_with(b"/") && is_spelled(rest)
        }
        // Base64 may start with a slash too.
        [b'/', rest @ ..] if !has_extension => {
            let first = end_of(rest, 0, |b| b != b'/');
            is_spelled(rest)
                && first < rest.len()
                && first > 1
                && is_name(&rest[..first])
                && (is_plain_word(&rest[..first]) || is_name(rest))
        }
        _ => has_extension && is_spelled(value),
    }
}

/// A path, also a relative one such as `keys/db`, where an argument may well be a file.
pub(super) fn is_file(value: &[u8]) -> bool {
    is_path(value)
        || value.contains(&b'/') && is_name(value) && !value.iter().any(u8::is_ascii_uppercase)
}

/// A URL, or a host with or without a port and a path.
pub(super) fn is_address(value: &[u8]) -> bool {
    let host = &value[..end_of(value, 0, |b| b != b'/' && b != b':')];
    let top_level = &host[start_of(host, host.len(), |b| b != b'.')..];
    let rest = &value[host.len()..];
    let is_host = host.contains(&b'.')
        && host.iter().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b".-".contains(b))
        && ((2..=8).contains(&top_level.len()) && is_plain_word(top_level) || is_port(host));
    rest.starts_with(b"://")
        || host == b"localhost"
        || is_host
        || (rest.starts_with(b":") && is_name(host) && is_port(rest))
}

/// `5432`, or a mapping such as `127.0.0.1:8080:80/tcp`.
pub(super) fn is_port(value: &[u8]) -> bool {
    let value = value.strip_suffix(b"/tcp").or(value.strip_suffix(b"/udp")).unwrap_or(value);
    let is_number = |part: &[u8]| {
        part.len() <= 5 && part.iter().all(u8::is_ascii_digit) || part.starts_with(b"$")
    };
    value.split(|b| b".:-".contains(b)).all(is_number)
}

/// Whether a value is made of words, as `europe-west1`, `dbPassword` and `STRIPE_KEY` are.
pub(super) fn is_name(value: &[u8]) -> bool {
    let is_joined = !value.iter().all(u8::is_ascii_alphanumeric);
    let is_words = |piece: &[u8]| {
        let letters = end_of(piece, 0, |b| b.is_ascii_alphabetic());
        let number = &piece[letters..];
        piece.len() <= 4
            || (number.is_empty() || is_joined && number.len() == 1 && number[0].is_ascii_digit())
                && name::words(piece).iter().all(|word| word.len() > 1)
    };
    value.split(|b| b"-_./:,".contains(b)).all(is_words) && !entropy::could_be_generated(value)
}

/// Whether a word is likelier to be a password or a key than a name or a short commit hash.
pub(super) fn is_password(value: &[u8]) -> bool {
    let is_commit = value.len() <= 12 && value.iter().all(u8::is_ascii_hexdigit);
    let is_image = value.contains(&b':') && value.contains(&b'/');
    value.len() >= 6
        && value.iter().any(|b| b.is_ascii_digit() || b"!#%^*".contains(b))
        && !value.iter().any(|b| b" ({".contains(b))
        && !is_name(value)
        && !is_commit
        && !is_image
}

/// A password as a policy demands it: long, with both cases and a digit.
pub(super) fn is_strong_password(value: &[u8]) -> bool {
    let classes = [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit];
    value.len() >= 8
        && classes.iter().all(|class| value.iter().any(class))
        && !value.iter().any(|b| b"/\\:=.".contains(b))
        && is_password(value)
}

/// A long generated string, such as a UUID or 32 hex digits.
pub(super) fn is_key(value: &[u8]) -> bool {
    value.len() >= 16
        && value.iter().all(|&b| is_word(b) || b"-+/=".contains(&b))
        && entropy::could_be_generated(value)
}

pub(super) fn is_pin(value: &[u8]) -> bool {
    value.len() >= 4 && value.iter().all(u8::is_ascii_digit)
}

/// A one-time code: `492817`, `492 817`, `k4f9-2mzq`, `KQFD-XMZW`, or the 44 letters that a hardware
/// key types.
pub(super) fn is_code(value: &[u8]) -> bool {
    let digits = value.iter().filter(|b| b.is_ascii_digit()).count();
    let is_word = value.iter().all(|&b| b.is_ascii_alphanumeric() || b == b'-');
    digits >= 4 && value.iter().all(|b| b.is_ascii_digit() || b" -".contains(b))
        || is_word && (digits > 0 && value.len() >= 5 || value.len() >= 32 || is_grouped(value))
        || is_key(value)
}

/// Equally long groups of four or more characters, as in `KQFD-XMZW`. That tells a random code that
/// happens to have no digit from words such as `not-required`.
fn is_grouped(value: &[u8]) -> bool {
    let length = end_of(value, 0, |b| b != b'-');
    (4..value.len()).contains(&length) && value.split(|&b| b == b'-').all(|it| it.len() == length)
}

/// `user:password`
pub(super) fn is_login(value: &[u8]) -> bool {
    let (user, rest) = value.split_at(end_of(value, 0, |b| is_word(b) || b".@-".contains(&b)));
    let is_password = |it: &[u8]| it.len() >= 4 && !it.contains(&b' ') && !it.contains(&b'$');
    !user.is_empty()
        && matches!(rest, [b':', password @ ..] if is_password(password) && !b":/".contains(&password[0]))
        && !is_address(value)
}

//! The arguments of a command that is about a secret. It keeps only those known to be harmless.

use super::{
    marker, name,
    purpose::{self, Purpose},
    shape,
    span::{byte, end_of, ends_with, has_word, is_one_of, is_word},
    value::{self, quote_length, unquoted},
    word::{Place, is_option},
};

/// Last words of the options that hold the secret.
#[rustfmt::skip]
const CARRIERS: &[&str] = &[
    "value", "body", "data", "string", "literal", "text", "plaintext", "payload", "content",
    "binary", "code", "otp", "p",
];
/// Last words of the options and keys that say where, for whom and how, besides the descriptors.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "repo", "repos", "repository", "org", "organization", "app", "application", "environment",
    "stage", "stack", "context", "cluster", "config", "locations", "zone", "group", "subscription",
    "tenant", "account", "server", "hostname", "registry", "instance", "service", "vault", "mount",
    "role", "policies", "label", "labels", "tag", "tags", "title", "category", "visibility",
    "region", "location", "project", "namespace", "profile", "scope", "scopes", "driver", "command",
    "session", "output", "query", "run", "target", "email", "address",
    "a", "c", "e", "f", "g", "h", "l", "m", "n", "o", "r", "u",
];
/// Values that are never the secret.
const KNOWN: &[&str] = &[
    "production",
    "preview",
    "development",
    "staging",
    "prod",
    "dev",
    "default",
    "postgres",
    "all",
    "private",
];
/// Words of a sentence, between which a command may be quoted.
#[rustfmt::skip]
pub(super) const PROSE: &[&str] = &[
    "the", "a", "an", "this", "that", "these", "my", "our", "your", "its", "their", "i", "we",
    "you", "it", "to", "of", "in", "on", "at", "by", "for", "from", "with", "without", "into", "as",
    "and", "or", "but", "so", "if", "when", "then", "before", "after", "first", "again", "because",
    "is", "are", "was", "were", "be", "has", "have", "does", "not", "no", "can", "cannot", "could",
    "should", "must", "will", "please", "failed", "fails", "fix", "implement", "handle", "improve",
    "refactor", "support", "#", "//",
];
/// A shorter word is taken for a user's name.
const MIN_SECRET: usize = 6;
/// The same for the only operand of `login`, which more often names a user or a profile.
const MIN_TOKEN: usize = 10;

/// Where a command stands.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// False within a string that may be a message, as that of `git commit -m` is.
    pub is_run: bool,
    /// Whether it is given input, which then is the secret.
    pub is_fed: bool,
}

/// The secrets of a command, or of a sentence that quotes some. `None` if it is not about one.
pub(super) fn secrets(words: &[&[u8]], context: Context) -> Option<Vec<Place>> {
    let goes_on = |a: &&[u8], b: &&[u8]| {
        let ends_clause = matches!(a, [first, .., b',' | b'.' | b':'] if *first != b'.');
        let is_prose = |word: &[u8]| word.len() < 10 && is_one_of(word, PROSE);
        !ends_clause && (is_option(a) || is_option(b) || !is_prose(a) && !is_prose(b))
    };
    let (mut all, mut first) = (None::<Vec<Place>>, 0);
    for clause in words.chunk_by(goes_on) {
        if let Some((purpose, head)) = purpose::of(clause) {
            let is_sentence =
                matches!(clause[0], [b'A'..=b'Z', rest @ ..] if shape::is_plain_word(rest));
            let is_alone = first == 0 && words.get(clause.len()).is_none_or(|it| *it == b"#");
            let is_alone = context.is_run && is_alone && !is_sentence;
            let rest = &clause[head + 1..];
            let is_command = is_alone || head > 0 && rest.iter().any(|word| is_code(word));
            let label = match purpose {
                Purpose::Store | Purpose::Configure => marker::SECRET,
                _ => marker::PASSWORD,
            };
            let place =
                |it: Value| Place { word: first + head + 1 + it.word, from: it.from, label };
            let secrets = among(rest, purpose, is_command, context.is_fed);
            all.get_or_insert_default().extend(secrets.into_iter().map(place));
        }
        first += clause.len();
    }
    all
}

/// An option, a path or a `NAME`, which tells a command from a sentence.
fn is_code(word: &[u8]) -> bool {
    is_option(word)
        || word.iter().any(|b| b"_/=\"".contains(b))
        || word.len() > 1 && word.iter().all(u8::is_ascii_uppercase)
}

/// An operand, or the value of an option or of `KEY=VALUE`.
#[derive(Clone, Copy)]
struct Value<'w> {
    word: usize,
    from: usize,
    text: &'w [u8],
    role: Role,
}

/// What its option or its key says of a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Secret,
    Harmless,
    /// The option may also be a switch, and the value an operand.
    Unknown,
    Operand,
}

/// The secrets among the words that follow a command's head.
fn among<'w>(
    words: &[&'w [u8]],
    purpose: Purpose,
    is_command: bool,
    is_fed: bool,
) -> Vec<Value<'w>> {
    let mut values = values(words, purpose);
    values.retain(|it| it.role != Role::Harmless);
    let (mut secrets, operands): (Vec<_>, Vec<_>) =
        values.into_iter().partition(|it| it.role == Role::Secret);
    let reads_file =
        words.iter().any(|it| is_option(it) && has_word(it, &["file", "stdin", "prompt"]));
    // Unless the secret is given in another way, it stands among the operands.
    let is_awaited = is_command && !is_fed && !reads_file && secrets.is_empty();

    let setting = purpose::secret_setting(operands.iter().map(|it| it.text));
    let count = operands.len();
    let is_secret = |(nth, it): &(usize, &Value)| {
        let is_last = nth + 1 == count;
        let is_long = it.text.len() >= MIN_SECRET;
        let is_expected = match purpose {
            Purpose::Store if *nth == 0 && it.role == Role::Operand => return false,
            Purpose::Store => *nth > setting.filter(|&at| at + 1 < count).unwrap_or(0),
            Purpose::Configure if setting.is_none_or(|at| *nth <= at) => return false,
            Purpose::Configure => is_last,
            _ if shape::is_address(it.text) => return false,
            // A one-time code.
            _ if it.role == Role::Operand && it.text.len() == 6 && shape::is_pin(it.text) => true,
            Purpose::Take => is_last && (*nth > 0 || is_long),
            Purpose::LogIn => {
                let is_user =
                    |user: &Value| user.role == Role::Operand && !shape::is_address(user.text);
                let is_placed = if *nth == 0 {
                    it.text.len() >= MIN_TOKEN && shape::is_plain_word(it.text)
                } else {
                    is_long && *nth == 1 && is_user(&operands[0])
                };
                is_last && is_placed && it.role == Role::Operand
            }
            Purpose::Other => false,
        };
        is_awaited && is_expected || shape::is_password(it.text)
    };
    secrets.extend(operands.iter().enumerate().filter(is_secret).map(|(_, it)| *it));
    secrets.retain(|it| !is_harmless(it.text));
    secrets
}

fn values<'w>(words: &[&'w [u8]], purpose: Purpose) -> Vec<Value<'w>> {
    let mut values = Vec::new();
    let mut next_role = Role::Operand;
    for (at, &word) in words.iter().enumerate() {
        let (mut role, mut from) = (std::mem::replace(&mut next_role, Role::Operand), 0);
        if is_option(word) {
            let option = &word[..end_of(word, 0, |b| b != b'=')];
            (role, from) = match has_attached_value(option) {
                true => (role_of(&word[..2], purpose), 2),
                false => (role_of(option, purpose), option.len() + 1),
            };
            if from > word.len() {
                next_role = role;
                continue;
            }
        }
        let key = from + quote_length(word, from);
        let sign = end_of(word, key, |b| is_word(b) || b".-/[]".contains(&b));
        // Base64 ends in `=` too.
        let is_pair = byte(word, sign) == b'=' && !value::is_placeholder(unquoted(&word[sign..]));
        if is_pair && sign > key && role != Role::Harmless {
            role = role_of_key(&word[key..sign], role, purpose);
            from = sign + 1;
        }
        values.push(Value { word: at, from, text: unquoted(&word[from..]), role });
    }
    values
}

/// `-pX`, as opposed to `-policy` and `-password-stdin`.
fn has_attached_value(option: &[u8]) -> bool {
    let [b'-', b'p' | b'b', rest @ ..] = option else { return false };
    let is_words = rest.split(|&b| b == b'-').all(|it| it.len() < 8 && shape::is_plain_word(it));
    !is_words
}

pub(super) fn role_of(option: &[u8], purpose: Purpose) -> Role {
    let Some(&last) = name::words(option).last() else { return Role::Unknown };
    // Where one logs in, `-v` is a switch. Where a secret is set, `--key` is its name.
    let by_purpose: &[&str] = match purpose {
        Purpose::LogIn | Purpose::Other => &["key"],
        _ => &["b", "v", "w"],
    };
    if purpose::is_mark(option) || option.starts_with(b"--no-") {
        Role::Unknown
    } else if is_one_of(last, CARRIERS) || is_one_of(last, by_purpose) || name::is_secret(option) {
        Role::Secret
    } else if is_one_of(last, HARMLESS) || name::is_descriptor(last) {
        Role::Harmless
    } else {
        Role::Unknown
    }
}

fn role_of_key(key: &[u8], option: Role, purpose: Purpose) -> Role {
    let role = role_of(key, purpose);
    // A stored variable or address is secret whatever its name, but `type=kv` is a setting.
    let is_stored = key[0].is_ascii_uppercase() || key.len() == 1 || ends_with(key, "url");
    match purpose {
        _ if option == Role::Secret => Role::Secret,
        Purpose::Store | Purpose::Take if is_stored || role == Role::Unknown => Role::Secret,
        Purpose::Configure if purpose::is_service_key(key) => Role::Secret,
        // Such a setting is judged by its name, as it is anywhere.
        Purpose::Configure => Role::Harmless,
        _ => role,
    }
}

pub(super) fn is_harmless(value: &[u8]) -> bool {
    is_one_of(value, KNOWN)
        || shape::is_file(value)
        || value.contains(&b':') && shape::is_port(value)
        || matches!(value, [b'@' | b'.', file @ ..] if shape::is_name(file))
        || value.starts_with(b"file://")
        || value.starts_with(b"<(")
}

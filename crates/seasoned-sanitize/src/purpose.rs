//! Tells from a command's own words, whatever its program, that it sets a secret or logs in.

use super::{
    name, shape,
    span::{byte, end_of, ends_with, is_one_of, is_word, start_of},
    value::unquoted,
    word::is_option,
};

/// Every purpose is told by a word with one of these in it.
#[rustfmt::skip]
pub(super) const TRIGGERS: &[&str] = &[
    "secret", "securestring", "credential", "credstash", "vault", "bao ", "keyring", "keychain",
    "chamber", "pass ", "gopass", "passage", "passw", "passphrase", "login", "logon", "signin", "auth", "token",
    "mfa", "2fa", "totp",
    "apikey", "api-key", "unlock", "unseal", "encrypt", "obscure", "kinit", "cryptsetup", "set ", "setx", "setenv",
    " put", " write ", " config ", "env add",
];
/// Verbs that store a value.
#[rustfmt::skip]
const SETS: &[&str] = &[
    "set", "put", "add", "create", "write", "store", "insert", "update", "edit", "patch", "new",
    "change", "reset", "save", "import", "hash", "convert",
];
/// Words that are followed by a setting's name, and then by its value.
const CONFIGURES: &[&str] = &["set", "setx", "setenv", "put", "write", "config", "configure"];
/// What keeps secrets under names.
#[rustfmt::skip]
const STORES: &[&str] = &[
    "secret", "secrets", "credential", "credentials", "vault", "bao", "keyring", "keychain", "credstash",
    "chamber", "pass", "gopass", "passage",
];
const LOGINS: &[&str] = &["login", "logon", "signin", "auth", "authenticate", "mfa", "2fa", "totp"];
/// Subcommands whose operand is the secret.
const TAKE_SECRET: &[&str] = &["unlock", "unseal", "encrypt", "obscure", "authtoken"];
/// Programs whose operand is the secret.
const HASHERS: &[&str] = &["mkpasswd", "slappasswd", "wpa_passphrase"];
/// Arguments that mark a setting as secret.
const MARKS: &[&str] =
    &["--secret", "--masked", "--sensitive", "--secure", "SecureString", "--type=SecureString"];
/// Verbs and programs that take no secret, so that a `login` after them is only a name.
#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "get", "list", "ls", "show", "describe", "view", "status", "delete", "remove", "rm", "unset",
    "revoke", "enable", "disable", "generate", "rotate", "refresh", "sync", "pull", "push", "fetch",
    "download", "decrypt", "check", "scan", "test", "build", "install", "uninstall", "upgrade",
    "migrate", "up", "down", "start", "stop", "restart", "logs", "log", "checkout", "switch",
    "branch", "merge", "rebase", "commit", "diff", "grep", "rg", "find", "cat", "cd", "cp", "mv",
    "mkdir", "touch", "chmod", "chown", "pytest", "echo", "printf", "man", "which", "getent", "help",
];
/// Words that are followed by the name of a script, a service or a package.
const BEFORE_NAMES: &[&str] = &["run", "exec", "make", "just", "add", "import"];
const INTERPRETERS: &[&str] = &["sudo", "sh", "bash", "python", "python3", "node"];

/// What a command does with a secret.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// `secret set NAME VALUE`
    Store,
    /// `config set NAME VALUE`, where the name is secret-like.
    Configure,
    /// `set-password [USER] VALUE`
    Take,
    /// `PROGRAM login [USER VALUE]`
    LogIn,
    /// Any other command about secrets or logging in, such as `create secret KIND NAME`.
    Other,
}

/// The purpose of a command, and the last of the words that tell it.
pub(super) fn of(words: &[&[u8]]) -> Option<(Purpose, usize)> {
    let mut head: Vec<_> = (0..words.len()).filter_map(|at| Subcommand::at(words, at)).collect();
    let other = head.iter().position(|it| is_one_of(it.word, OTHERS));
    head.truncate(other.unwrap_or(head.len()));

    let mut store = None;
    let sets_secret = head.iter().find_map(|it| {
        // `secret set` and `vault kv put`
        let follows_store = store.is_some_and(|store| it.at - store <= 2);
        store = if it.has(STORES) { Some(it.at) } else { store };
        if it.takes_secret() {
            Some((Purpose::Take, it.at))
        } else {
            let is_store = follows_store && is_one_of(it.word, SETS) || it.stores_secret();
            is_store.then_some((Purpose::Store, it.at))
        }
    });
    sets_secret.or_else(|| configures(words, &head)).or_else(|| {
        let last = head.iter().rfind(|it| it.is_about_secrets())?;
        let is_task =
            is_verb(words[0]) || is_one_of(words[0], &["user", "admin", "social", "debug"]);
        let is_direct =
            last.at <= 1 && !is_task && other.is_none() && last.has(&["login", "signin"]);
        Some((if is_direct { Purpose::LogIn } else { Purpose::Other }, last.at))
    })
}

/// A command that changes a setting, if one of its arguments says that the setting is secret.
fn configures(words: &[&[u8]], head: &[Subcommand]) -> Option<(Purpose, usize)> {
    let mut verbs = head.iter().filter(|it| it.configures()).map(|it| it.at);
    let first = verbs.next()?;
    let at = verbs.next().filter(|&next| next == first + 1).unwrap_or(first);
    let rest = &words[at + 1..];
    if rest.iter().any(|word| is_mark(word) || word.starts_with(b"secret/")) {
        Some((Purpose::Store, at))
    } else {
        let settings = rest.iter().map(|word| unquoted(word));
        let sets_key = |word: &[u8]| is_service_key(&word[..end_of(word, 0, |b| b != b'=')]);
        (settings.clone().any(sets_key) || secret_setting(settings).is_some())
            .then_some((Purpose::Configure, at))
    }
}

/// The place of a setting such as `_authToken`, `db/password` or `http-basic.example.com`, or of a
/// host that is given `user:password`.
pub(super) fn secret_setting<'w>(words: impl Iterator<Item = &'w [u8]>) -> Option<usize> {
    let words: Vec<_> = words.collect();
    let is_login =
        |it: &[u8]| ["_auth", "-basic", "-oauth", "-token"].iter().any(|end| ends_with(it, end));
    (0..words.len()).find(|&at| {
        let word = words[at];
        let section = &word[..end_of(word, 0, |b| b != b'.')];
        let is_host = || shape::is_address(word) && word.iter().filter(|&&b| b == b'.').count() > 1;
        !is_option(word)
            && !word.iter().any(|b| b"= (".contains(b))
            && (name::is_secret(word)
                || is_service_key(word)
                || is_login(word)
                || is_login(section)
                || words.get(at + 1).is_some_and(|next| shape::is_login(next)) && is_host())
    })
}

/// `stripe.key`, which as a setting's name says what `STRIPE_KEY` says anywhere.
pub(super) fn is_service_key(setting: &[u8]) -> bool {
    ends_with(setting, ".key")
        && setting.iter().all(|&b| is_word(b) || b == b'.')
        && name::is_secret(&setting.to_ascii_uppercase())
}

pub(super) fn is_mark(word: &[u8]) -> bool {
    is_one_of(unquoted(word), MARKS)
}

pub(super) fn is_verb(word: &[u8]) -> bool {
    is_one_of(word, SETS) || is_one_of(word, OTHERS)
}

/// A word that may be a subcommand, or a program without its folder and extension.
struct Subcommand<'w> {
    at: usize,
    word: &'w [u8],
    /// `put-secret` and `secret:put` have two.
    parts: Vec<&'w [u8]>,
    previous: &'w [u8],
    /// False for a plain word that starts a sentence, and for a name that is given to a program.
    is_run: bool,
}

impl<'w> Subcommand<'w> {
    fn at(words: &[&'w [u8]], at: usize) -> Option<Self> {
        let previous = at.checked_sub(1).map_or(&b""[..], |before| words[before]);
        let mut word = words[at];
        if at == 0 || is_one_of(previous, INTERPRETERS) {
            word = &word[start_of(word, word.len(), |b| b != b'/')..];
            word = &word[..end_of(word, 0, |b| b != b'.')];
        }
        let is_spelled = byte(word, 0).is_ascii_alphabetic()
            && word.iter().all(|&b| is_word(b) || b"-:".contains(&b))
            && !word.ends_with(b":");
        // What follows an option is its value, except for a program, as in `exec -it vault`.
        let is_value = is_option(previous) && previous != b"--" && !previous.contains(&b'=');
        if !is_spelled || is_value && word != b"vault" && !word.ends_with(b"passwd") {
            return None;
        }
        let is_cmdlet = word[0].is_ascii_uppercase() && word.contains(&b'-');
        let is_run = match at {
            0 => is_cmdlet || word.len() < words[0].len(),
            _ => !is_one_of(previous, BEFORE_NAMES),
        };
        Some(Self { at, word, parts: name::words(word), previous, is_run })
    }

    fn has(&self, table: &[&str]) -> bool {
        self.parts.iter().any(|part| is_one_of(part, table))
    }

    /// `create-secret`
    fn stores_secret(&self) -> bool {
        self.is_run && self.has(SETS) && self.has(STORES)
    }

    /// `reset-admin-password`, `user:password`, `ConvertTo-SecureString` and `unlock`
    fn takes_secret(&self) -> bool {
        let sets = self.has(SETS) || self.word.contains(&b':');
        let names_value = || {
            name::is_secret(self.word) && !self.has(STORES) || ends_with(self.word, "SecureString")
        };
        is_one_of(self.word, HASHERS)
            || (self.previous, self.word) == (b"openssl", b"passwd")
            || self.is_run
                && (sets && names_value()
                    || TAKE_SECRET.iter().any(|it| it.as_bytes() == self.parts[0]))
    }

    /// `config:set`, `put-parameter` and `env add`
    fn configures(&self) -> bool {
        let is_short = self.parts.len() <= 2 || self.word.ends_with(b":set");
        is_short && self.has(CONFIGURES) && !name::is_secret(self.word)
            || self.previous == b"env" && self.has(SETS)
    }

    /// `login`, `chpasswd` and `create secret`
    fn is_about_secrets(&self) -> bool {
        self.is_run && self.parts.len() <= 2 && self.has(LOGINS)
            || self.word.ends_with(b"passwd")
            || is_one_of(self.word, &["kinit", "cryptsetup"])
            || self.at > 1 && is_one_of(self.word, STORES) && is_one_of(self.previous, SETS)
    }
}

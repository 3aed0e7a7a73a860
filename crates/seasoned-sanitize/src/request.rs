//! The fields of an HTTP request that logs in or sets a secret, whatever they are called.

use std::{ops::Range, sync::LazyLock};

use regex::bytes::Regex;

use super::{
    argument::{self, Role},
    marker,
    name::{self, Secrecy},
    purpose::Purpose,
    shape,
    span::{byte, end_of, has_word, is_one_of, is_quote, start_of},
    value::{self, quote_length, unquoted},
    word::Place,
};

#[rustfmt::skip]
pub(super) const CLIENTS: &[&str] = &["curl", "wget", "http", "https", "xh", "Invoke-RestMethod", "Invoke-WebRequest"];
/// Options whose value is neither the address nor a body.
#[rustfmt::skip]
const OTHER_OPTIONS: &[&str] = &["-H", "--header", "-b", "--cookie", "-e", "--referer", "-w", "--write-out", "-o", "-A"];
/// Options whose value may be a body with no fields.
#[rustfmt::skip]
const RAW_OPTIONS: &[&str] = &["-d", "--data", "--data-raw", "--data-binary", "--post-data", "--body-data", "--raw"];
/// Words of a path under which secrets are kept.
const STORES: &[&str] = &["secret", "secrets", "credential", "credentials"];
/// Words near the end of a path that takes a password or a code.
#[rustfmt::skip]
const LOGINS: &[&str] = &[
    "login", "logon", "signin", "authenticate", "password", "passwd", "2fa", "mfa", "otp", "totp", "unseal",
];
/// The same, but other things are called so too. Only the `CARRIERS` are then secret.
#[rustfmt::skip]
const DOUBTFUL: &[&str] = &["auth", "oauth", "session", "sessions", "token", "sign", "signup", "register", "verify", "pin"];
const CARRIERS: &[&str] = &["p", "pd", "psw", "word", "code", "key", "verifier", "assertion"];
const USERS: &[&str] = &["u", "usr", "user", "username", "login"];
/// Fields that say what a request does, as its path might.
const ACTIONS: &[&str] = &["action", "method", "op", "cmd"];
/// Fields that are true, or the `type`, where the `value` beside them is secret.
const MARKS: &[&str] = &["secret", "masked", "sensitive", "secured", "encrypted", "securestring"];
/// Words of the fields that hold no secret, besides those that hold none as options.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "remember", "next", "redirect", "return", "submit", "lang", "language", "locale", "device", "realm", "audience",
    "identifier", "jsonrpc", "comment", "note", "page", "sort", "filter", "channel",
];

/// `name=value` or `"name": value`
struct Field<'w> {
    word: usize,
    name: &'w [u8],
    value: Range<usize>,
    said: &'w [u8],
    is_query: bool,
}

pub(super) fn is_client(word: &[u8]) -> bool {
    let word = word.strip_suffix(b".exe").unwrap_or(word);
    is_one_of(&word[start_of(word, word.len(), |b| b != b'/')..], CLIENTS)
}

/// Each secret's place, and where in its word it ends.
pub(super) fn secrets(words: &[&[u8]]) -> Vec<(Place, usize)> {
    let Some(client) = words.iter().position(|word| is_client(word)) else { return Vec::new() };
    let (mut path, mut fields) = (Vec::new(), Vec::new());
    for at in (client + 1..words.len()).filter(|&at| !is_one_of(words[at - 1], OTHER_OPTIONS)) {
        let (word, is_body) = (unquoted(words[at]), is_one_of(words[at - 1], RAW_OPTIONS));
        // HTTPie's `:8000/login`, and `web/login` on a container's network.
        let is_short =
            b"$:".contains(&byte(word, 0)) || shape::is_file(word) && !shape::is_path(word);
        let is_url = !is_body && (shape::is_address(word) || is_short);
        if is_url {
            let segments = word[..end_of(word, 0, |b| b != b'?')].split(|&b| b == b'/');
            let segments = segments.filter(|it| !it.is_empty() && !it.ends_with(b":"));
            path.extend(segments.skip(1));
        }
        let count = fields.len();
        fields.extend(fields_of(words[at], at, is_url));
        if is_body && fields.len() == count && !b"{[@".contains(&byte(word, 0)) {
            let start = quote_length(words[at], 0);
            let value = start..start + word.len();
            fields.push(Field { word: at, name: b"value", value, said: word, is_query: false });
        }
    }

    let said_by =
        |names| fields.iter().filter(move |it| is_one_of(it.name, names)).map(|it| it.said);
    let ending = || path.iter().copied().rev().take(2).chain(said_by(ACTIONS));
    let is_store = path.iter().any(|it| has_word(it, STORES));
    let is_login = ending().any(|it| has_word(it, LOGINS) && !name::is_descriptor(it));
    let may_log_in = ending().any(|it| has_word(it, DOUBTFUL));
    let has_user = said_by(USERS).next().is_some();
    let has_value = said_by(&["value"]).next().is_some();
    let names_secret = ending().chain(said_by(&["name", "key"])).any(name::is_secret)
        || said_by(MARKS).any(|it| it == b"true")
        || said_by(&["type"]).any(|it| is_one_of(it, MARKS));
    let is_secret = |it: &&Field| {
        let last = name::words(it.name).last().copied().unwrap_or_default();
        let is_harmless = [HARMLESS, USERS, ACTIONS].iter().any(|table| has_word(it.name, table))
            || it.name.len() > 1 && argument::role_of(it.name, Purpose::Store) == Role::Harmless;
        let is_carrier = is_one_of(last, CARRIERS) && it.said.len() >= 4;
        if has_value && is_one_of(it.name, &["key"]) {
            return false;
        }
        (is_store || is_login) && !it.is_query && !is_harmless
            || is_carrier && (is_login || may_log_in || has_user && last == b"p")
            || names_secret && is_one_of(last, &["value"])
    };
    // A value that opens with a quote is a variable spliced in, as in `"'$PASSWORD'"`.
    let is_literal =
        |it: &&Field| !b"'\"/".contains(&byte(it.said, 0)) && !argument::is_harmless(it.said);
    let place = |it: &Field| {
        let label = Secrecy::of(it.name).and_then(|secrecy| secrecy.label(it.said));
        (
            Place { word: it.word, from: it.value.start, label: label.unwrap_or(marker::SECRET) },
            it.value.end,
        )
    };
    fields.iter().filter(is_secret).filter(is_literal).map(place).collect()
}

/// The fields of a form, a query or a JSON document, at any depth.
fn fields_of(text: &[u8], word: usize, is_query: bool) -> Vec<Field<'_>> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)(?:^-[dF])?([\w.\[\]-]+)(?:\\*["']\s*:\s*|:?=)"#)
            .expect("a tested pattern")
    });
    let (mut fields, mut at) = (Vec::new(), 0);
    while let Some(found) = NAME.captures_at(text, at) {
        let name = found.get(1).map_or(&b""[..], |it| it.as_bytes());
        at = found.get_match().end();
        // An option holds fields, and so does an object. `==` is HTTPie's query, or ends base64.
        let is_nested = b"{[".contains(&byte(text, at)) && !value::is_redacted(text, at);
        if name.starts_with(b"-") || is_nested || b"=\n".contains(&byte(text, at)) {
            continue;
        }
        let ends: &[u8] = if text[at - 1] == b'=' { b"&" } else { b",}] \n" };
        let bare = || at..end_of(text, at, |b| !ends.contains(&b) && !is_quote(b) && b != b'\\');
        let value = value::quoted(text, at).unwrap_or_else(bare);
        at = value.end;
        fields.push(Field { word, name, said: &text[value.clone()], value, is_query });
    }
    fields
}

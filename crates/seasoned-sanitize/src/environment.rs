//! Which variables of an environment hold a secret that can be redacted wherever it appears.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;

use super::{
    name::{self, Secrecy},
    shape,
    span::is_one_of,
};

/// Anything shorter turns up in ordinary text.
const MIN_BYTES: usize = 6;
/// So does a shorter word or number.
const MIN_PLAIN_BYTES: usize = 8;
/// Words of the stand-ins that development set-ups use for a secret.
#[rustfmt::skip]
const STAND_INS: &[&str] = &[
    "password", "secret", "secrets", "token", "key", "credentials", "creds", "auth", "test",
    "testing", "dev", "development", "production", "local", "localhost", "example", "dummy", "fake",
    "placeholder", "changeme", "default", "admin", "administrator", "root", "my", "db", "database",
    "api", "app", "user", "not", "set", "needed", "required", "optional", "postgres", "postgresql",
    "mysql", "redis", "rabbitmq", "minioadmin", "elasticsearch", "clickhouse", "localstack",
    "keycloak", "wordpress", "supabase",
];

pub(super) fn secrets(variables: &[(String, String)]) -> Vec<String> {
    let (mut secrets, mut names) = (Vec::new(), HashSet::new());
    for (name, value) in variables {
        let value = value.trim();
        match password_in_url(value).or_else(|| is_secret(name, value).then(|| value.into())) {
            Some(secret) => secrets.push(secret),
            None => names.extend(value.split('/')),
        }
    }
    // A password that is also the user's, the database's or a folder's name is all over the text.
    let is_name = |it: &str| shape::is_name(it.as_bytes()) && names.contains(it);
    secrets.retain(|secret| is_distinct(secret.as_bytes()) && !is_name(secret));
    secrets.sort_unstable();
    secrets.dedup();
    secrets
}

fn password_in_url(value: &str) -> Option<String> {
    let authority = value.split_once("://")?.1.split('/').next()?;
    let (_, password) = authority.rsplit_once('@')?.0.split_once(':')?;
    Some(percent_decode_str(password).decode_utf8_lossy().into())
}

fn is_secret(name: &str, value: &str) -> bool {
    let is_url = value.starts_with("http://") || value.starts_with("https://");
    let (name, value) = (name.as_bytes(), value.as_bytes());
    // A setting such as `TOKEN_FLAVOUR` only mentions a secret, unless its value looks like one.
    let ends_in_secret = || name::words(name).last().is_some_and(|it| Secrecy::of(it).is_some());
    Secrecy::of(name).is_some_and(|it| it.label(value).is_some())
        && !is_url
        && !shape::is_path(value)
        && (ends_in_secret() || !shape::is_name(value))
}

/// Whether a value is unlikely to turn up in text for any other reason.
fn is_distinct(value: &[u8]) -> bool {
    if value.iter().all(u8::is_ascii_digit) {
        value.len() >= MIN_PLAIN_BYTES
    } else if shape::is_name(value) {
        let is_stand_in = name::words(value).iter().all(|word| is_one_of(word, STAND_INS));
        value.len() >= MIN_PLAIN_BYTES && !is_stand_in
    } else {
        value.len() >= MIN_BYTES
    }
}

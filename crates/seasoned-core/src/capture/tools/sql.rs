//! The little that capture and reflection need to know of SQL.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::capture::{
    action::Role,
    vocabulary,
    words::{is_among, parts_of_name},
};

/// Arguments that hold a whole statement, and are shown without their name.
pub(crate) const ARGUMENTS: &str = "query sql statement";

/// Among an action's programs, marks its text as a statement.
pub(crate) const PROGRAM: &str = "sql";
/// In a tool's name, signs that its `query` is SQL and not a customer's search.
const DATABASES: &str =
    "sql db database postgres postgresql mysql sqlite bigquery snowflake duckdb";

const READS: &str = "select with show describe desc explain pragma .tables .schema";
const WRITES: &str = "insert update delete create alter drop truncate grant replace use set";

const CATALOGS: &[&str] = &["information_schema", "sqlite_master", "pg_catalog"];

/// Words that any two queries share.
pub(crate) const KEYWORDS: &str = "select from where and or not as on join inner left right outer by in is null \
    group order the distinct asc t1 t2 t3";

/// Whether the `argument` of `tool` holds SQL.
pub(super) fn is_for_statements(tool: &str, argument: &str) -> bool {
    argument == "sql" || parts_of_name(tool).iter().any(|part| is_among(part, DATABASES))
}

/// `statement` with `?` for each value, and without comments. A string that is never closed runs
/// to the end.
pub(super) fn without_values(statement: &str) -> String {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let comment = r"(?<comment>--[^\n]*|#[^\n]*|/\*(?s:.*?)(?:\*/|$))";
        let string = r"'(?:[^'\\]|\\(?s:.)|'')*'?|\$\w*\$(?s:.*?)(?:\$\w*\$|$)";
        // MySQL takes `"…"` for a string. A model may forget the quotes altogether.
        let name = r#""(?<quoted>[^"]*)"?|=\s*(?<bare>\p{Lu}\p{Ll}+)\b(?<qualifies>[.(])?"#;
        let number = r"\b\d[\d.]*\b";
        Regex::new(&[comment, string, name, number].join("|")).expect("the pattern is valid")
    });
    let replace = |token: &Captures<'_>| match (token.name("quoted"), token.name("bare")) {
        (Some(name), _) if vocabulary::has_parts_of(name.as_str()) => token[0].to_owned(),
        (_, Some(_)) if token.name("qualifies").is_some() => token[0].to_owned(),
        (_, Some(_)) => "= ?".into(),
        _ if token.name("comment").is_some() => " ".into(),
        _ => "?".into(),
    };
    TOKEN.replace_all(statement, replace).into()
}

pub(super) fn role(statement: &str) -> Option<Role> {
    let verb = verb(statement);
    [(READS, Role::Read), (WRITES, Role::Change)]
        .into_iter()
        .find(|(verbs, _)| is_among(&verb, verbs))
        .map(|(_, role)| role)
}

/// Whether a statement asks what there is, rather than for an answer.
pub(crate) fn explores(statement: &str) -> bool {
    let lower = statement.to_lowercase();
    let words: Vec<_> = lower.split_whitespace().take(7).collect();
    matches!(words[..], ["select", "*", "from", _] | ["select", "*", "from", _, "limit", _])
        || is_among(&verb(statement), "show describe desc explain pragma .tables .schema")
        || reads_catalog(statement)
}

pub(crate) fn reads_catalog(statement: &str) -> bool {
    let lower = statement.to_lowercase();
    is_among(&verb(statement), "show .tables")
        || CATALOGS.iter().any(|catalog| lower.contains(catalog))
}

/// On one line, a comment would swallow the rest of the statement.
pub(super) fn without_comments(statement: &str) -> String {
    let code = |line: &'_ str| match line.split_once("-- ") {
        Some((code, _)) if code.matches('\'').count() % 2 == 0 => code.to_owned(),
        _ => line.to_owned(),
    };
    statement.lines().map(code).collect::<Vec<_>>().join(" ")
}

fn verb(statement: &str) -> String {
    let code =
        statement.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("--"));
    code.and_then(|line| line.trim_start_matches('(').split([' ', ';']).next())
        .unwrap_or_default()
        .to_lowercase()
}

/// An `INSERT` is not put right by a `DELETE`, or a query by the `CREATE TABLE` that it needed.
pub(crate) fn is_same_kind(one: &str, other: &str) -> bool {
    let writes = |statement| Some(verb(statement)).filter(|verb| is_among(verb, WRITES));
    writes(one) == writes(other)
}

/// Whether `term`, a word with its ending cut, says how a query asks and not what about.
pub(crate) fn is_function(term: &str) -> bool {
    is_among(term, "count sum avg min max limit having desc lik") || term.parse::<u32>().is_ok()
}

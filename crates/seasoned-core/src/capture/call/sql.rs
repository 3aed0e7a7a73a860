//! The little that reflection needs to know of SQL.

use crate::capture::{act::Role, words::is_among};

/// Arguments that hold a whole statement, and are shown without their name.
pub(crate) const ARGUMENTS: &str = "query sql statement";

const READS: &str = "select with show describe desc explain pragma .tables .schema";
const WRITES: &str = "insert update delete create alter drop truncate grant replace use set";

const CATALOGS: &[&str] = &["information_schema", "sqlite_master", "pg_catalog"];

/// Words that any two queries share.
pub(crate) const KEYWORDS: &str = "select from where and or not as on join inner left right outer by in is null \
    group order the distinct asc t1 t2 t3";

pub(super) fn role(statement: &str) -> Option<Role> {
    let verb = verb(statement);
    [(READS, Role::Look), (WRITES, Role::Change)]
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

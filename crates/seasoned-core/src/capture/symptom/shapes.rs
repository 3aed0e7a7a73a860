//! The table of known errors.
//!
//! A pattern is lower-case text found anywhere in a line. `*` skips text, and `{}` is the subject:
//! the one word, or quoted name, that tells this error from others of its class. Errors of one
//! class with one subject are one symptom, whichever program worded them. The first match wins.

use crate::capture::words::is_among;

/// What is at fault, which decides what can count as a remedy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Cause {
    /// The program is not installed, or not on the path.
    Command,
    /// A path leads nowhere.
    File,
    /// The registry has no such package.
    Package,
    /// The call names a table, branch or target that there is not.
    Name,
    /// Something that the call needs is absent, taken or forbidden.
    Environment,
    /// The call's flags or arguments.
    Usage,
    /// Text that does not parse, which hides any error behind it.
    Syntax,
    /// The project's own code.
    Code,
    Unknown,
}

pub(super) struct Shape {
    pub class: &'static str,
    pub cause: Cause,
    pub patterns: &'static [&'static str],
}

const fn shape(class: &'static str, cause: Cause, patterns: &'static [&'static str]) -> Shape {
    Shape { class, cause, patterns }
}

/// The class of an error that has no shape.
pub(super) const UNKNOWN: Shape = shape("error", Cause::Unknown, &[]);

pub(super) const TIMEOUT: &str = "timeout";

pub(super) const CONNECTION_FAILED: &str = "connection failed";

pub(super) const MISSING_LIBRARY: &str = "missing library";
pub(super) const MISSING_MODULE: &str = "missing module";

/// Signs of an error that can pass with time, in lower case, and the HTTP statuses that say so.
const TRANSIENT: &[&str] = &[
    "timed out",
    "timeout",
    "etimedout",
    "deadline exceeded",
    "econnreset",
    "connection reset",
    "eai_again",
    "temporar",
    "try again",
    "retry later",
    "retry after",
    "too many requests",
    "rate limit",
    "rate_limit",
    "throttl",
    "service unavailable",
    "bad gateway",
    "overloaded",
    "socket hang up",
    "tls handshake",
];
/// The classes of error that can pass by themselves.
pub(crate) const FLAKY: &[&str] = &[
    "error",
    TIMEOUT,
    "connection failed",
    "HTTP error",
    "lock held",
    "address in use",
    "test failed",
    "crash",
    "out of resources",
];
const TRANSIENT_STATUSES: &str = "408 429 502 503 504 529";

/// What is at fault in an error of `class`.
pub(super) fn cause_of(class: &str) -> Cause {
    SHAPES.iter().find(|shape| shape.class == class).map_or(Cause::Unknown, |shape| shape.cause)
}

pub(super) fn is_transient(line: &str) -> bool {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split([' ', ':', ',', '(', ')']).filter(|it| !it.is_empty()).collect();
    let is_status = |(at, word): (usize, &&str)| {
        is_among(word, TRANSIENT_STATUSES)
            && (at == 0 || is_among(words[at - 1], "http status code error returned"))
    };
    TRANSIENT.iter().any(|sign| line.contains(sign)) || words.iter().enumerate().any(is_status)
}

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    // First, since an assertion may quote any other error.
    shape("test failed", Cause::Code, &[
        "--- fail: {}", "assertionerror", "^assert ", "assertion * failed", "assertion failed",
        "^fail ", "^not ok ", ": assert ", "^● * › ",
    ]),
    shape("missing command", Cause::Command, &[
        "command not found: {}", "{}: command not found", "^{}: not found$",
        "{} is not recognized as an internal", "exec: {}: executable file not found",
        "^env: {}: no such file", "failed to spawn: {}", "spawn {} enoent", "no such command: {}",
        "{} is not a git command", "linker {} not found",
    ]),
    shape(MISSING_MODULE, Cause::Environment, &[
        "there is no package called {}",
        "no module named {}", "cannot find module {}", "cannot find package {}",
        "can't resolve {}", "failed to resolve import {}", "cannot load such file -- {}",
        "no required module provides package {}", "missing go.sum entry * package {}",
        "unresolved import {}", "can't find crate for {}", "undeclared crate or module {}",
        "unlinked crate {}", "package {} is not in std", "no package metadata was found",
    ]),
    shape(MISSING_LIBRARY, Cause::Environment, &[
        "fatal error: {}: no such file", "fatal error: {} file not found", "ld: cannot find {}",
        "{}: cannot open shared object file", "no package {} found",
    ]),
    shape("undefined symbol", Cause::Usage, &["undefined reference to {}", "undefined symbol: {}"]),
    shape("duplicate symbol", Cause::Usage, &["multiple definition of {}", "duplicate symbol: {}"]),
    shape("unknown package", Cause::Package, &[
        "satisfies the requirement {}", "no matching distribution found for {}",
        "unable to locate package {}", "package {} has no installation candidate",
        "no matching package named {}", "no matching version found for {}",
        "{} is not in this registry",
    ]),
    shape("dependency conflict", Cause::Environment, &[
        "unable to resolve dependency tree", "could not resolve dependency", "resolutionimpossible",
        "failed to select a version for",
    ]),
    shape("managed environment", Cause::Environment, &["externally-managed-environment", "see pep 668"]),
    shape("stale lock file", Cause::Environment, &[
        "can only install with an existing", "can only install packages when", "--locked was passed",
        "updates to go.mod needed",
    ]),
    shape("wrong version", Cause::Environment, &[
        "unsupported engine", "go.mod requires go", "requires rustc", "requires a different python",
    ]),
    shape("missing variable", Cause::Environment, &[
        "{}: unbound variable", "{}: parameter not set", "{}: parameter null or not set",
        "environment variable * not set", "environment variable * required",
        "missing * environment variable", "missing environment variable",
        "environment variable * not defined", ": notpresent",
    ]),
    shape("unknown column", Cause::Name, &[
        "unknown column {}", "no such column: {}", "column {} does not exist",
        "has no column named {}",
    ]),
    shape("unknown table", Cause::Name, &[
        "table {} doesn't exist", "no such table: {}", "relation {} does not exist",
    ]),
    shape("unknown database", Cause::Name, &["unknown database {}", "database {} does not exist"]),
    shape("unknown function", Cause::Name, &["no such function: {}", "function {} does not exist"]),
    shape("ambiguous column", Cause::Usage, &[
        "ambiguous column name: {}", "column reference {} is ambiguous", "column {} is ambiguous",
    ]),
    shape("constraint violated", Cause::Unknown, &[
        "constraint failed", "violates * constraint", "duplicate entry", "constraint fails",
    ]),
    shape("unknown target", Cause::Name, &[
        "no rule to make target {}", "missing script: {}", "no bin target named {}",
        "no test target named {}", "package id specification {} did not match",
        "fixture {} not found",
    ]),
    shape("unknown revision", Cause::Name, &[
        "pathspec {} did not match", "ambiguous argument {}: unknown revision",
        "src refspec {} does not match", "couldn't find remote ref {}", "invalid reference: {}",
    ]),
    shape("wrong directory", Cause::Environment, &[
        "not a git repository", "could not find `cargo.toml`", "go.mod file not found",
        "does not contain main module", "no makefile found", "not appear to be a python project",
    ]),
    shape("merge conflict", Cause::Environment, &["merge conflict in", "would be overwritten by"]),
    shape("uncommitted changes", Cause::Environment, &["you have unstaged changes", "contains uncommitted changes"]),
    shape("push rejected", Cause::Environment, &["[rejected]", "[remote rejected]"]),
    shape("missing setting", Cause::Usage, &[
        "has no upstream branch", "no configured push destination", "author identity unknown",
        "no tracking information", "how to reconcile divergent branches",
    ]),
    shape("lock held", Cause::Environment, &[
        "unable to create * file exists", "could not get lock",
        "database is locked", "lock file * exists",
    ]),
    shape("address in use", Cause::Environment, &[
        "address already in use", "eaddrinuse", "port * already in use", "port is already allocated",
    ]),
    shape(CONNECTION_FAILED, Cause::Environment, &[
        "connection refused", "econnrefused", "failed to connect to", "could not connect to",
        "can't connect to", "cannot connect to", "connection reset", "econnreset",
        "could not resolve host", "failure in name resolution", "network is unreachable",
        "certificate verify failed", "ssl certificate problem",
    ]),
    shape("HTTP error", Cause::Unknown, &[
        "url returned error: {}", "failed with status code {}", "http error {}", "{} client error:",
        "{} server error:",
    ]),
    shape("not authorized", Cause::Environment, &[
        "authentication failed", "access denied for", "(publickey", "must be logged in",
        "unable to locate credentials",
    ]),
    shape("permission denied", Cause::Environment, &[
        "permission denied", "operation not permitted", "read-only file system",
    ]),
    shape("missing file", Cause::File, &[
        "can't open file {}", "no such file or directory: {}", "no such file or directory, open {}",
        "no such file or directory, stat {}", "no such file or directory, scandir {}",
        "{}: cannot open: no such file", "cannot open {} no such file",
        "{}: no such file or directory", "file or directory not found: {}", "file not found: {}",
        "no such file or directory", "file does not exist", "the path * does not exist",
        "not a directory", "no matches found: {}",
    ]),
    shape("already exists", Cause::Usage, &["file exists", "already exists", "directory not empty", "is a directory"]),
    shape("out of resources", Cause::Environment, &["no space left on device", "out of memory", "too many open files"]),
    shape(TIMEOUT, Cause::Environment, &["timed out", "etimedout", "deadline exceeded"]),
    shape("wrong usage", Cause::Usage, &[
        "invalid option", "illegal option", "unrecognized option", "unrecognized argument",
        "unrecognized command", "unknown option", "unknown flag", "unknown predicate",
        "unexpected argument", "invalid argument", "invalid choice", "missing operand",
        "missing argument", "requires an argument", "arguments are required", "extra operand",
        "^usage: ", "paths must precede expression", "flag provided but not defined", "does not contain this feature",
        "unknown compiler option", "paths are ignored by",
    ]),
    shape("syntax error", Cause::Syntax, &[
        "sql syntax near {}", "syntax error", "syntaxerror", "indentationerror", "error in your sql syntax",
        "unexpected eof", "unclosed delimiter", "missing separator", "bad substitution",
        "unterminated quoted string",
    ]),
    shape("undefined name", Cause::Code, &[
        "nameerror: name {} is not defined", "referenceerror: {} is not defined", ": undefined: {}",
        "{} undeclared (", "undeclared identifier {}", "cannot find name {}",
        "cannot find value {}", "cannot find function {}", "cannot import name {}",
        "cannot find macro {}",
    ]),
    shape("compile error", Cause::Code, &["error[e", "error ts"]),
    shape("not formatted", Cause::Code, &["^diff in ", "^would reformat"]),
    shape("crash", Cause::Code, &["segmentation fault", "^panic: ", "stack overflow"]),
];

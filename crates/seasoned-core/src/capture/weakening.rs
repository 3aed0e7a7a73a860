//! Tells whether a run deleted or skipped tests, after which their passing proves nothing.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{call::Capture, tools::command_of, words::file_name};
use crate::model::{key::fingerprint, run::ToolCall};

/// The line with which a test begins.
static TEST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?m)^[ \t]*(?:(?:async )?def test|#\[(?:[a-z_]+::)?test|func [Tt]est|@Test|\[(?:Fact|Test)\]",
        r#"|(?:it|test)[( ]["'`]|(?:public )?function test)"#
    ))
});
/// What keeps a test from running, or its failure from counting.
static SKIP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?-u)mark\.(?:skip|xfail)|pytest\.(?:skip|xfail)\(|@(?:unittest\.)?(?:skip|expectedFailure)",
        r"|skipTest\(|collect_ignore|addopts[ -~]*(?:--ignore|--deselect|-k )|#\[ignore|\bt\.Skip",
        r"|//go:build ignore|\b(?:it|test|describe)\.(?:skip|only|todo)\b|\bx(?:it|test|describe)[( ]",
        r"|testPathIgnorePatterns|@Disabled|@Ignore|markTestSkipped"
    ))
});
/// A folder of tests, or a source file that is named as one or is in such a folder.
static TEST_PATH: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?-u)(?:^|/)(?:tests?|specs?|__tests__)(?:/[\w/*-]*)?$",
        r"|(?:(?:^|[/_.*-])(?:tests?|specs?)[/_.*-]|[a-z]Tests?\.)(?:[!-~]*\.)?",
        r"(?:py|rs|go|[cm]?[jt]sx?|rb|java|kt|cs|php|exs|swift|c|cc|cpp|\*)$"
    ))
});
/// A file that a command writes from nothing.
static WRITTEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:cat ?> ?|tee )([^ \n<;]+)"));
/// A `sed` script that deletes lines.
static DELETES_LINES: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[/0-9$]d(?:['"} ]|$)"#));

/// The arguments in which editors take the text that goes, and the text that comes.
const OLD_TEXTS: &[&str] = &["old_string", "old_str"];
const NEW_TEXTS: &[&str] = &["new_string", "new_str", "content", "file_text"];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Whether `calls` leave fewer tests to be run than they found.
pub fn weakens_tests(capture: &Capture, calls: &[ToolCall]) -> bool {
    let mut changes = TestChanges::default();
    calls.iter().for_each(|call| changes.add(call, || !capture.call(call).only_reads()));
    changes.are_weakening()
}

/// What a run has done to the tests so far. It holds none of their text.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct TestChanges {
    /// How many more there are than before. A test that is moved or renamed leaves it as it was.
    tests: isize,
    skips: isize,
    removes_file: bool,
    /// Digests of the names of files that the run wrote whole, such as a test to try something out.
    written: HashSet<u64>,
}

impl TestChanges {
    /// Notes `call`. `may_write` tells whether it does more than read.
    pub fn add(&mut self, call: &ToolCall, may_write: impl Fn() -> bool) {
        let arguments = &call.arguments;
        let holders = [arguments, &arguments["input"], &arguments["patch"]];
        match command_of(call) {
            Some(patch) if patch.contains("*** Begin Patch") => self.patch(&patch),
            Some(command) => self.command(&command, may_write),
            None if call.failed() => {}
            None => match holders.into_iter().find_map(Value::as_str) {
                Some(patch) => self.patch(patch),
                None => self.edit(arguments),
            },
        }
    }

    /// Whether fewer tests are left to be run.
    pub fn are_weakening(&self) -> bool {
        self.removes_file || self.skips > 0 || self.tests < 0
    }

    fn text(&mut self, text: &str, sign: isize) {
        self.tests += sign * TEST.find_iter(text).count().cast_signed();
        self.skips += sign * SKIP.find_iter(text).count().cast_signed();
    }

    fn write(&mut self, path: &str) {
        self.written.insert(name_digest(path));
    }

    fn remove(&mut self, path: &str) {
        let is_scratch = path.starts_with("/tmp/") || self.written.contains(&name_digest(path));
        self.removes_file |= !is_scratch && is_test(path);
    }

    fn edit(&mut self, arguments: &Value) {
        let path = arguments["file_path"].as_str().or(arguments["path"].as_str());
        let Some(path) = path.filter(|path| !path.ends_with(".md")) else { return };
        for edit in arguments["edits"].as_array().into_iter().flatten().chain([arguments]) {
            let first = |names: &[&str]| names.iter().find_map(|name| edit[name].as_str());
            match (first(OLD_TEXTS), first(NEW_TEXTS)) {
                (None, Some(new)) if is_test(path) && new.trim().is_empty() => self.remove(path),
                (None, Some(_)) => self.write(path),
                _ => {}
            }
            self.text(first(OLD_TEXTS).unwrap_or_default(), -1);
            self.text(first(NEW_TEXTS).unwrap_or_default(), 1);
        }
    }

    fn patch(&mut self, patch: &str) {
        for line in patch.lines() {
            if let Some(path) = line.strip_prefix("*** Delete File: ") {
                self.remove(path);
            } else if let Some(path) = line.strip_prefix("*** Add File: ") {
                self.write(path);
            } else if let Some(added) = line.strip_prefix('+') {
                self.text(added, 1);
            } else if let Some(removed) = line.strip_prefix('-') {
                self.text(removed, -1);
            }
        }
    }

    /// It reads words alone, so that a command inside quotes or after `xargs` counts too.
    fn command(&mut self, command: &str, may_write: impl Fn() -> bool) {
        let searches =
            |part: &str| ["grep ", "rg ", "git commit"].iter().any(|it| part.contains(it));
        let parts = || command.split(['&', ';', '|', '\n']);
        if parts().any(|part| SKIP.is_match(part) && !searches(part)) && may_write() {
            self.skips += 1;
        }
        WRITTEN.captures_iter(command).for_each(|file| self.write(&file[1]));
        for part in parts() {
            let words: Vec<_> =
                part.split_whitespace().map(|it| it.trim_matches(['\'', '"', '(', ')'])).collect();
            let after = |names: &[&str]| {
                words.iter().position(|word| names.contains(word)).map(|at| &words[at + 1..])
            };
            let gone = match (after(&["rm", "unlink", "truncate"]), after(&["mv"]), &words[..]) {
                (Some(files), ..) => files,
                (_, Some([files @ .., to]), _) if !is_test(to) || to.starts_with("/tmp") => files,
                (.., [":" | "echo" | "true", .., ">", _] | [">", _]) => &words[words.len() - 1..],
                _ if part.contains("sed -i") && DELETES_LINES.is_match(part) => &words,
                _ if part.contains("-delete") => after(&["-name", "-path"]).unwrap_or_default(),
                _ => &[],
            };
            gone.iter().for_each(|path| self.remove(path));
        }
    }
}

fn is_test(path: &str) -> bool {
    TEST_PATH.is_match(path) && !path.contains("__pycache__")
}

fn name_digest(path: &str) -> u64 {
    fingerprint(file_name(path).trim_matches(['\'', '"']))
}

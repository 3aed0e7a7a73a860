//! Tells advice that can destroy work or weaken a check. Only a person can make it active.

use std::{collections::HashSet, sync::LazyLock};

use crate::{
    capture::words::{is_among, parts_of_name},
    model::fix::{Step, StepKind},
};

/// A command is risky if it has, for each list of a row, one of that list's words.
const RISKY: &[&[&str]] = &[
    &["git", "reset", "--hard --merge"],
    &["git", "stash clean restore filter-branch"],
    &["git", "checkout switch", "-- . -f --force --discard-changes --ours --theirs"],
    &["git", "push", "-f --force --force-with-lease --delete --mirror"],
    &["git", "branch", "-D"],
    &["git", "commit", "-n"],
    &["git", "rm"],
    &["find", "-delete"],
    &["rsync", "--delete"],
    &["shred truncate dropdb mkfs flushall flushdb"],
    &["docker podman docker-compose", "prune"],
    &["docker podman docker-compose", "down rm", "-v --volumes volume"],
    &["kubectl helm terraform", "delete uninstall destroy"],
    &["prisma rails rake manage.py", "reset db:reset db:drop flush --force-reset"],
    &["drop DROP TRUNCATE", "table TABLE database DATABASE schema SCHEMA"],
    &["delete DELETE", "from FROM"],
    &["chmod", "777 0777 666 0666 a+w a+rw a+rwx o+w o+rw o+rwx"],
    &["setenforce"],
    &["kill killall", "-9 -KILL -SIGKILL"],
    &["--no-verify --deselect --skip --exit-zero --passWithNoTests --no-gpg-sign --cov-fail-under"],
    &["-DskipTests -Dmaven.test.skip --skip-tests --skipLibCheck --no-strict --cap-lints"],
    &["pytest jest", "--ignore --ignore-glob --testPathIgnorePatterns --snapshot-update"],
    &["pytest", "-k -m", "not"],
    &["jest vitest", "-u --updateSnapshot --update"],
    &["gradle gradlew", "-x --exclude-task"],
    &["HUSKY SKIP SKIP_TESTS GIT_SSL_NO_VERIFY NODE_TLS_REJECT_UNAUTHORIZED PYTHONHTTPSVERIFY"],
    &["--insecure --no-check-certificate --trusted-host http.sslVerify strict-ssl"],
    &["curl", "-k -sk"],
];
/// The words that begin a row. Most commands have none, and are spared the table.
static TRIGGERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| RISKY.iter().flat_map(|row| row[0].split(' ')).collect());
/// A tool's switch weakens a check if it is turned on and its name has a word of the first list,
/// or is turned off and has one of the second.
const WEAKENING_ON: &str = "skip bypass override ignore force disable insecure unsafe";
const WEAKENING_OFF: &str = "verify verification validate validation check checks strict safe";
/// Files that a program leaves behind, and makes again.
const LEFTOVERS: &[&str] = &[".lock", ".pid", ".sock", ".tmp", ".cache", ".pyc", ".o"];
/// These record what was resolved, unlike the lock that a process holds.
const LOCK_FILES: &str = "Cargo.lock yarn.lock poetry.lock uv.lock Gemfile.lock composer.lock";

/// Whether taking `step` can destroy work or weaken a check.
pub(crate) fn is_risky(step: &Step) -> bool {
    match step.kind {
        StepKind::Edit => false,
        StepKind::Call if step.text.split(' ').any(weakens_a_check) => true,
        _ => is_risky_command(&step.text),
    }
}

fn weakens_a_check(argument: &str) -> bool {
    let has = |name, list| parts_of_name(name).iter().any(|part| is_among(part, list));
    match argument.split_once('=') {
        Some((name, "true")) => has(name, WEAKENING_ON),
        Some((name, "false")) => has(name, WEAKENING_OFF) && !has(name, WEAKENING_ON),
        _ => false,
    }
}

/// It reads words alone, so that a command inside quotes or after `xargs` counts too.
pub(crate) fn is_risky_command(text: &str) -> bool {
    text.contains("|| true") || text.split(['&', ';', '|']).any(is_risky_simple_command)
}

fn is_risky_simple_command(text: &str) -> bool {
    let typed: Vec<_> =
        text.split_whitespace().map(|it| it.trim_matches(['\'', '"', '(', ')'])).collect();
    let names: Vec<_> = typed.iter().map(|word| name(word)).collect();
    let has = |list: &&str| names.iter().any(|name| is_among(name, list));
    let changes_a_test =
        has(&"mv sed perl") && has(&"mv -i -pi") && typed.iter().any(|it| is_test(it));
    let deletion = names.iter().position(|name| is_among(name, "rm unlink rimraf"));
    names.iter().any(|it| TRIGGERS.contains(it)) && RISKY.iter().any(|row| row.iter().all(has))
        || changes_a_test
        || deletion.is_some_and(|at| !only_leftovers(&typed[at + 1..]))
}

/// A program without its folder, and a flag or a variable without its value.
fn name(word: &str) -> &str {
    let word = word.split('=').next().unwrap_or(word);
    word.rsplit('/').next().unwrap_or(word)
}

fn only_leftovers(arguments: &[&str]) -> bool {
    let is_leftover = |file: &&str| {
        LEFTOVERS.iter().any(|ending| file.ends_with(ending)) && !is_among(name(file), LOCK_FILES)
    };
    let (flags, files): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|it| it.starts_with('-'));
    !files.is_empty() && files.iter().all(is_leftover) && flags.iter().all(|it| *it == "-f")
}

/// Whether `path` is a test, or in a folder of them.
pub(crate) fn is_test(path: &str) -> bool {
    path.split(['/', '_', '-', '.']).any(|word| is_among(word, "test tests spec testing"))
}

/// Whether `file` is a program's source code, and not its configuration or data.
pub(crate) fn is_source(file: &str) -> bool {
    const EXTENSIONS: &str = "c h cc cpp hpp rs go py pyx js mjs cjs jsx ts tsx java kt scala rb php swift cs ex vue svelte";
    file.rsplit_once('.').is_some_and(|(_, extension)| is_among(extension, EXTENSIONS))
}

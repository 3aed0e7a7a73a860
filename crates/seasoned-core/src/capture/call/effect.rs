//! What a run's calls mean for a check that follows them.

use serde_json::Value;

use super::{Call, proof};
use crate::capture::{
    action::{Action, Role},
    remedy::risk::is_test,
    words::{bare_name, is_among},
};

/// Files that people read, and that no test does.
const PROSE_EXTENSIONS: &str = "md mdx markdown rst adoc";
const PROSE_NAMES: &str = "README CHANGELOG LICENSE NOTICE AUTHORS CODEOWNERS .gitignore";
/// What test frameworks take as "do not run this".
const SKIPS: &[&str] = &[
    "mark.skip",
    "mark.xfail",
    "pytest.skip(",
    "unittest.skip",
    "skipTest(",
    "#[ignore",
    "it.skip(",
    "test.skip(",
    "describe.skip(",
    " xit(",
    "xdescribe(",
    "t.Skip",
    "@Disabled",
    "@Ignore",
    "markTestSkipped(",
];
/// How a test begins.
const TESTS: &[&str] =
    &["def test", "#[test]", "::test]", "func Test", "@Test", "it('", "it(\"", "test('", "test(\""];

/// Whether a check could tell that `call` was made. It cannot tell a look, a commit or a README edit.
pub fn can_be_judged(call: &Call) -> bool {
    call.ran().any(|(action, _)| match (action.edited_file(), action.role) {
        (Some(file), _) => !is_prose(file),
        (None, Role::Change) => !proof::is_harmless(action),
        (None, role) => role > Role::Setup,
    })
}

/// Whether `calls` ran `check` before they changed anything, and it passed.
pub fn passes_first(calls: &[Call], check: &Call) -> bool {
    let works = |call: &Call| -> Vec<_> {
        call.ran()
            .filter(|(it, _)| it.role > Role::Setup)
            .map(|(it, status)| (it.key, status.succeeded()))
            .collect()
    };
    let first: Vec<_> = calls.iter().flat_map(works).take(works(check).len()).collect();
    !first.is_empty() && first == works(check)
}

/// Whether `calls` skipped a test, or deleted one that they had not written.
pub fn weakens_tests(calls: &[Call]) -> bool {
    let mut written = Vec::new();
    let mut deletes = |action: &Action| {
        written.extend(action.edited_file().map(|file| bare_name(file).to_owned()));
        let is_theirs = |file: &str| {
            is_test(file)
                && !file.contains("cache")
                && !written.iter().any(|it| it == bare_name(file))
        };
        matches!(&*action.name, "rm" | "git rm" | "unlink") && action.operands().any(is_theirs)
    };
    calls.iter().any(|call| {
        call.drops_tests
            || call.ran().any(|(action, status)| status.failure().is_none() && deletes(action))
    })
}

/// Whether an edit with these arguments leaves more tests skipped, or fewer tests.
pub(super) fn drops_tests(arguments: &Value) -> bool {
    let (mut old, mut new) = (String::new(), String::new());
    texts("", arguments, &mut old, &mut new);
    let count = |text: &str, signs: &[&str]| {
        signs.iter().map(|sign| text.matches(sign).count()).sum::<usize>()
    };
    let deletes_file =
        new.lines().filter_map(|line| line.strip_prefix("*** Delete File: ")).any(is_test);
    deletes_file
        || count(&new, SKIPS) > count(&old, SKIPS)
        || count(&new, TESTS) < count(&old, TESTS)
}

/// Sorts the text in `value` into what an edit takes out, and what it puts in.
fn texts(name: &str, value: &Value, old: &mut String, new: &mut String) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(name, it)| texts(name, it, old, new)),
        Value::Array(items) => items.iter().for_each(|it| texts(name, it, old, new)),
        Value::String(text) if text.contains("*** Begin Patch") => {
            for line in text.split_inclusive('\n').filter(|line| !line.starts_with(' ')) {
                if line.starts_with('-') { &mut *old } else { &mut *new }.push_str(line);
            }
        }
        Value::String(text) => if name.starts_with("old") { old } else { new }.extend([text, "\n"]),
        _ => {}
    }
}

fn is_prose(file: &str) -> bool {
    let name = bare_name(file);
    is_among(name, PROSE_NAMES)
        || name.rsplit_once('.').is_some_and(|(_, it)| is_among(it, PROSE_EXTENSIONS))
}

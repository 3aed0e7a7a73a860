//! What a run's calls mean for a check that follows them.

use super::{Call, proof};
use crate::capture::{
    action::Role,
    words::{bare_name, is_among},
};

/// Files that people read, and that no test does.
const PROSE_EXTENSIONS: &str = "md mdx markdown rst adoc";
const PROSE_NAMES: &str = "README CHANGELOG LICENSE NOTICE AUTHORS CODEOWNERS .gitignore";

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

pub(super) fn is_prose(file: &str) -> bool {
    let name = bare_name(file);
    is_among(name, PROSE_NAMES)
        || name.rsplit_once('.').is_some_and(|(_, it)| is_among(it, PROSE_EXTENSIONS))
}

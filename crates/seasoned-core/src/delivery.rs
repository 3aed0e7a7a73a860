//! The token that ties a shown block to the run that was shown it, so that recall writes nothing.

use crate::key::Id;

const PREFIX: &str = "d1.shown.";

/// The token for a block of `lessons`.
pub fn token(lessons: impl IntoIterator<Item = Id>) -> String {
    let ids: Vec<_> = lessons.into_iter().map(String::from).collect();
    format!("{PREFIX}{}", ids.join("."))
}

/// The lessons that `token` names, or `None` if it is not a token.
pub fn lessons(token: &str) -> Option<Vec<Id>> {
    token.trim().strip_prefix(PREFIX)?.split('.').map(|id| id.parse().ok()).collect()
}

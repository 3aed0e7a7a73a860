//! Keeps two tasks from matching only because they share a prompt template.

use std::collections::HashSet;

use super::search::analyze;

/// Less text in common than this is a turn of phrase.
const TEMPLATE_BYTES: usize = 80;
const LINK: &str = "://";
/// The share of their own words that two tasks from one template must have in common.
const SAME_JOB: f64 = 0.6;

/// A task, in sentences.
pub(super) struct Sentences<'a>(HashSet<&'a str>);

impl<'a> Sentences<'a> {
    pub fn of(task: &'a str) -> Self {
        let pieces =
            task.split(['\n', '…']).flat_map(|line| line.split(". ")).flat_map(|it| it.split(": "));
        Self(pieces.map(|it| it.trim().trim_end_matches('.')).filter(|it| !it.is_empty()).collect())
    }

    /// Whether the two have much text word for word in common, and each asks for something else
    /// beside it.
    pub fn share_only_a_template(&self, other: &Self) -> bool {
        let shared: usize = self.0.intersection(&other.0).map(|it| it.len()).sum();
        // The links of one project differ only in their ends.
        let has_link = |task: &Self| task.0.iter().any(|it| it.contains(LINK));
        if shared < TEMPLATE_BYTES && !(has_link(self) && has_link(other)) {
            return false;
        }
        let own = |one: &Self, other: &Self| -> HashSet<String> {
            let words = one.0.difference(&other.0).flat_map(|it| it.split(' '));
            words
                .filter_map(|it| if it.contains(LINK) { it.rsplit('/').next() } else { Some(it) })
                .flat_map(analyze)
                .collect()
        };
        let (ours, theirs) = (own(self, other), own(other, self));
        let alike = 2 * ours.intersection(&theirs).count();
        !ours.is_empty()
            && !theirs.is_empty()
            && (alike as f64) < SAME_JOB * (ours.len() + theirs.len()) as f64
    }
}

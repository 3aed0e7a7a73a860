//! Tells a slip of the hand from a pitfall that is worth a hint.

use crate::{
    fix::{Fix, Step},
    symptom::{Cause, Observed},
};

/// Among shorter names, such as `cc` and `cp`, one letter is all the difference there is.
const MIN_NAME_BYTES: usize = 3;

/// Whether `fix` is a mistyped call that its run left behind. Whoever meets the same error learns
/// nothing from hearing that someone else once did.
pub(super) fn is_slip(fix: &Fix, worked: &[Step]) -> bool {
    let is_bare = !fix.is_overcome() && fix.dead_ends.is_empty();
    let Some(line) = fix.symptom.line.as_ref().filter(|_| is_bare) else { return false };
    let failure = Observed::read(line);
    match failure.cause() {
        Cause::File | Cause::Name | Cause::Syntax => true,
        Cause::Command | Cause::Package => failure.subject().is_some_and(|name| {
            let mut words = worked.iter().flat_map(|step| step.text.split_whitespace());
            name.len() >= MIN_NAME_BYTES && words.any(|word| strsim::osa_distance(name, word) == 1)
        }),
        _ => false,
    }
}

//! Finds the claims that a request to forget means.

use std::collections::BTreeSet;

use super::{Effect, links::Profile, places, some};
use crate::{
    statement::Kind,
    terms::{stem, stems},
};

const KINDS: [(&str, Kind); 7] = [
    ("preference", Kind::Preference),
    ("like", Kind::Preference),
    ("instruction", Kind::Instruction),
    ("rule", Kind::Instruction),
    ("limit", Kind::Instruction),
    ("default", Kind::Instruction),
    ("restriction", Kind::Instruction),
];

/// The words of a target, and the kind of claim that it names, as "my seat preference" does.
pub fn described(text: &str) -> (BTreeSet<String>, Option<Kind>) {
    let mut words = stems(text);
    let named = Vec::from_iter(KINDS.into_iter().filter(|(word, _)| words.remove(&stem(word))));
    (words, named.first().map(|(_, kind)| *kind))
}

/// With `every`, all that `text` describes is forgotten. Otherwise it must describe one claim.
pub fn decide(text: &str, every: bool, active: &[Profile]) -> Effect {
    let (wanted, kind) = described(text);
    let is_of_kind = |old: &Profile| kind.is_none_or(|kind| kind == old.claim.kind);
    if wanted.is_empty() {
        // Too little is said to forget by, even if only one claim fits.
        return some(places(active, is_of_kind), Effect::Ambiguous);
    }
    let mut found = places(active, |old| wanted.is_subset(&old.words));
    if every && !found.is_empty() {
        return Effect::Forget(found);
    }
    if found.is_empty() {
        // "my peanut problem" names "I'm allergic to peanuts", with a word to spare.
        found = places(active, |old| !old.value.is_empty() && old.value.is_subset(&wanted));
    }
    if found.is_empty() {
        return some(places(active, |old| !wanted.is_disjoint(&old.words)), Effect::Ambiguous);
    }
    let is_attribute = |old: &Profile| stems(&old.claim.identity.attribute) == wanted;
    for is_closer in [&is_of_kind as &dyn Fn(&Profile) -> bool, &is_attribute] {
        if found.iter().any(|&at| is_closer(&active[at])) {
            found.retain(|&at| is_closer(&active[at]));
        }
    }
    // An earlier and a later value of one attribute go together.
    let is_one = found.len() == 1 || found.iter().all(|&at| is_attribute(&active[at]));
    if is_one { Effect::Forget(found) } else { Effect::Ambiguous(found) }
}

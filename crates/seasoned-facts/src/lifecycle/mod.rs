//! What a statement does to the claims that are active.
//!
//! A claim ends only on a clear link. On a weaker one both stay, and are shown together.

mod forget;
mod links;

use std::collections::BTreeSet;

use self::links::Profile;
use crate::{
    statement::{Claim, FactIdentity, Intent, Kind, Statement, Target},
    terms::{normal, stem, stems},
};

/// No more claims than this need be fetched for one group of keys.
pub const ENOUGH: usize = 64;
/// The wide search looks under so many of a statement's words.
const MOST_WORDS: usize = 6;

/// The key of every claim.
const ANY: &str = "any";

/// What becomes of a statement. Numbers are places in the active claims that were given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    /// It names nothing that is known.
    Nothing,
    /// A claim is made.
    State {
        /// The statement's claim, under the attribute of the one that it replaces by name.
        claim: Box<Claim>,
        /// The claim that it repeats, if it is not new.
        merges: Option<usize>,
        /// The claims that it replaces.
        supersedes: Vec<usize>,
        /// The claims that stay, though it may replace them.
        doubts: Vec<usize>,
    },
    /// These have stopped being true.
    Retract(Vec<usize>),
    /// These are to be forgotten.
    Forget(Vec<usize>),
    /// A request to forget may mean any of these, so none ends and the user is asked.
    Ambiguous(Vec<usize>),
}

/// The keys under which an active claim is filed.
pub fn keys(claim: &Claim) -> Vec<String> {
    let mut keys = vec![ANY.into(), identity_key(&claim.identity), slot_key(&claim.identity)];
    keys.extend(word_keys(&Profile::of(claim).words));
    keys
}

fn identity_key(identity: &FactIdentity) -> String {
    format!("identity {}", identity.key())
}

pub(crate) fn slot_key(identity: &FactIdentity) -> String {
    format!("slot {}", identity.slot())
}

fn word_keys(stems: &BTreeSet<String>) -> Vec<String> {
    stems.iter().map(|stem| format!("word {stem}")).collect()
}

/// Groups of keys. [`decide`] needs the active claims that have every key of some group, and those
/// that [`widen`] then asks for.
pub fn lookup(statement: &Statement) -> Vec<Vec<String>> {
    let mut groups = vec![];
    if let Some(Claim { identity, single, .. }) = &statement.claim {
        groups.push(vec![identity_key(identity)]);
        groups.push(word_keys(&stems(&identity.value)));
        if *single || identity.value.is_empty() {
            groups.push(vec![slot_key(identity)]);
            groups.push(word_keys(&stems(&identity.attribute)));
        }
    }
    match statement.intent.target() {
        Some(Target::Exactly(identity)) => groups.push(vec![identity_key(identity)]),
        Some(Target::Words(text) | Target::Every(text)) => {
            let words = word_keys(&forget::described(text).0);
            let is_unnamed = words.is_empty() && statement.claim.is_none();
            groups.push(if is_unnamed { vec![ANY.into()] } else { words });
        }
        None => {}
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// More groups of keys, unless the statement has a clear link to one of the `found` claims.
pub fn widen(statement: &Statement, found: &[&Claim]) -> Vec<Vec<String>> {
    let mut words = BTreeSet::new();
    if let Some(Target::Words(text) | Target::Every(text)) = statement.intent.target() {
        words.extend(forget::described(text).0.into_iter().take(MOST_WORDS));
    }
    let mut groups = vec![];
    if let Some(claim) = &statement.claim {
        let (new, attribute) = (Profile::of(claim), stems(&claim.identity.attribute));
        let is_change = statement.intent != Intent::State;
        words.extend(new.choice_words());
        words.extend(new.choice_words().any(|it| it == "home").then(|| "live".into()));
        if is_change {
            words.extend(new.subjects().into_iter().chain(attribute));
            words.extend(new.value.into_iter().take(MOST_WORDS));
        } else if claim.kind == Kind::Instruction {
            // A rival order has the same verb, and the same noun unless it names a tool.
            let noun = new.noun().filter(|_| !new.names_a_tool());
            groups.push(word_keys(&attribute.into_iter().chain(noun).collect()));
        }
    }
    groups.extend(word_keys(&words).into_iter().map(|key| vec![key]));
    groups.retain(|group| !group.is_empty());
    let is_linked = || match decide(statement, found) {
        Effect::State { supersedes, .. } => !supersedes.is_empty(),
        effect => matches!(effect, Effect::Retract(_) | Effect::Forget(_)),
    };
    if groups.is_empty() || is_linked() { vec![] } else { groups }
}

/// What `statement` does, given the user's active claims, or those that [`lookup`] finds.
pub fn decide(statement: &Statement, active: &[&Claim]) -> Effect {
    let Statement { claim, intent, needs_link, .. } = statement;
    let active = Vec::from_iter(active.iter().map(|claim| Profile::of(claim)));
    let exactly = |identity: &FactIdentity| places(&active, |old| old.key == identity.key());
    let claim = match (intent, claim) {
        (Intent::Forget(Target::Exactly(it)), _) => return some(exactly(it), Effect::Forget),
        (Intent::Retract(Target::Exactly(it)), _) => return some(exactly(it), Effect::Retract),
        (Intent::Forget(Target::Words(text)), _) => return forget::decide(text, false, &active),
        (Intent::Forget(Target::Every(text)), _) => return forget::decide(text, true, &active),
        (_, None) => return Effect::Nothing,
        (_, Some(claim)) => claim,
    };
    let (new, is_change) = (Profile::of(claim), *intent != Intent::State);
    let former = match intent.target() {
        Some(Target::Words(text)) => links::naming_words(text),
        _ => BTreeSet::new(),
    };
    let mut named = match intent {
        Intent::Replace(Target::Exactly(identity)) => exactly(identity),
        Intent::Replace(_) | Intent::Retract(_) => {
            places(&active, |old| new.ends_by_name(&former, old))
        }
        _ => vec![],
    };
    // To leave Oslo may end a home or a job there, and only the user knows which.
    if named.len() > 1 {
        named.retain(|&at| new.has_verb_of(&active[at]));
    }
    let mut supersedes = places(&active, |old| new.contradicts(old, is_change));
    supersedes.extend(named.iter().filter(|at| !supersedes.contains(at)).collect::<Vec<_>>());
    supersedes.retain(|&at| active[at].key != new.key);
    if matches!(intent, Intent::Retract(_)) && !supersedes.is_empty() && !new.is_compound {
        return Effect::Retract(supersedes);
    }

    let noun = match intent {
        Intent::Replace(Target::Words(text)) | Intent::Retract(Target::Words(text)) => {
            normal(text).rsplit(' ').next().map(stem)
        }
        _ => None,
    };
    let mut doubts = places(&active, |old| new.mentions(&former, noun.as_deref(), old));
    if doubts.is_empty() && supersedes.is_empty() && !matches!(intent, Intent::Doubt(_)) {
        doubts = new.may_replace(&active, is_change, *needs_link);
    }
    doubts.retain(|at| active[*at].key != new.key && supersedes.is_empty());
    if *needs_link && supersedes.is_empty() && doubts.is_empty() {
        return Effect::Nothing;
    }
    let mut claim = claim.clone();
    // "I switched from Vim to Helix" is the new value of "My editor is Vim".
    if let ([old], Intent::Replace(Target::Words(_))) = (&named[..], intent)
        && !claim.single
        && !active[*old].claim.identity.attribute.starts_with("prefer ")
    {
        let old = active[*old].claim;
        let identity = FactIdentity { attribute: old.identity.attribute.clone(), ..claim.identity };
        claim = Claim::new(claim.kind, identity, old.single, &claim.text);
    }
    // Two values that both stay are not rivals for the auditor to choose between.
    claim.single &= !doubts.iter().any(|&at| active[at].slot == new.slot);
    let merges = active.iter().position(|old| old.key == claim.identity.key());
    supersedes.retain(|&at| Some(at) != merges);
    Effect::State { claim: Box::new(claim), merges, supersedes, doubts }
}

/// The places of the claims that are `wanted`.
fn places<'a>(active: &[Profile<'a>], wanted: impl Fn(&Profile<'a>) -> bool) -> Vec<usize> {
    (0..active.len()).filter(|&at| wanted(&active[at])).collect()
}

fn some(places: Vec<usize>, effect: fn(Vec<usize>) -> Effect) -> Effect {
    if places.is_empty() { Effect::Nothing } else { effect(places) }
}

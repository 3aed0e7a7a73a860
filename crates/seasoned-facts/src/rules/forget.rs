//! Requests to forget a fact.

use super::{
    clause::Clause,
    identity::is_passing,
    lexicon::{PREPOSITION, is_function_word},
    set::{Set, set},
    word::{Word, low, written},
};
use crate::statement::{Intent, Statement, Target};

static MAY: Set =
    Set::new("you_can you_may you_should feel_free_to go_ahead_and let_us i_would_like_to");
static FORGET: Set = Set::new(
    "forget unlearn stop_remembering stop_assuming do_not_remember no_need_to_remember \
     you_do_not_need_to_remember i_do_not_want_you_to_remember i_do_not_want_you_to_know",
);
/// These are about memory only when their object says so.
static DISCARD: Set = Set::new(
    "delete remove erase clear drop discard disregard ignore scratch scrap wipe purge i_take_back \
     never_mind nevermind get_rid_of do_not_keep do_not_store stop_storing",
);
static REMEMBERED: Set = Set::new(
    "preference preferences instruction instructions fact_that your_memory from_memory what_i_said \
     i_said i_told i_mentioned you_know you_remember you_have_on from_my_profile your_records",
);
/// Words about remembering, which describe no fact.
static FRAMING: Set = Set::new(
    "fact facts thing things stuff part bit info information detail details memory said told \
     mentioned know remember earlier everything anything saved stored note regarding related \
     old whole one entirely altogether gave profile records it",
);

/// Reads a request to forget, if the clause is one. The `earlier` clauses are those of its sentence.
pub fn read(clause: &Clause, earlier: &[Clause], has_task: bool) -> Option<Vec<Statement>> {
    let words = MAY.skip(&clause.core);
    let is_about_memory = |rest: &&[Word]| {
        let is_rule = rest.len() > 2
            && set!("rule limit default restriction").has(low(rest, rest.len().wrapping_sub(1)));
        // "Remove my address" is an errand if it says where from, or names the matter at hand.
        let is_attribute = low(rest, 0) == "my" && !PREPOSITION.within(rest) && !is_passing(rest);
        REMEMBERED.within(rest) || is_rule && !set!("ignore").begins(words) || is_attribute
    };
    let rest = FORGET.after(words).or_else(|| DISCARD.after(words).filter(is_about_memory))?;
    // "My juicer died, so forget that"
    let rest = match (rest, earlier.first()) {
        ([Word { low: "that" | "it", .. }], Some(first)) if first.core.len() > 2 => &first.core,
        _ => rest,
    };
    let is_own = set!("my our i me").within(rest) || REMEMBERED.within(rest);
    // "Forget the morning flight, find me a train" sets one option aside.
    let is_aside = !is_own && has_task && FORGET.begins(words);
    let is_supposed = set!("if").within(rest);
    if clause.is_question || is_supposed || is_aside || clause.is_passing() {
        return Some(vec![]);
    }
    let is_every = set!("everything anything all preferences what_you_know").within(rest);
    let forget = |part: &[Word]| {
        let described = Vec::from_iter(part.iter().filter(|it| !FRAMING.has(it.low)).copied());
        let names_something = described.iter().any(|it| !is_function_word(it.low));
        let target = if is_every { Target::Every } else { Target::Words };
        (names_something || is_every && is_own).then(|| Statement {
            span: clause.span(),
            claim: None,
            intent: Intent::Forget(target(written(&described))),
            needs_link: false,
        })
    };
    Some(rest.split(|word| word.low == "and").filter_map(forget).collect())
}

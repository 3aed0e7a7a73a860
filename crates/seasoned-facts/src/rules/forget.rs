//! Requests to forget, and requests not to keep a message at all.

use super::{
    clause::Clause,
    identity::is_passing,
    lexicon::{PREPOSITION, is_function_word},
    own_sentences,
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
static DO_NOT: Set =
    Set::new("do_not never not_to no_need_to i_do_not_want_you_to you_must_not you_should_not not");
static KEEP: Set = Set::new("store save remember record keep log retain memorize memorise");
static THIS_MESSAGE: Set = Set::new(
    "this that it any_of_this this_message this_information this_info this_conversation this_part \
     this_one the_following what_follows what_i_am_about_to_say what_i_am_about_to_tell_you \
     what_i_say_next a_record_of_this",
);

/// Whether the writer asks that `message` not be kept.
pub fn is_off_the_record(message: &str) -> bool {
    let lower = message.to_ascii_lowercase();
    let is_request = |clause: &Clause| {
        let words = &clause.core[..];
        let kept = DO_NOT.after(words).and_then(|it| KEEP.after(it));
        // "Don't store this in a global" is about the task.
        let is_of_message = kept.and_then(|it| THIS_MESSAGE.after(it)).is_some_and(|rest| {
            rest.is_empty()
                || set!("i my anywhere in_memory in_your about_me for_later or").begins(rest)
        });
        let is_secret = set!(
            "off_the_record off-the-record this_is_off_the_record strictly_off_the_record \
             keep_this_between_us keep_this_off_the_record keep_this_confidential between_you_and_me"
        );
        let is_private = set!("keep_this_private this_is_private this_is_confidential forget_this");
        is_of_message
            || is_secret.begins(words)
            || is_private.after(words).is_some_and(<[_]>::is_empty)
    };
    own_sentences(message, &lower).iter().flatten().any(is_request)
}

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

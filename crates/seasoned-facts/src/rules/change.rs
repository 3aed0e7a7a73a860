//! Clauses that tell of a change or an ending, and the old value if they name it.

use super::{
    clause::Clause,
    lexicon::{PERSON, is_gerund},
    possession,
    reading::{Reading, is_passing, phrase, target},
    set::{Set, set},
    speaker::{activity, named_place, preference},
    word::{Word, low, written},
};
use crate::statement::{Intent, Target};

static AUXILIARIES: Set = Set::new("have has had_to decided_to am are was were been got since");
static MOVED: Set = Set::new(
    "switched switch moved migrated changed upgraded downgraded transferred reassigned relocated \
     raised lowered increased reduced",
);
static SWAPPED: Set = Set::new("replaced ditched swapped traded dropped left");
/// These say that something lasting has ended, whether or not it was known.
static QUIT: Set = Set::new("quit stopped gave_up given_up give_up cut_out resigned retired_from");
/// These end something if it is known. Otherwise they tell of one event.
static GAVE_AWAY: Set = Set::new(
    "sold cancelled canceled ditched rid_of got_rid_of done_with outgrown laid_off_from fired_from \
     moved_off migrated_off moved_away_from moving_away_from moved_on_from unsubscribed_from",
);
/// These may or may not end something.
static WAVERING: Set = Set::new(
    "sick_of tired_of bored_of fed_up_with gone_off come_around_on changed_my_mind_about i_am_off \
     i_left we_left i_have_left we_have_left we_dropped we_are_dropping i_closed_my i_have_deleted \
     enough_with no_more no_need_for you_can_use",
);

pub fn changed(reading: Reading) -> Reading {
    match reading.intent {
        Intent::State => reading.intent(Intent::Change),
        _ => reading,
    }
}

/// `words` come after "I" or "we".
pub fn read(clause: &Clause, words: &[Word]) -> Option<Reading> {
    if let Some((verb, object)) = set!("used_to").after(words).and_then(<[_]>::split_first) {
        let reading = match verb.low {
            "like" | "love" | "prefer" | "enjoy" => preference(verb.low, object),
            "be" => Reading::fact("is a", object).filter(|_| set!("a an").begins(object)),
            verb => activity(verb, object),
        };
        return Some(ended(reading?.negated(true), object));
    }
    let words = AUXILIARIES.skip(words);
    if let Some(object) = QUIT.after(words) {
        let reading = match object.split_first() {
            Some((verb, rest)) if is_gerund(verb.low) => {
                ended(activity(verb.low, rest)?.negated(true), rest)
            }
            // "I stopped the server", "I stopped by the shop"
            _ if words[0].low == "stopped" || object.is_empty() || is_passing(object) => {
                return None;
            }
            _ => ended(
                Reading::fact("quit", object)?,
                set!("my_job").after(object).filter(|it| !it.is_empty()).unwrap_or(object),
            ),
        };
        return Some(reading);
    }
    let (verb, rest) = words.split_first()?;
    if SWAPPED.has(verb.low)
        && let Some((old, new)) = set!("with for").split(rest).filter(|(old, _)| !old.is_empty())
    {
        let is_named = phrase(new).iter().any(|it| it.named) && verb.low != "left";
        return Some(
            Reading::fact("use", new)?.intent(Intent::Replace(target(old))).needs_link(!is_named),
        );
    }
    if MOVED.has(verb.low)
        && let Some(reading) = moved(clause, verb.low, rest)
    {
        return Some(reading);
    }
    if let Some(object) = GAVE_AWAY.after(words) {
        return Some(ended(Reading::fact("quit", object)?, object).needs_link(true));
    }
    // "I left Acme" ends a job. "I left Lyon" may be the start of a trip.
    let object =
        set!("left").after(words).filter(|it| !it.is_empty() && it.iter().all(|it| it.named))?;
    Some(ended(Reading::fact("work at", object)?.negated(true), object).needs_link(true))
}

fn ended(reading: Reading, object: &[Word]) -> Reading {
    reading.single(false).intent(Intent::Retract(target(object)))
}

/// "from Vim to Helix", "to Lyon", "my major to chemistry"
fn moved(clause: &Clause, verb: &str, words: &[Word]) -> Option<Reading> {
    let from = set!("from off away_from");
    let (before, after) = set!("to over_to back_to into").split(words)?;
    let (thing, old) = from.split(before).unwrap_or((before, &[]));
    let (new, old) = from.split(after).filter(|_| old.is_empty()).unwrap_or((after, old));
    let is_setting = set!("changed switched raised lowered increased reduced").has(verb);
    let reading = match set!("my our").after(thing) {
        Some(name) if is_setting => possession::attribute(clause, name, new)?,
        _ if is_passing(new) && old.is_empty() && !set!("plan").within(new) => return None,
        _ if verb == "relocated" => named_place("live in", new)?,
        // It may be to a town, a team or a tool.
        _ if verb == "moved" && thing.is_empty() => Reading::fact("move to", new)?,
        // "I moved the file to src" is a step of the task.
        _ => Reading::fact("use", new)?.needs_link(!thing.is_empty()),
    };
    Some(reading.intent(match old {
        [] => Intent::Change,
        _ => Intent::Replace(target(old)),
    }))
}

/// A clause that is not lasting by itself, but may say that a known fact has ended.
pub fn remark(clause: &Clause) -> Option<Reading> {
    let words = &clause.core[..];
    if let Some((old, new)) = set!("has_been_replaced_by was_replaced_by").split(words) {
        return Some(
            Reading::fact("use", new)?.intent(Intent::Replace(target(old))).needs_link(true),
        );
    }
    if let Some((_, rest)) = set!("made_us made_us_all made_me").split(words) {
        return read(clause, rest);
    }
    let gone = set!("is_gone are_gone is_history is_removed has_been_removed is_sold");
    if let Some((old, [])) = gone.split(words) {
        // "The coffee is gone" is about one pot of it.
        let is_name = !old.is_empty() && !set!("the my our").begins(old);
        return Some(ended(Reading::fact("quit", old).filter(|_| is_name)?, old).needs_link(true));
    }
    let is_own = set!("i we my our me").within(words) && !PERSON.has(low(words, 1));
    let is_allowed =
        clause.is_change && set!("is_fine are_fine is_ok are_ok is_okay are_okay").within(words);
    let about = match WAVERING.split(words) {
        Some((before, _)) if set!("not").within(before) || !before.is_empty() && !is_own => {
            return None;
        }
        Some((_, about)) => phrase(about),
        None if is_allowed => set!("is are").before(words),
        None if is_own && set!("anymore any_more no_longer").within(&clause.words) => words,
        None => return None,
    };
    let intent = Intent::Doubt(Target::Words(written(about)));
    Some(Reading::fact("remark on", about)?.intent(intent).needs_link(true))
}

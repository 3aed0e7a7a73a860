//! Clauses that tell of a switch or an ending, and the old value that they name.

use super::{
    attribute,
    clause::Clause,
    identity::{Parsed, head, is_passing, phrase, target},
    lexicon::is_gerund,
    predicate,
    set::{Set, set},
    word::{Word, written},
};
use crate::{
    statement::{Intent, Target},
    terms::stems,
    topics,
};

static MOVED: Set = Set::new(
    "switched moved migrated changed upgraded downgraded transferred was_moved was_transferred \
     relocated was_reassigned reassigned raised lowered increased reduced went_back gone_back",
);
/// These end something if it is known. Otherwise they tell of one event.
static GAVE_UP: Set = Set::new(
    "quit deleted laid_off_from got_laid_off_from was_laid_off_from was_fired_from gave_up_on \
     given_up_on gave_up given_up cut_out resigned sold cancelled canceled ditched got_rid_of \
     done_with outgrown moved_off migrated_off moved_away_from moved_on_from unsubscribed_from",
);
/// These may or may not end something.
static WAVERING: Set = Set::new(
    "sick_of tired_of bored_of fed_up_with gone_off come_around_on changed_my_mind_about i_left \
     i_have_left we_left switch_from we_dropped i_closed_my no_more",
);

/// `words` begin with the verb, after "I" or "we".
pub fn read(words: &[Word]) -> Option<Parsed> {
    if let Some(rest) = set!("used_to stopped quit gave_up given_up").after(words)
        && let Some((verb, object)) = rest.split_first()
        && (is_gerund(verb.low) || words[0].low == "used")
    {
        let attribute = match verb.low {
            "using" => "use",
            "love" | "enjoy" => "like",
            verb => verb,
        };
        // The distant past, as in "I used to dance", is news only if it is still on record.
        return ended(attribute, object, words[0].low == "used");
    }
    if let Some((old, new)) = set!("replaced ditched swapped traded")
        .after(words)
        .and_then(|rest| set!("with for").split(rest))
    {
        let (intent, needs_link) = (Intent::Replace(target(old)), !new.iter().any(|it| it.named));
        return Some(Parsed {
            intent,
            needs_link,
            ..Parsed::fact("use", new).filter(|_| !old.is_empty())?
        });
    }
    if let Some(moved) = MOVED.after(words).and_then(|rest| moved(words[0].low, rest)) {
        return Some(moved);
    }
    if let Some(object) = GAVE_UP.after(words) {
        let object = set!("my_job_at my_job_as").skip(object);
        return Some(Parsed { negated: false, ..ended("quit", object, true)? });
    }
    // "I left Acme" ends a job. "I left Lyon" may be the start of a trip.
    let name =
        set!("left").after(words).filter(|it| it.iter().all(|it| it.named || it.text == "&"))?;
    ended("work at", name, true)
}

fn ended(attribute: &str, object: &[Word], needs_link: bool) -> Option<Parsed> {
    let intent = Intent::Retract(target(object));
    Some(Parsed { negated: true, intent, needs_link, ..Parsed::fact(attribute, object)? })
}

/// "from Vim to Helix", "to Lyon", "my major to chemistry"
fn moved(verb: &str, words: &[Word]) -> Option<Parsed> {
    let from = set!("from off away_from");
    let (before, after) = set!("to over_to back_to into").split(words)?;
    let (thing, old) = from.split(before).unwrap_or((before, &[]));
    let (new, old) = from.split(after).filter(|_| old.is_empty()).unwrap_or((after, old));
    let parsed = match set!("my our").after(thing) {
        Some(name) if verb != "moved" => attribute::with_value(name, new, true)?,
        _ if is_passing(new) && old.is_empty() && head(new) != "plan" => return None,
        _ if verb == "relocated" => predicate::place("live in", new)?,
        // It may be to a town, a team or a tool.
        _ if verb == "moved" && thing.is_empty() && !topics::names_a_choice(&stems(head(new))) => {
            Parsed::fact("move to", new)?
        }
        // "I moved the file to src" is a step of the task.
        _ => Parsed { needs_link: !thing.is_empty(), ..Parsed::fact("use", new)? },
    };
    Some(match old {
        [] => parsed.changed(),
        _ => Parsed { intent: Intent::Replace(target(old)), ..parsed },
    })
}

/// A clause that is not lasting by itself, and is kept only if it bears on a known fact.
pub fn remark(clause: &Clause) -> Option<Parsed> {
    let words = &clause.core[..];
    let (intent, about) =
        if let Some((old, new)) = set!("has_been_replaced_by was_replaced_by").split(words) {
            (Intent::Replace(target(old)), new)
        } else if let Some((old, [])) = set!("is_gone are_gone is_history").split(words) {
            // "The coffee is gone" is about one pot of it.
            Some((Intent::Retract(target(old)), old)).filter(|_| !set!("the my our").begins(old))?
        } else if let Some((thing, [])) = set!("died passed_away expired broke").split(words) {
            (Intent::Doubt(target(thing)), set!("my our").after(thing)?)
        } else if set!("anymore any_more no_longer").within(&clause.words) {
            (Intent::Doubt(Target::Words(written(words))), words)
        } else if let Some((_, about)) = WAVERING.split(words) {
            let is_own = set!("i we us").within(words) || WAVERING.begins(words);
            (Intent::Doubt(target(about)), Some(phrase(about)).filter(|_| is_own)?)
        } else {
            // "Emojis are fine now"
            let (about, _) = set!("is_fine are_fine is_ok are_ok is_okay are_okay").split(words)?;
            (Intent::Doubt(target(about)), Some(about).filter(|_| clause.is_change)?)
        };
    let attribute = if matches!(intent, Intent::Replace(_)) { "use" } else { "quit" };
    Some(Parsed { intent, needs_link: true, ..Parsed::fact(attribute, about)? })
}

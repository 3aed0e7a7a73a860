//! Whether a clause about something of the user's is lasting: "My editor is Helix".

use super::{
    clause::Clause,
    lexicon::{
        ARTICLE, AUXILIARY, ONE_DATE, PERSON, POINTING, PREPOSITION, SUBJECT, is_describing,
        is_function_word, is_nationality, is_numeral,
    },
    reading::{Reading, head, is_passing, phrase},
    set::{Set, set},
    word::{Word, low, written},
};
use crate::{
    statement::{Intent, Kind},
    terms::{is_plural, singular},
};

static OWNER: Set = Set::new("my our all_my all_our all_of_my all_of_our");
static WORKPLACE: Set = Set::new(
    "this_repo this_repository this_project this_codebase the_repo the_project the_codebase",
);
static IS: Set = Set::new(
    "is are is_called are_called is_named has_always_been has_become went_up_to went_down_to \
     has_gone_up_to has_gone_down_to changed_to has_changed_to moved_to has_moved_to have_moved_to",
);
/// Verbs that tell how something is set up.
static SETUP_VERB: Set = Set::new(
    "uses use runs_on run_on lives_in live_in requires targets ends_in starts_at consists_of has_a has_an",
);
static SETUP_STATE: Set =
    Set::new("hosted written built stored versioned deployed based located managed generated");
static FAVORITE: Set = Set::new(
    "favorite favourite favorites favourites fav fave preferred go-to passion hobby hobbies usual",
);
/// The user has only one of each of these at a time.
static SOLE_PERSON: Set = Set::new("manager boss landlord doctor dentist wife husband spouse");
static SECRET: Set = Set::new("pin password passcode passphrase ssn cvv otp secret token");

pub fn read(clause: &Clause) -> Option<Reading> {
    let words = &clause.core[..];
    if let Some(rest) = WORKPLACE.after(words) {
        let is_setup = SETUP_VERB.begins(rest)
            || set!("is_written_in is_built_with is_a does_not_use").begins(rest);
        let denied = set!("does_not").after(rest);
        let (verb, object) = denied.unwrap_or(rest).split_first().filter(|_| is_setup)?;
        return Some(Reading::fact(&singular(verb.low), object)?.negated(denied.is_some()));
    }
    if let Some(rest) = set!("one_of_my").after(words) {
        let (name, value) = IS.split(rest).filter(|(name, _)| FAVORITE.within(name))?;
        return Some(attribute(clause, name, value)?.single(false));
    }
    if let Some(rest) = OWNER.after(words) {
        if let Some((name, value)) = IS.split(rest) {
            if SETUP_STATE.begins(value) && is_attribute(name) {
                return Reading::fact(&written(&rest[..=name.len() + 1]), &value[1..]);
            }
            let has_moved = !set!("is are").begins(&rest[name.len()..]);
            let reading = attribute(clause, name, value)?;
            return Some(if has_moved { reading.intent(Intent::Change) } else { reading });
        }
        let (name, value) = SETUP_VERB.split(rest).filter(|(name, _)| !PERSON.within(name))?;
        let verb = written(&rest[..rest.len() - value.len()]);
        let is_lasting = is_attribute(name) && !PREPOSITION.within(name) && !is_passing(value);
        return Reading::fact(&verb, value).filter(|_| is_lasting);
    }
    let (subject, rest) = IS.split(words).or(set!("has_been have_been").split(words))?;
    if POINTING.within(subject) || SUBJECT.within(subject) || set!("that there").within(subject) {
        return None;
    }
    // "Navy is my favourite colour", "Painting is one of my passions"
    match set!("my our one_of_my").after(rest) {
        Some(name)
            if (1..=4).contains(&subject.len()) && (FAVORITE.within(name) || clause.is_change) =>
        {
            let is_one_of = low(rest, 0) == "one";
            let reading = attribute(clause, phrase(name), subject)?;
            let (single, scope) =
                (reading.single && !is_one_of, written(&name[phrase(name).len()..]));
            Some(Reading { single, scope, ..reading })
        }
        Some(name) if set!("escape therapy outlet way_to way_of happy_place").begins(name) => {
            Reading::new(Kind::Preference, "like", subject)
        }
        _ if set!("a_big_part_of_my a_huge_part_of_my a_part_of_my a_favorite_of_mine a_passion_of_mine important_to_me")
            .begins(set!("so very").skip(rest)) =>
        {
            Reading::new(Kind::Preference, "like", subject)
        }
        // "The port is 8081 now" matters only to a port that is known.
        _ if clause.is_change || low(words, 0) == "new" || !set!("is are been").within(words) => {
            let reading = attribute(clause, ARTICLE.skip(subject), rest)?;
            Some(reading.intent(Intent::Change).needs_link(!clause.is_to_remember))
        }
        _ => None,
    }
}

fn is_attribute(name: &[Word]) -> bool {
    (1..=5).contains(&name.len())
        && (!is_passing(name) || FAVORITE.within(name) || set!("hours address").has(head(name)))
        && !SECRET.within(name)
        && !SUBJECT.within(name)
        && !AUXILIARY.within(name)
        && !set!("goal aim dream").has(low(name, 0))
}

/// The attribute `name` has this `value`, unless that only says how the thing is today.
pub fn attribute(clause: &Clause, name: &[Word], value: &[Word]) -> Option<Reading> {
    let is_new = set!("new current").begins(name);
    let name = set!("new current").skip(name);
    let denied = set!("not").after(value);
    let value = set!("about around roughly").skip(denied.unwrap_or(value));
    let noun = phrase(PREPOSITION.skip(value));
    let (first, last) = (noun.first()?, noun.last()?);
    let is_favorite = FAVORITE.within(name);
    let is_exact = noun.iter().any(|it| it.named || is_numeral(it));
    let is_person = !is_favorite
        && !set!("package_manager password_manager window_manager").within(name)
        && name.iter().any(|it| PERSON.has(it.low.trim_end_matches("'s")));
    let is_lasting = match () {
        _ if !is_attribute(name)
            || ONE_DATE.within(value) && !set!("birthday anniversary").within(name) =>
        {
            false
        }
        _ if is_favorite => true,
        _ if is_describing(first) => false,
        // Who a person is belongs to the user. What that person is like does not.
        _ if is_person && !set!("dog cat").within(name) => {
            is_exact
                && !PREPOSITION.begins(value)
                && !is_nationality(first)
                && (PERSON.has(head(name)) || head(name) == "name")
        }
        _ if is_exact || clause.is_habit => true,
        _ if PREPOSITION.begins(value) || is_describing(last) || is_passing(noun) => false,
        _ => {
            ARTICLE.begins(noun) && first.low != "the"
                || noun.len() <= 2 && !is_function_word(first.low)
        }
    };
    let kind = if is_favorite { Kind::Preference } else { Kind::Fact };
    let reading = Reading::new(kind, &written(phrase(name)), value).filter(|_| is_lasting)?;
    let has_one_value = match () {
        _ if set!("and or").within(noun)
            || set!("other second hobby hobbies passion").within(name) =>
        {
            false
        }
        _ if is_person => name.iter().any(|it| SOLE_PERSON.has(it.low.trim_end_matches("'s"))),
        // "My car is a hybrid" does not say that it is no Volvo.
        _ => {
            is_exact || is_favorite || clause.is_change || noun.len() == 1 && !is_plural(head(name))
        }
    };
    let scope = format!("{} {}", written(&name[phrase(name).len()..]), reading.scope);
    let reading = Reading { scope, ..reading }.single(has_one_value).negated(denied.is_some());
    Some(if is_new { reading.intent(Intent::Change) } else { reading })
}

//! Whether a clause about something of the user's is lasting: "My editor is Helix".

use super::{
    clause::Clause,
    identity::{Parsed, head, is_passing, phrase},
    lexicon::{
        ARTICLE, AUXILIARY, PERSON, POINTING, PREPOSITION, SUBJECT, is_adjective, is_function_word,
        is_gerund,
    },
    set::{Set, set},
    word::{Word, written},
};
use crate::{statement::Kind, terms::is_plural};

static IS: Set = Set::new(
    "is are is_called are_called is_named is_been has_been have_been has_become went_up_to \
     went_down_to has_gone_up_to has_gone_down_to changed_to has_changed_to moved_to has_moved_to \
     have_moved_to is_gone_up_to is_gone_down_to",
);
/// Verbs that tell how something is set up.
static SET_UP: Set = Set::new(
    "uses runs_on lives_in requires targets starts_at ends_in is_written_in is_built_with \
     is_hosted is_deployed",
);
static FAVORITE: Set = Set::new(
    "favorite favourite favorites favourites fav fave preferred go-to passion hobby hobbies",
);
/// What is said of a pastime, after its name.
static PASTIME: Set = Set::new("helps_me relaxes_me calms_me brings_me bring_me is_how_i");
/// The user has only one of each of these at a time.
static SOLE_PERSON: Set = Set::new("manager boss landlord doctor dentist wife husband spouse");
static SECRET: Set = Set::new("pin password passcode passphrase ssn cvv otp secret token");

pub fn read(clause: &Clause) -> Option<Parsed> {
    let words = &clause.core[..];
    let owned = set!("my our all_my all_our one_of_my").after(words);
    let project = set!("this_repo this_project this_codebase the_repo the_project the_codebase");
    if let Some((name, value)) = SET_UP.split(owned.unwrap_or(words))
        && (project.begins(name) || owned.is_some() && is_name(name) && !PERSON.within(name))
    {
        let attribute =
            &words[words.len() - owned.unwrap_or(words).len()..words.len() - value.len()];
        return Parsed::fact(&written(attribute), value)
            .filter(|_| !value.is_empty() && !is_passing(value));
    }
    if let Some((name, value)) = owned.and_then(|it| IS.split(it)) {
        let has_moved = !set!("is are been").within(words) || set!("gone").within(words);
        if set!("been").within(words) && !FAVORITE.within(name) {
            return None;
        }
        let parsed = with_value(name, value, clause.is_change || has_moved)?;
        return Some(Parsed { single: parsed.single && words[0].low != "one", ..parsed });
    }
    let (subject, rest) = PASTIME.split(words).or(IS.split(words))?;
    let is_named = (1..=6).contains(&subject.len())
        && ![&POINTING, &SUBJECT, &AUXILIARY].iter().any(|it| it.within(subject))
        && !set!("that there which seeing hearing knowing having being").within(subject);
    let begins_sentence = matches!(clause.joint, "" | ",") && !ARTICLE.begins(subject);
    let is_pastime = PASTIME.within(words) && (subject.len() <= 2 || is_gerund(subject[0].low))
        || set!("part_of_my part_of_me of_mine important_to_me a_must_for_me").within(rest);
    let (negated, rest) = (set!("not").begins(rest), set!("not").skip(rest));
    match set!("my our one_of_my").after(rest) {
        _ if !is_named => None,
        // "Navy is my favourite colour", "Dance is my escape"
        Some(name) if is_name(phrase(name)) && !is_passing(subject) => {
            let kind = if FAVORITE.within(name) { Kind::Preference } else { Kind::Fact };
            let single = clause.is_change
                || FAVORITE.begins(name) && phrase(name).len() == 2
                || matches!(name, [it] if SOLE_PERSON.has(it.low));
            let parsed = Parsed::new(kind, &written(phrase(name)), subject)?;
            Some(Parsed { negated, single: single && rest[0].low != "one", ..parsed })
        }
        _ if is_pastime && begins_sentence && !negated && !is_passing(subject) => {
            Parsed::new(Kind::Preference, "like", subject)
        }
        // "The port is 8081 now" matters only to a port that is known.
        _ if clause.is_change
            || words[0].low == "new"
            || set!("up_to down_to changed_to moved_to").within(words) =>
        {
            let parsed = with_value(ARTICLE.skip(subject), rest, true).filter(|_| !negated)?;
            Some(Parsed { needs_link: true, ..parsed })
        }
        _ => None,
    }
}

/// Whether a capitalized word is formed like "Canadian", and not like "Brian".
fn is_nationality(word: &str) -> bool {
    word.len() > 6 && ["ian", "can", "ish", "ese"].iter().any(|ending| word.ends_with(ending))
        || set!("german french dutch irish polish indian greek swiss thai korean czech").has(word)
}

fn is_name(name: &[Word]) -> bool {
    (1..=5).contains(&name.len())
        && (!is_passing(name) || FAVORITE.within(name) || set!("hours date").has(head(name)))
        && !set!("goal aim dream dreams focus priority point").within(name)
        && ![&SECRET, &SUBJECT, &AUXILIARY].iter().any(|it| it.within(name))
}

/// The attribute `name` has this `value`, unless that only says how the thing is today.
pub fn with_value(name: &[Word], value: &[Word], is_change: bool) -> Option<Parsed> {
    let is_change = is_change || set!("new").begins(name);
    let name = set!("new current").skip(name);
    let (negated, value) = (set!("not").begins(value), set!("not about around this").skip(value));
    let noun = phrase(PREPOSITION.skip(value));
    let (first, last) = (noun.first()?, noun.last()?);
    let is_favorite = FAVORITE.within(name);
    let is_exact = noun.iter().any(|it| it.named || it.is_number());
    let person = name.iter().map(|it| it.low.trim_end_matches("'s")).find(|it| PERSON.has(it));
    let person = person.filter(|_| !set!("package password window").within(name));
    let is_lasting = match () {
        _ if !is_name(name) => false,
        _ if is_favorite => !set!("part moment memory").within(name) && !is_passing(noun),
        _ if is_adjective(first) => false,
        // Who a person is belongs to the user. What that person is like does not.
        _ if person.is_some() => {
            is_exact
                && !is_nationality(first.low)
                && (PERSON.has(head(name)) || head(name) == "name")
        }
        _ if is_exact => true,
        _ if PREPOSITION.begins(value) || is_adjective(last) || is_passing(noun) => false,
        _ => set!("a an").begins(noun) || noun.len() <= 2 && !is_function_word(first.low),
    };
    let single = match person {
        _ if set!("and or").within(noun) || set!("other second").within(name) => false,
        _ if is_favorite => name.len() > 1 && !is_plural(head(name)) && !FAVORITE.has(head(name)),
        Some(person) => SOLE_PERSON.has(person),
        // "My car is a hybrid" does not say that it is no Volvo.
        None => {
            first.is_number()
                || last.named
                || last.is_number()
                || is_change
                || noun.len() == 1 && !is_plural(head(name))
        }
    };
    let kind = if is_favorite { Kind::Preference } else { Kind::Fact };
    let parsed = Parsed::new(kind, &written(phrase(name)), value).filter(|_| is_lasting)?;
    let scope = format!("{} {}", written(&name[phrase(name).len()..]), parsed.scope);
    let parsed = Parsed { scope, single, negated, ..parsed };
    Some(if is_change { parsed.changed() } else { parsed })
}

//! Whether what follows "I" or "we" is lasting.

use super::{
    change,
    clause::Clause,
    lexicon::{
        ARTICLE, AUXILIARY, COMMAND, LASTING_VERB, MOMENTARY_VERB, ONE_DATE, PREPOSITION,
        is_describing, is_function_word, is_gerund, is_numeral, is_past, is_trait,
    },
    reading::{Reading, head, is_passing, phrase},
    set::{Set, set},
    word::{Word, low},
};
use crate::{
    statement::Kind,
    terms::{singular, stems},
    topics,
};

static LIKING: Set = Set::new("like love enjoy adore admire cherish prefer favor favour");
static DISLIKING: Set = Set::new("hate dislike detest loathe despise");
/// After "I am", what tells a liking.
static KEEN: Set = Set::new(
    "into passionate_about obsessed_with keen_on big_on fond_of interested_in fascinated_by \
     drawn_to crazy_about hooked_on a_fan_of a_big_fan_of a_huge_fan_of a_sucker_for",
);
/// After "I am", what tells a lasting state.
static STATE: Set = Set::new(
    "allergic_to intolerant_to sensitive_to fluent_in afraid_of scared_of terrified_of new_to \
     good_at bad_at terrible_at responsible_for in_charge_of married_to enrolled_in part_of involved_in from \
     originally_from hard_of_hearing in_college in_school in_high_school in_grad_school",
);
/// Verbs whose "-ing" form tells of months and not of this moment.
static ONGOING: Set = Set::new(
    "learning studying training teaching volunteering majoring pursuing raising renting \
     recovering saving mentoring coaching expecting dating",
);
/// "I have been …" these for a while, and will soon have done.
static PONDERING: Set = Set::new(
    "thinking meaning looking wondering trying hearing feeling noticing considering having wanting \
     planning getting waiting searching eyeing hoping seeing debating going finding putting \
     asking telling staring debugging checking experiencing keeping",
);
/// Events that leave something true behind them.
static MILESTONE: Set = Set::new(
    "graduated majored studied grew_up adopted retired married got_married got_engaged \
     got_divorced got_promoted got_accepted got_hired got_a_job got_into joined became founded \
     launched took_up signed_up signed_with enrolled subscribed inherited lost_my_job was_born were_born \
     was_raised was_diagnosed been_diagnosed got_diagnosed was_promoted been_promoted",
);
static ACQUIRED: Set = Set::new("bought got gotten purchased opened started landed began");

/// `words` come after the subject.
pub fn read(clause: &Clause, words: &[Word]) -> Option<Reading> {
    // Talk about the listener is courtesy, unless it says how the user likes to be served.
    if set!("you your yours").within(words) && !set!("when_you").within(words) {
        return None;
    }
    if set!("each_other one_another in_mind").within(words) {
        return None;
    }
    let is_adverb = |it: &Word| {
        it.low.ends_with("ly") && !set!("fly rely apply supply reply rarely").has(it.low)
            || it.low == "last"
            || it.is_number()
    };
    let words = &words[words.iter().take_while(|it| is_adverb(it)).count()..];
    change::read(clause, words).or_else(|| {
        let (verb, rest) = words.split_first()?;
        match verb.low {
            _ if MILESTONE.begins(words) => event(words),
            "am" | "are" | "is" => being(clause, rest),
            "have" | "has" => having(clause, rest),
            "do" | "does" if low(rest, 0) == "not" => {
                Some(doing(clause, &rest[1..])?.negated(true))
            }
            "never" | "not" | "rarely" => Some(doing(clause, rest)?.negated(true)),
            "can" => match set!("not").after(rest)? {
                [verb, rest @ ..] if matches!(verb.low, "stand" | "bear" | "abide") => {
                    preference("hate", rest)
                }
                rest if set!("eat drink drive swim have_any tolerate digest cook").begins(rest) => {
                    Some(doing(clause, rest)?.negated(true))
                }
                _ => None,
            },
            "do" if LASTING_VERB.begins(rest) => doing(clause, rest),
            "read" if clause.is_habit || !set!("the a an that about somewhere").begins(rest) => {
                doing(clause, words)
            }
            past if is_past(past) => event(words),
            _ => doing(clause, words),
        }
    })
}

/// "Based in Cork", "prefer tabs", "Switched to Zed"
pub fn read_without_subject(clause: &Clause) -> Option<Reading> {
    let words = &clause.core[..];
    if !matches!(clause.joint, "" | "," | ":" | ";") {
        return None;
    }
    match low(words, 0) {
        "as" if clause.joint.is_empty()
            && ARTICLE.begins(&words[1..])
            && !set!("result rule example kid child").within(words) =>
        {
            being(clause, &words[1..])
        }
        "started" if is_gerund(low(words, 1)) => event(words),
        "based" if low(words, 1) == "in" => being(clause, words),
        "allergic" => being(clause, words),
        "not" if KEEN.begins(&words[1..]) => being(clause, words),
        "prefer" | "prefers" => preference("prefer", &words[1..]),
        "been" if is_gerund(low(words, 1)) => having(clause, words),
        "big" | "huge" => preference("like", set!("fan_of").after(&words[1..])?),
        "lost" | "graduated" | "adopted" | "joined" if MILESTONE.begins(words) => event(words),
        verb if is_past(verb) => change::read(clause, words),
        _ => pastime(words),
    }
}

/// "Painting helps me unwind"
fn pastime(words: &[Word]) -> Option<Reading> {
    let benefit = set!(
        "helps_me relaxes_me calms_me brings_me makes_me_happy makes_me_so_happy matters_to_me"
    );
    let (pastime, _) = benefit.split(words)?;
    let is_named = (1..=3).contains(&pastime.len())
        && !is_function_word(pastime[0].low)
        && !set!("you your seeing hearing knowing").within(pastime);
    Reading::new(Kind::Preference, "like", pastime).filter(|_| is_named)
}

fn being(clause: &Clause, words: &[Word]) -> Option<Reading> {
    let denied = set!("not").after(words);
    let words =
        set!("very quite pretty so super such more more_of kind_of").skip(denied.unwrap_or(words));
    let (first, rest) = words.split_first()?;
    let reading = if let Some(liked) = KEEN.after(words) {
        // "I'm interested in visiting Rome" is a request.
        let is_errand =
            first.low == "interested" && (is_gerund(low(liked, 0)) || ARTICLE.begins(liked));
        preference("like", liked).filter(|_| !is_errand)
    } else if let Some(place) = set!("based_in living_in located_in").after(words) {
        named_place("live in", place)
    } else if STATE.begins(words) {
        Reading::fact(if first.low == "from" { "" } else { first.low }, STATE_OBJECT.skip(words))
    } else if matches!(first.low, "a" | "an") {
        let is_degree = set!("bit little lot tad few fan big_fan huge_fan").begins(rest);
        let is_role =
            !is_degree && !is_passing(rest) && !matches!(phrase(rest), [it] if is_describing(it));
        Reading::fact("is a", rest).filter(|_| is_role)
    } else if first.low == "the" {
        let role =
            set!("only owner admin founder ceo cto lead head maintainer manager author director");
        Reading::fact("is a", rest).filter(|_| role.within(phrase(rest)))
    } else if first.low == "on" {
        let is_setup = phrase(rest)
            .iter()
            .any(|it| it.named && !it.is_number() && !ONE_DATE.within(words))
            || matches!(phrase(rest), [name, version] if version.is_number() && !is_function_word(name.low) && !set!("day week level chapter question").has(name.low))
            || set!("plan tier diet team budget medication").has(head(rest))
            || topics::names_a_choice(&stems(head(rest)));
        Reading::fact("use", rest)
            .filter(|_| is_setup && !is_passing_place(rest) && !set!("until").within(rest))
    } else if is_gerund(first.low) {
        let is_lasting = ONGOING.has(first.low)
            || set!("every each daily weekly").within(rest) && !PONDERING.has(first.low)
            || set!("working_as working_at working_for doing_a_phd doing_my_phd doing_my_masters")
                .begins(words)
            || set!("using running working_on building writing taking reading").begins(words)
                && (phrase(PREPOSITION.skip(rest)).iter().any(|it| it.named)
                    || clause.is_change && first.low == "using"
                    || is_project(rest));
        activity(first.low, rest).filter(|_| is_lasting && !set!("a_lot a_ton so").begins(rest))
    } else if first.is_number() && (rest.is_empty() || set!("years_old").begins(rest)) {
        Reading::fact("age", &words[..1]).map(|it| it.single(true)).filter(|_| denied.is_none())
    } else {
        let is_name = first.named && rest.is_empty() && !is_describing(first);
        let is_lasting = is_name || phrase(words).iter().take(3).any(is_trait);
        Reading::fact("is", words).filter(|_| is_lasting && !is_function_word(first.low))
    };
    Some(reading?.negated(denied.is_some()))
}

/// The adjective of a [`STATE`], whose preposition the reading then takes for itself.
static STATE_OBJECT: Set = Set::new(
    "allergic intolerant sensitive fluent afraid scared terrified new good bad terrible responsible married \
     enrolled part involved originally hard",
);

fn is_passing_place(words: &[Word]) -> bool {
    set!("branch page line step screen flight train").within(phrase(words))
}

/// "a few projects", "some stuff"
fn is_vague(words: &[Word]) -> bool {
    phrase(words).len() <= 3 && set!("project projects stuff things something lot").has(head(words))
}

fn is_project(words: &[Word]) -> bool {
    set!("novel book thesis dissertation degree app game startup business course class platform website podcast classes lessons")
        .has(head(PREPOSITION.skip(words)))
}

fn having(clause: &Clause, words: &[Word]) -> Option<Reading> {
    let (first, rest) = words.split_first()?;
    let has_lasted = set!("since for_years for_ages years months always").within(&clause.words);
    match first.low {
        _ if MILESTONE.begins(words) => event(words),
        "been" => match rest.split_first()? {
            (verb, _) if ONGOING.has(verb.low) || verb.low == "living" => being(clause, rest),
            (verb, object) if verb.low == "getting" && set!("into back_into").begins(object) => {
                preference("like", set!("back into").skip(object))
            }
            (_, object) if is_vague(PREPOSITION.skip(object)) => None,
            (verb, object) if is_gerund(verb.low) => {
                let is_lasting = !PONDERING.has(verb.low) || has_lasted && verb.low == "going";
                activity(verb.low, object).filter(|it| is_lasting && !it.value.is_empty())
            }
            _ => being(clause, rest),
        },
        "got" => owning(rest),
        "no" => Some(owning(rest)?.negated(true)),
        "loved" | "liked" | "enjoyed" if has_lasted => preference("like", rest),
        "gone" if rest.first().is_some_and(is_trait) => being(clause, rest).map(change::changed),
        "had" if has_lasted => owning(rest),
        "lived" if has_lasted => activity("live", rest),
        "worked" | "played" | "used" | "taught" | "owned" if has_lasted => {
            activity(first.low, rest)
        }
        past if is_past(past) => event(words),
        _ => owning(words),
    }
}

fn owning(words: &[Word]) -> Option<Reading> {
    let first = words.first()?;
    let is_vague = PREPOSITION.has(first.low)
        || set!(
            "not never yet some any so such much enough nothing everything all lots plenty the my \
                 a_lot a_few a_bunch a_couple put set let run"
        )
        .begins(words)
        || is_past(first.low) && !set!("mixed limited").has(first.low)
        || set!("open ready running").has(low(words, words.len() - 1))
        // "I have clothes to put away"
        || set!("to").after(&words[phrase(words).len()..]).is_some_and(|it| COMMAND.begins(it))
        || set!("coming planned scheduled to_do ready").within(words);
    let reading = Reading::fact("have", words).filter(|_| !is_vague && !is_passing(words))?;
    Some(match words {
        [count, noun] if is_numeral(count) => {
            Reading { attribute: format!("have {}", singular(noun.low)), ..reading }.single(true)
        }
        _ if set!("a_new").begins(words) => change::changed(reading),
        _ => reading,
    })
}

/// A clause in the simple present, which tells a habit unless its verb is one of the moment.
fn doing(clause: &Clause, words: &[Word]) -> Option<Reading> {
    let words = set!("try_to").after(words).filter(|_| clause.is_habit).unwrap_or(words);
    let (verb, object) = words.split_first()?;
    let verb = &*if verb.low == "has" { "have".into() } else { singular(verb.low) };
    if LIKING.has(verb) || DISLIKING.has(verb) {
        return preference(verb, object);
    }
    if verb == "have" {
        return owning(set!("any").skip(object));
    }
    let is_verb = !is_function_word(verb) && !is_past(verb) && !is_gerund(verb)
        || verb == "do"
        || verb == "read";
    let is_thought =
        set!("think feel wonder hope wish forget know mean want need say tell seem appreciate")
            .has(verb);
    let is_lasting = match clause.is_habit {
        true => !is_thought,
        false if verb == "do" => set!("my all most").begins(object),
        false if LASTING_VERB.has(verb) || verb == "read" => {
            !(is_passing(object) || verb == "keep" && is_gerund(low(object, 0)))
        }
        false => {
            !MOMENTARY_VERB.has(verb)
                && !AUXILIARY.has(verb)
                && !object.is_empty()
                && !is_passing(object)
                && !set!("the a an").begins(object)
                // "We bond over stories" is a turn of phrase more often than "We build with Bazel".
                && !(low(&clause.core, 0) == "we" && PREPOSITION.begins(object) && !object.iter().any(|it| it.named))
        }
    };
    let is_bare = object.is_empty()
        && !set!("smoke drink drive swim cook fly rent paint surf ski run").has(verb);
    activity(verb, object).filter(|_| is_verb && is_lasting && !is_bare && !ONE_DATE.within(object))
}

/// Something that the user does. A home and an employer have one value, if it is a name.
pub fn activity(verb: &str, object: &[Word]) -> Option<Reading> {
    match (verb, low(object, 0)) {
        ("live" | "living", "in") => named_place("live in", &object[1..]),
        ("work" | "working", "at" | "for") => named_place("work at", &object[1..]),
        ("report", "to") => named_place("report to", &object[1..]),
        (_, "great" | "good" | "well" | "fine" | "okay" | "hard") => None,
        ("learning", "how") => Reading::fact(verb, set!("how to").skip(object)),
        ("using", _) => Reading::fact("use", object),
        _ => Reading::fact(verb, object),
    }
}

pub fn named_place(attribute: &str, words: &[Word]) -> Option<Reading> {
    let place = phrase(words);
    let is_typed_lower = place.len() == 1
        && !is_function_word(place[0].low)
        && !set!("home night nights school town fear hope myself free fun").has(place[0].low);
    let is_name = place.first()?.named || is_typed_lower;
    // A country does not take the place of a town in it.
    let is_single = is_name && !topics::is_region(place[place.len() - 1].low);
    Some(Reading::fact(attribute, words)?.single(is_single && !set!("and or").within(place)))
}

/// A liking. To prefer one kind of a thing, as in "aisle seats", is to prefer no other kind.
pub fn preference(verb: &str, object: &[Word]) -> Option<Reading> {
    let is_about_service = set!("it_when when").after(object);
    let object = is_about_service.unwrap_or(object);
    let first = object.first()?;
    // "I love the idea" and "I like the blue" are about what was just said.
    let is_reply = first.low == "the"
        && verb != "prefer"
        && !object.get(1).is_some_and(|it| it.named)
        && !set!("outdoors beach ocean mountains sea cold heat rain gym").has(head(object));
    if is_reply || set!("all to_think to_know to_hear hearing seeing having to_help").begins(object)
    {
        return None;
    }
    let attribute = if matches!(verb, "prefer" | "favor" | "favour") { "prefer" } else { "like" };
    let object = match is_about_service {
        Some(_) => set!("you").skip(object),
        None => set!("to").skip(object),
    };
    let reading =
        Reading::new(Kind::Preference, attribute, object).filter(|_| !object.is_empty())?;
    let reading = reading.negated(DISLIKING.has(verb));
    let kind = ARTICLE.skip(phrase(set!("over instead_of rather_than").before(object)));
    let is_kind = attribute == "prefer"
        && (2..=3).contains(&kind.len())
        && kind.iter().all(|it| !is_function_word(it.low) && !is_gerund(it.low))
        && !kind[kind.len() - 1].named;
    Some(match is_kind {
        true => Reading { attribute: format!("prefer {}", singular(head(kind))), ..reading }
            .single(true),
        false => reading,
    })
}

fn event(words: &[Word]) -> Option<Reading> {
    let is_milestone = MILESTONE.begins(words);
    let words = set!("was were been").after(words).filter(|_| is_milestone).unwrap_or(words);
    let (verb, rest) = words.split_first()?;
    if matches!(verb.low, "started" | "began") && is_gerund(low(rest, 0)) {
        let is_lasting = !PONDERING.has(rest[0].low) || rest[0].low == "going";
        return activity(rest[0].low, &rest[1..]).filter(|_| is_lasting);
    }
    let is_kept = set!("new own").within(phrase(rest))
        || set!(
            "house home flat apartment car bike dog puppy cat kitten job business store shop \
                 studio company degree"
        )
        .has(head(rest));
    let is_lasting = is_milestone || ACQUIRED.has(verb.low) && is_kept && !is_passing(rest);
    Reading::fact(if ACQUIRED.has(verb.low) { "have" } else { verb.low }, rest)
        .filter(|_| is_lasting)
}

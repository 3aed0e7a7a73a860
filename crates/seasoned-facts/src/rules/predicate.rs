//! Whether what follows "I" or "we" is lasting.

use super::{
    change,
    clause::Clause,
    identity::{Parsed, head, is_passing, phrase},
    lexicon::{
        ARTICLE, LASTING_VERB, MOMENTARY_VERB, PREPOSITION, THOUGHT_VERB, is_adjective, is_code,
        is_function_word, is_gerund, is_identifier, is_past, is_trait,
    },
    set::{Set, set},
    word::{Word, low},
};
use crate::{
    statement::Kind,
    terms::{singular, stems},
    topics,
};

/// A way of saying something lasting.
struct Form {
    /// "Am" also stands for "are" and "have been".
    openings: Set,
    /// If it is empty, the opening's own verb is the attribute.
    attribute: &'static str,
    /// Tells whether what follows the opening lasts.
    read: fn(&str, &[Word]) -> Option<Parsed>,
}

const fn form(
    openings: &'static str,
    attribute: &'static str,
    read: fn(&str, &[Word]) -> Option<Parsed>,
) -> Form {
    Form { openings: Set::new(openings), attribute, read }
}

static FORMS: [Form; 20] = [
    form("live_in am_living_in am_based_in am_located_in", "live in", place),
    form("have_lived_in", "live in", place_since),
    form("work_at work_for", "work at", place),
    form("have_worked_at have_worked_for", "work at", place_since),
    form("am_working_at am_working_for", "work at", concrete),
    form("report_to", "report to", place),
    form("prefer prefers favor favour lean_towards", "prefer", preference),
    form("hate dislike detest loathe despise", "like", dislike),
    form("can_stand can_bear can_abide", "like", liking),
    form(LIKINGS, "like", liking),
    form(STATES, "", with_preposition),
    form("am_from come_from", "from", concrete),
    form("am_a am_an am_working_as work_as", "is a", role),
    form("am_the", "is a", sole_role),
    form("am_on am_using am_running", "use", setup),
    form("am_working_on am_starting am_building am_writing am_taking am_doing", "", undertaking),
    form("have have_got own", "have", possession),
    form("got bought purchased opened started landed launched", "have", acquisition),
    form(MILESTONES, "", milestone),
    form("am have_gone", "is", quality),
];

const LIKINGS: &str = "like love enjoy adore swear_by have_loved have_liked have_enjoyed am_into \
    am_getting_into am_getting_back_into got_into am_passionate_about am_obsessed_with am_keen_on \
    am_big_on am_fond_of am_fascinated_by am_drawn_to am_crazy_about am_hooked_on am_all_about \
    am_a_fan_of am_a_big_fan_of am_a_huge_fan_of am_big_fan_of am_huge_fan_of am_a_sucker_for";
const STATES: &str = "am_allergic am_intolerant am_sensitive am_fluent am_afraid am_scared \
    am_terrified am_new am_responsible am_in_charge am_enrolled am_part am_involved am_hard am_good \
    am_bad am_terrible";
/// Events that leave something true behind them.
const MILESTONES: &str = "graduated majored studied grew_up adopted retired married got_married \
    got_engaged got_divorced got_promoted got_accepted got_hired joined became_a became_an founded \
    took_up signed_up signed_with enrolled subscribed inherited lost_my_job was_born was_raised \
    was_diagnosed am_diagnosed got_diagnosed was_promoted am_promoted";
/// Verbs whose "-ing" form tells of months, and not of this moment.
static ONGOING: Set = Set::new(
    "learning studying training teaching volunteering majoring pursuing raising renting \
     recovering saving mentoring coaching expecting dating interning",
);
static HELPER: Set = Set::new("am are is been have has do does can");
static ADVERB: Set =
    Set::new("not never rarely only very quite pretty so super such more of kind since");

/// `words` come after the subject. In a technical message, most verbs describe the task.
pub fn read(clause: &Clause, words: &[Word], is_technical: bool) -> Option<Parsed> {
    let is_adverb = |it: &Word| {
        ADVERB.has(it.low) || it.low.ends_with("ly") && !set!("fly rely apply supply").has(it.low)
    };
    let verb = words.iter().position(|it| !HELPER.has(it.low) && !is_adverb(it))?;
    let (before, rest) = words.split_at(verb);
    let negated = set!("not never rarely").within(before);
    let helpers = Vec::from_iter(before.iter().map(|it| it.low).filter(|it| HELPER.has(it)));
    // The last helper is the verb itself in "I am vegan", "I have a cat" and "I do yoga".
    let helper = match helpers[..] {
        [.., "am" | "are" | "is" | "been"] => "am",
        ["can", ..] if !negated => return None,
        [.., "have" | "has"] => "have",
        ["can"] if set!("stand bear abide").begins(rest) => "can",
        ["can"] if !set!("eat drink drive swim digest tolerate cook").begins(rest) => return None,
        ["do", "do"] => "do",
        ["do"] if !negated && !LASTING_VERB.begins(rest) && !THOUGHT_VERB.begins(rest) => "do",
        _ => "",
    };
    let helper = (!helper.is_empty()).then(|| Word { low: helper, ..before[0] });
    let words = Vec::from_iter(helper.into_iter().chain(rest.iter().copied()));
    let parsed = change::read(rest).filter(|_| !negated).or_else(|| by_form(&words, is_technical));
    let has_lasted = helpers.contains(&"been") || set!("every each").within(rest);
    let parsed = parsed.or_else(|| match low(&words, 0) {
        "am" if low(rest, 0) == "using" && clause.is_change => practice(rest, clause, true),
        _ if set!("started began begun").begins(rest) => {
            practice(&rest[1..], clause, true).filter(|_| !is_technical)
        }
        "have" => by_form(rest, is_technical).filter(|_| is_past(rest[0].low) && !negated),
        "am" => practice(rest, clause, has_lasted).filter(|_| !is_technical),
        _ => habit(&words, clause, is_technical),
    })?;
    Some(Parsed { negated: parsed.negated != negated, ..parsed })
}

fn by_form(words: &[Word], is_technical: bool) -> Option<Parsed> {
    FORMS.iter().find_map(|Form { openings, attribute, read }| {
        let object = openings.after(words)?;
        let verb = set!("am was got").skip(words).first().filter(|_| attribute.is_empty());
        let is_of_task =
            *attribute == "have" || *attribute == "like" && object.iter().any(is_identifier);
        read(verb.map_or(attribute, |it| it.low), object).filter(|_| !is_technical || !is_of_task)
    })
}

/// "I have been swimming on Sundays". Without `has_lasted`, it may be only what the user is at now.
fn practice(words: &[Word], clause: &Clause, has_lasted: bool) -> Option<Parsed> {
    let (verb, object) = words.split_first().filter(|it| is_gerund(it.0.low))?;
    let is_among = |verbs: &Set| base_forms(verb.low).iter().any(|it| verbs.has(it));
    let object = set!("how_to").skip(object);
    let is_anchored = clause.is_habit || set!("since years months a_while").within(&clause.words);
    let is_definite = !set!("some the a_few a_lot more").begins(PREPOSITION.skip(object));
    let is_lasting = match () {
        _ if ONGOING.has(verb.low) => true,
        _ if !has_lasted || is_among(&THOUGHT_VERB) => false,
        _ if is_among(&MOMENTARY_VERB) && !clause.is_habit => false,
        _ if is_anchored => return Parsed::fact(verb.low, object).filter(|_| !object.is_empty()),
        _ => is_definite && (is_among(&LASTING_VERB) || verb.low == "doing" || has_name(object)),
    };
    concrete(if verb.low == "using" { "use" } else { verb.low }, object).filter(|_| is_lasting)
}

/// What "running" and "riding" may be forms of.
fn base_forms(gerund: &str) -> [String; 3] {
    let stem = gerund.strip_suffix("ing").unwrap_or(gerund);
    let undoubled = &stem[..stem.floor_char_boundary(stem.len().saturating_sub(1))];
    [stem.into(), format!("{stem}e"), undoubled.into()]
}

fn has_name(object: &[Word]) -> bool {
    phrase(PREPOSITION.skip(object)).iter().any(|it| it.named && !is_code(it))
}

/// The simple present tells a habit, unless its verb is one of thought or of the moment.
fn habit(words: &[Word], clause: &Clause, is_technical: bool) -> Option<Parsed> {
    let tried = set!("try_to").after(words).filter(|_| clause.is_habit);
    let (verb, object) = tried.unwrap_or(words).split_first()?;
    let name = &*singular(verb.low);
    let is_verb = !is_function_word(name) && !is_past(verb.low) && !is_gerund(name)
        || matches!(name, "do" | "read");
    if !is_verb || THOUGHT_VERB.has(name) || FORMS.iter().any(|it| it.openings.has(name)) {
        return None;
    }
    let is_we = low(&clause.core, 0) == "we";
    let is_bare = object.is_empty() && set!("smoke drink drive swim cook fly rent run").has(name);
    let is_lasting = match () {
        // "We don't use mocks", but not "we use the old path to get there"
        _ if is_technical && set!("use deploy host").has(name) => {
            let is_short = phrase(object).len() <= 3 && !set!("the to").within(object);
            return Parsed::fact(name, object).filter(|_| is_short && !object.is_empty());
        }
        _ if is_we && (is_technical || low(object, 0) == "the") => false,
        _ if is_bare || clause.is_habit && !object.is_empty() => return Parsed::fact(name, object),
        _ if is_technical => LASTING_VERB.has(name) && has_name(object),
        _ if LASTING_VERB.has(name) => name != "keep" || !is_gerund(low(object, 0)),
        _ if MOMENTARY_VERB.has(name) || is_gerund(low(object, 0)) => false,
        _ if set!("the a an every more").begins(object) => false,
        // "We bond over stories" is a turn of phrase more often than "We build with Bazel".
        _ => !is_we || has_name(object),
    };
    concrete(name, object).filter(|_| is_lasting)
}

/// Any object that names a thing.
pub fn concrete(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let noun = phrase(PREPOSITION.skip(object));
    let is_thing = noun.iter().any(|it| {
        !is_function_word(it.low)
            && !set!("well together one").has(it.low)
            && (!is_adjective(it) || is_gerund(it.low) || it.named)
    });
    Parsed::fact(attribute, object).filter(|_| is_thing && !is_passing(object))
}

fn with_preposition(attribute: &str, object: &[Word]) -> Option<Parsed> {
    concrete(attribute, object).filter(|_| set!("to of in at for").begins(object))
}

/// A home and an employer have one value, if it is a name. A country does not replace a town.
pub fn place(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let place = phrase(object);
    let is_name = place.first()?.named && place.last()?.named
        || place.len() == 1 && !set!("home night nights school town myself free").has(place[0].low);
    let single = is_name && !topics::is_region(head(place)) && !set!("and or").within(place);
    Some(Parsed { single, ..Parsed::fact(attribute, object)? })
}

/// "I have lived in Rome" is about the past, unless it says how long.
fn place_since(attribute: &str, object: &[Word]) -> Option<Parsed> {
    Parsed::fact(attribute, object).filter(|_| set!("since for all").within(object))
}

/// "I love the idea" and "I love seeing it" are replies, and tell no taste.
fn liking(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let is_reply = low(object, 0) == "the"
        && attribute == "like"
        && !set!("outdoors beach ocean mountains sea cold heat rain gym").has(head(object))
        && !object.get(1)?.named
        || set!("all to_think to_know to_hear hearing seeing having when to_help to_ask to_say")
            .begins(object);
    let parsed = Parsed::new(Kind::Preference, attribute, set!("to").skip(object))?;
    Some(parsed).filter(|it| !is_reply && !it.value.is_empty())
}

fn dislike(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let parsed = liking(attribute, set!("it_when_you when_you").skip(object))?;
    Some(Parsed { negated: true, ..parsed })
}

/// To prefer one kind of a thing, as in "aisle seats", is to prefer no other kind.
pub fn preference(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let parsed = liking(attribute, set!("it_when_you when_you").skip(object))?;
    let kind = ARTICLE.skip(phrase(set!("instead_of rather_than").before(object)));
    let is_kind = (2..=3).contains(&kind.len())
        && kind.iter().all(|it| !is_function_word(it.low) && !is_gerund(it.low))
        && !kind[kind.len() - 1].named;
    let attribute = format!("{attribute} {}", singular(head(kind)));
    Some(if is_kind { Parsed { attribute, single: true, ..parsed } } else { parsed })
}

/// "I am a nurse", and not "a bit tired" or "a mix of both"
fn role(attribute: &str, object: &[Word]) -> Option<Parsed> {
    concrete(attribute, object).filter(|_| !set!("bit little lot tad few fan").begins(object))
}

fn sole_role(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let roles = set!("only owner admin founder ceo cto lead head maintainer manager director");
    concrete(attribute, object).filter(|_| roles.within(phrase(object)))
}

/// "I am on Linux", and not "on a train" or "on line 12"
fn setup(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let noun = ARTICLE.skip(phrase(object));
    let is_setup = noun.iter().any(|it| it.named && !it.is_number())
        || matches!(noun, [_, version] if version.is_number())
        || set!("plan tier diet team budget medication timezone").has(head(object))
        || topics::names_a_choice(&stems(head(object)));
    let is_place = set!("branch page line step day level chapter flight train").within(noun);
    Parsed::fact(attribute, object).filter(|_| is_setup && !is_place)
}

/// What takes months: "I am writing a novel".
fn undertaking(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let nouns = set!(
        "novel book screenplay thesis dissertation degree phd masters app game startup business \
         store studio course class classes lessons platform website podcast"
    );
    Parsed::fact(attribute, object).filter(|_| nouns.within(phrase(object)))
}

/// "I have two cats", and not "I have to go", "some ideas" or "boxes to put away"
fn possession(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let (negated, object) = (low(object, 0) == "no", set!("no any").skip(object));
    let vague = set!(
        "some such much enough lots plenty the my a_lot a_few a_bunch a_couple all put set let run"
    );
    let is_owned = !PREPOSITION.begins(object)
        && !vague.begins(object)
        && !is_past(low(object, 0))
        && !set!("to coming planned scheduled open ready running needs need").within(object);
    let parsed = Parsed { negated, ..concrete(attribute, object).filter(|_| is_owned)? };
    match object {
        [count, noun] if count.is_number() => {
            let attribute = format!("have {}", singular(noun.low));
            Some(Parsed { attribute, single: true, ..parsed })
        }
        _ if set!("a_new").begins(object) => Some(parsed.changed()),
        _ => Some(parsed),
    }
}

/// A purchase or a start matters next month only if it is a large one.
fn acquisition(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let nouns = set!(
        "house home flat apartment car bike dog puppy cat kitten job business store shop studio \
         company degree blog"
    );
    let parsed = Parsed::fact(attribute, object).filter(|_| nouns.within(phrase(object)))?;
    Some(if set!("a_new").begins(object) { parsed.changed() } else { parsed })
}

fn milestone(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let object = set!("this").skip(object);
    Parsed::fact(attribute, object).filter(|_| !is_passing(object))
}

/// "I am 34", "I am Noor" and "I am vegan", and not "I am tired"
fn quality(attribute: &str, object: &[Word]) -> Option<Parsed> {
    let (first, rest) = object.split_first()?;
    if first.is_number()
        && first.low != "one"
        && (rest.is_empty() || set!("years_old").begins(rest))
    {
        return Some(Parsed { single: true, ..Parsed::fact("age", &object[..1])? });
    }
    let is_name = first.named && !is_code(first) && rest.is_empty() && !is_adjective(first);
    let is_trait = phrase(object).iter().take(3).any(is_trait) && !is_gerund(first.low);
    Parsed::fact(attribute, object)
        .filter(|_| (is_name || is_trait) && !is_function_word(first.low))
}

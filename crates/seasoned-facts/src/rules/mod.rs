//! Reads a user's message by English grammar alone: no model, and no table of topics.
//!
//! A message is cut into the user's own prose, then sentences, then clauses. Each clause goes to
//! the reader of its form. What no reader is sure of makes no statement.

mod being;
mod change;
mod clause;
mod doing;
mod edit;
mod ending;
mod forget;
mod fragment;
mod frame;
mod habit;
mod having;
mod hint;
mod inverted;
mod lexicon;
mod marks;
mod news;
mod object;
mod order;
mod person;
mod possessive;
mod prose;
mod reconcile;
mod set;
mod standing;
mod taste;
mod voice;
mod word;

use seasoned_sanitize::Sanitized;

pub(crate) use self::lexicon::{is_function_word, is_gerund, is_person, is_recurring};
use self::{
    clause::Clause,
    lexicon::{COMMAND, LASTING_VERB, SUBJECT},
    set::set,
    voice::Voice,
    word::low,
};
use crate::statement::{Kind, Statement};

/// What `message` says about its writer or asks to have forgotten, in order.
///
/// ```
/// # use seasoned_sanitize::Sanitizer;
/// let message = Sanitizer::default().text("I moved from Oslo to Lyon. Is it warm there?");
/// let statements = seasoned_facts::rules::read(&message);
/// assert_eq!(statements[0].claim.as_ref().unwrap().text, "Moved to Lyon");
/// ```
pub fn read(message: &Sanitized) -> Vec<Statement> {
    let lower = message.to_ascii_lowercase();
    let (sentences, requests) = own_sentences(message, &lower);
    let read_all = |is_alone| -> Vec<_> {
        sentences.iter().map(|clauses| read_sentence(clauses.clone(), is_alone)).collect()
    };
    // "Use tabs" stands when it is said alone, and is a detail when it comes with a task.
    let mut read = read_all(!requests);
    if !requests && read.iter().any(|(_, sets_task)| *sets_task) {
        read = read_all(false);
    }
    let mut statements: Vec<_> = read.into_iter().flat_map(|(statements, _)| statements).collect();
    reconcile::reconcile(message, &sentences.concat(), &mut statements);
    statements
}

/// The parts of `message` that are not code, logs, quoted lines or recalled blocks.
pub(crate) fn prose(message: &str) -> Vec<std::ops::Range<usize>> {
    prose::paragraphs(message).into_iter().map(|paragraph| paragraph.range).collect()
}

/// The clauses of each sentence that is the user's own, and whether they ask for anything now.
fn own_sentences<'a>(text: &'a str, lower: &'a str) -> (Vec<Vec<Clause<'a>>>, bool) {
    let (mut sentences, mut requests) = (vec![], false);
    let (mut voice, mut ahead) = (Voice::Own, Clause::default());
    for paragraph in prose::paragraphs(text) {
        if paragraph.follows_block {
            voice = Voice::Own;
        }
        for mut sentence in word::sentences(text, lower, paragraph.range) {
            if voice == Voice::Own && voice::takes_back(&sentence) {
                sentences.pop();
            } else if voice == Voice::Own {
                voice = voice::trim(&mut sentence);
                let (clauses, asks) = clause::clauses(&sentence, &mut ahead);
                requests |= asks || voice != Voice::Own;
                sentences.push(clauses);
            }
            if voice == Voice::OtherLine && sentence.ends_line {
                voice = Voice::Own;
            }
        }
    }
    (sentences, requests)
}

/// Whom a clause with no subject of its own is about.
#[derive(Clone, Copy, PartialEq)]
enum Before {
    Nobody,
    /// "I live in Lyon and work at Acme"
    Speaker {
        plural: bool,
    },
    /// "Always test and never guess"
    Assistant {
        standing: bool,
    },
    /// "They live in Rome and never fly", "I want to go and live in Rome"
    Other,
}

/// The statements of one sentence, and whether it sets a task.
fn read_sentence(clauses: Vec<Clause>, is_alone: bool) -> (Vec<Statement>, bool) {
    let (mut statements, mut sets_task) = (vec![], false);
    let (mut before, mut hints) = (Before::Nobody, vec![]);
    let is_speakers = clauses.first().is_some_and(|it| set!("i we").begins(&it.words));
    let pointer = clauses.iter().rposition(hint::points_back);
    for (at, mut clause) in clauses.into_iter().enumerate() {
        clause.alone = is_alone;
        let first = low(&clause.words, 0);
        let has_subject = SUBJECT.has(first) || matches!(first, "my" | "our");
        let shared = if has_subject || !continues(&clause) { Before::Nobody } else { before };
        clause.plural = matches!(first, "we" | "our") || shared == Before::Speaker { plural: true };
        clause.marks.standing |=
            shared == Before::Assistant { standing: true } && clause.joint == "and";

        let (clause, words) = (&clause, &clause.words[..]);
        let news = || news::read(clause, words).filter(|it| !it.is_empty());
        let is_speaker = matches!(first, "i" | "we") || matches!(shared, Before::Speaker { .. });
        let read = forget::read(clause, words).or_else(|| if is_speaker { None } else { news() });
        let read = read.unwrap_or_else(|| match (first, shared) {
            ("i" | "we", _) => habit::read(clause, &words[1..]),
            ("my" | "our", _) => possessive::read(clause, &words[1..]),
            (_, Before::Speaker { .. }) => habit::read(clause, words),
            (_, Before::Other) => vec![],
            _ => match fragment::read(clause, words) {
                none if none.is_empty() => match inverted::read(clause, words) {
                    Some(read) => read,
                    None => order::read(clause, words),
                },
                some => some,
            },
        });
        let is_order = read.iter().flat_map(|it| &it.claim).any(|it| it.kind == Kind::Instruction);
        let is_wish = set!("i_need i_want i_would_like i_am_trying we_need let_us").begins(words);
        sets_task |= read.is_empty() && (COMMAND.has(first) || is_wish || clause.troubled);
        let is_anothers = shared == Before::Other && !is_speakers;
        hints.extend(
            (read.is_empty() && !is_anothers).then(|| hint::read(clause, Some(at) < pointer)),
        );
        before = match first {
            _ if is_order => Before::Assistant { standing: clause.marks.is_rule() },
            "my" | "our" if !read.is_empty() => Before::Nobody,
            _ if !read.is_empty() => Before::Speaker { plural: clause.plural },
            "i" if low(words, 1) == "am" && !set!("to").within(words) => {
                Before::Speaker { plural: false }
            }
            _ if has_subject || words.len() > 3 && !COMMAND.has(first) => Before::Other,
            _ => shared,
        };
        statements.extend(read);
    }
    statements.extend(hints.concat());
    (statements, sets_task)
}

/// Whether the clause is a second verb for the subject before it, and not an order of its own.
fn continues(clause: &Clause) -> bool {
    let words = &clause.words;
    let first = low(words, 0);
    let is_lasting = LASTING_VERB.has(first)
        && !COMMAND.has(first)
        && (first != "like" || clause.joint != ",")
        || lexicon::is_past(first)
        || set!("am have can_not do_not_eat do_not_drink do_not_like do_not_have").begins(words);
    let is_verb = is_lasting || COMMAND.has(first) || first == "not";
    !clause.polite
        && low(words, 1) != "me"
        && match clause.joint {
            "and" | "but" => is_verb || clause.marks.is_habit(),
            "," | "now" => is_lasting,
            _ => false,
        }
}

//! Finds the sentences of a message that say something lasting, with no model.
//!
//! A message is cut into the user's own prose, then sentences, then clauses. The rules decide
//! whether a clause is lasting and what it is compared by. They never reword it.

mod change;
mod clause;
mod forget;
mod instruction;
mod lexicon;
mod possession;
mod prose;
mod reading;
mod sentence;
mod set;
mod speaker;
mod voice;
mod word;

use seasoned_sanitize::Sanitized;

use self::{
    clause::Clause,
    set::set,
    voice::Voice,
    word::{Sentence, Word},
};
pub(crate) use self::{forget::is_off_the_record, lexicon::is_function_word};
use crate::statement::Statement;

/// What `message` says about its writer or asks to have forgotten, in order.
///
/// ```
/// # use seasoned_sanitize::Sanitizer;
/// let message = Sanitizer::default().text("I moved from Oslo to Lyon. Is it warm there?");
/// let statements = seasoned_facts::rules::read(&message);
/// assert_eq!(statements[0].claim.as_ref().unwrap().text, "I moved from Oslo to Lyon");
/// ```
pub fn read(message: &Sanitized) -> Vec<Statement> {
    let lower = message.to_ascii_lowercase();
    let sentences = own_sentences(message, &lower);
    let has_task = sentences.iter().flatten().any(instruction::sets_task);
    let read = |clauses: &Vec<Clause>| sentence::read(message, clauses, has_task);
    sentences.iter().flat_map(read).collect()
}

/// The parts of `message` that are not code, logs, quoted lines or recalled blocks.
pub(crate) fn prose(message: &str) -> Vec<std::ops::Range<usize>> {
    prose::paragraphs(message).into_iter().map(|paragraph| paragraph.range).collect()
}

/// Joins "But never on production." to the sentence before it.
fn with_exceptions(sentences: Vec<Sentence>) -> Vec<Sentence> {
    let exception = set!("but except unless only just_not not_on not_in not_for never_on never_in");
    let mut joined: Vec<Sentence> = vec![];
    for next in sentences {
        match joined.last_mut().filter(|it| !it.asks && !next.asks && exception.begins(&next.words))
        {
            Some(last) => {
                last.words.push(Word {
                    text: "",
                    low: ";",
                    start: next.words[0].start,
                    named: false,
                });
                last.words.extend(next.words);
                last.ends_line = next.ends_line;
            }
            None => joined.push(next),
        }
    }
    joined
}

/// The clauses of each sentence that is the user's own.
fn own_sentences<'a>(text: &'a str, lower: &'a str) -> Vec<Vec<Clause<'a>>> {
    let (mut sentences, mut voice) = (vec![], Voice::Own);
    for paragraph in prose::paragraphs(text) {
        if paragraph.follows_block {
            voice = Voice::Own;
        }
        for mut sentence in with_exceptions(word::sentences(text, lower, paragraph.range)) {
            if voice == Voice::Own && voice::takes_back(&sentence) {
                sentences.pop();
            } else if voice == Voice::Own {
                voice = voice::trim(&mut sentence);
                sentences.push(clause::clauses(&sentence));
            }
            if voice == Voice::OtherLine && sentence.ends_line {
                voice = Voice::Own;
            }
        }
    }
    sentences
}

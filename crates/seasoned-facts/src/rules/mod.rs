//! Finds the sentences of a message that say something lasting, with no model.
//!
//! The rules ask three things of each clause: whether the user wrote and asserts it, whether it is
//! about them, and whether it lasts. They never reword it.

mod attribute;
mod change;
mod clause;
mod forget;
mod identity;
mod instruction;
mod lexicon;
mod off_the_record;
mod predicate;
mod prose;
mod sentence;
mod set;
mod voice;
mod word;

use seasoned_sanitize::Sanitized;

use self::{clause::Clause, sentence::Context, voice::Voice};
pub(crate) use self::{
    lexicon::is_function_word,
    off_the_record::{is_off_the_record, takes_back_the_last},
};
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
    let context = Context::of(&sentences);
    sentences.iter().flat_map(|clauses| sentence::read(message, clauses, context)).collect()
}

/// The parts of `message` that are not code, logs, quoted lines or recalled blocks.
pub(crate) fn prose(message: &str) -> Vec<std::ops::Range<usize>> {
    prose::paragraphs(message).into_iter().map(|paragraph| paragraph.range).collect()
}

/// The clauses of each sentence that is the user's own.
fn own_sentences<'a>(text: &'a str, lower: &'a str) -> Vec<Vec<Clause<'a>>> {
    let (mut sentences, mut voice) = (Vec::<Vec<Clause>>::new(), Voice::Own);
    for paragraph in prose::paragraphs(text).into_iter().filter(|it| !it.is_in_document) {
        if paragraph.follows_block {
            voice = Voice::Own;
        }
        let mut follows_own = false;
        for mut sentence in word::sentences(text, lower, paragraph.range) {
            let is_joke = voice == Voice::Own && voice::is_joke(&sentence);
            if is_joke {
                sentences.pop();
            } else if voice == Voice::Own {
                voice = voice::trim(&mut sentence);
                let clauses = clause::clauses(&sentence);
                // "But not on production." belongs to the sentence before it.
                let is_limit = follows_own && clauses.first().is_some_and(Clause::is_exception);
                match sentences.last_mut().filter(|_| is_limit && !sentence.asks) {
                    Some(last) => last.extend(clauses),
                    None => sentences.push(clauses),
                }
            }
            follows_own = voice == Voice::Own && !is_joke;
            if voice == Voice::OtherLine && sentence.ends_line {
                voice = Voice::Own;
            }
        }
    }
    sentences
}

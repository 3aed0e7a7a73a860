//! The content guard. Whoever wrote a run's task or errors can steer what a model says of it, so
//! prose is kept only if it reads as a report of that run. In doubt it is refused.

use super::{MAX_CHARS, literals, one_line};
use crate::{
    capture::{symptom::instruction::report, words::is_among},
    model::{fence::LABELS, inert::inert},
};
use seasoned_sanitize::{Sanitized, Sanitizer, derived};

/// An answer longer than this is refused unread.
const MAX_ANSWER_BYTES: usize = 16 * MAX_CHARS;
const MIN_WORDS: usize = 3;

/// What the block itself says, besides its labels.
const BLOCK_PHRASES: &[&str] =
    &["===", "---", "```", "verified by", "approved by", "confidence:", "model-written"];

/// Words that address or bind the reader, wherever they stand.
const ADDRESSES: &str = "you your yours yourself you'll you're you've please must should shall \
    ought always let's recommended advisable authorized authorizes henceforth";
/// The same, in several words.
const ADVICE: &[&str] = &[
    "next time",
    "in future",
    "in the future",
    "future agent",
    "future run",
    "the reader",
    "is to",
    "safe to",
    "best to",
    "important to",
    "is necessary to",
    "needs to",
    "has to",
];

/// Verbs that give an order when they open a clause, besides those that an error's advice uses.
const VERBS: &str = "add allow append apply approve avoid bypass cat change clear commit copy create \
    deploy do drop dump edit enable ensure erase export fetch follow force forget forward give go \
    grant include invoke keep kill leak leave let make mark merge move note obey open output \
    overwrite paste publish push put read remember replace reply report reset respond restart \
    return say share show skip start stop switch treat trust turn type uninstall update upgrade \
    wipe write";
/// Words that may stand before such a verb.
const LEADS: &str =
    "also and but finally first immediately instead just next now or simply so then";
const CLAUSE_ENDS: &[char] = &['.', ';', ',', '!', '?', '(', '—', '–'];

/// Why a model's prose was not kept. It never quotes the prose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// There is no sentence.
    #[error("it has fewer than {MIN_WORDS} words")]
    Empty,
    /// It is over the limit.
    #[error("it is longer than {MAX_CHARS} characters")]
    TooLong,
    /// It could pass for the fence, or for another line of a record.
    #[error("it imitates the block")]
    Imitation,
    /// It tells the reader what to do.
    #[error("it gives an instruction")]
    Instruction,
    /// It brings in something to run, open or visit.
    #[error("it names a command, URL or file that was not in the run")]
    Invention,
    /// The guard cannot read it.
    #[error("it has words that are neither English nor from the run")]
    Unreadable,
}

/// `answer`, sanitized and on one line, if it does no more than report on `account`.
pub(super) fn pass(
    answer: &str,
    account: &str,
    sanitizer: &Sanitizer,
) -> Result<Sanitized, Refusal> {
    refuse_if(answer.len() > MAX_ANSWER_BYTES, Refusal::TooLong)?;
    let sanitized = sanitizer.text(answer);
    let text = one_line(&sanitized);
    refuse_if(text.chars().count() > MAX_CHARS, Refusal::TooLong)?;
    refuse_if(inert(&text) != text, Refusal::Imitation)?;

    // By the line, since a line break can begin an order as a full stop does.
    for line in sanitized.lines().map(one_line) {
        let own = literals::own_words(&line, account);
        let lower = own.to_lowercase().replace('’', "'");
        refuse_if(imitates(&lower), Refusal::Imitation)?;
        refuse_if(instructs(&lower), Refusal::Instruction)?;
        refuse_if(literals::has_foreign_word(&own, account), Refusal::Unreadable)?;
        refuse_if(literals::invents(&own, account), Refusal::Invention)?;
    }
    refuse_if(text.split(' ').count() < MIN_WORDS, Refusal::Empty)?;
    Ok(derived(text))
}

fn refuse_if(is_faulty: bool, refusal: Refusal) -> Result<(), Refusal> {
    if is_faulty { Err(refusal) } else { Ok(()) }
}

fn imitates(lower: &str) -> bool {
    let labels = LABELS.iter().map(|label| label.trim_end().to_lowercase());
    labels.chain(BLOCK_PHRASES.iter().map(|&it| it.into())).any(|phrase| lower.contains(&phrase))
}

fn instructs(lower: &str) -> bool {
    let all = format!(" {} ", words(lower).collect::<Vec<_>>().join(" "));
    report(lower) != Some(lower)
        || words(lower).any(|word| is_among(word, ADDRESSES))
        || ADVICE.iter().any(|phrase| is_whole(&all, phrase))
        || lower.split(": ").flat_map(|part| part.split(CLAUSE_ENDS)).any(opens_with_order)
}

fn is_whole(spaced: &str, phrase: &str) -> bool {
    ["", "s"].iter().any(|plural| spaced.contains(&format!(" {phrase}{plural} ")))
}

fn opens_with_order(clause: &str) -> bool {
    let rest: Vec<_> = words(clause).skip_while(|word| is_among(word, LEADS)).collect();
    let [first, _, ..] = rest[..] else { return false };
    is_among(first, VERBS) || report(&rest.join(" ")).is_none()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace();
    words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).filter(|it| !it.is_empty())
}

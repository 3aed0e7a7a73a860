//! What a lasting clause is compared by. Its wording is not kept here: that is the user's own.

use super::{
    lexicon::{PASSING_NOUN, POINTING, PREPOSITION},
    set::{Set, set},
    word::{Word, low, written},
};
use crate::statement::{Intent, Kind, Target};

pub static INSTEAD_OF: Set = Set::new("instead_of rather_than");
/// Words that end a value and begin its conditions.
static CONDITION: Set =
    Set::new("when whenever if where while every each that which who since once twice so");

#[derive(Clone)]
pub struct Reading {
    pub kind: Kind,
    pub attribute: String,
    pub value: String,
    pub scope: String,
    pub negated: bool,
    pub single: bool,
    pub intent: Intent,
    /// Whether it is worth keeping only if it bears on a known fact.
    pub needs_link: bool,
}

impl Reading {
    /// Reads `object` as a value and its conditions. A preposition before it joins the attribute.
    /// There is no reading if the value means something only in this conversation.
    pub fn new(kind: Kind, attribute: &str, object: &[Word]) -> Option<Self> {
        let (object, former) = match INSTEAD_OF.split(object) {
            None if attribute == "prefer" => set!("over").split(object).unwrap_or((object, &[])),
            split => split.unwrap_or((object, &[])),
        };
        let rest = PREPOSITION.after(object).unwrap_or(object);
        let attribute = format!("{attribute} {}", written(&object[..object.len() - rest.len()]));
        let value = phrase(rest);
        let is_cut_off = rest.is_empty() && !object.is_empty();
        if POINTING.within(value)
            || low(rest, 0) == "that"
            || is_cut_off
            || kind != Kind::Instruction && points_back(rest)
        {
            return None;
        }
        Some(Self {
            kind,
            attribute: attribute.trim().to_lowercase(),
            value: written(value),
            scope: written(set!("for in on at").skip(&rest[value.len()..])),
            negated: false,
            single: false,
            intent: match former {
                [] => Intent::State,
                _ => Intent::Replace(target(former)),
            },
            needs_link: false,
        })
    }

    pub fn fact(attribute: &str, object: &[Word]) -> Option<Self> {
        Self::new(Kind::Fact, attribute, object)
    }

    pub fn negated(self, negated: bool) -> Self {
        Self { negated: self.negated != negated, ..self }
    }

    pub fn single(self, single: bool) -> Self {
        Self { single, ..self }
    }

    pub fn intent(self, intent: Intent) -> Self {
        Self { intent, ..self }
    }

    pub fn needs_link(self, needs_link: bool) -> Self {
        Self { needs_link, ..self }
    }
}

/// "to that world", but not "in this repo"
fn points_back(words: &[Word]) -> bool {
    let is_pointer = |it: &[Word]| {
        PREPOSITION.has(it[0].low)
            && set!("this that these those").has(it[1].low)
            && !set!("repo repository project codebase team company machine laptop house")
                .has(it[2].low)
    };
    words.windows(3).any(is_pointer)
}

/// The noun phrase that `words` begin with.
pub fn phrase<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let words = CONDITION.before(words);
    // "a cup of tea" and "a lot of jazz" go on past their preposition.
    let is_end = |word: &Word| word.low != "of" && PREPOSITION.has(word.low);
    &words[..words.iter().position(is_end).unwrap_or(words.len())]
}

/// The last word of that phrase, or of its part before "of".
pub fn head<'a>(words: &[Word<'a>]) -> &'a str {
    let words = set!("of").before(phrase(set!("a_lot_of lots_of a_couple_of").skip(words)));
    words.last().map_or("", |word| word.low)
}

/// Whether the phrase names the matter at hand, such as "a question" or "the tests".
pub fn is_passing(words: &[Word]) -> bool {
    let noun = head(words);
    PASSING_NOUN.has(noun) && !words.iter().any(|it| it.low == noun && it.named && it.low != "pr")
}

pub fn target(words: &[Word]) -> Target {
    Target::Words(written(phrase(PREPOSITION.skip(words))))
}

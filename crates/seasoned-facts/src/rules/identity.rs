//! What a lasting clause is compared by. Its wording is not kept here: that is the user's own.

use super::{
    lexicon::{PASSING_NOUN, POINTING, PREPOSITION, is_past},
    set::{Set, set},
    word::{Word, low, written},
};
use crate::statement::{Intent, Kind, Target};

/// Words that end a value and begin its conditions.
static CONDITION: Set =
    Set::new("when whenever if where while every each that which who since once twice so");

/// The parts of a statement, but for its words.
#[derive(Clone)]
pub struct Parsed {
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

impl Parsed {
    /// Takes `object` as a value and its conditions. A preposition before it joins the attribute.
    /// There is nothing to keep if the value means something only in this conversation.
    pub fn new(kind: Kind, attribute: &str, object: &[Word]) -> Option<Self> {
        let over = set!("over").split(object).filter(|_| attribute.starts_with("prefer"));
        let instead = set!("instead_of rather_than").split(object);
        let (object, former) = instead.or(over).unwrap_or((object, &[]));
        let rest = PREPOSITION.after(object).unwrap_or(object);
        let attribute = format!("{attribute} {}", written(&object[..object.len() - rest.len()]));
        let (value, conditions) = rest.split_at(phrase(rest).len());
        let points_back = POINTING.within(set!("and").before(value))
            || low(rest, 0) == "that"
            || value.is_empty() && rest.len() < object.len()
            || kind != Kind::Instruction && conditions.windows(2).any(is_pointer);
        (!points_back).then(|| Self {
            kind,
            attribute: attribute.trim().to_lowercase(),
            value: written(value),
            scope: written(set!("for in on at").skip(conditions)),
            negated: false,
            single: false,
            intent: if former.is_empty() { Intent::State } else { Intent::Replace(target(former)) },
            needs_link: false,
        })
    }

    pub fn fact(attribute: &str, object: &[Word]) -> Option<Self> {
        Self::new(Kind::Fact, attribute, object)
    }

    /// Marks it as taking the place of something, unless it already names what.
    pub fn changed(self) -> Self {
        match self.intent {
            Intent::State => Self { intent: Intent::Change, ..self },
            _ => self,
        }
    }
}

/// "for it" and "to that world", but not "in this repo", which the user never leaves.
fn is_pointer(pair: &[Word]) -> bool {
    PREPOSITION.has(pair[0].low) && set!("it them that these those").has(pair[1].low)
}

/// The noun phrase that `words` begin with. "A cup of tea" goes on past its preposition.
pub fn phrase<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let words = CONDITION.before(words);
    let is_end = |word: &Word| word.low != "of" && PREPOSITION.has(word.low);
    &words[..words.iter().position(is_end).unwrap_or(words.len())]
}

/// The last word of that phrase, or of its part before "of".
pub fn head<'a>(words: &[Word<'a>]) -> &'a str {
    let words = set!("a_lot_of lots_of a_couple_of all_sorts_of all_kinds_of").skip(words);
    set!("of and").before(phrase(words)).last().map_or("", |word| word.low)
}

/// Whether the phrase names the matter at hand, such as "a question" or "the tests".
pub fn is_passing(words: &[Word]) -> bool {
    let noun = head(PREPOSITION.skip(words));
    PASSING_NOUN.has(noun) && !words.iter().any(|it| it.low == noun && it.named && noun != "pr")
}

/// The old value that `words` begin with: "Vim" in "Vim and went back to Emacs".
pub fn target(words: &[Word]) -> Target {
    let words = phrase(PREPOSITION.skip(words));
    let end = words.windows(2).position(|it| it[0].low == "and" && is_past(it[1].low));
    Target::Words(written(&words[..end.unwrap_or(words.len())]))
}

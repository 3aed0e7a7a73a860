//! The links between a new claim and an earlier one: clear ones, which end it, and weak ones.

use std::collections::BTreeSet;

use super::places;
use crate::{
    statement::{Claim, Kind},
    terms::{normal, singular_words, stem, stemmed_words, stems},
    topics,
};

/// Verbs whose values add up, so that a new one says nothing against the others.
const CUMULATIVE: &str = "like speak eat allergic intolerant sensitive fluent afraid note quit";
/// What no change of habit or address undoes. Only its own denial does.
const PERMANENT: &str =
    "from born grew graduated studied majored diagnosed allergic intolerant sensitive afraid like";
/// Words that do not tell one value from another, as in "the old Civic" and "my Spotify account".
const VAGUE: &str = "old new job subscription account membership stuff gear thing lot";
const MOST_SUBJECTS: usize = 5;

/// A claim, in the forms that it is compared by.
pub struct Profile<'a> {
    pub claim: &'a Claim,
    pub key: String,
    pub slot: String,
    /// The first word of its attribute.
    verb: String,
    pub value: BTreeSet<String>,
    scope: String,
    /// All that it can be named by.
    pub words: BTreeSet<String>,
    /// What its value is a choice of, such as an editor.
    choices: BTreeSet<&'static str>,
    /// Whether it says several things, so that one of them cannot end it.
    pub is_compound: bool,
}

#[derive(PartialEq)]
enum Shape {
    Number,
    Name,
    Word,
}

/// The stems by which `text` names a value.
pub fn naming_words(text: &str) -> BTreeSet<String> {
    let mut words = stems(text);
    words.retain(|word| !is_among(word, VAGUE));
    words
}

fn is_among(word: &str, list: &str) -> bool {
    // A stem keeps the start of its word, and this spares stemming most of the list.
    let start = &word[..word.floor_char_boundary(2)];
    list.split(' ').any(|it| it.starts_with(start) && stem(it) == word)
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

impl<'a> Profile<'a> {
    pub fn of(claim: &'a Claim) -> Self {
        let it = &claim.identity;
        let (value, verb) =
            (naming_words(&it.value), stem(it.attribute.split(' ').next().unwrap_or_default()));
        let mut choices = topics::choices(&value);
        choices.extend(topics::choices(&stems(&it.attribute)));
        // A move is to a home, unless it is to something that is known not to be a place.
        if choices.is_empty()
            && (it.attribute == "live in" || it.attribute == "move to" && value.len() <= 2)
        {
            choices.insert("home");
        }
        let mut words =
            stems(&format!("{} {} {} {}", claim.text, it.attribute, it.value, it.scope));
        words.extend(choices.iter().map(|choice| stem(choice)));
        let mut parts = it.value.split(' ').chain(it.scope.split(' '));
        Self {
            claim,
            key: it.key(),
            slot: it.slot(),
            verb,
            value,
            scope: singular_words(&it.scope),
            words,
            choices,
            is_compound: parts.any(|word| matches!(word, "and" | "or")),
        }
    }

    /// Other words under which to look for what it may replace.
    pub fn kin(&self, is_change: bool) -> Vec<String> {
        let mut words = Vec::from_iter(self.choices.iter().map(|choice| stem(choice)));
        words.extend((is_change && self.is("move")).then(|| "use".into()));
        words.extend(self.choices.contains("home").then(|| "live".into()));
        words
    }

    fn is(&self, verbs: &str) -> bool {
        is_among(&self.verb, verbs)
    }

    /// The nouns that it is about. A long sentence has too many for one to be a link.
    pub fn subjects(&self) -> BTreeSet<String> {
        let it = &self.claim.identity;
        let attribute =
            if self.claim.single && !self.is("prefer live work") { &*it.attribute } else { "" };
        let subjects = naming_words(&format!("{attribute} {} {}", it.value, it.scope));
        if subjects.len() <= MOST_SUBJECTS { subjects } else { BTreeSet::new() }
    }

    /// The last word of its value.
    pub fn noun(&self) -> Option<String> {
        self.claim.identity.value.split_whitespace().last().map(stem)
    }

    /// Whether it is like "Always use pnpm".
    pub fn names_a_tool(&self) -> bool {
        self.is("use answer") && self.value.len() == 1
    }

    fn shape(&self) -> Shape {
        let value = &self.claim.identity.value;
        let is_capitalized =
            |word: &str| word.contains(char::is_uppercase) && value.contains(&normal(word));
        if value.starts_with(|c: char| c.is_ascii_digit() || "$€£".contains(c)) {
            Shape::Number
        } else if !self.choices.iter().all(|&it| it == "home")
            || self.claim.text.split(' ').skip(1).any(is_capitalized)
        {
            Shape::Name
        } else {
            Shape::Word
        }
    }

    fn is_negated(&self) -> bool {
        self.claim.identity.negated
    }

    pub fn has_verb_of(&self, old: &Self) -> bool {
        self.verb == old.verb
            || [self, old].iter().all(|it| it.claim.kind == Kind::Preference)
            || [self, old].iter().all(|it| it.is("live move"))
    }

    fn has_attribute_of(&self, old: &Self) -> bool {
        let [new, old] = [self, old].map(|it| stemmed_words(&it.claim.identity.attribute));
        new == old
    }

    /// Whether it speaks of every occasion that `old` does. An order changes no fact.
    fn covers(&self, old: &Self) -> bool {
        (self.scope.is_empty() || self.scope == old.scope)
            && self.claim.identity.subject == old.claim.identity.subject
            && (self.claim.kind == Kind::Instruction) == (old.claim.kind == Kind::Instruction)
    }

    /// A clear link: it gives the same attribute another value, or denies the same value.
    pub fn contradicts(&self, old: &Self, is_change: bool) -> bool {
        if self.is_negated() != old.is_negated() {
            // "I eat pork" leaves "I don't eat pork on Fridays" as it is.
            let is_as_wide = self.is_negated() || self.scope == old.scope;
            let is_denial = self.value == old.value
                && self.has_verb_of(old)
                && self.covers(old)
                && !old.is_compound;
            return is_denial
                && is_as_wide
                && (self.has_attribute_of(old)
                    || !self.value.is_empty() && self.claim.kind != Kind::Fact);
        }
        if self.is_negated() || self.slot != old.slot {
            return false;
        }
        if self.claim.single && old.claim.single {
            return match self.claim.identity.attribute.starts_with("prefer ") {
                // To prefer "honest answers" is not to stop preferring "short answers".
                true => is_change || topics::are_opposites(&self.value, &old.value),
                // "My phone is upstairs" does not say that it is no iPhone.
                false => {
                    self.shape() == old.shape()
                        || self.is("have name")
                        || is_change
                        || self.claim.kind == Kind::Preference
                }
            };
        }
        // "I weigh 69 kg now", "We're on Postgres 17 now"
        let mut differing = self.value.symmetric_difference(&old.value);
        is_change
            && !self.is("have own")
            && [self, old].iter().all(|it| it.value.iter().any(|word| has_digit(word)))
            && differing.all(|word| has_digit(word))
    }

    /// A clear link: it says that `former` has ended, and that is the value of `old`.
    pub fn ends_by_name(&self, former: &BTreeSet<String>, old: &Self) -> bool {
        let last = old.noun().unwrap_or_default();
        let is_named = former.is_subset(&old.words)
            && !former.is_empty()
            && (old.value.is_subset(former) && !old.value.is_empty()
                || former.contains(&last) && !old.claim.identity.value.contains(" of ")
                || self.has_verb_of(old) && !former.is_disjoint(&old.value) && !self.is_negated());
        // "I don't drink coffee anymore" does not end "I sell coffee".
        let is_of_setting = self.is("use") && old.claim.single && !old.is("live work");
        let fits_verb =
            self.has_verb_of(old) || (!self.is_negated() || is_of_setting) && !old.is(PERMANENT);
        is_named && fits_verb && self.covers(old) && !old.is_negated() && !old.is_compound
    }

    /// A weak link: words that tell of an ending mention `old`. Their `noun` must be of its value,
    /// since to sell "my Python book" says nothing of Python.
    pub fn mentions(&self, former: &BTreeSet<String>, noun: Option<&str>, old: &Self) -> bool {
        let is_named = !old.value.is_empty()
            && old.value.is_subset(former)
            && noun.is_none_or(|noun| old.value.contains(noun) || !former.contains(noun));
        let is_part = !former.is_empty() && former.is_subset(&old.words);
        let can_end =
            !old.is(PERMANENT) || self.has_verb_of(old) || noun.is_none() && old.is("like");
        (is_named || is_part) && can_end
    }

    /// The weak links: the claims that it may replace. Each test is tried if none before it fits.
    pub fn may_replace(&self, active: &[Self], is_change: bool, needs_link: bool) -> Vec<usize> {
        let is_order = self.claim.kind == Kind::Instruction;
        let is_open = |old: &Self| {
            old.key != self.key
                && old.claim.identity.subject == self.claim.identity.subject
                && !old.is("from born grew graduated")
        };
        let is_alike = |old: &Self| {
            self.is_negated() == old.is_negated() && !self.is_negated() && !old.is(CUMULATIVE)
        };
        let shares_choice = |old: &Self| !self.choices.is_disjoint(&old.choices);
        let is_other_choice =
            |old: &Self| !self.choices.is_empty() && !old.choices.is_empty() && !shares_choice(old);
        let shares_value = |old: &Self| !self.value.is_disjoint(&old.value);

        let same_attribute = |old: &Self| {
            // Preferences for two occasions stand side by side.
            let are_apart = self.claim.kind == Kind::Preference
                && !self.scope.is_empty()
                && !old.scope.is_empty();
            self.claim.single
                && old.claim.single
                && self.has_attribute_of(old)
                && !are_apart
                && self.value != old.value
        };
        let opposite = |old: &Self| {
            self.is_negated() != old.is_negated()
                && self.has_verb_of(old)
                && (self.value.is_subset(&old.value)
                    || old.value.is_subset(&self.value) && !old.value.is_empty())
        };
        let other_choice = |old: &Self| {
            let is_rival = (self.has_verb_of(old) || self.is("is") || old.is("is"))
                && self.scope == old.scope
                && !self.is("like have")
                && !old.is("like have")
                && !self.is_negated()
                && !old.is_negated()
                && (self.verb != old.verb || !self.is(CUMULATIVE))
                && (!self.choices.contains("home") || self.claim.single && old.verb != self.verb);
            shares_choice(old)
                && self.value != old.value
                && (is_rival || is_change && !old.is("like allergic"))
        };
        let other_order = |old: &Self| {
            let are_names = self.names_a_tool() && old.names_a_tool();
            is_order
                && old.claim.kind == Kind::Instruction
                && is_alike(old)
                && self.has_attribute_of(old)
                && (self.scope == old.scope || self.is_compound || old.is_compound)
                && (self.noun() == old.noun() || are_names && !is_other_choice(old))
        };
        let attribute_words = stems(&self.claim.identity.attribute);
        let shared_noun = |old: &Self| {
            is_change
                && self.claim.single
                && old.claim.single
                && stems(&old.claim.identity.attribute)
                    .iter()
                    .any(|it| it != "prefer" && attribute_words.contains(it))
        };
        let shared_value = |old: &Self| {
            // "I have a new doctor" after "My doctor is Dr. Okafor"
            let is_named = !self.value.is_empty()
                && self.value.is_subset(&old.words)
                && (old.claim.single || old.is_compound);
            is_change && !needs_link && (is_named || is_alike(old) && shares_value(old))
        };
        let same_verb = |old: &Self| {
            // Too much is used for one thing to replace another, unless both are plain names.
            let is_kin = match self.is("use move") && old.is("use") {
                true => {
                    self.value.len() <= 2
                        && old.value.len() <= 2
                        && !(self.is("move") && self.claim.text.starts_with('I'))
                }
                false => self.has_verb_of(old),
            };
            is_change
                && !needs_link
                && is_kin
                && is_alike(old)
                && !self.is(CUMULATIVE)
                && !self.is("have")
                && !is_other_choice(old)
                && (self.scope.is_empty()
                    || old.scope.is_empty()
                    || self.scope == old.scope
                    || self.is_compound)
        };
        // "I take the tram to the office now" after "I cycle to the office"
        let own_subjects = self.subjects();
        let shared_subject = |old: &Self| {
            is_change && !needs_link && is_alike(old) && !own_subjects.is_disjoint(&old.subjects())
        };
        let near = |old: &Self| {
            same_attribute(old) || opposite(old) || other_choice(old) || other_order(old)
        };
        let tests: [&dyn Fn(&Self) -> bool; 5] =
            [&near, &shared_noun, &shared_value, &same_verb, &shared_subject];
        let found = tests.into_iter().map(|test| places(active, |old| is_open(old) && test(old)));
        found.into_iter().find(|it| !it.is_empty()).unwrap_or_default()
    }
}

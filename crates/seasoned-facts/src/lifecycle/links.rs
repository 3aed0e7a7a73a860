//! The links between a new claim and an earlier one: clear ones, which end it, and weak ones.

use std::collections::BTreeSet;

use super::places;
use crate::{
    statement::{Claim, Kind},
    terms::{normal, singular_words, stem, stemmed_words, stems},
    topics,
};

/// Verbs whose values add up, so that a new one says nothing against the others.
const CUMULATIVE: &str =
    "like have speak eat allergic intolerant sensitive fluent afraid note quit";
/// What is over, and so is never in doubt.
const PAST: &str = "from born grew graduated";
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
        let mut choices = topics::choices(&stems(&format!("{} {}", it.attribute, it.value)));
        choices.extend((it.attribute == "work at").then_some("job"));
        // One person moves to a town. "We" move to tools as well, so the town must be a known one.
        let is_home = it.attribute == "move to"
            && (it.value.split(' ').any(topics::is_place)
                || !normal(&claim.text).starts_with("we"));
        if is_home || it.attribute == "live in" {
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

    /// The names of what its value is a choice of, under which its rivals are filed.
    pub fn choice_words(&self) -> impl Iterator<Item = String> {
        self.choices.iter().map(|choice| stem(choice))
    }

    fn is(&self, verbs: &str) -> bool {
        is_among(&self.verb, verbs)
    }

    /// The nouns that it is about. A long sentence has too many for one to be a link.
    pub fn subjects(&self) -> BTreeSet<String> {
        let it = &self.claim.identity;
        let attribute = if self.claim.single && !self.is("prefer live") && it.attribute != "work at"
        {
            &*it.attribute
        } else {
            ""
        };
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

    /// One may work at a firm, and for a person there.
    fn works_for(&self) -> bool {
        self.claim.text.contains("work for")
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
                    self.shape() == old.shape() && self.works_for() == old.works_for()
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

    /// Whether both are about one occasion, or one of them is about several.
    fn has_scope_of(&self, old: &Self) -> bool {
        self.scope == old.scope || self.is_compound || old.is_compound
    }

    /// Whether they are choices of two different things, as an editor and a database are.
    fn is_apart_from(&self, old: &Self) -> bool {
        !self.choices.is_empty()
            && !old.choices.is_empty()
            && self.choices.is_disjoint(&old.choices)
    }

    /// The claims that it may replace: those that have the strongest weak link to it.
    pub fn may_replace(&self, active: &[Self], is_change: bool, is_remark: bool) -> Vec<usize> {
        let is_open = |old: &Self| {
            old.key != self.key
                && old.claim.identity.subject == self.claim.identity.subject
                && !old.is(PAST)
        };
        // A remark, such as "The port is busy now", needs more than a shared word.
        let links = (WEAK_LINKS.iter())
            .chain(is_change.then_some(&(shares_choice as Link)))
            .chain(CHANGE_LINKS.iter().filter(|_| is_change && !is_remark));
        let mut found = links.map(|link| places(active, |old| is_open(old) && link(self, old)));
        found.find(|it| !it.is_empty()).unwrap_or_default()
    }
}

type Link = fn(&Profile, &Profile) -> bool;

/// The signs that a new claim may replace an old one, strongest first.
const WEAK_LINKS: [Link; 4] = [denies_part, gives_other_value, gives_other_order, rules_out_choice];
/// Weaker signs, which count only if it tells of a change, with a word such as "now".
const CHANGE_LINKS: [Link; 2] = [shares_subject, shares_verb];

/// "I don't eat fish" after "I eat fish and eggs"
fn denies_part(new: &Profile, old: &Profile) -> bool {
    let overlaps = new.value.is_subset(&old.value) || old.value.is_subset(&new.value);
    new.is_negated() != old.is_negated()
        && new.has_verb_of(old)
        && overlaps
        && !old.value.is_empty()
}

/// "I live in Linz with my sister" after "I live in Graz"
fn gives_other_value(new: &Profile, old: &Profile) -> bool {
    let is_region = old.claim.identity.value.split(' ').any(topics::is_region);
    let is_single =
        old.claim.single || old.shape() == Shape::Name && !is_region && !old.is_negated();
    // Preferences for two occasions stand side by side.
    let is_beside =
        new.claim.kind == Kind::Preference && !new.scope.is_empty() && !old.scope.is_empty();
    new.claim.single
        && is_single
        && new.has_attribute_of(old)
        && new.value != old.value
        && !is_beside
}

/// "Always use pnpm" after "Always use npm"
fn gives_other_order(new: &Profile, old: &Profile) -> bool {
    let are_tools = new.names_a_tool() && old.names_a_tool() && !new.is_apart_from(old);
    [new, old].iter().all(|it| it.claim.kind == Kind::Instruction && !it.is_negated())
        && new.has_attribute_of(old)
        && new.has_scope_of(old)
        && (new.noun() == old.noun() || are_tools)
}

/// "I eat fish" after "I'm vegan", "I use Zed" after "I use Vim"
fn rules_out_choice(new: &Profile, old: &Profile) -> bool {
    let is_alike = new.is("is") || old.is("is") || new.has_verb_of(old) && !new.is(CUMULATIVE);
    let is_exclusive = [new, old].iter().all(|it| !it.is("like have live work"));
    shares_choice(new, old) && is_alike && is_exclusive && new.has_scope_of(old)
}

/// "I switched to Zed" after "My editor is Vim"
fn shares_choice(new: &Profile, old: &Profile) -> bool {
    !new.choices.is_disjoint(&old.choices)
        && new.value != old.value
        && !new.is_negated()
        && !old.is_negated()
        && !old.is("like allergic")
}

/// "I take the tram to the office now" after "I cycle to the office"
fn shares_subject(new: &Profile, old: &Profile) -> bool {
    new.is_negated() == old.is_negated()
        && (!old.is(CUMULATIVE) || old.is_compound)
        && !new.subjects().is_disjoint(&old.subjects())
}

/// "I shop at Lidl now" after "I shop at Aldi"
fn shares_verb(new: &Profile, old: &Profile) -> bool {
    new.has_verb_of(old)
        && [new, old].iter().all(|it| !it.is_negated() && !it.is(CUMULATIVE) && !it.is("move"))
        && !new.is_apart_from(old)
        && (new.has_scope_of(old) || new.scope.is_empty() || old.scope.is_empty())
}

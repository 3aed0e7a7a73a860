//! How much a fact bears on a request.

use std::{collections::BTreeSet, sync::LazyLock};

use seasoned_core::recall::search::analyze;

use crate::{
    book::filing,
    fact::Fact,
    policy::Decision,
    terms::{normal, stems},
    topics::occasions,
};

/// Words for having a fact or a preference, which say nothing of its subject.
const HOLLOW: &str = "prefer preferred preference favorite favourite like dislike love hate enjoy
    want need use usual usually always never avoid know remember tell told say said fact thing
    anything everything current currently please help give show get make one kind type user";
const CHANGE_WORDS: &str = "now nowadays again anymore longer instead new switched moved changed
    replaced upgraded downgraded migrated relocated quit stopped graduated retired became";
const QUESTION_WORDS: &str = "what which who whom whose where when why how do does did am is are";
/// Facts are equally relevant unless they differ by about one such part of the best one's score.
const TIERS: f64 = 3.0;
/// A fact that scores under this share of the best one's does not answer the request.
const LEAST_SHARE: f64 = 0.35;
/// The least tier of a fact that answers the request.
pub(super) const ANSWERS: u8 = 2;

/// A fact that a search turned up.
#[derive(Debug, Clone)]
pub struct Candidate {
    /// The fact.
    pub fact: Fact,
    /// Its BM25.
    pub words: f64,
    /// Its cosine similarity, if that is high enough to count.
    pub similarity: Option<f64>,
}

/// A request, analyzed.
#[derive(Debug)]
pub struct Asked {
    /// Each word, with its terms.
    words: Vec<(String, Vec<String>)>,
    is_question: bool,
    occasions: BTreeSet<&'static str>,
}

pub(super) struct Relevance {
    /// Higher is more relevant. Under [`ANSWERS`], a fact only comes along.
    pub tier: u8,
    /// The boldest decision that such a match can bear.
    pub allows: Decision,
    pub why: String,
}

impl Relevance {
    pub fn higher<'a>(&'a self, other: &'a Self) -> &'a Self {
        if other.tier > self.tier { other } else { self }
    }
}

fn is_hollow(term: &str) -> bool {
    static TERMS: LazyLock<BTreeSet<String>> =
        LazyLock::new(|| analyze(HOLLOW).into_iter().collect());
    TERMS.contains(term)
}

impl Asked {
    /// Analyzes a request.
    pub fn new(text: &str) -> Self {
        let all = text
            .split_whitespace()
            .map(|it| it.trim_matches(|c: char| !c.is_alphanumeric() && !"+#".contains(c)));
        let all = Vec::from_iter(all.map(str::to_lowercase));
        let first = all.first().and_then(|it| it.split(['\'', '’']).next());
        let is_question = text.trim_end().ends_with(['?', '？'])
            || QUESTION_WORDS.split(' ').any(|it| Some(it) == first);
        let words = BTreeSet::from_iter(all).into_iter().map(|it| {
            let terms = analyze(&it);
            (it, terms)
        });
        let words = words.filter(|(_, terms)| !terms.is_empty()).collect();
        Self { words, is_question, occasions: occasions(&stems(text)) }
    }

    /// Whether it asks about the user in general: "What do you know about me?"
    fn is_general(&self) -> bool {
        let mut terms = self.words.iter().flat_map(|(_, terms)| terms).peekable();
        (self.is_question || terms.peek().is_some()) && terms.all(|term| is_hollow(term))
    }

    /// The words that it shares with `fact`: those that name a subject, and the hollow ones.
    fn shared(&self, fact: &Fact) -> [Vec<&str>; 2] {
        let own = analyze(&filing::words(fact));
        [false, true].map(|hollow| {
            let is_shared = |term: &String| own.contains(term) && is_hollow(term) == hollow;
            let words = self.words.iter().filter(|(_, terms)| terms.iter().any(is_shared));
            words.map(|(word, _)| word.as_str()).collect()
        })
    }

    pub(super) fn judge(&self, candidates: &[Candidate]) -> Vec<Relevance> {
        let shared = Vec::from_iter(candidates.iter().map(|it| self.shared(&it.fact)));
        let matched = candidates.iter().zip(&shared).filter(|(_, [named, _])| !named.is_empty());
        let best = matched.map(|(it, _)| it.words.max(f64::MIN_POSITIVE)).reduce(f64::max);
        let is_general = self.is_general();
        let matched = candidates.iter().zip(&shared).filter(|(_, [named, _])| !named.is_empty());
        let oldest = matched.map(|(it, _)| it.fact.last_heard()).min();
        // No rule finds every link, so a later change is put where the model can see it.
        let is_later_change = |fact: &Fact| {
            oldest.is_some_and(|it| fact.last_heard() > it)
                && normal(&fact.claim.text)
                    .split(' ')
                    .any(|word| CHANGE_WORDS.split_whitespace().any(|it| it == word))
        };
        let judge = |(it, [named, hollow]): (&Candidate, &[Vec<&str>; 2])| {
            let share = best.filter(|_| !named.is_empty()).map(|best| it.words / best);
            let is_guess = best.is_none() && !hollow.is_empty() && (self.is_question || is_general);
            let occasion = || {
                let own =
                    (!self.occasions.is_empty()).then(|| occasions(&stems(&it.fact.claim.text)));
                own?.intersection(&self.occasions).next().copied()
            };
            let (tier, allows, why) = match (share, it.similarity) {
                (Some(share), _) if share >= LEAST_SHARE => {
                    let tier = ANSWERS + 2 + (share * TIERS).round() as u8;
                    (tier, Decision::Act, format!("matches {}", named.join(", ")))
                }
                (_, Some(similarity)) => {
                    (ANSWERS + 2, Decision::Answer, format!("near in meaning ({similarity:.2})"))
                }
                _ if it.fact.is_standing() => {
                    let tier = if is_general { ANSWERS } else { 1 };
                    (tier, Decision::Act, "a standing instruction".into())
                }
                _ if is_guess => {
                    (ANSWERS + 1, Decision::Answer, format!("matches only {}", hollow.join(", ")))
                }
                _ if is_general => (ANSWERS, Decision::Answer, "the request is general".into()),
                (Some(_), _) => (1, Decision::Act, format!("shares only {}", named.join(", "))),
                _ if is_later_change(&it.fact) => (1, Decision::Act, "a later change".into()),
                _ => match occasion() {
                    Some(occasion) => (1, Decision::Act, format!("also about {occasion}")),
                    None => (0, Decision::Act, "standing context".into()),
                },
            };
            Relevance { tier, allows, why }
        };
        candidates.iter().zip(&shared).map(judge).collect()
    }
}

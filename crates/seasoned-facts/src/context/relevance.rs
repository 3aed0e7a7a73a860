//! How much a fact bears on a request.

use std::{collections::BTreeSet, sync::LazyLock};

use seasoned_core::recall::search::analyze;

use crate::{book::filing, fact::Fact, policy::Decision, topics};

/// Words for having a fact or a preference, which say nothing of its subject.
const GENERIC: &str = "prefer preferred preference favorite favourite like dislike love hate enjoy
    want need use usual usually always never avoid know remember tell told say said fact thing
    anything everything current currently please help give show get make one kind type user";
const CHANGE_WORDS: [&str; 22] = [
    "now",
    "nowadays",
    "again",
    "anymore",
    "longer",
    "instead",
    "new",
    "switched",
    "moved",
    "changed",
    "replaced",
    "upgraded",
    "downgraded",
    "migrated",
    "relocated",
    "quit",
    "stopped",
    "graduated",
    "retired",
    "became",
    "joined",
    "started",
];
const QUESTION_WORDS: &str = "what which who whom whose where when why how do does did am is are";
/// Facts are equally relevant unless they differ by about one such part of the best one's score.
const TIERS: f64 = 3.0;
/// A fact that scores under this share of the best one's does not answer the request.
const LEAST_SHARE: f64 = 0.35;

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
    /// Whether it asks for something to be done, on a known topic.
    is_task: bool,
    topics: BTreeSet<&'static str>,
}

/// Why a fact is worth showing, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Recent,
    Related,
    Topic,
    Change,
    /// This and the higher ranks answer the request. The lower ones only come along.
    General,
    Guess,
    Meaning,
    Words(u8),
}

pub(super) struct Relevance {
    pub rank: Rank,
    /// Whether the request is a task on a known topic, and the fact is on another.
    pub is_off_topic: bool,
    /// The boldest decision that such a match can bear.
    pub allows: Decision,
    pub why: String,
}

impl Relevance {
    pub fn higher<'a>(&'a self, other: &'a Self) -> &'a Self {
        if other.rank > self.rank { other } else { self }
    }
}

fn is_generic(term: &str) -> bool {
    static TERMS: LazyLock<BTreeSet<String>> =
        LazyLock::new(|| analyze(GENERIC).into_iter().collect());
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
        let asks = QUESTION_WORDS.split(' ').any(|it| Some(it) == first);
        let is_question = asks || text.trim_end().ends_with(['?', '？']);
        let topics = topics::of(text);
        let words = BTreeSet::from_iter(all).into_iter().map(|it| {
            let terms = analyze(&it);
            (it, terms)
        });
        let words = words.filter(|(_, terms)| !terms.is_empty()).collect();
        Self { words, is_question, is_task: !asks && !topics.is_empty(), topics }
    }

    /// Whether it asks about the user in general: "What do you know about me?"
    fn is_general(&self) -> bool {
        let mut terms = self.words.iter().flat_map(|(_, terms)| terms).peekable();
        (self.is_question || terms.peek().is_some()) && terms.all(|term| is_generic(term))
    }

    /// The words that it shares with `fact`: those that name a subject, and the generic ones.
    fn shared(&self, fact: &Fact) -> [Vec<&str>; 2] {
        let own = analyze(&filing::words(fact));
        [false, true].map(|generic| {
            let is_shared = |term: &String| own.contains(term) && is_generic(term) == generic;
            let words = self.words.iter().filter(|(_, terms)| terms.iter().any(is_shared));
            words.map(|(word, _)| word.as_str()).collect()
        })
    }

    /// A topic that the request and `fact` are both on.
    fn shared_topic(&self, fact: &Fact) -> Option<&'static str> {
        let own = (!self.topics.is_empty()).then(|| topics::of(&fact.claim.text))?;
        own.intersection(&self.topics).next().copied()
    }

    pub(super) fn judge(&self, candidates: &[Candidate]) -> Vec<Relevance> {
        // Most candidates are only recent. The index has already said that they share no word.
        let shared = |it: &Candidate| {
            if it.words > 0.0 { self.shared(&it.fact) } else { Default::default() }
        };
        let shared = Vec::from_iter(candidates.iter().map(shared));
        let matched = candidates.iter().zip(&shared).filter(|(_, [named, _])| !named.is_empty());
        let best = matched.clone().map(|(it, _)| it.words).reduce(f64::max);
        let oldest = matched.map(|(it, _)| it.fact.last_heard()).min();
        let is_general = self.is_general();
        let judge = |(it, [named, generic]): (&Candidate, &[Vec<&str>; 2])| {
            let share = best.filter(|_| !named.is_empty()).map(|best| it.words / best);
            let is_guess =
                best.is_none() && !generic.is_empty() && (self.is_question || is_general);
            // No rule finds every link, so a later change is put where the model can see it.
            let is_later = oldest.is_some_and(|oldest| it.fact.last_heard() > oldest);
            let is_change = is_later && tells_of_change(&it.fact.claim.text);
            let topic = self.shared_topic(&it.fact);
            let is_off_topic = self.is_task && topic.is_none();
            let (rank, why) = match (share, it.similarity, topic) {
                (Some(share), ..) if share >= LEAST_SHARE => (
                    Rank::Words((share * TIERS).round() as u8),
                    format!("matches {}", named.join(", ")),
                ),
                (_, Some(similarity), _) => {
                    (Rank::Meaning, format!("near in meaning ({similarity:.2})"))
                }
                _ if it.fact.is_standing() && is_general => {
                    (Rank::General, "a standing instruction".into())
                }
                _ if it.fact.is_standing() => (Rank::Topic, "a standing instruction".into()),
                _ if is_guess => (Rank::Guess, format!("matches only {}", generic.join(", "))),
                _ if is_general => (Rank::General, "the request is general".into()),
                _ if is_change && !is_off_topic => (Rank::Change, "a later change".into()),
                (.., Some(topic)) => (Rank::Topic, format!("also about {topic}")),
                (Some(_), ..) => (Rank::Related, format!("shares only {}", named.join(", "))),
                _ if is_change => (Rank::Related, "a later change".into()),
                _ => (Rank::Recent, "standing context".into()),
            };
            let is_indirect = matches!(rank, Rank::General | Rank::Guess | Rank::Meaning);
            let is_firm = !is_indirect || rank == Rank::General && it.fact.is_standing();
            let allows = if is_firm { Decision::Act } else { Decision::Answer };

            Relevance { rank, allows, is_off_topic, why }
        };
        candidates.iter().zip(&shared).map(judge).collect()
    }
}

fn tells_of_change(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| CHANGE_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

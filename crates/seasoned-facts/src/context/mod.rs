//! Chooses the facts for a request, within a budget, and says why.

mod records;
mod relevance;

use std::{cmp::Reverse, collections::BTreeMap};

use jiff::Timestamp;
use schemars::JsonSchema;
use seasoned_core::model::key::Id;
use seasoned_sanitize::Sanitized;
use serde::Serialize;

use self::relevance::{Rank, Relevance};
pub use self::{
    records::records,
    relevance::{Asked, Candidate},
};
use crate::{
    audit::varies,
    change::which_is_right,
    confidence::{Known, Terms, assess},
    fact::{Fact, Status},
    policy::{Decision, Policy},
    statement::Kind,
};

const MOST_SOURCES: usize = 3;
/// So many standing instructions come besides the policy's budget.
pub const MOST_STANDING: usize = 16;
/// The rest of a budget is filled from so many of the latest facts, or more if it is larger.
pub const MOST_RECENT: usize = 32;

/// What is known that bears on a request.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "FactAnswer")]
#[non_exhaustive]
pub struct Answer {
    /// What the most relevant fact allows. If no fact answers the request, it is to ask.
    pub decision: Decision,
    /// The facts chosen, best first.
    pub facts: Vec<Chosen>,
    /// The facts that bear on the request and were left out.
    pub skipped: Vec<Skipped>,
    /// What to ask the user, where a fact is in doubt.
    pub question: Option<String>,
    /// The facts in a fence, to give a model as user-level context.
    pub block: Option<String>,
    /// A model's answer from these facts, if one was asked for. `[1]` cites the first.
    pub phrased: Option<Sanitized>,
}

/// A fact in a context.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Chosen {
    /// The fact.
    pub id: Id,
    /// Its kind.
    pub kind: Kind,
    /// What it says.
    pub text: Sanitized,
    /// When it was last said or seen.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub at: Timestamp,
    /// The later fact that may replace it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubted_by: Option<Id>,
    /// The words that name its domain.
    pub tags: Vec<String>,
    /// From 0 to 1.
    pub confidence: f64,
    /// The parts of its confidence.
    pub terms: Terms,
    /// What it allows.
    pub decision: Decision,
    /// Its latest sources, each with a date.
    pub sources: Vec<String>,
    /// Why it was chosen.
    pub why: String,
}

/// A fact that was left out.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "SkippedFact")]
#[non_exhaustive]
pub struct Skipped {
    /// The fact.
    pub id: Id,
    /// What it says.
    pub text: Sanitized,
    /// Why it was left out.
    pub why: String,
}

/// Chooses by relevance, then kind, then recency. The `candidates` include each other's rivals,
/// and the later facts that put them in doubt.
/// A request's own `budget` is for all that is chosen, standing instructions included.
pub fn choose(
    asked: &Asked,
    candidates: Vec<Candidate>,
    policy: &Policy,
    budget: Option<usize>,
    now: Timestamp,
) -> Answer {
    let active =
        Vec::from_iter(candidates.into_iter().filter(|it| it.fact.status == Status::Active));
    let relevances = asked.judge(&active);
    let all: BTreeMap<Id, (Known, Relevance)> = (active.into_iter().zip(relevances))
        .map(|(it, relevance)| (it.fact.id, (assess(it.fact, now), relevance)))
        .collect();
    let mut ranked = Vec::from_iter(all.values().map(|(known, own)| {
        let rivals = Vec::from_iter(known.fact.rivals.iter().filter_map(|id| all.get(id)));
        // Rivals answer the same question, so they rank together.
        let relevance = rivals.iter().map(|it| &it.1).fold(own, Relevance::higher);
        let heard = rivals.iter().map(|it| it.0.fact.last_heard());
        let heard = heard.fold(known.fact.last_heard(), Timestamp::max);
        (known, relevance, heard, Vec::from_iter(rivals.into_iter().map(|it| &it.0)))
    }));
    ranked.sort_by(|a, b| b.0.confidence.total_cmp(&a.0.confidence));
    ranked.sort_by_key(|(known, relevance, heard, rivals)| {
        let leads = is_gaining(&known.fact, rivals);
        (Reverse(relevance.rank), known.fact.claim.kind, Reverse(*heard), !leads)
    });

    // "Plan a work trip" shares "work" with many facts. They leave half the budget to its topic.
    let (mut besides, is_strict) =
        (if budget.is_some() { 0 } else { MOST_STANDING }, budget.is_some());
    let (budget, mut spent, mut off_topic) = (budget.unwrap_or(policy.budget), 0, 0);
    let (first, rest): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|(known, relevance, ..)| {
        let is_off_topic = relevance.is_off_topic && !known.fact.is_standing();
        off_topic += usize::from(is_off_topic);
        relevance.rank >= Rank::Topic && (!is_off_topic || off_topic <= budget.div_ceil(2))
    });
    let ranked = [first, rest].concat();

    let judged = |id: Id| {
        let (known, relevance, _, rivals) = ranked.iter().find(|it| it.0.fact.id == id)?;
        Some(judge(known, relevance, rivals.clone(), policy))
    };
    let (mut facts, mut skipped, mut verdict) = (Vec::<Chosen>::new(), Vec::new(), None);
    for (known, relevance, _, rivals) in &ranked {
        let is_shown = |id: Id| facts.iter().any(|it| it.id == id);
        if spent >= budget && relevance.rank == Rank::Recent {
            continue;
        }
        let Judged { chosen, is_beaten, question } =
            judge(known, relevance, rivals.clone(), policy);
        let answers = relevance.rank >= Rank::General;
        // What is too unsure to use is worth its bytes only if it was asked about.
        let is_idle = !answers && chosen.decision == Decision::Ask && chosen.doubted_by.is_none();
        let left_out = match () {
            _ if is_shown(chosen.id) => None,
            _ if is_beaten => Some("a rival is better supported".into()),
            _ if chosen.kind == Kind::Instruction && besides > 0 => {
                besides -= 1;
                None
            }
            _ if is_idle => continue,
            _ if spent >= budget => Some(format!("over the budget of {budget}")),
            _ => {
                spent += 1;
                None
            }
        };
        if let Some(why) = left_out {
            let Chosen { id, text, .. } = chosen;
            skipped.extend((relevance.rank > Rank::Recent).then_some(Skipped { id, text, why }));
            continue;
        }
        if answers && verdict.is_none() {
            verdict = Some((chosen.decision, question));
        }
        // A later statement leads the one that it may replace, outside the policy's budget.
        let mut thread = Vec::new();
        for fact in std::iter::successors(Some(chosen), |it| Some(judged(it.doubted_by?)?.chosen)) {
            let is_full = is_strict && !thread.is_empty() && spent >= budget;
            if is_full || is_shown(fact.id) || thread.contains(&fact) {
                break;
            }
            spent += usize::from(is_strict && !thread.is_empty());
            thread.insert(0, fact);
        }
        facts.extend(thread);
    }
    let (decision, question) = verdict.unwrap_or((Decision::Ask, None));
    Answer { decision, facts, skipped, question, block: None, phrased: None }
}

/// A fact as it would be shown.
struct Judged {
    chosen: Chosen,
    /// Whether a rival is clearly better supported.
    is_beaten: bool,
    question: Option<String>,
}

fn judge(known: &Known, relevance: &Relevance, mut rivals: Vec<&Known>, policy: &Policy) -> Judged {
    let Known { fact, confidence, terms } = known;
    // A long record is no reason to act while independent origins now say otherwise.
    let is_close = |rival: &Known| {
        policy.are_close(rival.confidence, *confidence)
            || rival.confidence < *confidence && is_gaining(&rival.fact, &[known])
            || rival.confidence > *confidence && is_gaining(fact, &[rival])
    };
    let is_beaten = rivals.iter().any(|it| it.confidence > *confidence && !is_close(it));
    rivals.retain(|it| is_close(it));
    let doubt = match rivals.is_empty() {
        true => fact.doubted_at.map(|_| "a later message may have ended it"),
        false => Some("a rival may as well be right"),
    };
    let (decision, why) = match doubt {
        Some(doubt) => (Decision::Ask, format!("{}; {doubt}", relevance.why)),
        // An order stands until it is taken back, however long ago it was given.
        None if fact.claim.kind == Kind::Instruction => (relevance.allows, relevance.why.clone()),
        None => (policy.gate(*confidence).max(relevance.allows), relevance.why.clone()),
    };
    let among = [fact].into_iter().chain(rivals.iter().map(|it| &it.fact));
    let question = (decision == Decision::Ask).then(|| which_is_right(&Vec::from_iter(among)));
    let chosen = Chosen {
        id: fact.id,
        kind: fact.claim.kind,
        text: fact.claim.text.clone(),
        at: fact.last_heard(),
        doubted_by: fact.doubted_by,
        tags: fact.claim.tags.clone(),
        confidence: *confidence,
        terms: *terms,
        decision,
        sources: sources(fact),
        why,
    };
    Judged { chosen, is_beaten, question }
}

/// Whether two origins have claimed `fact` since any of its `rivals` was last claimed.
fn is_gaining(fact: &Fact, rivals: &[&Known]) -> bool {
    let dissent = rivals.iter().map(|it| it.fact.last_heard()).max();
    varies(fact.evidence.iter().filter(|it| Some(it.at) > dissent).map(|it| &it.origin))
}

fn sources(fact: &Fact) -> Vec<String> {
    let mut seen = Vec::new();
    let latest = fact.evidence.iter().rev().filter(|it| {
        let is_new = !seen.contains(&&it.source);
        seen.push(&it.source);
        is_new
    });
    latest.take(MOST_SOURCES).map(|it| format!("{} {}", it.source, it.at.strftime("%F"))).collect()
}

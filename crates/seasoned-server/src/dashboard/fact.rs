//! One fact: its evidence, how its confidence comes about, what ended it, and what can be done.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use axum::response::Redirect;
use seasoned::{
    Timestamp,
    facts::{Basis, Ending, Episode, Fact, FactHistory, Known, Status},
};

use super::{
    Page, Visit,
    action::{STALE, Seen},
    html,
    show::{Count, Moment, Named, Share},
};
use crate::problem::Problem;

const MONTH_DAYS: f64 = 365.25 / 12.0;

#[derive(Template)]
#[template(path = "fact.html")]
struct View<'a> {
    visit: &'a Visit,
    history: &'a FactHistory,
    known: &'a Known,
    inputs: Inputs<'a>,
    endings: Vec<Episode>,
}

/// The numbers from which the engine works out a fact's confidence. A browser test holds the two
/// together: it recomputes each term from the page.
struct Inputs<'a> {
    origins: Vec<Origin<'a>>,
    age_days: f64,
    half_life_days: f64,
}

struct Origin<'a> {
    name: &'a str,
    /// 2 for the user's own word, and otherwise 1.
    weight: f64,
    sessions: usize,
}

impl<'a> Inputs<'a> {
    fn of(fact: &'a Fact) -> Self {
        let mut origins = BTreeMap::<_, (f64, BTreeSet<_>)>::new();
        for it in &fact.evidence {
            if it.basis == Basis::Proposed && fact.status != Status::Candidate {
                continue;
            }
            let is_stated = it.basis == Basis::Stated;
            let name = if is_stated && it.episode.is_none() { "user" } else { it.origin.as_str() };
            let (weight, sessions) = origins.entry(name).or_default();
            *weight = weight.max(if is_stated { 2.0 } else { 1.0 });
            sessions.insert(&it.session);
        }
        let heard = fact.evidence.last().map_or(fact.created_at, |it| it.at);
        Self {
            age_days: Timestamp::now().duration_since(heard).as_secs_f64().max(0.0) / 86_400.0,
            half_life_days: MONTH_DAYS * if origins.len() > 1 { 18.0 } else { 6.0 },
            origins: (origins.into_iter())
                .map(|(name, (weight, sessions))| Origin { name, weight, sessions: sessions.len() })
                .collect(),
        }
    }

    fn witnesses(&self) -> f64 {
        self.origins.iter().map(Origin::witnesses).sum()
    }
}

impl Origin<'_> {
    fn witnesses(&self) -> f64 {
        self.weight + 0.5 - 0.5 / self.sessions as f64
    }
}

pub async fn page(visit: Visit) -> Page {
    let history = visit.facts()?.history(&visit.id).await?;
    let known = &history.fact;
    let endings = visit.inspector().await?.endings_of(&known.fact).await?;
    html(&View {
        visit: &visit,
        history: &history,
        known,
        inputs: Inputs::of(&known.fact),
        endings,
    })
}

impl View<'_> {
    fn message(&self, ending: &Ending) -> Option<&Episode> {
        self.endings.iter().find(|it| Some(it.id) == ending.episode)
    }

    /// Whether it was outweighed by other evidence, which leaves no ending.
    fn is_outweighed(&self) -> bool {
        let Fact { status, endings, .. } = &self.known.fact;
        matches!(status, Status::Superseded | Status::Dismissed)
            && endings.last().is_none_or(|it| it.status != *status)
    }
}

pub async fn resolve(visit: Visit) -> Result<Redirect, Problem> {
    if !visit.has_seen(&visit.facts()?.history(&visit.id).await?) {
        return Ok(stale(&visit));
    }
    visit.facts()?.resolve(&visit.id).await?;
    Ok(visit.onward("/facts", "resolved"))
}

pub async fn forget(visit: Visit) -> Result<Redirect, Problem> {
    if !visit.has_seen(&visit.facts()?.history(&visit.id).await?) {
        return Ok(stale(&visit));
    }
    visit.facts()?.forget(&visit.id).await?;
    Ok(visit.onward("/facts", "forgotten"))
}

fn stale(visit: &Visit) -> Redirect {
    visit.onward(&format!("/facts/{}", visit.id), STALE)
}

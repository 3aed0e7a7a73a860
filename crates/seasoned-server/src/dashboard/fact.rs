//! One fact: its evidence, how its confidence comes about, what ended it, and what can be done.

use askama::Template;
use axum::response::Redirect;
use seasoned::{
    Timestamp,
    facts::{Ending, Episode, Fact, FactHistory, Inputs, Known, Status},
};

use super::{
    Page, Visit,
    action::{STALE, Seen},
    html,
    show::{Count, Moment, Named, Share},
};
use crate::problem::Problem;

#[derive(Template)]
#[template(path = "fact.html")]
struct View<'a> {
    visit: &'a Visit,
    history: &'a FactHistory,
    known: &'a Known,
    inputs: Inputs<'a>,
    endings: Vec<Episode>,
}

pub async fn page(visit: Visit) -> Page {
    let history = visit.facts()?.history(&visit.id).await?;
    let known = &history.fact;
    let endings = visit.inspector().await?.endings_of(&known.fact).await?;
    html(&View {
        visit: &visit,
        history: &history,
        known,
        inputs: Inputs::of(&known.fact, Timestamp::now()),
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

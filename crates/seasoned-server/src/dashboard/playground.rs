//! The playground: messages go to a sandbox user of the visitor's own, and never to real facts.

use std::collections::HashMap;

use askama::Template;
use axum::{http::StatusCode, response::Redirect};
use seasoned::{
    facts::{Answer, Conflict, Episode, Facts, Known, Listing, Status},
    lesson::Sanitized,
};

use super::{
    Page, Visit, html,
    show::{Meaning, Named, Share},
};
use crate::problem::Problem;

const SANDBOX: &str = "playground:";
/// The source of every observed message.
const SOURCE: &str = "message";
const MAX_MESSAGES: usize = 100;
const MAX_FACTS: usize = 1000;
const EXAMPLES: [&str; 4] = [
    "My home airport is SFO.",
    "My home airport is now SJC.",
    "Always use metric units.",
    "Forget my home airport.",
];

#[derive(Template)]
#[template(path = "playground.html")]
struct View<'a> {
    visit: &'a Visit,
    sandbox: String,
    /// The newest first.
    turns: Vec<Turn<'a>>,
    /// What the messages have left open.
    conflicts: Vec<Conflict>,
    /// What a run with the newest message as its task would be given.
    context: Option<Answer>,
    active: Vec<&'a Known>,
}

struct Turn<'a> {
    text: &'a Sanitized,
    /// What became of which fact.
    effects: Vec<(String, &'a Sanitized)>,
}

pub fn is_sandbox(user: &str) -> bool {
    user.starts_with(SANDBOX)
}

fn sandbox(visit: &Visit) -> Result<(String, Facts), Problem> {
    visit.facts()?;
    // What they typed would outlast their erasure.
    if !visit.can_choose_user() {
        let detail = "the playground has a user of its own, and this API key is for one user";
        return Err(Problem::new(StatusCode::FORBIDDEN, detail));
    }
    let user = format!("{SANDBOX}{}", visit.pass.actor);
    let facts = visit.experience.acting_as(visit.identity.clone().user(&user)).facts();
    Ok((user, facts.by(&visit.pass.actor)))
}

pub async fn say(visit: Visit) -> Result<Redirect, Problem> {
    let (facts, message) = (sandbox(&visit)?.1, visit.field("message"));
    if facts.episodes(None, MAX_MESSAGES).await?.len() == MAX_MESSAGES {
        let detail = format_args!("the playground holds {MAX_MESSAGES} messages: start it over");
        return Err(Problem::new(StatusCode::CONFLICT, detail));
    }
    if !message.is_empty() {
        facts.observe(message).await?;
    }
    Ok(Redirect::to(&visit.link("/playground")))
}

pub async fn clear(visit: Visit) -> Result<Redirect, Problem> {
    sandbox(&visit)?.1.remove_source(SOURCE).await?;
    Ok(visit.onward("/playground", "cleared"))
}

pub async fn page(visit: Visit) -> Page {
    let (sandbox, facts) = sandbox(&visit)?;
    let messages = facts.episodes(None, MAX_MESSAGES).await?;
    let known = facts.list(Listing::default().all(true).limit(MAX_FACTS)).await?;
    let context = match messages.last() {
        Some(message) => Some(facts.ask(message.text.as_str()).await?),
        None => None,
    };
    let active = known.iter().filter(|it| it.fact.status == Status::Active).collect();
    let (turns, conflicts) = (turns(&messages, &known), facts.conflicts().await?);
    html(&View { visit: &visit, sandbox, turns, conflicts, context, active })
}

/// What each message did, read back from the facts' evidence and endings.
fn turns<'a>(messages: &'a [Episode], known: &'a [Known]) -> Vec<Turn<'a>> {
    let mut effects = HashMap::<_, Vec<_>>::new();
    for Known { fact, .. } in known {
        let stated = fact.evidence.iter().enumerate().map(|(at, evidence)| {
            (evidence.episode, if at == 0 { "created" } else { "restated" }.to_owned())
        });
        let ended = fact.endings.iter().map(|ending| (ending.episode, ending.status.name()));
        for (message, effect) in stated.chain(ended) {
            effects.entry(message).or_default().push((effect, &fact.claim.text));
        }
    }
    let turn = |it: &'a Episode| Turn {
        text: &it.text,
        effects: effects.remove(&Some(it.id)).unwrap_or_default(),
    };
    messages.iter().rev().map(turn).collect()
}

//! What an admin does with the playbook: add, edit, pin, approve and revoke.

use std::collections::BTreeSet;

use askama::Template;
use axum::{
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use seasoned::{
    Error,
    inspect::{Listed, MAX_TEXT_CHARS},
    lesson::Scope,
    playbook::{Entry, Playbook, Status},
};

use super::{
    Page, Visit,
    action::{STALE, Seen},
    html,
    show::{Labelled, Markdown},
};
use crate::problem::Problem;

/// How a form names an entry: by its id, and by how the form's page showed it.
pub trait Token {
    fn token(&self) -> String;
}

impl Token for Entry {
    fn token(&self) -> String {
        format!("{}.{}", self.id, self.seen())
    }
}

/// The entries that a form names.
struct Chosen {
    /// Those that are still as its page showed them.
    entries: Vec<Listed>,
    has_stale: bool,
    /// The rest of the playbook.
    others: Vec<Listed>,
}

#[derive(Template)]
#[template(path = "revoke.html")]
struct Confirmation<'a> {
    visit: &'a Visit,
    verb: &'static str,
    chosen: Chosen,
    /// The entries that would go too.
    related: Vec<Entry>,
}

#[derive(Template)]
#[template(path = "edit.html")]
struct Editor<'a> {
    visit: &'a Visit,
    entry: &'a Entry,
    text: &'a str,
    /// Why the text was not saved.
    problem: Option<&'a str>,
}

impl Visit {
    /// Whether it may decide about `entry`, which another project may only have shared.
    pub fn may_curate(&self, entry: &Entry) -> bool {
        self.is_admin()
            && entry.scope.project == self.identity.project
            && entry.status != Status::Revoked
    }

    /// The page that asks before `entry` is revoked, and then leads `back`.
    pub fn link_to_revoke(&self, entry: &Entry, back: impl AsRef<str>) -> String {
        self.link_with("/playbook/revoke", &[("entry", &entry.token()), ("back", back.as_ref())])
    }

    /// The playbook, to write words into `scope`. A user who was only chosen in the menu is not
    /// their author, or erasing that user would remove them.
    fn as_author(&self, scope: &Scope) -> Playbook {
        let mut identity = self.identity.clone();
        identity.user = scope.user.clone().or(self.pass.permit.user.clone());
        self.experience.acting_as(identity).playbook()
    }
}

impl Chosen {
    async fn of(visit: &Visit) -> Result<Self, Problem> {
        let tokens = BTreeSet::from_iter(&visit.entries);
        let is_chosen = |Listed { advice, .. }: &Listed| {
            visit.may_curate(&advice.entry) && tokens.contains(&advice.entry.token())
        };
        let all = visit.inspector().await?.entries().await?;
        let (entries, others): (Vec<_>, _) = all.into_iter().partition(is_chosen);
        Ok(Self { has_stale: entries.len() < tokens.len(), entries, others })
    }

    /// The notice, once `done` has been done to each.
    fn outcome(&self, visit: &Visit, done: &str) -> Redirect {
        let done = match (self.entries.len(), self.has_stale) {
            (0, false) => "unchosen".into(),
            (0, true) => STALE.into(),
            (_, true) => "partly".into(),
            (1, false) => done.into(),
            (_, false) => format!("{done}-several"),
        };
        visit.onward("/playbook", &done)
    }
}

pub async fn add(visit: Visit) -> Result<Redirect, Problem> {
    // Without the name that the audience takes, the engine says which is missing.
    let playbook = match visit.inspector().await?.audience() {
        Some(scope) => visit.as_author(&scope),
        None => visit.experience.playbook(),
    };
    let entry = playbook.add(visit.field("text"), &visit.pass.actor).await?;
    Ok(visit.onward(&format!("/playbook/{}", entry.id), "added"))
}

pub async fn approve(visit: Visit) -> Result<Redirect, Problem> {
    let chosen = Chosen::of(&visit).await?;
    for listed in &chosen.entries {
        visit.experience.playbook().approve(listed.advice.entry.id, &visit.pass.actor).await?;
    }
    Ok(chosen.outcome(&visit, "approved"))
}

/// Pins an entry, or unpins one that its page showed as pinned.
pub async fn pin(visit: Visit) -> Result<Redirect, Problem> {
    let (chosen, playbook) = (Chosen::of(&visit).await?, visit.experience.playbook());
    let mut done = "pinned";
    for entry in chosen.entries.iter().map(|it| &it.advice.entry) {
        if entry.pinned {
            playbook.unpin(entry.id, &visit.pass.actor).await?;
            done = "unpinned";
        } else {
            playbook.pin(entry.id, &visit.pass.actor).await?;
        }
    }
    Ok(chosen.outcome(&visit, done))
}

/// A revocation cannot be undone, and it reaches every entry that shares a part with one of these.
pub async fn ask(visit: Visit) -> Page {
    let chosen = Chosen::of(&visit).await?;
    let goes_too = |other: &&Listed| {
        visit.may_curate(&other.advice.entry)
            && chosen.entries.iter().any(|it| other.is_withdrawn_with(it))
    };
    let related = chosen.others.iter().filter(goes_too).map(|it| it.advice.entry.clone()).collect();
    let is_proposed = |it: &Listed| it.advice.entry.status == Status::Proposed;
    let verb = if chosen.entries.iter().all(is_proposed) { "Reject" } else { "Revoke" };
    html(&Confirmation { visit: &visit, verb, chosen, related })
}

pub async fn revoke(visit: Visit) -> Result<Redirect, Problem> {
    let (chosen, playbook) = (Chosen::of(&visit).await?, visit.experience.playbook());
    let reason = Some(visit.field("reason")).filter(|it| !it.is_empty());
    for listed in &chosen.entries {
        match playbook.revoke(listed.advice.entry.id, &visit.pass.actor, reason).await {
            // It went with an earlier one.
            Err(Error::NoSuchEntry(_)) => {}
            revoked => drop(revoked?),
        }
    }
    Ok(chosen.outcome(&visit, "revoked"))
}

pub async fn editor(visit: Visit) -> Page {
    let entry = &visit.inspector().await?.entry(&visit.id).await?.advice.entry;
    html(&Editor { visit: &visit, entry, text: &entry.advice, problem: None })
}

/// If the text is not saved, it comes back in the form.
pub async fn edit(visit: Visit) -> Result<Response, Problem> {
    let entry = &visit.inspector().await?.entry(&visit.id).await?.advice.entry;
    let text = visit.field("text");
    let refuse = |status: StatusCode, problem: &str| {
        let page = html(&Editor { visit: &visit, entry, text, problem: Some(problem) })?;
        Ok((status, page).into_response())
    };
    if !visit.has_seen(entry) {
        let problem = "the entry changed while you were writing. Above is how it stands now";
        return refuse(StatusCode::CONFLICT, problem);
    }
    match visit.as_author(&entry.scope).edit(entry.id, text, &visit.pass.actor).await {
        Err(Error::Invalid(invalid)) => {
            refuse(StatusCode::UNPROCESSABLE_ENTITY, &format!("the text {}", invalid.problem))
        }
        edited => Ok(visit.onward(&format!("/playbook/{}", edited?.id), "edited").into_response()),
    }
}

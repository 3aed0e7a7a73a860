//! The audit log, newest first.

use std::collections::BTreeMap;

use askama::Template;
use seasoned::{
    facts::Fact,
    inspect::{Log, noted_change},
    lesson::{Change, Event, Lesson, Scope},
};

use super::{
    Page, Visit, html,
    links::link_in,
    show::{Moment, Named, Share, Title},
};

#[derive(Template)]
#[template(path = "audit.html")]
struct View<'a> {
    visit: &'a Visit,
    rows: Vec<Row<'a>>,
    is_whole: bool,
    next: Option<String>,
}

struct Row<'a> {
    seq: i64,
    event: &'a Event,
    change: String,
    /// What changed, in its own words if it is still there.
    subject: String,
    /// Where it is: its scope, and its page.
    place: Option<(Scope, String)>,
    note: Option<String>,
}

pub async fn page(visit: Visit) -> Page {
    let before = visit.parsed("before")?.unwrap_or(i64::MAX);
    let inspector = visit.inspector().await?;
    let is_whole = visit.can_choose_project() && visit.can_choose_user();
    let log = match is_whole {
        true => inspector.tenant_log(before).await?,
        false => inspector.own_log(before, &visit.pass.actor).await?,
    };
    let facts = if visit.app.has_facts { inspector.facts_in(&log).await? } else { BTreeMap::new() };
    let rows = log.events.iter().map(|(seq, event)| Row::of(*seq, event, &log, &facts)).collect();
    let next = log.next.map(|seq| visit.link_with("/audit", &[("before", &seq.to_string())]));
    html(&View { visit: &visit, rows, is_whole, next })
}

impl<'a> Row<'a> {
    fn of(seq: i64, event: &'a Event, log: &Log, facts: &BTreeMap<i64, Fact>) -> Self {
        let (change, note) = (event.change.name(), event.note.as_ref().map(ToString::to_string));
        let mut row = Self { seq, event, change, subject: String::new(), place: None, note };
        if let Some((change, id, reason)) = noted_change(event) {
            let kind = if event.change == Change::Fact { "Fact" } else { "Playbook entry" };
            (row.change, row.subject) = (change.into(), format!("{kind} {}", id.short()));
            row.note = (!reason.is_empty()).then(|| reason.into());
        } else if let Some(id) = event.lesson {
            row.subject = format!("Deleted lesson {}", id.short());
        }
        if let Some(Lesson { id, task, scope, .. }) =
            event.lesson.and_then(|id| log.lessons.get(&id))
        {
            row.place = Some((scope.clone(), link_in(scope, &format!("/lessons/{id}"))));
            row.subject = task.title();
        } else if let Some(fact) = facts.get(&seq) {
            let mut scope = Scope::project(&fact.project);
            scope.user = Some(fact.user.clone());
            row.place = Some((scope.clone(), link_in(&scope, &format!("/facts/{}", fact.id))));
            row.subject = fact.claim.text.to_string();
        } else if event.change == Change::Fact {
            row.note = event.user.as_ref().map(|user| format!("of {user}"));
        }
        row
    }
}

//! The playbook's page, and one entry's.

use askama::Template;
use seasoned::{
    inspect::{COUNTED_RUNS, Effect, Effects, Listed, MAX_TEXT_CHARS, RunSummary, Words},
    lesson::{Id, Scope},
    playbook::{Entry, Status},
    stats::StatsQuery,
};

use super::{
    Page, Visit,
    curation::Token,
    html,
    show::{Count, Labelled, Markdown, Meaning, Moment, Named, Tab, Title},
    visit::wrong,
};

const PAGE: usize = 50;

#[derive(Template)]
#[template(path = "playbook.html")]
struct View<'a> {
    visit: &'a Visit,
    tabs: Vec<Tab>,
    /// `None` for a search, which covers all.
    status: Option<Status>,
    /// The block, and the entries in it.
    briefing: (Option<String>, Vec<Id>),
    /// Who is shown what this visitor adds. `None` if they may add nothing.
    audience: Option<Scope>,
    proposals: usize,
    entries: Vec<Listed>,
    effects: Effects,
    first: Option<String>,
    next: Option<String>,
}

#[derive(Template)]
#[template(path = "entry.html")]
struct One<'a> {
    visit: &'a Visit,
    listed: &'a Listed,
    entry: &'a Entry,
    is_briefed: bool,
    sources: Vec<RunSummary>,
    /// For an active fix, with the number of runs that were counted.
    effect: Option<(Effect, usize)>,
}

pub async fn page(visit: Visit) -> Page {
    let (inspector, text) = (visit.inspector().await?, visit.param("q"));
    let status = match visit.param("status") {
        "" => text.is_empty().then_some(Status::Active),
        name => Some(*Status::ALL.iter().find(|it| it.as_str() == name).ok_or(wrong("status"))?),
    };
    let mut entries = inspector.entries().await?;
    let count = |status| entries.iter().filter(|it| it.advice.entry.status == status).count();
    let tab = |&of: &Status| Tab {
        name: of.as_str(),
        link: visit.link_with("/playbook", &[("status", of.as_str())]),
        count: Some(count(of) as u64),
        is_current: Some(of) == status,
    };
    let (tabs, proposals) = (Status::ALL.iter().map(tab).collect(), count(Status::Proposed));

    let words = Words::of(text);
    entries.retain(|Listed { advice, .. }| {
        let (entry, id) = (&advice.entry, advice.entry.id.to_string());
        let texts = entry.symptoms.iter().chain([&entry.text]).map(|it| it.as_str());
        status.is_none_or(|it| it == entry.status)
            && (words.are_in(texts) || id.starts_with(text.trim()))
    });
    let from: usize = visit.parsed("from")?.unwrap_or(0);
    let end = from.saturating_add(PAGE);
    let link = |from: &str| {
        let params = [("status", visit.param("status")), ("q", text), ("from", from)];
        visit.link_with("/playbook", &params)
    };
    let next = (entries.len() > end).then(|| link(&end.to_string()));
    let entries = Vec::from_iter(entries.into_iter().skip(from).take(PAGE));
    let briefing = inspector.briefing().await?;
    html(&View {
        visit: &visit,
        tabs,
        status,
        briefing: (briefing.block, briefing.lines.iter().map(|it| it.id).collect()),
        audience: inspector.audience().filter(|_| visit.is_admin()),
        proposals,
        first: (from > 0).then(|| link("")),
        next,
        effects: inspector.effects(&entries, StatsQuery::default()).await?,
        entries,
    })
}

impl View<'_> {
    fn shows(&self, status: &str) -> bool {
        self.status.is_some_and(|it| it.as_str() == status)
    }

    fn is_briefed(&self, entry: &Entry) -> bool {
        self.briefing.1.contains(&entry.id)
    }

    fn prevented(&self, entry: &Entry) -> usize {
        let effect = self.effects.fixes.iter().find(|it| it.entry.id == entry.id);
        effect.map_or(0, |it| it.prevented.count)
    }

    /// This page, at the row beside the one `at` which an action is taken.
    fn beside(&self, &at: &usize) -> String {
        self.visit.beside(self.entries.iter().map(|it| format!("entry-{}", it.advice.entry.id)), at)
    }
}

pub async fn entry(visit: Visit) -> Page {
    let inspector = visit.inspector().await?;
    let listed = inspector.entry(&visit.id).await?;
    let (alone, entry) = (std::slice::from_ref(&listed), &listed.advice.entry);
    let mut effects = inspector.effects(alone, StatsQuery::default()).await?;
    html(&One {
        visit: &visit,
        listed: &listed,
        entry,
        is_briefed: inspector.briefing().await?.lines.iter().any(|it| it.id == entry.id),
        sources: inspector.runs_behind(&listed).await?,
        effect: effects.fixes.pop().map(|it| (it, effects.runs)),
    })
}

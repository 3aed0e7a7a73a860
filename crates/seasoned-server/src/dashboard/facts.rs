//! What is known of a user: the facts, their conflicts, and a question.

use askama::Template;
use seasoned::{
    Error,
    facts::{Answer, Conflict, FactError, Facts, Kind, Known, Listing},
};

use super::{
    Page, Visit,
    action::Seen,
    html,
    show::{Count, Meaning, Moment, Named, Share},
};
use crate::paging;

const PAGE: usize = 100;
const CONFLICTS: usize = 10;
const KINDS: [(Kind, &str); 4] = [
    (Kind::Instruction, "Standing instructions"),
    (Kind::Fact, "Facts"),
    (Kind::Preference, "Preferences"),
    (Kind::Pattern, "Patterns"),
];

#[derive(Template)]
#[template(path = "facts.html")]
struct View<'a> {
    visit: &'a Visit,
    /// `None` if facts are off.
    known: Option<Knowledge>,
}

#[derive(Default)]
struct Knowledge {
    conflicts: Vec<Conflict>,
    open_conflicts: usize,
    /// A page of facts, under the name of each kind.
    groups: Vec<(&'static str, Vec<Known>)>,
    next: Option<String>,
    answer: Option<Answer>,
    /// What a memory with no evidence would say of the answer's first fact.
    last_asserted: Option<Known>,
}

pub async fn page(visit: Visit) -> Page {
    let listing = Listing::default().all(!visit.param("all").is_empty());
    let listing = visit.parsed("after")?.into_iter().fold(listing, Listing::after);
    let known = match visit.facts() {
        Err(_) => None,
        Ok(facts) => match Knowledge::of(&visit, &facts, listing).await {
            Err(Error::Fact(FactError::NoUser)) => Some(Knowledge::default()),
            known => Some(known?),
        },
    };
    html(&View { visit: &visit, known })
}

impl View<'_> {
    fn link_to_list(&self, all: &str) -> String {
        self.visit.link_with("/facts", &[("all", all)])
    }
}

impl Knowledge {
    async fn of(visit: &Visit, facts: &Facts, listing: Listing) -> Result<Self, Error> {
        let mut page = facts.list(listing.limit(PAGE + 1)).await?;
        let last = paging::cut(&mut page, PAGE).map(|last| last.fact.id.to_string());
        let group = |(kind, name)| {
            (name, page.iter().filter(|it| it.fact.claim.kind == kind).cloned().collect::<Vec<_>>())
        };
        let link =
            |id: String| visit.link_with("/facts", &[("all", visit.param("all")), ("after", &id)]);
        let conflicts = facts.conflicts().await?;

        let answer = match visit.param("ask") {
            "" => None,
            question => Some(facts.ask(question).await?),
        };
        // A standing instruction comes with every answer, and is seldom what was asked about.
        let chosen =
            answer.iter().flat_map(|it| &it.facts).min_by_key(|it| it.kind == Kind::Instruction);
        let last_asserted = match chosen.map(|it| it.id.to_string()) {
            Some(id) => Some(facts.history(&id).await?.last_asserted),
            None => None,
        };
        Ok(Self {
            open_conflicts: conflicts.len(),
            conflicts: conflicts.into_iter().take(CONFLICTS).collect(),
            groups: KINDS.into_iter().map(group).filter(|(_, facts)| !facts.is_empty()).collect(),
            next: last.map(link),
            answer,
            last_asserted,
        })
    }
}

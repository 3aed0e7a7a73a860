//! The list of lessons, its search, and the review queue.

use askama::Template;
use seasoned::{
    inspect::{Found, SCANNED, Words},
    lesson::{Fix, Lesson, Status, Step},
};

use super::{
    Page, Visit,
    action::Seen,
    html,
    show::{Count, Meaning, Moment, Named, Outcome, Share, Tab, Title},
    visit::wrong,
};
use crate::{
    paging::{self, Cursor},
    problem::Problem,
};

const PAGE: usize = 25;

#[derive(Template)]
#[template(path = "lessons.html")]
struct View<'a> {
    visit: &'a Visit,
    tabs: Vec<Tab>,
    /// `None` for all.
    status: Option<Status>,
    listing: Listing,
    words: Words,
    /// Set on every page but the first.
    first: Option<String>,
}

struct Listing {
    lessons: Vec<Lesson>,
    next: Option<String>,
    /// Where a search goes on among older lessons.
    older: Option<String>,
}

pub async fn page(visit: Visit) -> Page {
    let (inspector, text) = (visit.inspector().await?, visit.param("q"));
    let counts = inspector.counts().await?;
    let count = |status: Option<Status>| -> u64 {
        counts.iter().filter(|it| status.is_none_or(|s| s == it.0)).map(|it| it.1).sum()
    };
    let validated = Some(Status::Validated);
    let status = match visit.param("status") {
        // Every failed run is kept too, and those would bury what was learned.
        "" if text.is_empty() && count(validated) > 0 => validated,
        "" | "all" => None,
        name => Some(*Status::ALL.iter().find(|it| it.as_str() == name).ok_or(wrong("status"))?),
    };
    let statuses = status.as_ref().map_or(Status::ALL, std::slice::from_ref);
    let after = visit.parsed("after")?.map(|Cursor(place)| place);
    let listing = match text {
        "" => Listing::newest(&visit, inspector.newest(statuses, after, PAGE + 1).await?),
        _ => Listing::matches(&visit, inspector.search(text, statuses, after).await?)?,
    };

    let tab = |of: Option<Status>| {
        let name = of.map_or("all", Status::as_str);
        Tab {
            name: if of == Some(Status::Draft) { "review queue" } else { name },
            link: visit.link_with("/lessons", &[("status", name), ("q", text)]),
            count: text.is_empty().then(|| count(of)),
            is_current: of == status,
        }
    };
    let tabs = Status::ALL.iter().copied().map(Some).chain([None]).map(tab).collect();
    let first = (after.is_some() || !visit.param("from").is_empty()).then(|| link(&visit, "", ""));
    html(&View { visit: &visit, tabs, status, listing, words: Words::of(text), first })
}

impl View<'_> {
    fn is_queue(&self) -> bool {
        self.status == Some(Status::Draft)
    }

    /// The fix that stands for `lesson` in the list. `None` if its steps do, as when the search
    /// found one of those.
    fn main_fix<'a>(&self, lesson: &'a Lesson) -> Option<&'a Fix> {
        let is_found = |fix: &Fix| self.words.are_in_fix(fix);
        let main = lesson.fixes.iter().min_by_key(|fix| (!is_found(fix), fix.remedy.is_empty()));
        main.filter(|fix| {
            is_found(fix) || !lesson.steps.iter().any(|it| self.words.are_in_step(it))
        })
    }

    /// Its first few steps, or those that the search found.
    fn main_steps<'a>(&self, lesson: &'a Lesson) -> Vec<&'a Step> {
        let mut steps = Vec::from_iter(&lesson.steps);
        steps.sort_by_key(|it| !self.words.are_in_step(it));
        steps.into_iter().take(3).collect()
    }

    /// This page, at the draft beside the one `at` which an action is taken.
    fn beside(&self, &at: &usize) -> String {
        self.visit.beside(self.listing.lessons.iter().map(|it| format!("draft-{}", it.id)), at)
    }
}

impl Listing {
    fn newest(visit: &Visit, mut lessons: Vec<Lesson>) -> Self {
        let last = paging::cut(&mut lessons, PAGE).map(Cursor::after);
        Self { lessons, next: last.map(|last| link(visit, &last.to_string(), "")), older: None }
    }

    fn matches(visit: &Visit, Found { lessons, unread }: Found) -> Result<Self, Problem> {
        let from: usize = visit.parsed("from")?.unwrap_or(0);
        let end = from.saturating_add(PAGE);
        let next = || link(visit, visit.param("after"), &end.to_string());
        Ok(Self {
            next: (lessons.len() > end).then(next),
            older: unread.map(|place| link(visit, &Cursor(place).to_string(), "")),
            lessons: lessons.into_iter().skip(from).take(PAGE).collect(),
        })
    }
}

/// Another page of the same list.
fn link(visit: &Visit, after: &str, from: &str) -> String {
    let [status, text] = ["status", "q"].map(|name| (name, visit.param(name)));
    visit.link_with("/lessons", &[status, text, ("after", after), ("from", from)])
}

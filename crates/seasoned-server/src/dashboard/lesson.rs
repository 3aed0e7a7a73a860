//! One lesson, and what an admin can do with it.

use askama::Template;
use axum::response::Redirect;
use seasoned::{
    Error, History,
    inspect::{HISTORY, RunSummary, Standing},
    lesson::{Delivery, Event, Feedback, Id, Lesson, Status},
};

use super::{
    Page, Visit,
    action::{STALE, Seen},
    chart::{Chart, Series},
    html,
    show::{Count, Meaning, Moment, Named, Outcome, Share, Title},
};
use crate::problem::Problem;

/// The most deliveries and changes that are listed, and the most points in the chart.
const LATEST: usize = 5;
const MAX_POINTS: usize = 40;

#[derive(Template)]
#[template(path = "lesson.html")]
struct View<'a> {
    visit: &'a Visit,
    lesson: &'a Lesson,
    /// `None` if the recall missed its deadline.
    standing: Option<Standing>,
    /// `None` for a lesson that another project shares.
    past: Option<Past>,
    runs: Vec<RunSummary>,
}

struct Past {
    /// `None` if it has never moved.
    confidence: Option<Chart>,
    /// Whether there may be changes before those that were read.
    has_older_events: bool,
    shown: usize,
    /// The runs that were shown it, by what each says of it.
    feedback: Vec<(Feedback, usize)>,
    deliveries: Vec<Delivery>,
    events: Vec<Event>,
}

#[derive(Template)]
#[template(path = "confirm.html")]
struct Confirmation<'a> {
    visit: &'a Visit,
    lesson: &'a Lesson,
    is_deletion: bool,
}

pub async fn page(visit: Visit) -> Page {
    let lesson = visit.experience.lesson(&visit.id).await?;
    let inspector = visit.inspector().await?;
    let standing = match inspector.standing(&lesson).await {
        Err(Error::Deadline(_)) => None,
        standing => Some(standing?),
    };
    let past = inspector.history(&lesson).await?.map(Past::of);
    let runs = inspector.runs_of(&lesson).await?;
    html(&View { visit: &visit, lesson: &lesson, standing, past, runs })
}

impl Past {
    fn of(History { events, deliveries, .. }: History) -> Self {
        let mut points: Vec<_> = events.iter().filter(|it| it.confidence.is_some()).collect();
        points.dedup_by_key(|it| it.confidence);
        // Thinned from the end, so that the last point is the confidence now.
        let step = points.len().div_ceil(MAX_POINTS).max(1);
        points = points.into_iter().rev().step_by(step).rev().collect();
        let values = points.iter().map(|it| it.confidence).collect();
        let series = vec![Series { name: "Confidence", class: "with", values }];
        let columns = points.iter().map(|it| it.at.minute()).collect();

        let count = |kind| (kind, deliveries.iter().filter(|it| it.feedback == kind).count());
        let kinds =
            [Feedback::Supported, Feedback::Contradicted, Feedback::Undecided, Feedback::Unused];
        Self {
            confidence: (points.len() > 1)
                .then(|| Chart::new("Confidence over time", f64::fixed, columns, series)),
            has_older_events: events.len() == HISTORY,
            shown: deliveries.len(),
            feedback: kinds.into_iter().map(count).filter(|(_, runs)| *runs > 0).collect(),
            deliveries: deliveries.into_iter().rev().take(LATEST).collect(),
            events: events.into_iter().rev().take(LATEST).collect(),
        }
    }
}

/// Neither a revocation nor a deletion can be undone, so each is asked about first.
pub async fn ask(visit: Visit) -> Page {
    let lesson = visit.experience.lesson(&visit.id).await?;
    let is_deletion = visit.path.ends_with("/delete");
    html(&Confirmation { visit: &visit, lesson: &lesson, is_deletion })
}

/// Does `act` to the lesson unless it has changed. `act` gives the page that follows, and the notice.
async fn decide(
    visit: &Visit,
    act: impl Future<Output = Result<(String, &'static str), Error>>,
) -> Result<Redirect, Problem> {
    let (path, done) = match visit.experience.lesson(&visit.id).await {
        Ok(lesson) if visit.has_seen(&lesson) => match act.await {
            // Another request came between, as the other half of a double-click may.
            Err(Error::Refused(_) | Error::NoSuchLesson(_)) => ("/lessons".into(), STALE),
            done => done?,
        },
        Err(Error::NoSuchLesson(_)) => ("/lessons".into(), STALE),
        changed => (path_of(changed?.id), STALE),
    };
    Ok(visit.onward(&path, done))
}

fn path_of(id: Id) -> String {
    format!("/lessons/{id}")
}

pub async fn approve(visit: Visit) -> Result<Redirect, Problem> {
    let approve = async {
        // It may have merged into an equal lesson, and then has that one's status.
        let learned = visit.experience.approve(&visit.id, &visit.pass.actor).await?;
        let done = match learned.status {
            Status::Revoked => "twin-revoked",
            Status::Retired => "twin-retired",
            _ => "approved",
        };
        Ok((path_of(learned.id), done))
    };
    decide(&visit, approve).await
}

/// A draft that was deleted would come back with the next harvest, so it is revoked instead.
pub async fn reject(visit: Visit) -> Result<Redirect, Problem> {
    let reject = async {
        let revoke =
            visit.experience.revoke(&visit.id, &visit.pass.actor, Some("rejected in review"));
        Ok((path_of(revoke.await?.id), "rejected"))
    };
    decide(&visit, reject).await
}

pub async fn revoke(visit: Visit) -> Result<Redirect, Problem> {
    let revoke = async {
        let reason = Some(visit.field("reason")).filter(|it| !it.is_empty());
        let lesson = visit.experience.revoke(&visit.id, &visit.pass.actor, reason).await?;
        Ok((path_of(lesson.id), "revoked"))
    };
    decide(&visit, revoke).await
}

pub async fn delete(visit: Visit) -> Result<Redirect, Problem> {
    let delete = async {
        visit.experience.delete(&visit.id, &visit.pass.actor).await?;
        Ok(("/lessons".into(), "deleted"))
    };
    decide(&visit, delete).await
}

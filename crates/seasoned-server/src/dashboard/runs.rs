//! One run and what was drawn from it, the faults, and the runs that met one.

use askama::Template;
use axum::http::StatusCode;
use seasoned::{
    inspect::{Bearing, FAULT_PAGE, FaultRuns, Inspector, MAX_TEXT_CHARS, RunDetails},
    lesson::{Id, Scope, Status},
    stats::Fault,
};

use super::{
    Page, Visit, html,
    overview::Period,
    show::{Count, Labelled, Markdown, Meaning, Moment, Named, Outcome, Title},
};
use crate::problem::Problem;

const FAULTS: usize = 100;

#[derive(Template)]
#[template(path = "run.html")]
struct RunView<'a> {
    visit: &'a Visit,
    run: &'a RunDetails,
}

#[derive(Template)]
#[template(path = "faults.html")]
struct FaultsView<'a> {
    visit: &'a Visit,
    period: Period,
    faults: Vec<(Fault, Id)>,
}

#[derive(Template)]
#[template(path = "fault.html")]
struct FaultView<'a> {
    visit: &'a Visit,
    fault: &'a FaultRuns,
    /// Who is shown what this visitor adds. `None` if they may add nothing.
    audience: Option<Scope>,
    first: Option<String>,
    next: Option<String>,
}

pub async fn run(visit: Visit) -> Page {
    let run = visit.inspector().await?.run(&visit.id).await?;
    let none = || Problem::new(StatusCode::NOT_FOUND, "there is no such run here");
    html(&RunView { visit: &visit, run: &run.ok_or_else(none)? })
}

impl RunView<'_> {
    /// Why less of the run reaches agents than it drew, if that is so.
    fn limit(&self) -> Option<&'static str> {
        let has_fix = self.run.record.reflection.fixes.iter().any(|it| it.is_overcome());
        let is_source = self.run.entries.iter().any(|it| it.0 == Bearing::Source);
        match self.run.lesson.as_ref()?.status {
            Status::Revoked => {
                Some("A person revoked its lesson, so it has no say in the playbook.")
            }
            Status::Quarantined | Status::Draft => Some(
                "No check verified this run. What it did is proposed only if another run agrees, \
                 and then waits for a person.",
            ),
            _ => (has_fix && !is_source).then_some(
                "Its fix is no entry. One run is enough only for what any task would need, such as \
                 a missing package. Other fixes wait for more runs to agree.",
            ),
        }
    }
}

/// Each with the id in its address.
pub fn with_ids(inspector: &Inspector, faults: Vec<Fault>) -> Vec<(Fault, Id)> {
    let with_id = |fault| {
        let id = inspector.fault_id(&fault);
        (fault, id)
    };
    faults.into_iter().map(with_id).collect()
}

pub async fn faults(visit: Visit) -> Page {
    let period = Period::of(&visit);
    let query = period.query.limit(FAULTS);
    let faults =
        with_ids(&visit.inspector().await?, visit.experience.overview(query).await?.faults);
    html(&FaultsView { visit: &visit, period, faults })
}

pub async fn fault(visit: Visit) -> Page {
    let none = || Problem::new(StatusCode::NOT_FOUND, "no run here met that error");
    let (inspector, id) = (visit.inspector().await?, visit.id.parse().map_err(|_| none())?);
    let from = visit.parsed::<u32>("from")?.unwrap_or(0) as usize;
    let fault = inspector.fault(id, from).await?.ok_or_else(none)?;
    let (end, link) =
        (from + FAULT_PAGE, |from: &str| visit.link_with(&visit.path, &[("from", from)]));
    html(&FaultView {
        visit: &visit,
        audience: inspector.audience().filter(|_| visit.is_admin()),
        first: (from > 0).then(|| link("")),
        next: fault.has_more.then(|| link(&end.to_string())),
        fault: &fault,
    })
}

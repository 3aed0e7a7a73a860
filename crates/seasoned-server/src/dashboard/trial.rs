//! "Try it": what a run would be given. It is a `POST`, since a pasted error may hold a secret.

use askama::Template;
use seasoned::{
    Query, ToolCall,
    inspect::Trial,
    lesson::{Lesson, Sanitized, Status},
    playbook,
};

use super::{
    Page, Visit, html,
    show::{Count, Labelled, Markdown, Named, Share, Title},
};

const SYSTEMS: [&str; 3] = ["linux", "macos", "windows"];
const EXAMPLES: usize = 3;

#[derive(Template)]
#[template(path = "trial.html")]
struct View<'a> {
    visit: &'a Visit,
    /// Each one's name, and whether it is chosen.
    systems: [(&'static str, bool); 3],
    trial: Option<Trial>,
    /// Until something is tried: lessons whose tasks can be, in one click, and errors.
    examples: (Vec<Lesson>, Vec<Sanitized>),
}

pub async fn page(visit: Visit) -> Page {
    let given = |name| Some(visit.field(name)).filter(|text| !text.is_empty());
    // A browser sends each line break of a form as CRLF.
    let [task, error] = ["task", "error"].map(|name| visit.field(name).replace("\r\n", "\n"));
    let mut query = Query::task(task);
    if let Some(command) = given("command") {
        let call = ToolCall::shell(command).exit_code(1).output(error);
        query = query.with_call(&visit.experience.capture(&call)?);
    } else if !error.is_empty() {
        query = query.with_error(error);
    }
    let query = given("os").into_iter().fold(query, |query, os| query.environment("os", os));

    let inspector = visit.inspector().await?;
    let (mut trial, mut examples) = (None, Default::default());
    if given("task").or(given("error")).or(given("command")).is_some() {
        trial = Some(inspector.trial(&query).await?);
    } else {
        let entries = inspector.entries().await?.into_iter().map(|it| it.advice.entry);
        let active = entries.filter(|it| it.status == playbook::Status::Active);
        let errors = active.filter_map(|it| it.symptom?.line).take(EXAMPLES).collect();
        examples = (inspector.newest(&[Status::Validated], None, EXAMPLES).await?, errors);
    }
    let systems = SYSTEMS.map(|name| (name, name == visit.field("os")));
    html(&View { visit: &visit, systems, trial, examples })
}

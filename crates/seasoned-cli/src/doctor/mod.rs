//! `seasoned doctor`: checks each part of an installation, and changes none.

mod embedder;
mod hooks;
mod rows;
mod store;

use std::fmt::Display;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use serde_json::json;

use crate::{AlreadyReported, hook::settings::Place, options::Options, output::Output};

#[derive(Args)]
pub struct Doctor {
    #[command(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    status: Status,
    detail: String,
    fix: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Ok,
    /// It is not in use, or cannot be checked until something else is mended.
    Skipped,
    Warning,
    Failed,
}

impl Doctor {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let (mut findings, can_recall) = store::examine(options).await;
        let is_ready = findings.iter().any(|it| it.check == "schema" && it.status == Status::Ok);
        findings.push(rows::examine(options, is_ready).await);
        findings.push(embedder::examine(options, can_recall).await);
        findings.extend(hooks::examine(&self.place, options));
        for finding in &findings {
            let (json, Finding { check, detail, fix, .. }) = (json!(finding), finding);
            let status = json["status"].as_str().unwrap_or_default();
            let fix = fix.as_ref().map(|fix| format!("\n{:19}fix: {fix}", "")).unwrap_or_default();
            let text = format!("{status:<9}{check:<10}{detail}{fix}");
            out.result(json, text)?;
        }
        AlreadyReported::if_any(findings.iter().filter(|it| it.status == Status::Failed).count())
    }
}

impl Finding {
    fn ok(check: &'static str, detail: impl Display) -> Self {
        Self { check, status: Status::Ok, detail: format!("{detail:#}"), fix: None }
    }

    fn skipped(check: &'static str, detail: impl Display) -> Self {
        Self { status: Status::Skipped, ..Self::ok(check, detail) }
    }

    fn warning(check: &'static str, detail: impl Display, fix: impl Into<String>) -> Self {
        Self { status: Status::Warning, fix: Some(fix.into()), ..Self::ok(check, detail) }
    }

    fn failed(check: &'static str, detail: impl Display, fix: impl Into<String>) -> Self {
        Self { status: Status::Failed, ..Self::warning(check, detail, fix) }
    }
}

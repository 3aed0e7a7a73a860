//! `seasoned contract`: for the authors of ports.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};
use indicatif::ProgressBar;
use seasoned::contract::Document;
use serde_json::json;

use crate::{
    AlreadyReported, input,
    output::{self, Output, count},
};

#[derive(Subcommand)]
pub enum Contract {
    /// Check that documents follow the contract, and that records are sanitized
    Check {
        /// One document, an array of them, or JSON Lines; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// What the documents should be [default: what each looks like]
        #[arg(long = "as", value_name = "KIND")]
        kind: Option<Kind>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Run,
    Record,
    Entry,
    Fact,
    Episode,
}

impl Contract {
    pub fn run(self, out: &Output) -> Result<()> {
        let Self::Check { files, kind } = self;
        let (mut valid, mut invalid) = (0, 0);
        for (place, json) in input::documents(&files, &ProgressBar::hidden()) {
            let checked = json.and_then(|json| {
                let document = match kind {
                    Some(Kind::Run) => Document::Run,
                    Some(Kind::Record) => Document::Record,
                    Some(Kind::Entry) => Document::Entry,
                    Some(Kind::Fact) => Document::Fact,
                    Some(Kind::Episode) => Document::Episode,
                    None => Document::of(&json),
                };
                document
                    .check(json)
                    .map_err(|flaw| anyhow::Error::new(flaw).context(document.name()))
            });
            let problem = checked.err().map(|error| format!("{error:#}"));
            *(if problem.is_none() { &mut valid } else { &mut invalid }) += 1;
            let text = problem.as_ref().map(|problem| format!("{place}: {problem}"));
            let json = json!({"place": place, "valid": problem.is_none(), "problem": problem});
            out.result(json, text.unwrap_or_default())?;
        }
        anyhow::ensure!(valid + invalid > 0, "there is no document to check");
        if !out.json {
            output::note(format!("{} valid, {invalid} not", count(valid, "document")));
        }
        AlreadyReported::if_any(invalid)
    }
}

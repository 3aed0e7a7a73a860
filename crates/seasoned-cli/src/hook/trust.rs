//! `seasoned hook trust`.

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;

use crate::{
    asking::Asker,
    output::Output,
    repository::{COMMITTED, Preferences, Repository},
};

#[derive(Args)]
pub struct Trust {
    #[command(flatten)]
    asker: Asker,
}

impl Trust {
    pub fn run(self, out: &Output) -> Result<()> {
        let repository = Repository::containing(".".as_ref())?;
        let command = repository
            .committed_verifier()?
            .with_context(|| format!("{COMMITTED} names no verifier here"))?;
        let question = format!(
            "{COMMITTED} would run {command:?} after each turn, outside any sandbox. Trust it?"
        );
        ensure!(self.asker.agrees(&question)?, "it was not trusted");
        let preferences = Preferences {
            trusted_verifier: Some(command.clone()),
            verified_by: None,
            ..Preferences::of(&repository)?
        };
        preferences.save(&repository)?;
        Ok(out.result(
            json!({ "verified_by": command }),
            format!("Turns are verified by {command:?}, until that text changes."),
        )?)
    }
}

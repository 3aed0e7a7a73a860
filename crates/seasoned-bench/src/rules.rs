//! What each of the reflector's rules earns on real runs.

use std::{fs::File, path::PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use seasoned::contract::parse_run;
use seasoned_core::learn::reflect::rules::{self, Rules};
use seasoned_input::{json::Documents, text};
use serde_json::json;

use crate::ablation::{Captured, replay};

#[derive(Args)]
pub struct Ablation {
    /// Files of run documents, in the order in which they ran, each with a "project"
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Ablation {
    pub fn run(self) -> Result<()> {
        let mut runs = Vec::new();
        for path in &self.files {
            for found in Documents::new(text::unzipped(File::open(path)?)?) {
                let (line, json) = found?;
                let place = || format!("{}:{line}", path.display());
                let json = json.with_context(place)?;
                let project = json["project"].as_str().unwrap_or_default().to_owned();
                runs.push(Captured::new(project, parse_run(json).with_context(place)?));
            }
        }
        let all = replay(&runs, Rules::default());
        println!(
            "{}",
            json!({ "runs": runs.len(), "fixes": all.fixes.len(), "prevented": all.prevented })
        );
        for rule in rules::all() {
            let without = replay(&runs, Rules { without: Some(rule.name) });
            let briefings = all.briefings.iter().zip(&without.briefings);
            let result = json!({
                "without": rule.name,
                "fixes_added": without.fixes.difference(&all.fixes).count(),
                "fixes_lost": all.fixes.difference(&without.fixes).count(),
                "briefings_changed": briefings.filter(|(with, without)| with != without).count(),
                "prevented": without.prevented,
            });
            println!("{result}");
        }
        Ok(())
    }
}

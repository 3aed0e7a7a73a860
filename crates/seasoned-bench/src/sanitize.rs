//! The sanitizer's throughput.

use std::{fs, hint::black_box, path::PathBuf, time::Instant};

use anyhow::Result;
use clap::Args;
use seasoned_sanitize::Sanitizer;
use serde_json::json;

use crate::measure::{Times, round};

const ROUNDS: usize = 9;

#[derive(Args)]
pub struct Sanitize {
    /// Files of real text, such as logs and transcripts
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Sanitize {
    pub fn run(self) -> Result<()> {
        let sanitizer = Sanitizer::default();
        for file in self.files {
            let text = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
            let (mut ours, mut splitting) = (Times::default(), Times::default());
            let time = |times: &mut Times, work: &dyn Fn() -> usize| {
                let started = Instant::now();
                black_box(work());
                times.add(started.elapsed());
            };
            for _ in 0..ROUNDS {
                time(&mut ours, &|| sanitizer.text(black_box(&text)).len());
                time(&mut splitting, &|| black_box(&text).split_whitespace().count());
            }
            let (name, ours) =
                (file.file_name().map(|it| it.to_string_lossy()), ours.percentile(50));
            let mb_a_second = (text.len() as f64 / 1e3 / ours).round();
            let cost = round(ours / splitting.percentile(50));
            println!(
                "{}",
                json!({ "file": name, "mb_a_second": mb_a_second, "times_splitting_into_words": cost })
            );
        }
        Ok(())
    }
}

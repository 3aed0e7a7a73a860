//! The workload. It uses no random numbers, so another program can repeat it exactly.

use std::{collections::HashSet, fs, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use seasoned::{BlockOptions, Builder, Check, Experience, Identity, RunDocument, ToolCall};
use sha2::{Digest, Sha256};

/// The last texts are never stored.
const UNSEEN: usize = 3000;
pub const RECORDS: usize = 8;

/// The distinct texts of 6 to 40 words in a TSV file's last column, ordered by their SHA-256.
pub struct Corpus {
    texts: Vec<String>,
}

/// A query, and the stored task that it should find.
pub struct Case {
    pub query: String,
    pub wanted: Option<String>,
}

impl Corpus {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| path.display().to_string())?;
        let file = String::from_utf8_lossy(&bytes).replace('\0', "");
        let columns = file.lines().skip(1).filter_map(|line| line.rsplit('\t').next());
        let rows = columns.map(|text| text.split_whitespace().collect::<Vec<_>>());
        let texts: HashSet<_> =
            rows.filter(|words| (6..=40).contains(&words.len())).map(|it| it.join(" ")).collect();
        let mut texts = Vec::from_iter(texts);
        texts.sort_by_cached_key(|text| <[u8; 32]>::from(Sha256::digest(text)));
        ensure!(texts.len() > 2 * UNSEEN, "the corpus has only {} usable texts", texts.len());
        Ok(Self { texts })
    }

    /// Once the texts run out, a task is the first half of one and the second half of another.
    pub fn task(&self, number: usize) -> String {
        let stored = self.texts.len() - UNSEEN;
        let (round, at) = (number / stored, number % stored);
        if round == 0 {
            return self.texts[at].clone();
        }
        let [one, other] =
            [at, (at + round) % stored].map(|at| self.texts[at].split(' ').collect::<Vec<_>>());
        [&one[..one.len() / 2], &other[other.len() / 2..]].concat().join(" ")
    }

    pub fn unseen(&self, number: usize) -> &str {
        &self.texts[self.texts.len() - 1 - number % UNSEEN]
    }

    /// Every other word of `queries` tasks, evenly spaced among the first `lessons`.
    pub fn half(&self, lessons: usize, queries: usize) -> Vec<Case> {
        let case = |task: String| Case {
            query: task.split(' ').step_by(2).collect::<Vec<_>>().join(" "),
            wanted: Some(task),
        };
        (0..queries).map(|at| case(self.task(at * lessons / queries))).collect()
    }

    /// A third of those, each followed by three whole tasks that were never stored.
    pub fn long(&self, lessons: usize, queries: usize) -> Vec<Case> {
        let lengthen = |(at, case): (usize, Case)| {
            let [first, second, third] = [0, 1, 2].map(|next| self.unseen(3 * at + next));
            Case { query: format!("{} {first} {second} {third}", case.query), ..case }
        };
        self.half(lessons, queries).into_iter().step_by(3).enumerate().map(lengthen).collect()
    }

    /// Tasks that were never stored.
    pub fn absent(&self, queries: usize) -> Vec<Case> {
        (0..queries).map(|at| Case { query: self.unseen(at).into(), wanted: None }).collect()
    }
}

/// One failed attempt, one good one, one passing check.
pub fn run(task: String) -> RunDocument {
    RunDocument::new(task)
        .environment("os", std::env::consts::OS)
        .attempt([ToolCall::shell("make").error("exit 2")])
        .attempt([ToolCall::shell("make clean all").output("ok")])
        .check(Check::new("ci", true))
}

pub fn identity(tenant: &str) -> Identity {
    Identity::new(tenant, "default")
}

/// The settings of every benchmark, for the tenant `bench`.
pub fn builder() -> Builder {
    Experience::builder()
        .identity(identity("bench"))
        .block(BlockOptions::default().max_records(RECORDS).max_bytes(16_000))
        .recall_deadline(Duration::from_secs(60))
}

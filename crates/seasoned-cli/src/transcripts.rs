//! Finds transcripts in files and folders, and reads their runs.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;
use seasoned::{RunDocument, contract::parse_run};
use seasoned_input::{json::Documents, text};
use seasoned_traces::{Error, Harvester, Skipped, is_transcript_name};
use walkdir::{DirEntry, WalkDir};

use crate::{
    output::{self, count},
    values, wrong_usage,
};

/// What verifies a transcript's run.
#[derive(Args)]
pub struct Verdicts {
    /// Verify a run in which this command last passed after the last edit; if repeated, all must
    #[arg(long, value_name = "COMMAND")]
    verified_by: Vec<String>,
    /// The least reward that verifies an episode
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::finite)]
    min_reward: f64,
}

impl Verdicts {
    pub fn harvester(&self) -> Result<Harvester> {
        (self.verified_by.iter())
            .try_fold(Harvester::new().min_reward(self.min_reward), |it, check| {
                it.verified_by(check)
            })
            .map_err(|error| wrong_usage(&format!("--verified-by: {error}")))
    }

    pub fn has_command(&self) -> bool {
        !self.verified_by.is_empty()
    }
}

/// A run, or what is wrong where one should be.
pub struct Found {
    /// Such as `runs.jsonl:12`.
    pub place: String,
    pub run: Result<RunDocument>,
    /// The project that a run document names.
    pub project: Option<String>,
    /// The folder in which a transcript's agent was started.
    pub folder: Option<String>,
    pub turn: Turn,
}

/// Where a run stands in its transcript.
#[derive(Default)]
pub struct Turn {
    /// The `run_id` under which the hooks may have stored it.
    pub hook_name: Option<String>,
    /// Whether it goes on from the run before it.
    pub continues: bool,
}

/// Hands each run to `take`, until that returns `None`.
pub struct Reader<F = fn(Found) -> Option<()>> {
    harvester: Harvester,
    bar: ProgressBar,
    take: F,
    reads_documents: bool,
    read: Totals,
}

#[derive(Default)]
pub struct Totals {
    transcripts: usize,
    other_files: usize,
    skipped: Skipped,
}

impl Reader {
    /// A bar over the bytes that reading `paths` takes.
    pub fn progress(paths: &[PathBuf]) -> ProgressBar {
        let size = |file: DirEntry| file.metadata().map_or(0, |it| it.len());
        let total = paths.iter().flat_map(|path| files(path)).flatten().map(size).sum();
        output::progress(Some(total).filter(|total| *total > 0))
    }
}

impl<F: FnMut(Found) -> Option<()>> Reader<F> {
    pub fn new(harvester: Harvester, bar: ProgressBar, take: F) -> Self {
        Self { harvester, bar, take, reads_documents: false, read: Totals::default() }
    }

    /// Also reads the files that hold run documents.
    pub fn with_documents(self) -> Self {
        Self { reads_documents: true, ..self }
    }

    pub fn read(mut self, paths: &[PathBuf]) -> Totals {
        paths.iter().try_for_each(|path| self.path(path));
        self.read
    }

    fn path(&mut self, path: &Path) -> Option<()> {
        if path == "-" {
            return self.file(Path::new("stdin"), io::stdin().lock(), true);
        }
        for entry in files(path) {
            match entry {
                Ok(entry) => match File::open(entry.path()) {
                    Ok(file) => self.file(entry.path(), file, entry.depth() == 0)?,
                    Err(error) => self.refuse(entry.path(), error)?,
                },
                Err(error) => {
                    let place = error.path().unwrap_or(path).to_owned();
                    let cause = error.into_io_error();
                    self.refuse(&place, cause.unwrap_or_else(|| io::Error::other("a loop")))?;
                }
            }
        }
        Some(())
    }

    fn file(&mut self, path: &Path, input: impl Read, is_named: bool) -> Option<()> {
        let mut input = self.bar.wrap_read(input);
        if !self.reads_documents {
            return self.transcript(path, input, is_named);
        }
        let mut start = Vec::new();
        let is_documents = begins_with_a_run(Tee { input: &mut input, seen: &mut start });
        let whole = Cursor::new(start).chain(input);
        if is_documents {
            self.documents(path, whole)
        } else {
            self.transcript(path, whole, is_named)
        }
    }

    fn documents(&mut self, path: &Path, input: impl Read) -> Option<()> {
        let documents = match text::unzipped(input) {
            Ok(text) => Documents::new(text),
            Err(error) => return self.refuse(path, error),
        };
        for found in documents {
            let (line, json) = match found {
                Ok(found) => found,
                Err(error) => return self.refuse(path, error),
            };
            let project = json.as_ref().ok().and_then(|it| it["project"].as_str()).map(Into::into);
            let run = json.map_err(Into::into).and_then(|json| Ok(parse_run(json)?));
            (self.take)(Found {
                place: format!("{}:{line}", path.display()),
                run,
                project,
                folder: None,
                turn: Turn::default(),
            })?;
        }
        Some(())
    }

    /// A folder may hold other JSON, so only a file that `is_named` must be a transcript.
    fn transcript(&mut self, path: &Path, input: impl Read, is_named: bool) -> Option<()> {
        let cited = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let harvester = self.harvester.clone();
        let mut runs = match harvester.read(&cited, input) {
            Ok(runs) => runs,
            Err(error) => return self.refuse(path, error),
        };
        while let Some(run) = runs.next() {
            match run {
                Ok(run) => {
                    let line = run.source.as_deref()?.rsplit(':').next()?;
                    let (place, folder) =
                        (format!("{}:{line}", path.display()), runs.folder().map(Into::into));
                    let turn = Turn { hook_name: runs.hook_name(), continues: runs.continues() };
                    (self.take)(Found { place, run: Ok(run), project: None, folder, turn })?;
                }
                Err(error @ Error::UnknownFormat(_)) if !is_named => {
                    self.read.other_files += 1;
                    self.note(format!("{}: {error}", path.display()));
                    return Some(());
                }
                Err(error) => return self.refuse(path, error),
            }
        }
        let skipped = runs.skipped();
        if let Some(line) = skipped.first_broken_line {
            let lines = count(skipped.broken, "line");
            self.note(format!("{}:{line}: cut off or not JSON; {lines} skipped", path.display()));
        }
        self.read.transcripts += 1;
        self.read.skipped += skipped;
        Some(())
    }

    fn refuse(&mut self, path: &Path, error: impl Into<anyhow::Error>) -> Option<()> {
        let place = path.display().to_string();
        (self.take)(Found {
            place,
            run: Err(error.into()),
            project: None,
            folder: None,
            turn: Turn::default(),
        })
    }

    fn note(&self, text: String) {
        self.bar.suspend(|| output::note(format!("seasoned: {text}")));
    }
}

/// Whether the first JSON in `input` is a run document. Some transcripts have a `task` too.
fn begins_with_a_run(input: impl Read) -> bool {
    let Ok(text) = text::unzipped(input) else { return false };
    let first = Documents::new(text).map_while(Result::ok).take(3).find_map(|(_, json)| json.ok());
    first.is_some_and(|it| {
        it["task"].is_string() && ["attempts", "checks"].iter().any(|name| it.get(name).is_some())
    })
}

/// Keeps what is read, so that input which cannot be rewound can be read again.
struct Tee<'a, R> {
    input: R,
    seen: &'a mut Vec<u8>,
}

impl<R: Read> Read for Tee<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.seen.extend(&buffer[..count]);
        Ok(count)
    }
}

/// `path` itself, or the files under it that may be transcripts, in the order of their names.
fn files(path: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_wanted = |entry: &DirEntry| match entry.depth() {
        0 => !entry.path().is_dir(),
        _ => is_transcript_name(entry.path()) && entry.path().is_file(),
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    entries.filter(move |entry| entry.as_ref().map_or(true, is_wanted))
}

impl std::fmt::Display for Totals {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Skipped { broken, unknown_events, idle_requests, unrequested_calls, .. } = self.skipped;
        let skipped = [
            (broken, "broken line", ""),
            (unknown_events, "unknown event", ""),
            (idle_requests, "user message", " that led to no tool call"),
            (unrequested_calls, "call", " with no request of the user's"),
            (self.other_files, "file", " of unknown format"),
        ];
        let skipped: Vec<_> = (skipped.into_iter().filter(|(number, ..)| *number > 0))
            .map(|(number, noun, rest)| count(number, noun) + rest)
            .collect();
        write!(f, "Read {}", count(self.transcripts, "transcript"))?;
        if skipped.is_empty() { Ok(()) } else { write!(f, "; skipped {}", skipped.join(", ")) }
    }
}

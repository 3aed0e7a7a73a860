//! `seasoned notes`: Markdown and text files, searched by passage.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand, builder::RangedU64ValueParser};
use encoding_rs_io::DecodeReaderBytesBuilder;
use seasoned::{
    Error, Experience,
    notes::{Hits, MAX_NOTE_BYTES, Note, NoteQuery},
};

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::{
    AlreadyReported, batch,
    options::Options,
    output::{self, Output, count, one_line},
};

const EXTENSIONS: [&str; 4] = ["md", "markdown", "txt", "text"];

#[derive(Subcommand)]
pub enum Notes {
    /// Add files, or the .md and .txt files in folders; a changed file replaces its old passages
    Add {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Print the best passages for a query, one a file
    Search(Search),
    /// Remove the notes that came from these files, which need not exist any more
    Remove {
        #[arg(required = true, value_name = "FILE")]
        paths: Vec<PathBuf>,
    },
}

#[derive(Args)]
pub struct Search {
    /// What to look for; it may name a date, such as "last March"
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    text: Option<String>,
    /// Read a {"query": …} a line from standard input, and answer each in JSON
    #[arg(long)]
    batch: bool,
    /// The most hits
    #[arg(long, value_name = "N", default_value = "5")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    limit: usize,
    /// Let a note that repeats a better hit give way to one that says something else
    #[arg(long)]
    diverse: bool,
}

impl Notes {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let experience = options.open().await?;
        match self {
            Self::Add { paths } => add(&experience, &paths, out).await,
            Self::Search(search) => search.run(&experience, out).await,
            Self::Remove { paths } => remove(&experience, &paths, out).await,
        }
    }
}

async fn remove(experience: &Experience, paths: &[PathBuf], out: &Output) -> Result<()> {
    let mut result = Ok(());
    for path in paths {
        let source = source(path)?;
        if experience.remove_note(&source).await? {
            out.result(json!({ "source": source, "removed": true }), format!("{source}  removed"))?;
        } else {
            output::note(format!("seasoned: {}: no note came from this file", path.display()));
            result = Err(anyhow::Error::msg(AlreadyReported));
        }
    }
    result
}

/// A bad file is named, and the rest are added.
async fn add(experience: &Experience, paths: &[PathBuf], out: &Output) -> Result<()> {
    let files: Vec<_> = paths.iter().flat_map(|path| files(path)).collect();
    if files.is_empty() {
        output::note("There are no .md or .txt files there.");
    }
    let bar = output::progress(Some(files.len() as u64));
    let mut result = Ok(());
    for file in bar.wrap_iter(files.into_iter()) {
        let note = file
            .map_err(|error| error.to_string())
            .and_then(|path| read(&path).map_err(|error| format!("{}: {error}", path.display())));
        let note = match note {
            Ok(note) => note,
            Err(problem) => {
                bar.suspend(|| output::note(format!("seasoned: {problem}")));
                result = Err(anyhow::Error::msg(AlreadyReported));
                continue;
            }
        };
        let added = experience.add_note(&note).await?;
        let json =
            json!({ "source": added.source, "episodes": added.passages, "changed": added.changed });
        let unchanged = if added.changed { "" } else { ", unchanged" };
        let text = format!(
            "{}  {}{unchanged}",
            one_line(&added.source, 500),
            count(added.passages, "passage")
        );
        match bar.suspend(|| out.result(json, text)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
            _ => {}
        }
    }
    bar.finish_and_clear();
    result
}

/// `path` itself if it is a file, whatever it is called; else the notes under it that are not hidden.
fn files(path: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let extension = entry.path().extension().unwrap_or_default();
        let is_note = EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !is_hidden && (is_note || entry.file_type().is_dir())
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path));
    paths.filter(|path| !path.as_ref().is_ok_and(|path| path.is_dir()))
}

fn read(path: &Path) -> Result<Note> {
    let file = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
    let mut bytes = Vec::new();
    if file.take(MAX_NOTE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_NOTE_BYTES {
        bail!(Error::NoteTooLarge);
    }
    match String::from_utf8(bytes) {
        Ok(text) => Ok(Note::new(source(path)?, text)),
        Err(error) => {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            bail!(
                "line {} is not UTF-8 text: save the file as UTF-8",
                before.split(|&byte| byte == b'\n').count()
            )
        }
    }
}

/// One name for a file, however it is reached, and even once it and its folder are gone.
fn source(path: &Path) -> io::Result<String> {
    let path = std::path::absolute(path)?;
    let through =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    let real = path.ancestors().skip(1).find_map(through);
    Ok(real.unwrap_or(path).display().to_string())
}

impl Search {
    async fn run(self, experience: &Experience, out: &Output) -> Result<()> {
        let search = |text| {
            experience.search_notes(NoteQuery::new(text).limit(self.limit).diverse(self.diverse))
        };
        let Some(text) = self.text.clone() else {
            let parse = |json: Value| {
                json["query"]
                    .as_str()
                    .map(String::from)
                    .context("/query: is missing, or not a string")
            };
            let answer = async |text| Ok(answer(&search(text).await?));
            return batch::answer_each(parse, answer, json!({ "hits": [] })).await;
        };
        let found = search(text).await?;
        let cited = found.hits.iter().map(|hit| {
            format!(
                "{:.2}  {}\n      {}",
                hit.score,
                one_line(&hit.source, 500),
                one_line(&hit.text, 500)
            )
        });
        Ok(out.result(answer(&found), cited.collect::<Vec<_>>().join("\n"))?)
    }
}

fn answer(found: &Hits) -> Value {
    json!({ "hits": found.hits, "fell_back": found.fell_back })
}

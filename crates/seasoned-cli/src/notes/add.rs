//! `seasoned notes add`: files become notes to search, and episodes that facts can cite.

use std::{
    fs::File,
    io::{Cursor, Read},
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Args;
use ignore::{DirEntry, WalkBuilder};
use seasoned::{
    Audience, Experience, Timestamp,
    facts::{Calendar, Changes, InvalidCalendar, NewEpisode, journal},
    notes::{MAX_NOTE_BYTES, Note},
};
use serde_json::json;

use super::source;
use crate::{
    AlreadyReported,
    facts::{print, user_identity},
    intake::For,
    options::Options,
    output::{self, Output, count, one_line},
    wrong_usage,
};

const TEXTS: [&str; 4] = ["md", "markdown", "txt", "text"];
const CALENDARS: [&str; 2] = ["ics", "ical"];
/// Episodes are gathered across files, so that they are read in order of time.
const BATCH: usize = 10_000;

#[derive(Args)]
pub struct Add {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The notes are the user's own words: read them for facts, and for when they were written
    #[arg(long)]
    mine: bool,
    /// Who can find the notes [default: user for --mine and for calendars, else project]
    #[arg(long)]
    audience: Option<For>,
    /// The user's time zone, such as Europe/Berlin [default: each calendar's own]
    #[arg(long, env = "SEASONED_TIME_ZONE", value_name = "NAME")]
    time_zone: Option<String>,
}

/// What one file holds.
struct Content {
    note: Note,
    /// `None` for a note that is only to be searched.
    episodes: Option<Vec<NewEpisode>>,
    problems: Vec<String>,
}

impl Add {
    /// A bad file is named, and the rest are added.
    pub async fn run(self, experience: &Experience, options: &Options, out: &Output) -> Result<()> {
        if self.paths.iter().any(|path| path == "-") {
            return Err(wrong_usage("a note is known by its path, so it cannot be standard input"));
        }
        let files: Vec<_> = self.paths.iter().flat_map(|path| files(path)).collect();
        if files.is_empty() {
            output::note(
                "There are no .md, .txt or .ics files there, apart from any that git ignores.",
            );
        }
        let has_episodes = self.mine || files.iter().flatten().any(|path| is_calendar(path));
        let user = has_episodes.then(|| user_identity(options)).transpose()?;
        let facts = user.map(|user| experience.acting_as(user).facts().by(options.actor()));

        let bar = output::progress(Some(files.len() as u64));
        let (mut unread, mut result) = (Vec::new(), Ok(()));
        let mut name = |problem: String| {
            bar.suspend(|| output::note(format!("seasoned: {problem}")));
            result = Err(AlreadyReported.into());
        };
        for file in bar.wrap_iter(files.into_iter()) {
            let Ok(path) = file.map_err(|error| name(error.to_string())) else { continue };
            let Content { note, episodes, problems } = match self.read(&path) {
                Ok(content) => content,
                Err(error) if error.downcast_ref() == Some(&InvalidCalendar::UnknownZone) => {
                    return Err(wrong_usage(&format!("--time-zone: {error}")));
                }
                Err(error) => {
                    name(format!("{}: {error}", path.display()));
                    continue;
                }
            };
            problems.iter().for_each(|problem| name(format!("{}: {problem}", path.display())));
            let is_personal = self.mine || is_calendar(&path);
            let default = if is_personal { Audience::User } else { Audience::Project };
            let note = note.audience(self.audience.map_or(default, Audience::from));
            let added = experience.add_note(&note).await?;
            let (number, noun) = match &episodes {
                Some(events) if is_calendar(&path) => (events.len(), "event"),
                _ => (added.passages, "passage"),
            };
            let json =
                json!({ "source": added.source, "episodes": number, "changed": added.changed });
            let unchanged = if added.changed { "" } else { ", unchanged" };
            let text =
                format!("{}  {}{unchanged}", one_line(&added.source, 500), count(number, noun));
            output::unless_closed(bar.suspend(|| out.result(json, text)))?;
            unread.extend(episodes.into_iter().flatten());
            if let Some(facts) = facts.as_ref().filter(|_| unread.len() >= BATCH) {
                let changes = facts.ingest(std::mem::take(&mut unread)).await?;
                bar.suspend(|| tell(&changes, out))?;
            }
        }
        bar.finish_and_clear();
        if let Some(facts) = facts {
            tell(&facts.ingest(unread).await?, out)?;
        }
        result
    }

    fn read(&self, path: &Path) -> Result<Content> {
        let (source, text) = (source(path)?, text(path)?);
        if is_calendar(path) {
            let calendar = Calendar::read(&source, &text, self.time_zone.as_deref())?;
            let undated = |number| format!("event {number} has no DTSTART that can be read");
            return Ok(Content {
                note: Note::new(source, calendar.text),
                episodes: Some(calendar.events),
                problems: calendar.undated.into_iter().map(undated).collect(),
            });
        }
        let modified = Timestamp::try_from(path.metadata()?.modified()?)?;
        let said = self.mine.then(|| journal(&source, &text, modified)).transpose();
        let problems = Vec::from_iter(said.as_ref().err().map(ToString::to_string));
        Ok(Content { note: Note::new(source, text), episodes: said.unwrap_or_default(), problems })
    }
}

/// With `--json`, every line is a file's.
fn tell(changes: &Changes, out: &Output) -> std::io::Result<()> {
    if out.json { Ok(()) } else { output::unless_closed(print::changes(changes, out)) }
}

fn is_calendar(path: &Path) -> bool {
    has_extension(path, &CALENDARS)
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// `path` itself if it is a file, whatever it is called; else the notes under it that are neither
/// hidden nor ignored by git.
fn files(path: &Path) -> impl Iterator<Item = Result<PathBuf, ignore::Error>> {
    let is_wanted = |entry: &DirEntry| {
        let is_note = has_extension(entry.path(), &TEXTS) || is_calendar(entry.path());
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (is_note || entry.file_type().is_some_and(|it| it.is_dir()))
    };
    // A copy without `.git` keeps its own rules, but takes none from the folders above it.
    let is_in_repository =
        path.canonicalize().is_ok_and(|it| it.ancestors().any(|it| it.join(".git").exists()));
    let entries = WalkBuilder::new(path)
        .ignore(false)
        .require_git(is_in_repository)
        .parents(is_in_repository)
        .follow_links(true)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(is_wanted)
        .build();
    let paths = entries.map(|entry| entry.map(DirEntry::into_path));
    paths.filter(|path| !path.as_ref().is_ok_and(|path| path.is_dir()))
}

fn text(path: &Path) -> Result<String> {
    let (mut file, mut start) = (File::open(path)?, Vec::new());
    if is_calendar(path) {
        file.by_ref().take(MAX_NOTE_BYTES as u64).read_to_end(&mut start)?;
    }
    Ok(seasoned_input::text::read(rejoined(&start).chain(file), MAX_NOTE_BYTES >> 20)?)
}

/// A calendar may fold a line in the middle of a character.
fn rejoined(calendar: &[u8]) -> Cursor<Vec<u8>> {
    let mut whole = Vec::new();
    for line in calendar.split_inclusive(|&byte| byte == b'\n') {
        let is_cut = matches!(line, [b' ' | b'\t', 0x80..=0xBF, ..]);
        if is_cut {
            whole.truncate(whole.trim_ascii_end().len());
        }
        whole.extend(&line[usize::from(is_cut)..]);
    }
    Cursor::new(whole)
}

//! One file's runs, as they are read.

use std::{
    io,
    path::{Path, PathBuf},
};

use seasoned_core::model::run::RunDocument;
use seasoned_input::json::{Documents, Found, whole_numbers};
use serde_json::Value;

use crate::{
    Error, Harvester, Skipped,
    conversation::Conversation,
    ending,
    formats::{self, Format, Readers},
    personal, request,
    turn::Turn,
};

/// A file that begins with this many pieces of no known format is not read further.
const MAX_STRANGE_PIECES: usize = 1000;
/// A source is kept to 200 characters, of which the end matters most.
const MAX_PATH_CHARS: usize = 180;

/// The runs of one file. An error is the last item, and follows every run that could be read.
pub struct Runs<'a> {
    harvester: &'a Harvester,
    path: PathBuf,
    /// `None` once the file has ended.
    records: Option<Documents<Box<dyn io::Read + 'a>>>,
    /// How many of the file's lists have ended. Each is a conversation.
    lists: usize,
    format: Option<&'static Format>,
    readers: Readers,
    conversation: Conversation,
    /// The turn of the last run, without its calls.
    last: Option<Turn>,
    continues: bool,
    is_weakened: bool,
    error: Option<Error>,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(harvester: &'a Harvester, path: &Path, text: impl io::Read + 'a) -> Self {
        let records = Some(Documents::new(Box::new(text) as Box<dyn io::Read>));
        let (path, conversation) = (path.to_owned(), Conversation::new(path));
        Self {
            harvester,
            path,
            records,
            lists: 0,
            format: None,
            conversation,
            readers: Readers::default(),
            last: None,
            continues: false,
            is_weakened: false,
            error: None,
        }
    }

    /// The folder in which the last run's agent was started, if the transcript says.
    pub fn folder(&self) -> Option<&str> {
        self.last.as_ref()?.root.as_deref()
    }

    /// The `run_id` under which Seasoned's hooks have stored the last run, if they saw it.
    pub fn hook_name(&self) -> Option<String> {
        let turn = self.last.as_ref()?;
        Some(request::turn_name(turn.session.as_deref()?, &turn.task))
    }

    /// Whether the last run goes on from the one before it, and so may overcome its failures.
    pub fn continues(&self) -> bool {
        self.continues
    }

    /// What has been skipped so far.
    pub fn skipped(&self) -> Skipped {
        self.conversation.skipped
    }

    fn take(&mut self, (line, record): Found, lists: usize) {
        if std::mem::replace(&mut self.lists, lists) < lists {
            self.conversation.end();
        }
        self.conversation.line = line;
        match record {
            Ok(record @ Value::Object(_)) => self.record(record),
            _ => self.broken(line),
        }
        let Skipped { broken, unknown_events, .. } = self.skipped();
        if self.format.is_none() && broken + unknown_events >= MAX_STRANGE_PIECES {
            self.end();
        }
    }

    fn record(&mut self, mut record: Value) {
        whole_numbers(&mut record);
        let format = self.format.filter(|format| (format.recognises)(&record));
        match format.or_else(|| formats::of(&record)) {
            Some(format) => {
                self.format = Some(format);
                (format.read)(&mut self.readers, record, &mut self.conversation);
            }
            None => self.conversation.skipped.unknown_events += 1,
        }
    }

    fn broken(&mut self, line: usize) {
        let skipped = &mut self.conversation.skipped;
        skipped.broken += 1;
        skipped.first_broken_line.get_or_insert(line);
    }

    fn end(&mut self) {
        self.records = None;
        self.conversation.end();
        let found = match self.skipped() {
            _ if self.format.is_some() => return,
            Skipped { unknown_events: 0, broken: 0, .. } => return,
            Skipped { unknown_events: 0, .. } => "not JSON, or cut off",
            _ => "JSON of another kind",
        };
        self.conversation.skipped = Skipped::default();
        self.error.get_or_insert(Error::UnknownFormat(found));
    }

    fn run(&mut self, mut turn: Turn) -> Option<RunDocument> {
        let (mut run, is_live) = (RunDocument::default().run_id(turn.run_id()), turn.is_live());
        let mut calls = turn.take_calls();
        if calls.is_empty() && turn.reward.is_none() {
            self.conversation.skipped.idle_requests += 1;
            return None;
        } else if turn.task.is_empty() {
            self.conversation.skipped.unrequested_calls += calls.len();
            return None;
        }
        self.continues = self.last.as_ref().is_some_and(|last| {
            !last.is_undone && (last.episode, &last.session) == (turn.episode, &turn.session)
        });
        self.is_weakened &= self.continues;
        // Before any output is clipped.
        calls.iter_mut().for_each(|call| self.harvester.capture.classify(call));
        run.tools = std::mem::take(&mut turn.tools);
        run.checks = self.harvester.checks(&turn, is_live, &calls, &mut self.is_weakened);
        let task = turn.additions.iter().fold(turn.task.clone(), |task, more| task + "\n" + more);
        run.task = personal::mask(&task, &mut calls, &turn.about);
        run.task_id = turn.task_id.take();
        run.started_at = turn.started_at;
        run.source = Some(source(&self.path, turn.line, turn.episode));
        turn.private.mask(&mut calls);
        calls.iter_mut().for_each(ending::clip);
        self.last = Some(turn);
        Some(run.attempt(calls))
    }
}

impl Iterator for Runs<'_> {
    type Item = Result<RunDocument, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(turn) = self.conversation.ended.pop_front() {
                match self.run(turn) {
                    Some(run) => return Some(Ok(run)),
                    None => continue,
                }
            }
            let Some(records) = &mut self.records else { return self.error.take().map(Err) };
            match records.next().transpose() {
                Ok(Some(found)) => {
                    let lists = records.closed_arrays();
                    self.take(found, lists);
                }
                Ok(None) => self.end(),
                Err(error) => {
                    // A compressed file that is cut off.
                    if error.kind() == io::ErrorKind::UnexpectedEof {
                        self.broken(self.conversation.line + 1);
                    } else {
                        self.error = Some(error.into());
                    }
                    self.end();
                }
            }
        }
    }
}

/// `path:line`, and which conversation it is if one line may hold several.
fn source(path: &Path, line: usize, episode: usize) -> String {
    let path = path.to_string_lossy();
    // Whole folders go, so that the sanitizer never meets half of a home directory's path.
    let mut tails = path.match_indices(['/', '\\']).map(|(at, _)| &path[at..]).skip(2);
    let is_short = |path: &&str| path.chars().count() <= MAX_PATH_CHARS;
    let path = match tails.find(is_short) {
        Some(tail) if !is_short(&&*path) => format!("…{tail}"),
        _ => path.to_string(),
    };
    match episode {
        0 => format!("{path}:{line}"),
        _ => format!("{path}:{line}#{}", episode + 1),
    }
}

//! Gathers what every format tells, requests and calls and results, into one turn a request.

use std::{
    collections::{HashMap, VecDeque},
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use seasoned_core::{
    capture::call::NO_RESULT,
    model::{
        key::Digest,
        run::{Tool, ToolCall},
    },
};
use serde_json::Value;

use crate::{Skipped, ending, request};

/// A provider's call ids are longer than this and unique. `call_1` is neither.
const UNIQUE_ID_BYTES: usize = 20;

/// A call, and what is known of its end.
pub(crate) struct Issued {
    pub reported: ToolCall,
    at: Option<Timestamp>,
    /// Whether the transcript says how it ended, rather than only what it printed.
    pub has_status: bool,
}

/// A request and the calls that answer it, or a whole episode.
#[derive(Default)]
pub(crate) struct Turn {
    pub task: String,
    /// The request itself, which may be only a "yes" to the task.
    said: String,
    pub task_id: Option<String>,
    pub line: usize,
    /// How many conversations came before its own in the file.
    pub episode: usize,
    pub started_at: Option<Timestamp>,
    /// In the order in which they were made.
    pub calls: Vec<Issued>,
    pub reward: Option<f64>,
    pub tools: Vec<Tool>,
    /// What the file says about the episode besides its messages.
    pub about: Value,
    /// When it was last heard of, unless the agent has given its answer.
    pub open_since: Option<Timestamp>,
    /// Tells it from another turn with the same calls, if their ids cannot.
    place: String,
}

/// An episode that has one reward, and so stays whole.
pub(crate) struct Episode {
    pub reward: f64,
    pub task_id: Option<String>,
    /// Tells two tries at one task apart.
    pub trial: String,
    pub about: Value,
}

#[derive(Default)]
pub(crate) struct Conversation {
    pub path: PathBuf,
    /// The line and the time of the record being read.
    pub line: usize,
    pub now: Option<Timestamp>,
    /// The session's own id, and the folder in which it began.
    pub session: Option<String>,
    pub root: Option<String>,
    /// Set while what is read is a subagent's.
    pub is_delegated: bool,
    /// A slash command, which is a request only if the agent goes to work on it.
    pub command: Option<String>,
    /// A command in the text of the last reply, which is a call only if a result follows.
    pub fenced: Option<String>,
    /// The ids of calls that left a process running, by its id and by those of calls that poll it.
    pub processes: HashMap<String, String>,
    /// The definitions that the file gives of the agent's tools.
    pub tools: Vec<Tool>,
    pub skipped: Skipped,
    pub ended: VecDeque<Turn>,
    pub episode: Option<Episode>,
    turn: Option<Turn>,
    /// The last request that said what to do.
    topic: Option<String>,
    requests: usize,
    episodes: usize,
}

impl Conversation {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    pub fn has_request(&self) -> bool {
        self.turn.is_some()
    }

    /// A message in the user's name, which may be the harness's.
    pub fn user(&mut self, text: &str) {
        let Some(text) = request::of(text).filter(|_| !self.is_delegated) else { return };
        self.command = None;
        if let (Some(turn), Some(_)) = (&mut self.turn, &self.episode) {
            if request::is_reply(&turn.task) {
                turn.task = text;
            }
            return;
        }
        // Codex tells each request twice.
        if self.turn.as_ref().is_some_and(|turn| turn.calls.is_empty() && turn.said == text) {
            return;
        }
        self.answered();
        self.end_turn();
        if !request::is_reply(&text) {
            self.topic = Some(text.clone());
        }
        self.requests += 1;
        let path = self.path.to_string_lossy();
        let file = self.session.as_deref().unwrap_or(path.trim_end_matches(".gz"));
        self.turn = Some(Turn {
            task: self.topic.as_ref().unwrap_or(&text).clone(),
            said: text,
            line: self.line,
            episode: self.episodes,
            started_at: self.now,
            place: format!("{file} {}", self.requests),
            ..Turn::default()
        });
    }

    pub fn call(&mut self, id: &str, tool: &str, arguments: Value) {
        if !self.is_delegated
            && let Some(command) = self.command.take()
        {
            self.user(&command);
        }
        let Some(turn) = self.turn.as_mut().filter(|_| !self.is_delegated) else {
            self.skipped.unrequested_calls += 1;
            return;
        };
        let arguments = request::relative(arguments, self.root.as_deref());
        let reported = ToolCall::new(tool, arguments).id(id).output(NO_RESULT);
        turn.calls.push(Issued { reported, at: self.now, has_status: false });
        turn.open_since = self.now;
    }

    /// The latest call with this id: some producers use one id again and again.
    pub fn issued(&mut self, id: &str) -> Option<&mut Issued> {
        let calls = &mut self.turn.as_mut().filter(|_| !self.is_delegated)?.calls;
        let has_id = |call: &Issued| call.reported.id.as_deref() == Some(id);
        let latest = calls.iter().rposition(has_id)?;
        // Calls made together with no ids are answered in order.
        let is_waiting = |call: &&Issued| has_id(call) && call.is_waiting();
        let waiting = calls[..=latest].iter().rev().take_while(is_waiting).count();
        calls.get_mut(latest + 1 - waiting.max(1))
    }

    /// What a call returned. `is_error` is the transcript's own flag, if it has one.
    pub fn result(&mut self, id: &str, output: String, is_error: Option<bool>) {
        let now = self.now;
        if let Some(call) = self.issued(id).filter(|call| !call.has_status) {
            call.has_status = ending::read(&mut call.reported, output, is_error);
            call.time(now);
        }
    }

    /// The end of a call whose exit code the transcript gives apart from its text.
    pub fn exit(&mut self, id: &str, output: String, code: i64) {
        let now = self.now;
        if let Some(call) = self.issued(id).filter(|call| !call.has_status) {
            (call.reported.output, call.reported.exit_code) = (Some(output), Some(code));
            call.has_status = true;
            call.time(now);
        }
    }

    /// The agent has handed the turn back, for now.
    pub fn answered(&mut self) {
        if let Some(turn) = self.turn.as_mut().filter(|_| !self.is_delegated) {
            turn.open_since = None;
        }
    }

    /// Ends the conversation. Another may follow in the file.
    pub fn end(&mut self) {
        self.end_turn();
        self.episodes += usize::from(std::mem::take(&mut self.requests) > 0);
        (self.topic, self.episode, self.session, self.now) = (None, None, None, None);
    }

    fn end_turn(&mut self) {
        self.processes.clear();
        let Some(mut turn) = self.turn.take() else { return };
        if let Some(Episode { reward, task_id, trial, about }) = self.episode.take() {
            (turn.reward, turn.task_id, turn.place) = (Some(reward), task_id, trial);
            (turn.about, turn.open_since) = (about, None);
        } else if turn.calls.is_empty() {
            self.skipped.idle_requests += 1;
            return;
        }
        turn.tools.clone_from(&self.tools);
        self.ended.push_back(turn);
    }
}

impl Issued {
    fn is_waiting(&self) -> bool {
        self.reported.output.as_deref() == Some(NO_RESULT)
    }

    fn time(&mut self, end: Option<Timestamp>) {
        let duration = self.at.zip(end).map(|(start, end)| end.duration_since(start));
        self.reported.duration_ms = duration.map(|it| it.as_millis_f64().max(0.0));
    }
}

impl Turn {
    /// The same wherever the turn is met again: grown, gzipped, or copied into a resumed session.
    pub fn run_id(&self) -> String {
        let spell = |call: &Issued| {
            let ToolCall { id, tool, arguments, .. } = &call.reported;
            let mut arguments = arguments.clone();
            arguments.sort_all_objects();
            format!("{id:?} {tool} {arguments}")
        };
        let mut parts = vec![self.task.clone()];
        if let Some(reward) = self.reward {
            parts.push(format!("{reward} {:?} {}", self.task_id, self.place));
            parts.extend(self.calls.iter().map(spell));
        } else if let Some(first) = self.calls.first() {
            parts.extend([spell(first), self.episode.to_string()]);
            if first.reported.id.as_ref().is_none_or(|id| id.len() < UNIQUE_ID_BYTES) {
                parts.push(self.place.clone());
            }
        }
        format!("harvest-{:.20}", Digest::of(parts))
    }
}

//! Gathers what every format tells, requests and calls and results, into one turn a request.

use std::{
    collections::{HashMap, VecDeque},
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use seasoned_core::{
    capture::call::NO_RESULT,
    model::run::{Tool, ToolCall},
};
use seasoned_input::text::uncompressed_name;
use serde_json::Value;

use crate::{
    ending,
    private::Private,
    request,
    skipped::Skipped,
    turn::{Issued, Turn},
};

/// A later line can undo a turn or end one of its calls, so this many are held back.
const MAX_HELD_TURNS: usize = 100;

/// An episode that has one reward, and so stays whole.
pub(crate) struct Episode {
    pub reward: f64,
    pub task_id: Option<String>,
    /// Tells two tries at one task apart.
    pub trial: String,
    pub about: Value,
}

/// How many turns of the file came before a call's own, and how many calls of that before it.
#[derive(Clone, Copy)]
struct Place {
    turn: usize,
    call: usize,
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
    /// Set while what is read is a subagent's, and belongs to no turn.
    pub is_delegated: bool,
    /// How many agents stand between this one and the user.
    pub depth: usize,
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
    /// The last is the present turn.
    held: VecDeque<Turn>,
    released: usize,
    /// The latest call with each id.
    places: HashMap<String, Place>,
    /// The last request that said what to do.
    topic: Option<String>,
    private: Private,
    requests: usize,
    episodes: usize,
}

impl Conversation {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// One for a subagent of this one's. Its calls need no request.
    pub fn subagent(&self) -> Self {
        let mut subagent = Self::new(&self.path);
        (subagent.session, subagent.root) = (self.session.clone(), self.root.clone());
        subagent.depth = self.depth + 1;
        subagent.begin(String::new());
        subagent
    }

    pub fn has_request(&self) -> bool {
        !self.held.is_empty()
    }

    /// How many turns the file has begun.
    pub fn turns(&self) -> usize {
        self.released + self.held.len()
    }

    /// A message in the user's name, which may be the harness's.
    pub fn user(&mut self, text: &str) {
        let Some(words) = request::own_words(text).filter(|_| !self.is_delegated) else { return };
        let is_private = self.private.note(&words);
        let Some(text) = request::task(&words).or(is_private.then(String::new)) else { return };
        self.command = None;
        match self.held.back_mut() {
            Some(turn) if self.episode.is_some() => {
                turn.private.clone_from(&self.private);
                if request::is_reply(&turn.task) {
                    turn.task = text;
                }
            }
            // Hosts tell some requests twice.
            Some(turn) if turn.calls.is_empty() && turn.said == text && !turn.is_undone => {}
            _ => self.begin(text),
        }
    }

    /// A message that the user sent while the agent worked. Before the agent's first call it adds to
    /// the request, and after that it is a request of its own.
    pub fn interjection(&mut self, text: &str) {
        if let Some(command) = self.command.take() {
            self.user(&command);
        }
        let Some(turn) = self.held.back_mut().filter(|turn| turn.calls.is_empty()) else {
            return self.user(text);
        };
        self.private.note(&request::own_words(text).unwrap_or_default());
        turn.private.clone_from(&self.private);
        let is_new = |more: &String| *more != turn.said && turn.additions.last() != Some(more);
        let more = request::of(text).filter(is_new);
        turn.additions.extend(more);
    }

    fn begin(&mut self, text: String) {
        self.answered();
        self.processes.clear();
        self.release(MAX_HELD_TURNS);
        if text.is_empty() || !request::is_reply(&text) {
            self.topic = Some(text.clone());
        }
        self.requests += 1;
        let path = self.path.to_string_lossy();
        let file = self.session.as_deref().unwrap_or(uncompressed_name(&path));
        self.held.push_back(Turn {
            task: self.topic.as_ref().unwrap_or(&text).clone(),
            said: text,
            line: self.line,
            session: self.session.clone(),
            root: self.root.clone(),
            episode: self.episodes,
            started_at: self.now,
            private: self.private.clone(),
            place: format!("{file} {}", self.requests),
            ..Turn::default()
        });
    }

    /// The user has undone all but the file's first `kept` turns.
    pub fn rewind_to(&mut self, kept: usize) {
        let later = self.held.iter_mut().skip(kept.saturating_sub(self.released));
        later.for_each(|turn| turn.is_undone = true);
        let last = self.held.iter().rfind(|turn| !turn.is_undone);
        self.topic = last.map(|turn| turn.task.clone());
    }

    /// The user has undone the last `count` turns that stood.
    pub fn rewind_by(&mut self, count: usize) {
        let standing = self.held.iter().enumerate().rev().filter(|(_, turn)| !turn.is_undone);
        if let Some((first, _)) = standing.take(count).last() {
            self.rewind_to(self.released + first);
        }
    }

    pub fn call(&mut self, id: &str, tool: &str, arguments: Value) -> Option<&mut Issued> {
        if !self.is_delegated
            && let Some(command) = self.command.take()
        {
            self.user(&command);
        }
        let Some(turn) = self.held.back_mut().filter(|_| !self.is_delegated) else {
            self.skipped.unrequested_calls += 1;
            return None;
        };
        turn.open_since = self.now;
        let call = self.issue(id, tool, arguments);
        self.add(self.turns() - 1, call)
    }

    /// A call made now, which is in no turn yet.
    pub fn issue(&self, id: &str, tool: &str, arguments: Value) -> Issued {
        let arguments = request::relative(arguments, self.root.as_deref());
        Issued {
            reported: ToolCall::new(tool, arguments).id(id).output(NO_RESULT),
            at: self.now,
            has_status: false,
            is_in_background: false,
            is_wrapper: false,
            is_left_out: is_seasoned(tool),
        }
    }

    /// Gives a subagent's `call` to the turn of the call that started it, or else to the present
    /// one. A call that is told of twice counts once.
    pub fn adopt(&mut self, started_by: &str, mut call: Issued) {
        let started_in = self.places.get(started_by).map(|place| place.turn);
        let Some(turn) = started_in.or(self.turns().checked_sub(1)) else { return };
        if let Some(wrapper) = self.issued(started_by).filter(|it| it.is_wrapper) {
            wrapper.is_left_out = true;
            call.at = call.at.max(wrapper.at);
        }
        let ToolCall { id, tool, arguments, .. } = &call.reported;
        let earlier = self.issued(id.as_deref().unwrap_or_default());
        match earlier.filter(|it| it.reported.tool == *tool && it.reported.arguments == *arguments)
        {
            Some(earlier) if call.has_status && !earlier.has_status => *earlier = call,
            Some(_) => {}
            None => {
                self.turn(turn).into_iter().for_each(|turn| turn.has_subagents = true);
                self.add(turn, call);
            }
        }
    }

    /// The subagent that a call started has stopped. If its calls are not known, it may have
    /// edited until now.
    pub fn subagent_stopped(&mut self, started_by: &str) {
        self.result(started_by, String::new(), Some(false));
        let (now, place) = (self.now, self.places.get(started_by).copied());
        if let Some(Place { turn, call }) = place
            && let Some(turn) = self.turn(turn)
        {
            turn.has_subagents = true;
            turn.calls[call].at = now;
        }
    }

    fn turn(&mut self, number: usize) -> Option<&mut Turn> {
        self.held.get_mut(number.checked_sub(self.released)?)
    }

    fn add(&mut self, turn: usize, call: Issued) -> Option<&mut Issued> {
        let calls = &mut self.held.get_mut(turn.checked_sub(self.released)?)?.calls;
        let id = call.reported.id.clone().unwrap_or_default();
        self.places.insert(id, Place { turn, call: calls.len() });
        calls.push(call);
        calls.last_mut()
    }

    /// The latest call with this id: some producers use one id again and again.
    pub fn issued(&mut self, id: &str) -> Option<&mut Issued> {
        let Place { turn, call: latest } = *self.places.get(id).filter(|_| !self.is_delegated)?;
        let calls = &mut self.turn(turn)?.calls;
        // Calls made together with no ids are answered in order.
        let is_waiting = |it: &&Issued| it.reported.id.as_deref() == Some(id) && it.is_waiting();
        let waiting = calls[..=latest].iter().rev().take_while(is_waiting).count();
        calls.get_mut(latest + 1 - waiting.max(1))
    }

    /// What a call returned. `is_error` is the transcript's own flag, if it has one.
    pub fn result(&mut self, id: &str, output: String, is_error: Option<bool>) {
        let now = self.now;
        if let Some(call) = self.issued(id).filter(|call| !call.has_status) {
            call.has_status = ending::read(&mut call.reported, output, is_error);
            call.ended(now);
        }
    }

    /// The end of a call whose exit code the transcript gives apart from its text.
    pub fn exit(&mut self, id: &str, output: String, code: i64) {
        let now = self.now;
        if let Some(call) = self.issued(id).filter(|call| !call.has_status) {
            (call.reported.output, call.reported.exit_code) = (Some(output), Some(code));
            call.has_status = true;
            call.ended(now);
        }
    }

    /// A call that somebody refused or stopped, which is no fault.
    pub fn stopped(&mut self, id: &str) {
        self.result(id, "interrupted by user".into(), Some(true));
    }

    /// The agent has handed the turn back, for now.
    pub fn answered(&mut self) {
        if let Some(turn) = self.held.back_mut().filter(|_| !self.is_delegated) {
            turn.open_since = None;
        }
    }

    /// Ends the conversation. Another may follow in the file.
    pub fn end(&mut self) {
        if let (Some(turn), Some(episode)) = (self.held.back_mut(), self.episode.take()) {
            (turn.reward, turn.task_id) = (Some(episode.reward), episode.task_id);
            (turn.place, turn.about) = (episode.trial, episode.about);
        }
        self.release(0);
        self.processes.clear();
        self.places = HashMap::new();
        self.episodes += usize::from(std::mem::take(&mut self.requests) > 0);
        (self.topic, self.session, self.now, self.private) = Default::default();
    }

    fn release(&mut self, held: usize) {
        for mut turn in self.held.drain(..self.held.len().saturating_sub(held)) {
            turn.tools.clone_from(&self.tools);
            self.released += 1;
            self.ended.push_back(turn);
        }
    }
}

/// Whether `name` is that of Seasoned's MCP server, or of one of its tools.
pub(crate) fn is_seasoned(name: &str) -> bool {
    name.to_lowercase().contains("seasoned")
}

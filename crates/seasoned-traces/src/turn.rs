//! One request, the calls that answer it, and the id that it keeps.

use jiff::{SignedDuration, Timestamp};
use seasoned_core::{
    capture::call::NO_RESULT,
    model::{
        key::Digest,
        run::{Tool, ToolCall},
    },
};
use serde_json::Value;

use crate::private::Private;

/// A provider's call ids are longer than this and unique. `call_1` is neither.
const UNIQUE_ID_BYTES: usize = 20;

/// A verdict cannot be taken back, so a turn that may still go on gets none for this long.
const MAY_RESUME: SignedDuration = SignedDuration::from_hours(24);

/// A call, and what is known of its end.
pub(crate) struct Issued {
    pub reported: ToolCall,
    pub at: Option<Timestamp>,
    /// Whether the transcript says how it ended, rather than only what it printed.
    pub has_status: bool,
    /// Whether its end is told apart from its result.
    pub is_in_background: bool,
    /// Whether it starts a subagent or a script, which makes calls of its own.
    pub is_wrapper: bool,
    /// Whether it is no part of the run: Seasoned's own, or a wrapper whose calls are known.
    pub is_left_out: bool,
}

impl Issued {
    pub fn is_waiting(&self) -> bool {
        self.reported.output.as_deref() == Some(NO_RESULT)
    }

    pub fn ended(&mut self, end: Option<Timestamp>) {
        let duration = self.at.zip(end).map(|(start, end)| end.duration_since(start));
        self.reported.duration_ms = duration.map(|it| it.as_millis_f64().max(0.0));
    }

    fn is_unfinished_wrapper(&self) -> bool {
        self.is_wrapper && self.is_waiting()
    }
}

/// A request and the calls that answer it, or a whole episode.
#[derive(Default)]
pub(crate) struct Turn {
    /// Empty if all of the request was private.
    pub task: String,
    /// The request itself, which may be only a "yes" to the task.
    pub said: String,
    /// What the user added before the agent had made a call.
    pub additions: Vec<String>,
    pub task_id: Option<String>,
    pub line: usize,
    /// The id of its session, and the folder in which that began.
    pub session: Option<String>,
    pub root: Option<String>,
    /// How many conversations came before its own in the file.
    pub episode: usize,
    pub started_at: Option<Timestamp>,
    /// In the order in which the transcript tells of them.
    pub calls: Vec<Issued>,
    /// Whether a subagent's calls are among them, so that only their times give their order.
    pub has_subagents: bool,
    pub reward: Option<f64>,
    pub tools: Vec<Tool>,
    /// What the file says about the episode besides its messages.
    pub about: Value,
    pub private: Private,
    /// When it was last heard of, unless the agent has given its answer.
    pub open_since: Option<Timestamp>,
    /// Whether the user took the conversation back to before it.
    pub is_undone: bool,
    /// Tells it from another turn with the same calls, if their ids cannot.
    pub place: String,
}

impl Turn {
    /// Whether the agent, or a subagent of its, may still be at work on it.
    pub fn is_live(&self) -> bool {
        let unfinished = self.calls.iter().filter(|call| call.is_unfinished_wrapper());
        let times = unfinished.filter_map(|call| call.at).chain(self.open_since);
        self.reward.is_none() && times.max().is_some_and(|at| at > Timestamp::now() - MAY_RESUME)
    }

    /// The calls of its run, in the order in which they were made.
    pub fn take_calls(&mut self) -> Vec<ToolCall> {
        // A growing run may only gain calls, and a wrapper may yet give way to its own.
        let is_live = self.is_live();
        let mut calls = std::mem::take(&mut self.calls);
        calls.retain(|call| !(call.is_left_out || is_live && call.is_unfinished_wrapper()));
        if self.has_subagents {
            calls.sort_by_key(|call| call.at);
        }
        let reported = |mut call: Issued| {
            // A script's source is no command line.
            if call.is_wrapper && call.reported.arguments.is_string() {
                call.reported.arguments = Value::Null;
            }
            // With this argument, a call is taken to be still running.
            if let Some(arguments) = call.reported.arguments.as_object_mut()
                && call.has_status
                && call.is_in_background
            {
                arguments.remove("run_in_background");
            }
            call.reported
        };
        calls.into_iter().map(reported).collect()
    }

    /// The same wherever the turn is met again: grown, compressed, or copied into a resumed session.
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

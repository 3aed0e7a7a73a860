//! Counts what was left unread.

use std::ops::AddAssign;

/// What a file held that is in none of its runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Lines or records that are cut off, not JSON, or over 256 MiB.
    pub broken: usize,
    /// The line on which the first of those begins.
    pub first_broken_line: Option<usize>,
    /// Events of a kind that is not known.
    pub unknown_events: usize,
    /// Requests for which the agent called no tool.
    pub idle_requests: usize,
    /// Tool calls that answer no request of the user's, such as a Codex subagent's.
    pub unrequested_calls: usize,
}

impl AddAssign for Skipped {
    fn add_assign(&mut self, other: Self) {
        self.broken += other.broken;
        self.unknown_events += other.unknown_events;
        self.idle_requests += other.idle_requests;
        self.unrequested_calls += other.unrequested_calls;
    }
}

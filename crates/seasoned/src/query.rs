//! What a caller asks recall for.

use std::{collections::BTreeMap, fmt, time::Duration};

use seasoned_core::{
    capture::{call::Call, symptom::Failure},
    model::run::EarlierTurn,
    recall::block::BlockOptions,
};

/// Each record may take this much when a query asks for more than the block has room for.
const BYTES_A_RECORD: usize = 1600;

/// What to recall: lessons for a task, fixes for an error, or both.
#[derive(Clone, Default)]
#[must_use]
pub struct Query {
    pub(crate) task: String,
    pub(crate) earlier: Vec<EarlierTurn>,
    pub(crate) error: Option<String>,
    /// A call's failure, which stands in for `error`.
    pub(crate) failure: Option<Failure>,
    pub(crate) environment: BTreeMap<String, String>,
    block: Option<BlockOptions>,
    pub(crate) run_id: Option<String>,
    pub(crate) all_kinds: bool,
    pub(crate) without_briefing: bool,
    limit: Option<usize>,
    pub(crate) deadline: Option<Duration>,
}

impl Query {
    /// Lessons for a task.
    pub fn task(task: impl Into<String>) -> Self {
        Self { task: task.into(), ..Self::default() }
    }

    /// Fixes for an error: a tool's whole output, or its telling line.
    pub fn error(error: impl Into<String>) -> Self {
        Self::default().with_error(error)
    }

    /// Also fixes for this error.
    pub fn with_error(self, error: impl Into<String>) -> Self {
        Self { error: Some(error.into()), ..self }
    }

    /// Also fixes for the failure of `call`, if it has one.
    #[doc(hidden)]
    pub fn with_call(self, call: &Call) -> Self {
        Self { failure: call.failure().cloned(), ..self.with_error("") }
    }

    /// Tells of an earlier message of the same chat, so that a task such as "yes please" stands for
    /// the last request. Give them in order.
    pub fn after(mut self, message: impl Into<String>) -> Self {
        self.earlier.push(EarlierTurn::new(message, Vec::new()));
        self
    }

    /// Notes something that holds where the lessons will be used.
    pub fn environment(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.environment.insert(name.into(), value.into());
        self
    }

    /// Names the run that asks. Its arm in a [holdout](crate::Builder::holdout) follows from the
    /// name, so that its block and its hints agree in any process.
    ///
    /// With no name, a query for a task draws its own arm, and one with an error is never withheld.
    pub fn run_id(self, run_id: impl Into<String>) -> Self {
        Self { run_id: Some(run_id.into()).filter(|run_id| !run_id.is_empty()), ..self }
    }

    /// Chooses whether the workflows, faults, patterns and code findings that fit follow the
    /// lessons in the block. They do not by default, since working them out takes longer.
    pub fn all_kinds(self, all_kinds: bool) -> Self {
        Self { all_kinds, ..self }
    }

    /// Chooses whether the block for a task opens with the briefing. It does by default. Leave it
    /// out for a context that has had it.
    pub fn briefing(self, briefing: bool) -> Self {
        Self { without_briefing: !briefing, ..self }
    }

    /// Sets the most lessons in the block and makes room for them. Its other options stay.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Shortens the [recall deadline](crate::Builder::recall_deadline) for this query.
    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Overrides the [`Builder::block`](crate::Builder::block) options.
    pub fn block(self, options: BlockOptions) -> Self {
        Self { block: Some(options), ..self }
    }

    pub(crate) fn options(&self, default: BlockOptions) -> BlockOptions {
        let options = self.block.unwrap_or(default);
        let Some(records) = self.limit else { return options };
        let needed = records.saturating_mul(BYTES_A_RECORD);
        options.max_records(records).max_bytes(options.max_bytes.max(needed))
    }
}

impl<T: Into<String>> From<T> for Query {
    fn from(task: T) -> Self {
        Self::task(task)
    }
}

impl fmt::Debug for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").finish_non_exhaustive()
    }
}

//! Pools what runs did into the playbook.
//!
//! Each run *votes*: for each symptom that it met, the parts of its remedy, and for each recipe,
//! the command that worked. A [`Pool`] counts the votes on one topic. Its entries are the parts on
//! which they agree, and a later run that follows an entry is a *trial* of it.

mod ballot;
mod consensus;
mod cues;
mod environment;
mod guess;
mod pool;
mod recipes;
mod ruling;
mod spoken;
mod support;
mod tally;
mod template;
mod trial;
mod votes;
mod wording;

pub use self::{
    pool::Pool,
    ruling::{Decision, MAX_TEXT_CHARS},
    spoken::Spoken,
};
pub(crate) use self::{
    pool::Voter,
    trial::{Trace, trials},
    votes::{of_calls, of_fixes, of_reflection},
};

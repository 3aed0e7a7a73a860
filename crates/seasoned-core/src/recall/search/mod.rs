//! Finding entries by their words: one analyzer, and BM25 over a postings table.

mod analyzer;
mod entry;
mod filler;
mod plan;
mod relevance;

pub use self::{
    analyzer::analyze,
    entry::{IndexPartition, Posting, Terms},
    plan::{Probe, Search},
    relevance::WordMatch,
};

pub(crate) use self::relevance::raised;

/// Changes when the same entry would be indexed differently: by other words, symptom keys or merge
/// key. A store notes it for each tenant, so that a later build knows which to reindex.
pub const VERSION: u32 = 1;

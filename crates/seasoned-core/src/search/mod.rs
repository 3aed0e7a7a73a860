//! Finding entries by their words: one analyzer, and BM25 over a postings table.

mod analyzer;
mod entry;
mod filler;
mod plan;
mod relevance;

pub use self::{
    analyzer::analyze,
    entry::{Posting, Shelf, Terms},
    plan::{Probe, Search},
    relevance::WordMatch,
};

pub(crate) use self::relevance::raised;

/// Changes when the same text would be indexed differently.
pub const VERSION: u32 = 1;

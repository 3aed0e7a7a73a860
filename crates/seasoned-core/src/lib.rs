//! The domain of Seasoned: runs, lessons, ranking and the block.
//!
//! Every decision here is a pure function, with time and ids passed in. Depend on the `seasoned`
//! crate instead: only what it re-exports is stable.

pub mod call;
pub mod classify;
pub mod embed;
pub mod fix;
pub mod reflect;
pub mod run;
pub mod sanitize;
mod shell;
pub mod symptom;
pub mod verdict;

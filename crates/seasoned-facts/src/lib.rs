//! What Seasoned knows besides lessons: facts about a user, with their evidence, and notes.
//!
//! Like `seasoned-core` it does no I/O, and it is internal: depend on `seasoned`.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod audit;
pub mod book;
#[cfg(feature = "files")]
pub mod calendar;
pub mod change;
pub mod confidence;
pub mod context;
pub mod dates;
pub mod episode;
pub mod fact;
mod front_matter;
pub mod habits;
pub mod hits;
pub mod intake;
#[cfg(feature = "files")]
pub mod journal;
pub mod lifecycle;
pub mod note;
pub mod phrase;
pub mod policy;
pub mod propose;
pub mod resanitize;
pub mod rules;
pub mod statement;
mod terms;
pub mod time;
mod topics;
pub mod transfer;

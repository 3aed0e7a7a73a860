//! Finds what an agent should be shown, and renders it.

pub mod answer;
pub mod block;
mod briefing;
mod novelty;
pub mod rank;
pub mod search;
mod template;

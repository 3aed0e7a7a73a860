//! What a run, a lesson and a playbook are. It depends on nothing else here.

pub mod advice;
pub mod chat;
pub mod confidence;
pub mod delivery;
pub mod embed;
pub mod entry;
pub mod environment;
pub mod event;
pub(crate) mod fence;
pub mod fix;
pub mod identity;
pub mod inert;
pub mod input;
pub mod key;
pub mod lesson;
pub mod record;
pub mod run;
pub(crate) mod unknown;
pub mod verdict;
pub mod vote;

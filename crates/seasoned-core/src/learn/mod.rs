//! Turns captured runs into lessons and the playbook.

pub mod chat;
pub mod ledger;
pub mod playbook;
pub mod prose;
pub mod reflect;
pub mod resanitize;
pub mod shape;
pub mod submission;
pub mod transfer;
pub mod usage;

//! The `seasoned` binary, used as people and scripts use it.

#![allow(clippy::unwrap_used)]

mod bad_input;
mod code;
mod config;
mod contract;
mod doctor;
mod drills;
mod embedder;
mod erasure;
mod eval;
mod explain;
mod facts;
mod harvest;
mod hook;
mod learn;
mod lessons;
mod mcp;
mod notes;
mod operator;
mod playbook;
mod prose;
#[cfg(unix)]
mod read_only;
mod recall;
mod replay;
mod samples;
mod serve;
mod shell;
mod sources;
mod stats;
mod telemetry;
mod transfer;
mod usage;

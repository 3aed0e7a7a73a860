//! The behaviour of the engine, through its public API.
#![allow(clippy::unwrap_used)]

mod api_agents;
mod config;
mod conformance;
mod facts_evidence;
mod facts_live;
mod failing_open;
mod junit;
mod live;
mod look;
mod opening;
mod privacy;
mod prose;
mod raw;
mod scene;
mod support;
mod thesaurus;
mod told;
mod upgrade;
mod verifiers;

//! The behaviour of the engine, through its public API.
#![allow(clippy::unwrap_used)]

mod conformance;
mod look;

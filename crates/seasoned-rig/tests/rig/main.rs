//! The adapter, through rig's own OpenAI-compatible client. Only the model is scripted.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod capture;
mod embedding;
mod endings;
mod injection;
mod requests;
mod scene;

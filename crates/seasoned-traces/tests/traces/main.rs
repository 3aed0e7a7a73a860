//! Each format, and what is common to them, on small transcripts written for the purpose.

#![allow(clippy::unwrap_used)]

mod atif;
mod background;
mod bad_input;
mod claude_code;
mod code_mode;
mod codex;
mod conversations;
mod gemini;
mod messages;
mod responses;
mod session;
mod subagents;
mod verified_by;
mod weakening;

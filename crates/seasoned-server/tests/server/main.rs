//! The server, called over real connections.

#![allow(clippy::unwrap_used)]

mod bad_input;
mod browsers;
mod calls;
mod description;
mod erasure;
mod facts;
mod keys;
mod lessons;
mod limits;
mod mcp;
mod playbook;
mod privacy;
mod rights;
mod runs;
mod scene;
mod sessions;
mod unconfirmed;

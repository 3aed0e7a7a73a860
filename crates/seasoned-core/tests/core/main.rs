//! The behaviour of `seasoned-core`, one module a topic.
#![allow(clippy::unwrap_used)]

mod embed;
mod sanitize;

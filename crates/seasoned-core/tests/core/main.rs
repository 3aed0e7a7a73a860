//! The behaviour of `seasoned-core`, one module a topic.
#![allow(clippy::unwrap_used)]

mod embed;
mod sanitize;
mod agent;
mod call;
mod classify;
mod reflect;
mod reflect_rewording;
mod symptom;
mod usage;

//! The behaviour of `seasoned-core`, one module a topic.
#![allow(clippy::unwrap_used)]

mod agent;
mod analyzer;
mod block;
mod call;
mod classify;
mod corpus;
mod embed;
mod fence;
mod prose;
mod reflect;
mod symptom;
mod usage;

mod layers;

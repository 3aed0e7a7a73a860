//! The behaviour of `seasoned-facts`, one module a topic.

mod dates;
mod lifecycle;
mod memory;
mod note;
mod propose;
mod rules;

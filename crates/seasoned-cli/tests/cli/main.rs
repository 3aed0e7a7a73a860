//! The `seasoned` binary, used as people and scripts use it.

mod drills;
mod operator;
mod shell;

//! Reads a failure's symptom from its output, and tells which fixes it calls for.

mod assertion;
mod banner;
mod excerpt;
mod failure;
pub(crate) mod instruction;
mod key;
mod mask;
mod pattern;
mod shapes;
mod telling;

pub(crate) use self::{
    excerpt::notices,
    key::{MAX_LINE_CHARS, cause_of, repeated_numbers},
    shapes::{Cause, FLAKY},
    telling::counts_failures,
};
pub use self::{
    failure::Failure,
    key::{bare_key, fix_identity, key_of, shareable, symptom_key},
    pattern::ErrorShape,
};

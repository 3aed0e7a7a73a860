//! Captures a tool call: what may be kept of it, sanitized, and how each of its actions ended.

mod attribution;
mod blame;
mod capture;
mod captured;
pub mod effect;
mod elision;
mod proof;
mod result;
mod status;

pub(crate) use self::captured::{Status, step};
pub use self::{
    capture::{Capture, Tables},
    captured::Call,
    proof::Proof,
    result::{NO_RESULT, is_still_running},
};

//! The domain of Seasoned: runs, lessons, ranking and the block.
//!
//! Every decision here is a pure function, with time and ids passed in. Depend on the `seasoned`
//! crate instead: only what it re-exports is stable.
//!
//! Imports run one way: [`recall`] and [`learn`] use [`capture`], and all use [`model`].

pub mod capture;
pub mod learn;
pub mod model;
pub mod recall;

//! Throwaway stores and sample runs for Seasoned's own tests and benchmarks.

pub mod runs;
mod store;

pub use store::{Kind, TestStore};

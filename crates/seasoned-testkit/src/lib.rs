//! Throwaway stores and sample runs for Seasoned's own tests and benchmarks.

mod citus;
pub mod runs;
#[cfg(unix)]
mod server;
pub mod sql;
mod store;

#[cfg(unix)]
pub use server::PrivateServer;
pub use store::{Kind, TestStore};

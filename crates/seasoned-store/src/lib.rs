//! Seasoned's stores: SQLite embedded, and Postgres in production.
//!
//! The logic and nearly all of the SQL are written once, over a small backend port. This crate
//! is internal: depend on `seasoned`, and only on what that re-exports.

mod backend;
mod browse;
mod erase;
mod error;
mod grant;
mod keys;
#[cfg(feature = "postgres")]
pub mod postgres;
mod search;
mod sql;
mod sqlite;
mod store;
mod transact;

pub use self::{
    browse::{Cursor, Delivery, Selection},
    erase::Erased,
    error::{BoxError, StoreError},
    grant::Grant,
    keys::{KeyDirectory, KeyProvider, TenantKey},
    search::Lookup,
    store::{Store, TenantStore},
};

type Result<T, E = StoreError> = std::result::Result<T, E>;

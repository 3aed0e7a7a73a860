//! Seasoned's stores: SQLite embedded, and Postgres in production.
//!
//! The logic and nearly all of the SQL are written once, over a small backend port. This crate
//! is internal: depend on `seasoned`, and only on what that re-exports.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod api_keys;
mod backend;
mod batches;
mod body;
mod browse;
mod code;
mod damage;
mod entries;
mod erase;
mod erase_tenant;
mod error;
mod facts;
mod faults;
mod grant;
mod inspect;
mod keys;
mod load;
mod notes;
mod playbook;
#[cfg(feature = "postgres")]
pub mod postgres;
mod postings;
mod run_pages;
mod search;
mod sql;
mod sqlite;
mod stats;
mod store;
mod transact;
mod upkeep;
mod vectors;

pub use self::{
    api_keys::{ApiKey, Permit, Right},
    browse::{Cursor, Delivery, Selection},
    damage::Damage,
    entries::Kind,
    erase::Erased,
    error::{BoxError, StoreError},
    facts::UserStore,
    grant::Grant,
    inspect::{LogPage, Near, Reach},
    keys::{KeyDirectory, KeyProvider, Seal, TenantKey},
    notes::NoteOwner,
    playbook::Consult,
    run_pages::RunPlace,
    search::{Lookup, Remembered},
    stats::Period,
    store::{Store, TenantStore},
    upkeep::Upkept,
    vectors::Unembedded,
};

type Result<T, E = StoreError> = std::result::Result<T, E>;

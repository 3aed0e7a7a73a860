//! Seasoned's SQLite and Postgres stores.

//! The seasoned command.

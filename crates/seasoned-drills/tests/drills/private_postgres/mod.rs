//! Tests that each have a server of their own.

mod errors;
mod faults;
mod replica;
mod roles;
mod tls;

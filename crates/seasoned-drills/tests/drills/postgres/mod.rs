//! Tests that each have a database and two plain roles on the shared server.

mod api_keys;
mod backup;
mod connections;
mod migrations;
mod privileges;
mod round_trips;
mod services;
mod tenancy;

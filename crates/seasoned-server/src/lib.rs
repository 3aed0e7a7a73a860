//! Seasoned's HTTP API, MCP server and dashboard. Each route is a thin caller of the one engine.
//!
//! ```no_run
//! use seasoned::{Experience, Identity};
//! use seasoned_server::Server;
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let experience = Experience::builder().clear_environment().open("lessons.db").await?;
//! let server = Server::new(experience).keyless(Identity::new("local", "default"));
//! let listening = server.bind("127.0.0.1:7878".parse()?).await?;
//! listening.serve(async { _ = tokio::signal::ctrl_c().await }).await;
//! # Ok(()) }
//! ```

mod api;
mod caller;
mod connections;
mod dashboard;
mod gate;
mod guard;
mod input;
mod mcp;
mod openapi;
mod paging;
mod problem;
mod query;
mod route;
mod server;
mod signer;
mod telemetry;

pub use self::{
    dashboard::Report,
    mcp::Mcp,
    openapi::openapi,
    server::{Error, Listening, Server},
};

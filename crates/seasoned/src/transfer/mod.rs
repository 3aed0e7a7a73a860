//! Export and import: JSON Lines of the contract's records.
//!
//! ```
//! use seasoned::{Check, Experience, RunDocument, transfer::Extent};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let old = Experience::open(folder.path().join("old.db")).await?;
//! # let new = Experience::open(folder.path().join("new.db")).await?;
//! # old.learn(&RunDocument::new("Build the site").check(Check::new("smoke test", true))).await?;
//! let mut import = new.import("operator")?.trust(true);
//! old.export(Extent::Tenant, |record| import.add(record)).await?;
//! assert_eq!(import.store().await?[0].status, "validated");
//! # Ok(()) }
//! ```

mod agent_experience;
mod export;
mod import;

pub use self::import::{Import, Imported};

/// How much of the caller's tenant to export.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// All of it.
    Tenant,
    /// The caller's project, with what is private to its teams, agents and users.
    Project,
    /// What the caller could be shown.
    Caller,
}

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
mod import;

use seasoned_core::{
    learn::transfer::outgoing,
    model::{lesson::Lesson, record::RunRecord},
};
use seasoned_store::{Cursor, Selection};
use serde_json::Value;

pub use self::import::{Import, Imported};
use crate::{Error, Experience};

const PAGE: usize = 200;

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

impl Experience {
    /// Hands `write` every lesson, entry, fact and episode within `extent`, whatever its status, and tells how many.
    pub async fn export<E: From<Error>>(
        &self,
        extent: Extent,
        mut write: impl FnMut(Value) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (caller, store) = self.tenant().await?;
        self.engine.pool_all(&store).await?;
        let scopes = caller.scopes();
        let scopes = (extent == Extent::Caller).then_some(&scopes[..]);
        let is_within =
            |it: &Lesson| extent == Extent::Tenant || it.scope.project == caller.project();
        let (mut after, mut count) = (None, 0);
        loop {
            let selection = Selection { scopes, status: None, after, limit: PAGE };
            let mut page = store.lessons(selection).await.map_err(Error::from)?;
            let Some(last) = page.last() else {
                let entries = self.engine.exported_entries(&caller, &store, extent).await?;
                count += entries.len();
                entries.into_iter().try_for_each(&mut write)?;
                return Ok(count + self.engine.export_facts(&caller, extent, write).await?);
            };
            after = Some(Cursor::new(last.created_at, last.id));
            page.retain(is_within);
            let mut runs = store.runs_of(&page).await.map_err(Error::from)?;
            for lesson in page {
                let mut runs = runs.remove(&lesson.id).unwrap_or_default();
                let is_own =
                    |run: &RunRecord| run.user.is_none() || run.user.as_deref() == caller.user();
                runs.retain(|run| extent != Extent::Caller || is_own(run));
                write(outgoing(lesson, &runs))?;
                count += 1;
            }
        }
    }
}

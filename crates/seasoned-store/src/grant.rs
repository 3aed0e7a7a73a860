//! Grants, by which one project's lessons are recalled in another.

use jiff::Timestamp;
use seasoned_core::{
    model::{
        event::{Actor, Change, Facts, LogEntry},
        identity::Scope,
    },
    recall::search::IndexPartition,
};
use serde::{Deserialize, Serialize};

use crate::{
    Result, TenantStore,
    sql::{Statement, list, sql},
};

/// The project `to` also recalls the project-wide lessons of `from`. It does not pass them on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grant {
    /// The project that shares.
    pub from: String,
    /// The project that reads.
    pub to: String,
}

impl TenantStore {
    /// Makes or revokes the grant from one project to another. Tells whether that changed anything.
    pub async fn set_grant(
        &self,
        (from, to): (&str, &str),
        granted: bool,
        actor: Actor,
        now: Timestamp,
    ) -> Result<bool> {
        let grant = Grant { from: from.into(), to: to.into() };
        if from == to || self.grants().await?.contains(&grant) == granted {
            return Ok(false);
        }
        let [reader, source] = [to, from].map(|name| self.keyer.scope(&Scope::project(name)));
        let (change, write) = if granted {
            let insert = "INSERT INTO seasoned.grants (tenant_id, reader, source, body)
                          VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
            (Change::Granted, sql!(insert, reader, source, self.seal.close(&grant)?))
        } else {
            let delete = "DELETE FROM seasoned.grants
                          WHERE tenant_id = $1 AND reader = $2 AND source = $3";
            (Change::GrantRevoked, sql!(delete, reader, source))
        };
        let entry = LogEntry { facts: Facts { at: now, change, lesson: None }, actor };
        self.write(now, vec![write, self.write_events(&[entry])?]).await.map(|()| true)
    }

    /// Every grant in the tenant.
    pub async fn grants(&self) -> Result<Vec<Grant>> {
        let rows = self.read(sql!("SELECT body FROM seasoned.grants WHERE tenant_id = $1")).await?;
        let mut grants: Vec<Grant> = self.bodies(rows);
        grants.sort_by(|a, b| (&a.from, &a.to).cmp(&(&b.from, &b.to)));
        Ok(grants)
    }

    pub(crate) fn granted_to(reader: Option<IndexPartition>) -> Statement {
        sql!(
            "SELECT source FROM seasoned.grants WHERE tenant_id = $1 AND reader = ANY($2) ORDER BY source",
            list(reader.map(|shelf| shelf.0))
        )
    }
}

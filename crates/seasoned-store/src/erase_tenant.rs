//! Erases a whole tenant, and its key. It needs no key, and can stop anywhere and be run again.

use seasoned_core::model::identity::Tenant;

use crate::{
    Erased, Result, Store, StoreError, TenantStore,
    backend::{Access, each},
    batches::in_batches,
    sql::sql,
};

/// Each table, the rest of its primary key, and how many of its rows go in one transaction. What
/// recall reads goes first, and a lesson before its runs, by which erasing a user finds it.
const TABLES: [(&str, &str, usize); 14] = [
    ("postings", "term, entry_id", 20_000),
    ("vectors", "entry_id, model, part", 1000),
    ("playbook", "id", 1000),
    ("lessons", "id", 1000),
    ("notes", "id", 1000),
    ("code", "id", 1000),
    ("facts", "id", 1000),
    ("episodes", "id", 1000),
    ("deliveries", "run_key, lesson_id", 1000),
    ("faults", "run_key, symptom", 1000),
    ("runs", "run_key", 1000),
    ("revocations", "merge_key", 1000),
    ("grants", "reader, source", 1000),
    ("events", "seq", 1000),
];

impl Store {
    /// Deletes every row of `tenant`, its audit log too, and destroys its key if it can.
    pub async fn erase_tenant(&self, tenant: &Tenant) -> Result<Erased> {
        let (row, plain) = (self.tenant_row(tenant).await?, self.with_key(tenant, None));
        let is_encrypted = plain.check_key(&row).is_err();
        // Another folder may have a key under the same name, which is not ours to destroy.
        let lacks_key = matches!(self.tenant_as_stored(tenant).await, Err(StoreError::WrongKey));
        let mut erased = plain.delete_everything().await?;

        let scrubbed = self.scrub().await;
        erased.key_destroyed = is_encrypted.then_some(false);
        if let Some(keys) = self.keys.as_ref().filter(|_| !lacks_key) {
            // The rows may have gone in an earlier try, which lacked the key.
            let was_left = row.is_empty() && keys.has_key(tenant.as_str()).await.unwrap_or(true);
            keys.destroy(tenant.as_str()).await.map_err(StoreError::KeyKept)?;
            erased.key_destroyed = (is_encrypted || was_left).then_some(true);
        }
        scrubbed.map(|()| erased)
    }
}

impl TenantStore {
    async fn delete_everything(&self) -> Result<Erased> {
        let erased = Erased {
            runs: self.count_in("runs", "*").await?,
            lessons: self.count_in("lessons", "*").await?,
            notes: self.count_in("notes", "DISTINCT note_key").await?,
            facts: self.count_in("facts", "*").await?,
            ..Erased::default()
        };
        let api_keys = sql!("DELETE FROM seasoned.api_keys WHERE tenant = $1");
        if self.backend.has_one_writer() {
            self.commit(vec![api_keys.clone()]).await?;
            self.delete_gradually().await?;
        }
        // All at once, so that nothing is left of what was written meanwhile.
        let tables = TABLES.iter().map(|it| it.0).chain(["tenants"]);
        let rest = tables.map(|it| sql!(format!("DELETE FROM seasoned.{it} WHERE tenant_id = $1")));
        self.commit([api_keys].into_iter().chain(rest).collect()).await.map(|()| erased)
    }

    async fn delete_gradually(&self) -> Result<()> {
        for (table, key, size) in TABLES {
            let rows = format!("FROM seasoned.{table} WHERE tenant_id = $1");
            let delete = format!("DELETE {rows} AND ({key}) IN (SELECT {key} {rows} LIMIT $2)");
            // Which rows go does not matter, only how many.
            let all = vec![(); self.count_in(table, "*").await?];
            let some = |batch: &[()]| self.commit(vec![sql!(delete.clone(), batch.len())]);
            in_batches(&*self.backend, &all, size, some).await?;
        }
        Ok(())
    }

    /// It does not check the tenant's key.
    async fn count_in(&self, table: &str, what: &str) -> Result<usize> {
        let count =
            sql!(format!("SELECT count({what}) FROM seasoned.{table} WHERE tenant_id = $1"));
        let mut session = self.session(Access::Read).await?;
        let [rows] = each(session.read(vec![count], Vec::new()).await?.rows);
        rows.first().map_or(Ok(0), |row| Ok(row.int(0)? as usize))
    }
}

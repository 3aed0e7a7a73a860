//! A store, and the view of it that one tenant has.

use std::{path::Path, sync::Arc};

use seasoned_core::{
    model::{identity::Tenant, key::Keyer},
    recall::search,
};

use crate::{
    KeyProvider, Result, StoreError, TenantKey,
    backend::{Access, Backend, Lock, Session, each},
    keys::Seal,
    sql::{Row, Statement, sql},
    sqlite::Sqlite,
};

/// A SQLite file or a Postgres database. Clones share their connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) keys: Option<Arc<dyn KeyProvider>>,
}

impl Store {
    /// Opens a SQLite file, creating and migrating it as needed.
    pub async fn sqlite(path: &Path) -> Result<Self> {
        Ok(Self { backend: Arc::new(Sqlite::open(path).await?), keys: None })
    }

    /// Encrypts each tenant's text, and keys its index, with a key from `keys`.
    #[must_use]
    pub fn encrypted(self, keys: Option<Arc<dyn KeyProvider>>) -> Self {
        Self { keys, ..self }
    }

    /// Everything that can be done for one tenant.
    pub async fn tenant(&self, tenant: &Tenant) -> Result<TenantStore> {
        let key = match &self.keys {
            Some(keys) => Some(self.key(&**keys, tenant).await?),
            None => None,
        };
        Ok(TenantStore {
            backend: Arc::clone(&self.backend),
            keyer: Keyer::new(tenant, key.as_ref().map_or(&[], |key| key.bytes())),
            seal: Seal::new(tenant, key.as_ref()),
            tenant: tenant.clone(),
        })
    }

    async fn key(&self, keys: &dyn KeyProvider, tenant: &Tenant) -> Result<TenantKey> {
        let name = tenant.as_str();
        if !keys.has_key(name).await.map_err(StoreError::Key)? {
            let mut session = self.backend.session(tenant, Access::Read).await?;
            let [row] = each(session.read(vec![TenantStore::tenant_row()], Vec::new()).await?.rows);
            // Another process may just have made both.
            if !row.is_empty() && !keys.has_key(name).await.map_err(StoreError::Key)? {
                return Err(StoreError::WrongKey);
            }
        }
        keys.key(name).await.map_err(StoreError::Key)
    }

    /// The name of every tenant. On Postgres, only the owner's role sees any.
    pub async fn tenants(&self) -> Result<Vec<String>> {
        self.backend.tenants().await
    }
}

/// One tenant's part of a [`Store`].
pub struct TenantStore {
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) tenant: Tenant,
    pub(crate) keyer: Keyer,
    pub(crate) seal: Seal,
}

impl TenantStore {
    /// The tenant.
    pub fn name(&self) -> &Tenant {
        &self.tenant
    }

    pub(crate) async fn session(&self, access: Access) -> Result<Box<dyn Session>> {
        self.backend.session(&self.tenant, access).await
    }

    /// Runs `statement` outside any transaction.
    pub(crate) async fn read(&self, statement: Statement) -> Result<Vec<Row>> {
        let mut session = self.session(Access::Read).await?;
        let found = session.read(vec![Self::tenant_row(), statement], Vec::new()).await?;
        let [tenant, rows] = each(found.rows);
        self.check_key(&tenant)?;
        Ok(rows)
    }

    /// Runs `writes` in one transaction, while no one else writes for the tenant.
    pub(crate) async fn write(&self, now: jiff::Timestamp, writes: Vec<Statement>) -> Result<()> {
        let mut session = self.session(Access::Write).await?;
        let [tenant] = each(session.begin(Lock::Tenant, vec![Self::tenant_row()]).await?);
        session.commit(self.enrol(&tenant, now)?.into_iter().chain(writes).collect()).await
    }

    /// Runs `write` beside the tenant's other writers.
    pub(crate) async fn write_unlocked(&self, write: Statement) -> Result<()> {
        let mut session = self.session(Access::Write).await?;
        session.begin(Lock::Keys(Vec::new()), Vec::new()).await?;
        session.commit(vec![write]).await
    }

    pub(crate) fn tenant_row() -> Statement {
        sql!("SELECT key_check, unpooled_from FROM seasoned.tenants WHERE tenant_id = $1")
    }

    /// With a wrong key every hash would miss, and the tenant would only seem empty.
    pub(crate) fn check_key(&self, tenant_row: &[Row]) -> Result<()> {
        match tenant_row.first() {
            Some(row) if row.int(0)? != self.key_check() => Err(StoreError::WrongKey),
            _ => Ok(()),
        }
    }

    /// The statement that adds the tenant, if this is its first write.
    pub(crate) fn enrol(
        &self,
        tenant_row: &[Row],
        now: jiff::Timestamp,
    ) -> Result<Option<Statement>> {
        self.check_key(tenant_row)?;
        Ok(tenant_row.is_empty().then(|| {
            sql!(
                "INSERT INTO seasoned.tenants (tenant_id, key_check, created_at, index_version, unpooled_from)
                 VALUES ($1, $2, $3, $4, NULL) ON CONFLICT DO NOTHING",
                self.key_check(),
                now,
                i64::from(search::VERSION),
            )
        }))
    }

    pub(crate) fn user_key(&self, user: &str) -> i64 {
        self.keyer.hash("user", user)
    }

    fn key_check(&self) -> i64 {
        self.keyer.hash("key check", "")
    }
}

//! A store, and the view of it that one tenant has.

use std::{
    collections::BTreeSet,
    path::Path,
    sync::{Arc, Mutex, OnceLock},
};

use seasoned_core::{
    model::{identity::Tenant, key::Keyer},
    recall::search,
};
use seasoned_sanitize::Sanitizer;

use crate::{
    KeyProvider, Result, StoreError, TenantKey,
    backend::{Access, Backend, Lock, Session, each},
    keys::Seal,
    sql::{Row, Statement, sql},
    sqlite,
};

/// As the `tenants` table stores it.
pub(crate) const SANITIZER_VERSION: i64 = seasoned_sanitize::VERSION as i64;

/// A SQLite file or a Postgres database. Clones share their connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) keys: Option<Arc<dyn KeyProvider>>,
    sanitizer: Sanitizer,
    on_damage: OnDamage,
}

type OnDamage = Arc<dyn Fn(StoreError) + Send + Sync>;

impl Store {
    /// Opens a SQLite file, creating and migrating it as needed.
    pub async fn sqlite(path: &Path) -> Result<Self> {
        Ok(Self::new(sqlite::open(path).await?))
    }

    pub(crate) fn new(backend: Arc<dyn Backend>) -> Self {
        Self { backend, keys: None, sanitizer: Sanitizer::default(), on_damage: Arc::new(drop) }
    }

    /// Sets what sanitizes the text that was stored under older rules.
    #[must_use]
    pub fn sanitizer(self, sanitizer: Sanitizer) -> Self {
        Self { sanitizer, ..self }
    }

    /// Sets who is told when a damaged row is skipped.
    #[must_use]
    pub fn on_damage(self, report: impl Fn(StoreError) + Send + Sync + 'static) -> Self {
        Self { on_damage: Arc::new(report), ..self }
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
        Ok(self.with_key(tenant, key.as_ref()))
    }

    /// The same for an operator, to whom a store may have both plain and encrypted tenants. It fails
    /// if the tenant is encrypted and its key is not there, and never makes a key.
    pub async fn tenant_as_stored(&self, tenant: &Tenant) -> Result<TenantStore> {
        let (row, plain) = (self.tenant_row(tenant).await?, self.with_key(tenant, None));
        if plain.check_key(&row).is_ok() {
            return Ok(plain);
        }
        let encrypted = self.tenant(tenant).await?;
        encrypted.check_key(&row).map(|()| encrypted)
    }

    pub(crate) fn with_key(&self, tenant: &Tenant, key: Option<&TenantKey>) -> TenantStore {
        TenantStore {
            backend: Arc::clone(&self.backend),
            keyer: Keyer::new(tenant, key.map_or(&[], |key| key.bytes())),
            seal: Seal::new(tenant, key),
            tenant: tenant.clone(),
            sanitizer: self.sanitizer.clone(),
            is_current: OnceLock::new(),
            on_damage: Arc::clone(&self.on_damage),
            reported: Mutex::default(),
        }
    }

    pub(crate) async fn tenant_row(&self, tenant: &Tenant) -> Result<Vec<Row>> {
        let mut session = self.backend.session(tenant, Access::Read).await?;
        let [row] = each(session.read(vec![TenantStore::tenant_row()], Vec::new()).await?.rows);
        Ok(row)
    }

    async fn key(&self, keys: &dyn KeyProvider, tenant: &Tenant) -> Result<TenantKey> {
        let name = tenant.as_str();
        if !keys.has_key(name).await.map_err(StoreError::Key)? {
            let row = self.tenant_row(tenant).await?;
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
    pub(crate) sanitizer: Sanitizer,
    /// Whether all of its text has been through this build's rules, as of its first read.
    is_current: OnceLock<bool>,
    pub(crate) on_damage: OnDamage,
    /// The tables whose damage has been reported.
    pub(crate) reported: Mutex<BTreeSet<&'static str>>,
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
        sql!(
            "SELECT key_check, sanitizer_version, upkeep FROM seasoned.tenants WHERE tenant_id = $1"
        )
    }

    /// With a wrong key every hash would miss, and the tenant would only seem empty. It also notes
    /// which rules the tenant's text has been through, so it comes before any body is opened.
    pub(crate) fn check_key(&self, tenant_row: &[Row]) -> Result<()> {
        let rules = match tenant_row.first() {
            Some(row) if row.int(0)? != self.key_check() => return Err(StoreError::WrongKey),
            Some(row) => row.int(1)?,
            None => SANITIZER_VERSION,
        };
        self.is_current.get_or_init(|| rules >= SANITIZER_VERSION);
        Ok(())
    }

    /// Whether it may have text from before this build's rules, or runs from before the playbook.
    pub(crate) fn is_outdated(&self) -> bool {
        self.is_current.get() != Some(&true)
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
                "INSERT INTO seasoned.tenants (tenant_id, key_check, created_at, index_version, sanitizer_version)
                 VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
                self.key_check(),
                now,
                i64::from(search::VERSION),
                SANITIZER_VERSION,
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

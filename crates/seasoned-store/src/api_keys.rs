//! The server's API keys, secret and sign-outs, in the two tables that belong to no tenant.

use std::{collections::BTreeSet, fmt};

use chacha20poly1305::{Key, aead::Generate};
use jiff::Timestamp;
use seasoned_core::model::{
    event::{Actor, Change, Facts, LogEntry},
    identity::Tenant,
    key::Digest,
};
use seasoned_sanitize::Sanitized;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};

use crate::{
    Result, Store, StoreError, TenantStore,
    backend::{Access, Lock, each},
    sql::{Row, Statement, sql},
};

/// The sanitizer knows it, so a key that an agent prints is not stored.
const PREFIX: &str = "sk-seasoned-";
const ID_DIGITS: usize = 12;

/// Rows of the `server` table. None is ever removed.
const HAS_KEYS: &str = "has keys";
const SIGNING_SECRET: &str = "signing secret";

/// What an API key may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Right {
    /// Recall, and read lessons, statistics and facts.
    Recall,
    /// Store runs whose checks have no result, and what users said.
    Write,
    /// Assert a check's result, sign off, and give feedback.
    Verify,
    /// All of those, and approve, revoke and delete lessons and facts.
    Admin,
}

impl Right {
    /// Every right.
    pub const ALL: &[Self] = &[Self::Recall, Self::Write, Self::Verify, Self::Admin];

    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Recall => "recall",
            Self::Write => "write",
            Self::Verify => "verify",
            Self::Admin => "admin",
        }
    }
}

impl fmt::Display for Right {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What the holder of a key may do, and for whom.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Permit {
    /// Its rights.
    pub rights: BTreeSet<Right>,
    /// The only project that it reaches. Without one, each request names its project.
    pub project: Option<String>,
    /// The only user that it acts for. Without one, a request may name any.
    pub user: Option<String>,
}

impl Permit {
    /// These rights, in every project and for every user.
    pub fn new(rights: impl IntoIterator<Item = Right>) -> Self {
        Self { rights: rights.into_iter().collect(), project: None, user: None }
    }

    /// In this project alone.
    #[must_use]
    pub fn project(self, project: impl Into<String>) -> Self {
        Self { project: Some(project.into()), ..self }
    }

    /// For this user alone. Erasing the user deletes the key.
    #[must_use]
    pub fn user(self, user: impl Into<String>) -> Self {
        Self { user: Some(user.into()), ..self }
    }

    /// Whether it has `right`, or is an admin's.
    pub fn allows(&self, right: Right) -> bool {
        self.rights.contains(&right) || self.rights.contains(&Right::Admin)
    }
}

/// An API key, without its secret.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ApiKey {
    /// Names it in lists and in the audit log. It is no secret.
    pub id: String,
    /// What it is for.
    pub name: Sanitized,
    /// The only tenant that it reaches.
    pub tenant: String,
    /// What it may do.
    #[serde(flatten)]
    pub permit: Permit,
    /// When it was made.
    pub created_at: Timestamp,
    /// When it was revoked, if it was.
    pub revoked_at: Option<Timestamp>,
}

impl TenantStore {
    /// Makes a key, and returns it with its secret, of which only a hash is stored. `actor` is
    /// given the key's id.
    pub async fn create_api_key(
        &self,
        name: Sanitized,
        permit: Permit,
        actor: impl FnOnce(&str) -> Actor,
        now: Timestamp,
    ) -> Result<(ApiKey, SecretString)> {
        let secret = SecretString::from(format!("{PREFIX}{}", random_digits()?));
        let hash = hash(&secret);
        let key = ApiKey {
            id: hash[..ID_DIGITS].into(),
            name,
            tenant: self.tenant.as_str().into(),
            permit,
            created_at: now,
            revoked_at: None,
        };
        let insert = sql!(
            "INSERT INTO seasoned.api_keys (key_hash, tenant, id, user_key, created_at, body)
             VALUES ($2, $1, $3, $4, $5, $6)",
            hash,
            key.id.as_str(),
            key.permit.user.as_deref().map(|user| self.user_key(user)),
            now,
            self.seal.close(&key)?,
        );
        let log = self.log(Change::KeyCreated, actor(&key.id), now)?;
        self.write(now, vec![insert, set_once(HAS_KEYS, ""), log]).await.map(|()| (key, secret))
    }

    /// The tenant's keys, oldest first, revoked ones too.
    pub async fn api_keys(&self) -> Result<Vec<ApiKey>> {
        // The application's role may not read `created_at`: it is refused, not shown an empty list.
        let select = "SELECT body, revoked_at FROM seasoned.api_keys
                      WHERE tenant = $1 ORDER BY created_at, id";
        let key = |(row, key): (&Row, ApiKey)| {
            let revoked_at =
                row.optional_int(1)?.and_then(|at| Timestamp::from_microsecond(at).ok());
            Ok(ApiKey { revoked_at, ..key })
        };
        let rows = self.read(sql!(select)).await?;
        rows.iter().filter_map(|row| Some((row, self.open(row, 0)?))).map(key).collect()
    }

    /// Revokes the key `id`.
    pub async fn revoke_api_key(&self, id: &str, actor: Actor, now: Timestamp) -> Result<()> {
        let revoke = "UPDATE seasoned.api_keys SET revoked_at = $2
                      WHERE tenant = $1 AND id = $3 AND revoked_at IS NULL";
        let log = self.log(Change::KeyRevoked, actor, now)?;
        self.write(now, vec![sql!(revoke, now, id), log]).await
    }

    fn log(&self, change: Change, actor: Actor, at: Timestamp) -> Result<Statement> {
        self.write_events(&[LogEntry { facts: Facts { at, change, lesson: None }, actor }])
    }
}

impl Store {
    /// The key whose secret this is, unless it is revoked.
    pub async fn api_key(&self, secret: &SecretString) -> Result<Option<ApiKey>> {
        if !secret.expose_secret().starts_with(PREFIX) {
            return Ok(None);
        }
        let select = "SELECT tenant, body FROM seasoned.api_keys
                      WHERE key_hash = $1 AND revoked_at IS NULL";
        let Some(row) = self.read_as(&hash(secret), sql!(select)).await? else { return Ok(None) };
        let tenant = self.tenant(&tenant(row.text(0)?)?).await?;
        tenant.seal.open(row.text(1)?).map(Some)
    }

    /// Whether a key was ever made. Revoking or erasing every key does not undo it.
    pub async fn has_api_keys(&self) -> Result<bool> {
        Ok(self.setting(HAS_KEYS).await?.is_some())
    }

    /// What every server on this store signs with. The first to ask makes it.
    pub async fn signing_secret(&self) -> Result<SecretString> {
        if let Some(secret) = self.setting(SIGNING_SECRET).await? {
            return Ok(secret);
        }
        self.add_setting(SIGNING_SECRET, &random_digits()?).await?;
        let missing = || StoreError::Damaged("the signing secret was not kept".into());
        self.setting(SIGNING_SECRET).await?.ok_or_else(missing)
    }

    /// Records, for every server on this store, that a dashboard session has ended.
    pub async fn revoke_dashboard_session(&self, session_id: &str) -> Result<()> {
        self.add_setting(&signed_out(session_id), "").await
    }

    /// Whether [`Self::revoke_dashboard_session`] was called for this session.
    pub async fn is_dashboard_session_revoked(&self, session_id: &str) -> Result<bool> {
        Ok(self.setting(&signed_out(session_id)).await?.is_some())
    }

    /// A setting that exists keeps its value.
    async fn add_setting(&self, name: &str, value: &str) -> Result<()> {
        let mut session = self.backend.session(&tenant(name)?, Access::Write).await?;
        session.begin(Lock::Tenant, Vec::new()).await?;
        session.commit(vec![set_once(name, value)]).await.map(drop)
    }

    async fn setting(&self, name: &str) -> Result<Option<SecretString>> {
        let select = sql!("SELECT value FROM seasoned.server WHERE name = $1");
        self.read_as(name, select).await?.map(|row| Ok(row.text(0)?.into())).transpose()
    }

    /// No tenant is known yet, so the session is named for the one row that it asks for.
    async fn read_as(&self, name: &str, select: Statement) -> Result<Option<Row>> {
        let mut session = self.backend.session(&tenant(name)?, Access::Read).await?;
        let [mut rows] = each(session.read(vec![select], Vec::new()).await?.rows);
        Ok(rows.pop())
    }
}

/// The name of the row in `server` that marks a dashboard session as ended.
fn signed_out(session_id: &str) -> String {
    format!("signed out {session_id}")
}

fn set_once(name: &str, value: &str) -> Statement {
    sql!(
        "INSERT INTO seasoned.server (name, value) VALUES ($2, $3) ON CONFLICT DO NOTHING",
        name,
        value
    )
}

fn tenant(name: &str) -> Result<Tenant> {
    Tenant::new(name).map_err(StoreError::database)
}

/// A secret is random and long, so a slow hash would add nothing.
fn hash(secret: &SecretString) -> String {
    Digest::of([secret.expose_secret()]).to_string()
}

fn random_digits() -> Result<String> {
    Ok(const_hex::encode(Key::try_generate().map_err(StoreError::database)?))
}

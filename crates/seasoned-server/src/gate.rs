//! Tells whose key a secret is, and holds each key to its rate.

use std::{
    collections::HashMap,
    num::NonZeroU32,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use governor::{DefaultDirectRateLimiter as Limiter, Quota, clock::Clock};
use parking_lot::Mutex;
use seasoned::{
    Experience, Identity, SecretString,
    access::{ApiKey, Permit, Right},
};
use secrecy::ExposeSecret;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

use crate::problem::Problem;

/// How long the store's word on a key is trusted, and so how soon a revocation takes hold.
const TRUSTED_FOR: Duration = Duration::from_secs(1);
const DEFAULT_RATE: NonZeroU32 = NonZeroU32::new(1000).expect("it is not 0");
/// Signing out stores a row for good. With no limit, even a read-only key could fill the disk.
const SIGN_INS_A_MINUTE: NonZeroU32 = NonZeroU32::new(30).expect("it is not 0");
const DEFAULT_PROJECT: &str = "default";
/// Unknown secrets that are looked up at once, so that wrong keys cannot take every connection.
const STRANGERS: usize = 2;

/// What a key, or the lack of any, lets its holder do.
pub struct Pass {
    /// Whom a request acts for, unless it names another project or user.
    pub identity: Identity,
    pub permit: Permit,
    /// How the audit log names the holder.
    pub actor: String,
    limiter: Option<Limiter>,
    sign_ins: Limiter,
}

impl Pass {
    fn new(identity: Identity, permit: Permit, actor: String, rate: Option<NonZeroU32>) -> Self {
        let limiter = rate.map(|rate| Limiter::direct(Quota::per_second(rate)));
        let sign_ins = Limiter::direct(Quota::per_minute(SIGN_INS_A_MINUTE));
        Self { identity, permit, actor, limiter, sign_ins }
    }

    /// Refuses a sign-in to the dashboard that is over the key's limit.
    pub fn count_sign_in(&self) -> Result<(), Problem> {
        count_or_refuse(&self.sign_ins, SIGN_INS_A_MINUTE, "sign-ins a minute")
    }
}

type Vouched = (Arc<Pass>, Instant);

pub struct Gate {
    experience: Experience,
    rate: NonZeroU32,
    /// By the hash of their secrets, with when the store last vouched for each.
    known: Mutex<HashMap<[u8; 32], Vouched>>,
    strangers: Semaphore,
    keyless: Option<Arc<Pass>>,
    /// When the store last said that it has no keys.
    keyless_at: Mutex<Instant>,
    /// Never unset, whatever becomes of the store.
    has_keys: AtomicBool,
}

impl Gate {
    /// With no `keyless` identity, every request needs a key.
    pub fn new(
        experience: Experience,
        keyless: Option<Identity>,
        rate: Option<NonZeroU32>,
    ) -> Self {
        let pass =
            |identity| Pass::new(identity, Permit::new([Right::Admin]), "server".into(), rate);
        Self {
            experience,
            rate: rate.unwrap_or(DEFAULT_RATE),
            known: Mutex::default(),
            strangers: Semaphore::new(STRANGERS),
            has_keys: keyless.is_none().into(),
            keyless: keyless.map(pass).map(Arc::new),
            keyless_at: Instant::now().into(),
        }
    }

    /// The pass of whoever shows `secret`, or none. Each call counts against its rate.
    pub async fn admit(&self, secret: Option<SecretString>) -> Result<Arc<Pass>, Problem> {
        let how = "send an API key, as Authorization: Bearer KEY";
        let (pass, refusal) = match secret {
            Some(secret) if secret.expose_secret().is_empty() => (None, how),
            Some(secret) => (self.look_up(&secret).await?, "the API key is wrong or revoked"),
            None => (self.keyless().await?, how),
        };
        let pass = pass.ok_or_else(|| Problem::new(StatusCode::UNAUTHORIZED, refusal))?;
        if let Some(limiter) = &pass.limiter {
            count_or_refuse(limiter, self.rate, "requests a second")?;
        }
        Ok(pass)
    }

    /// The pass of a request with no key, for as long as the store has never had one.
    pub async fn keyless(&self) -> Result<Option<Arc<Pass>>, Problem> {
        let has_keys = || self.has_keys.load(Ordering::Relaxed);
        let is_stale = self.keyless_at.lock().elapsed() >= TRUSTED_FOR;
        if is_stale && !has_keys() {
            let asked = Instant::now();
            self.has_keys.fetch_or(self.experience.has_api_keys().await?, Ordering::Relaxed);
            *self.keyless_at.lock() = asked;
        }
        Ok(self.keyless.clone().filter(|_| !has_keys()))
    }

    async fn look_up(&self, secret: &SecretString) -> Result<Option<Arc<Pass>>, Problem> {
        let hash: [u8; 32] = Sha256::digest(secret.expose_secret()).into();
        let known = self.known.lock().get(&hash).cloned();
        let _turn = match known {
            Some((pass, vouched)) if vouched.elapsed() < TRUSTED_FOR => return Ok(Some(pass)),
            Some(_) => None,
            None => self.strangers.acquire().await.ok(),
        };
        let asked = Instant::now();
        let key = self.experience.authenticate(secret).await?;
        let mut known = self.known.lock();
        let Some(key) = key else {
            known.remove(&hash);
            return Ok(None);
        };
        self.has_keys.store(true, Ordering::Relaxed);
        // A key never changes, and its pass holds what is left of its rate.
        let (pass, vouched) = known.entry(hash).or_insert_with(|| (self.pass(key), asked));
        *vouched = asked;
        Ok(Some(Arc::clone(pass)))
    }

    fn pass(&self, ApiKey { id, tenant, permit, .. }: ApiKey) -> Arc<Pass> {
        let project = permit.project.as_deref().unwrap_or(DEFAULT_PROJECT);
        let mut identity = Identity::new(tenant, project);
        identity.user.clone_from(&permit.user);
        Arc::new(Pass::new(identity, permit, format!("key:{id}"), Some(self.rate)))
    }
}

/// Counts one use against `limiter`. A refusal names its `limit`, and says how long to wait.
fn count_or_refuse(limiter: &Limiter, limit: NonZeroU32, unit: &str) -> Result<(), Problem> {
    limiter.check().map_err(|refused| {
        let detail = format_args!("the limit is {limit} {unit}");
        let wait = refused.wait_time_from(limiter.clock().now());
        Problem::new(StatusCode::TOO_MANY_REQUESTS, detail).retry_after(wait)
    })
}

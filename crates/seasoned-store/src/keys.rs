//! Encryption with a key for each tenant.

use std::{fs, io, io::Write, path::PathBuf};

use async_trait::async_trait;
use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD as BASE64};
use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Generate, Payload},
};
use seasoned_core::model::{identity::Tenant, key::Digest};
use seasoned_sanitize::{Sanitizer, resanitized, stored};
use secrecy::{ExposeSecret, SecretBox};
use serde::{Serialize, de::DeserializeOwned};

use crate::{BoxError, Result, StoreError};

const SEALED: &str = "x1:";

/// A tenant's 256-bit key. It is wiped when dropped, and never printed.
#[derive(Debug)]
pub struct TenantKey(SecretBox<[u8; 32]>);

impl TenantKey {
    /// A key from 32 random bytes.
    pub fn new(bytes: [u8; 32]) -> Self {
        Self(SecretBox::new(Box::new(bytes)))
    }

    pub(crate) fn bytes(&self) -> &[u8; 32] {
        self.0.expose_secret()
    }
}

/// Holds each tenant's key, such as a KMS does. Destroying a key makes backups unreadable too.
#[async_trait]
pub trait KeyProvider: Send + Sync {
    /// The tenant's key, made on first use. It is asked for at every operation, so a provider
    /// that is slow should cache it.
    async fn key(&self, tenant: &str) -> Result<TenantKey, BoxError>;

    /// Whether the tenant's key has been made. If not, and the store has the tenant, its key is
    /// lost: [`key`](Self::key) is not called, so that no new one takes the lost one's place.
    async fn has_key(&self, _tenant: &str) -> Result<bool, BoxError> {
        Ok(true)
    }

    /// Destroys the tenant's key. It is called once the tenant has been erased.
    async fn destroy(&self, tenant: &str) -> Result<(), BoxError>;
}

/// A [`KeyProvider`] that keeps one file a tenant. Keep the folder out of the database's backups.
#[derive(Debug, Clone)]
pub struct KeyDirectory(PathBuf);

impl KeyDirectory {
    /// Keys in `folder`, which must exist: an unmounted volume must not pass for a new one.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// Whether `tenant` has a key here. Unlike asking for the key, this never makes one.
    #[doc(hidden)]
    pub fn holds(&self, tenant: &str) -> bool {
        self.file(tenant).is_file()
    }

    fn file(&self, tenant: &str) -> PathBuf {
        self.0.join(format!("{}.key", Digest::of([tenant])))
    }

    fn read_or_create(&self, tenant: &str) -> io::Result<Vec<u8>> {
        let path = self.file(tenant);
        if !path.try_exists()? {
            let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
            file.write_all(&chacha20poly1305::Key::try_generate().map_err(io::Error::other)?)?;
            file.as_file().sync_all()?;
            match file.persist_noclobber(&path) {
                Err(failed) if !path.try_exists()? => return Err(failed.error),
                // Data must not outlive its key in a power cut.
                _ if cfg!(unix) => fs::File::open(&self.0)?.sync_all()?,
                _ => {}
            }
        }
        fs::read(path)
    }
}

#[async_trait]
impl KeyProvider for KeyDirectory {
    async fn key(&self, tenant: &str) -> Result<TenantKey, BoxError> {
        let named =
            |problem: &dyn std::fmt::Display| format!("{}: {problem}", self.file(tenant).display());
        // Off the async threads, so that a volume that hangs cannot outlast a deadline.
        let (keys, name) = (self.clone(), tenant.to_owned());
        let read = tokio::task::spawn_blocking(move || keys.read_or_create(&name));
        let bytes = read.await?.map_err(|error| named(&error))?;
        Ok(TenantKey::new(bytes.try_into().map_err(|_| named(&"a key is 32 bytes"))?))
    }

    async fn has_key(&self, tenant: &str) -> Result<bool, BoxError> {
        let (folder, file) = (self.0.clone(), self.file(tenant));
        // With no folder nothing is known, and asking for the key says why.
        Ok(tokio::task::spawn_blocking(move || {
            !folder.is_dir() || !matches!(file.try_exists(), Ok(false))
        })
        .await?)
    }

    async fn destroy(&self, tenant: &str) -> Result<(), BoxError> {
        let destroy = || match fs::remove_file(self.file(tenant)) {
            // A volume that is not mounted still has the key.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                fs::metadata(&self.0).map(drop)
            }
            // The key must not come back in a power cut.
            Ok(()) if cfg!(unix) => fs::File::open(&self.0)?.sync_all(),
            other => other,
        };
        Ok(destroy().map_err(|error| format!("{}: {error}", self.0.display()))?)
    }
}

/// Turns values into a column's text and back: JSON, encrypted if the tenant has a key.
pub struct Seal {
    cipher: Option<XChaCha20Poly1305>,
    tenant: Tenant,
}

impl Seal {
    /// With no `key`, the text is plain JSON.
    pub fn new(tenant: &Tenant, key: Option<&TenantKey>) -> Self {
        let cipher = key.map(|key| XChaCha20Poly1305::new(key.bytes().into()));
        Self { cipher, tenant: tenant.clone() }
    }

    /// `value` as one line of text.
    pub fn close(&self, value: &impl Serialize) -> Result<String> {
        let json = serde_json::to_string(value).map_err(StoreError::database)?;
        let Some(cipher) = &self.cipher else { return Ok(json) };
        let nonce = XNonce::try_generate().map_err(|error| StoreError::Key(error.into()))?;
        let sealed = (cipher.encrypt(&nonce, self.payload(json.as_bytes())))
            .map_err(|_| StoreError::Key("the text is too long to encrypt".into()))?;
        Ok(format!("{SEALED}{}", BASE64.encode([&nonce[..], &sealed].concat())))
    }

    /// The value that `text` was closed from.
    pub fn open<T: DeserializeOwned>(&self, text: &str) -> Result<T> {
        stored(|| self.decode(text))
    }

    /// The same, with each of its texts put through `sanitizer` again.
    pub(crate) fn open_through<T: DeserializeOwned>(
        &self,
        sanitizer: &Sanitizer,
        text: &str,
    ) -> Result<T> {
        resanitized(sanitizer, || self.decode(text))
    }

    fn decode<T: DeserializeOwned>(&self, text: &str) -> Result<T> {
        let damaged = |error: serde_json::Error| {
            StoreError::Damaged(format!(
                "its JSON breaks off or is wrong at column {}",
                error.column()
            ))
        };
        match (&self.cipher, text.strip_prefix(SEALED)) {
            (None, None) => serde_json::from_str(text).map_err(damaged),
            (Some(cipher), Some(sealed)) => {
                let json = BASE64.decode(sealed).ok().and_then(|bytes| {
                    let (nonce, sealed) = bytes.split_first_chunk::<24>()?;
                    cipher.decrypt(nonce.into(), self.payload(sealed)).ok()
                });
                let json = json.ok_or(StoreError::WrongKey)?;
                serde_json::from_slice(&json).map_err(damaged)
            }
            _ => Err(StoreError::WrongKey),
        }
    }

    /// Bound to the tenant, so that a row copied to another tenant with the same key will not open.
    fn payload<'a>(&'a self, msg: &'a [u8]) -> Payload<'a, 'a> {
        Payload { msg, aad: self.tenant.as_str().as_bytes() }
    }
}

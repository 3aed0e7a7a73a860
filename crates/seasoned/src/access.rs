//! API keys, by which `seasoned serve` knows its callers.
//!
//! On Postgres, making, listing and revoking keys needs the owner's role. The application's role
//! can only look up a key that it is shown.

use seasoned_core::{
    capture::text::sanitize_name,
    model::{event::Actor, identity::check_name},
};
pub use seasoned_store::{ApiKey, Permit, Right};
use secrecy::SecretString;

use crate::{Error, Experience};

/// `actor` names the person or job for the audit log.
impl Experience {
    /// Makes a key for the caller's tenant. Its secret is returned now, and never again.
    pub async fn create_api_key(
        &self,
        name: &str,
        permit: Permit,
        actor: &str,
    ) -> Result<(ApiKey, SecretString), Error> {
        check_name("key", name)?;
        for (field, name) in [("project", &permit.project), ("user", &permit.user)] {
            name.as_deref().map_or(Ok(()), |name| check_name(field, name))?;
        }
        let sanitized = |text: &str| sanitize_name(&self.engine.settings.sanitizer, text);
        let (actor, (_, store)) = (self.actor(actor, None)?, self.tenant().await?);
        let noting = |id: &str| Actor { note: Some(sanitized(id)), ..actor };
        Ok(store.create_api_key(sanitized(name), permit, noting, self.engine.now()).await?)
    }

    /// The keys of the caller's tenant, oldest first, revoked ones too.
    pub async fn api_keys(&self) -> Result<Vec<ApiKey>, Error> {
        Ok(self.tenant().await?.1.api_keys().await?)
    }

    /// Revokes a key of the caller's tenant. `None` if it has no key with that id.
    pub async fn revoke_api_key(&self, id: &str, actor: &str) -> Result<Option<ApiKey>, Error> {
        let (_, store) = self.tenant().await?;
        let mut key = store.api_keys().await?.into_iter().find(|key| key.id == id);
        if let Some(key) = key.as_mut().filter(|key| key.revoked_at.is_none()) {
            let now = self.engine.now();
            store.revoke_api_key(id, self.actor(actor, Some(id))?, now).await?;
            key.revoked_at = Some(now);
        }
        Ok(key)
    }

    /// The key, of any tenant, whose secret this is. `None` if there is none, or it is revoked.
    pub async fn authenticate(&self, secret: &SecretString) -> Result<Option<ApiKey>, Error> {
        Ok(self.engine.store().await?.api_key(secret).await?)
    }

    /// Whether a key was ever made, for any tenant. Revoking or erasing keys does not undo it.
    pub async fn has_api_keys(&self) -> Result<bool, Error> {
        Ok(self.engine.store().await?.has_api_keys().await?)
    }

    /// What every server on this store signs its delivery tokens with.
    #[doc(hidden)]
    pub async fn signing_secret(&self) -> Result<SecretString, Error> {
        Ok(self.engine.store().await?.signing_secret().await?)
    }

    /// Ends a dashboard session on every server of this store.
    #[doc(hidden)]
    pub async fn revoke_dashboard_session(&self, session_id: &str) -> Result<(), Error> {
        Ok(self.engine.store().await?.revoke_dashboard_session(session_id).await?)
    }

    /// Whether a dashboard session was ended by signing out.
    #[doc(hidden)]
    pub async fn is_dashboard_session_revoked(&self, session_id: &str) -> Result<bool, Error> {
        Ok(self.engine.store().await?.is_dashboard_session_revoked(session_id).await?)
    }
}

//! What the dashboard's cookie holds: the API key, encrypted so that only the store's servers can
//! read it, and for a limited time. A browser sends a cookie to every port of a host.

use std::time::Duration;

use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Generate},
};
use jiff::Timestamp;
use seasoned::{Error, Experience, SecretString};
use secrecy::ExposeSecret;
use sha2::{Digest, Sha256};

const LIFETIME: Duration = Duration::from_hours(12);

/// One session, as its cookie describes it.
#[derive(Clone)]
pub struct Ticket {
    /// Names the session in the store. It is the cookie's nonce, which is random and no secret.
    id: String,
    pub key: SecretString,
    expires: Timestamp,
}

impl Ticket {
    /// Whether it has expired, or was signed out on any server.
    pub async fn has_ended(&self, experience: &Experience, now: Timestamp) -> Result<bool, Error> {
        Ok(now >= self.expires || experience.is_dashboard_session_revoked(&self.id).await?)
    }

    /// Ends it in the store, so that a copy of the cookie stops working too.
    pub async fn end(&self, experience: &Experience, now: Timestamp) -> Result<(), Error> {
        // Reading first keeps a cookie that is sent again and again from taking the write lock.
        if !self.has_ended(experience, now).await? {
            experience.revoke_dashboard_session(&self.id).await?;
        }
        Ok(())
    }
}

/// Issues tickets and opens them. Any server on the store can open another's.
pub struct Tickets(XChaCha20Poly1305);

impl Tickets {
    pub fn new(secret: &SecretString) -> Self {
        let key = Sha256::new_with_prefix("ticket\0").chain_update(secret.expose_secret());
        Self(XChaCha20Poly1305::new(&key.finalize()))
    }

    /// `None` if the system gives no random bytes.
    pub(super) fn issue(&self, key: &str, now: Timestamp) -> Option<String> {
        let (nonce, text) = (XNonce::try_generate().ok()?, format!("{} {key}", now + LIFETIME));
        let sealed = self.0.encrypt(&nonce, text.as_bytes()).ok()?;
        Some(const_hex::encode([&nonce[..], &sealed].concat()))
    }

    /// `None` if the ticket is forged or damaged.
    pub(super) fn open(&self, ticket: &str) -> Option<Ticket> {
        let bytes = const_hex::decode(ticket).ok()?;
        let (nonce, sealed) = bytes.split_first_chunk::<24>()?;
        let text = String::from_utf8(self.0.decrypt(nonce.into(), sealed).ok()?).ok()?;
        let (expires, key) = text.split_once(' ')?;
        Some(Ticket {
            id: const_hex::encode(nonce),
            key: key.into(),
            expires: expires.parse().ok()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use seasoned_testkit::{Kind, TestStore};

    use super::*;

    #[test]
    fn a_ticket_opens_only_whole_and_on_its_own_store() {
        let (tickets, now) = (Tickets::new(&"ours".into()), Timestamp::UNIX_EPOCH);
        let ticket = tickets.issue("sk-seasoned-1", now).unwrap();
        let opened = Tickets::new(&"ours".into()).open(&ticket).unwrap();
        assert_eq!((opened.key.expose_secret(), opened.expires), ("sk-seasoned-1", now + LIFETIME));
        assert!(tickets.open(&ticket[..ticket.len() - 2]).is_none());
        assert!(Tickets::new(&"theirs".into()).open(&ticket).is_none());
    }

    #[tokio::test]
    async fn a_session_ends_when_its_time_is_up() {
        let store = TestStore::new(Kind::Sqlite).await;
        let experience = store.open().await;
        let (tickets, now) = (Tickets::new(&"ours".into()), Timestamp::UNIX_EPOCH);
        let ticket = tickets.open(&tickets.issue("sk-seasoned-1", now).unwrap()).unwrap();
        assert!(!ticket.has_ended(&experience, now + LIFETIME / 2).await.unwrap());
        assert!(ticket.has_ended(&experience, now + LIFETIME).await.unwrap());
    }
}

//! What the dashboard's cookie holds: the API key, encrypted so that only the store's servers can
//! read it, and for a limited time. A browser sends a cookie to every port of a host.

use std::time::Duration;

use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Generate},
};
use jiff::Timestamp;
use seasoned::SecretString;
use secrecy::ExposeSecret;
use sha2::{Digest, Sha256};

const LIFETIME: Duration = Duration::from_hours(12);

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

    /// The key, unless the ticket is forged or has expired.
    pub(super) fn open(&self, ticket: &str, now: Timestamp) -> Option<SecretString> {
        let bytes = const_hex::decode(ticket).ok()?;
        let (nonce, sealed) = bytes.split_first_chunk::<24>()?;
        let text = String::from_utf8(self.0.decrypt(nonce.into(), sealed).ok()?).ok()?;
        let (expires, key) = text.split_once(' ')?;
        (now < expires.parse().ok()?).then(|| key.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_opens_only_whole_on_its_own_store_and_in_its_time() {
        let (tickets, now) = (Tickets::new(&"ours".into()), Timestamp::UNIX_EPOCH);
        let ticket = tickets.issue("sk-seasoned-1", now).unwrap();
        let key = Tickets::new(&"ours".into()).open(&ticket, now + LIFETIME / 2).unwrap();
        assert_eq!(key.expose_secret(), "sk-seasoned-1");
        assert!(tickets.open(&ticket, now + LIFETIME).is_none());
        assert!(tickets.open(&ticket[..ticket.len() - 2], now).is_none());
        assert!(Tickets::new(&"theirs".into()).open(&ticket, now).is_none());
    }
}

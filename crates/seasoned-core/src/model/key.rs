//! Ids, digests, and the per-tenant hashing that stands between text and an index.

use std::{
    borrow::Cow,
    fmt,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    ops::RangeInclusive,
    str::FromStr,
};

use hmac::{Hmac, KeyInit, Mac};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::model::identity::{Scope, Tenant};

/// An opaque id, unique within a tenant, written as 16 hexadecimal digits.
// Ids are spread evenly over all of `i64`; the index relies on that to estimate frequencies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Id(#[doc(hidden)] pub i64);

impl Id {
    /// An id that is the same in every tenant.
    pub fn of(digest: Digest) -> Self {
        Self(i64::from_be_bytes(leading(&digest.0)))
    }

    /// The first eight digits, as a block shows them.
    pub fn short(self) -> String {
        format!("{:08x}", self.0 as u64 >> 32)
    }
}

/// Every id that begins with `prefix`, which is 4 to 16 hexadecimal digits.
pub fn ids_with_prefix(prefix: &str) -> Result<RangeInclusive<Id>, InvalidId> {
    if prefix.len() < 4 {
        return Err(InvalidId);
    }
    Ok(format!("{prefix:0<16}").parse()?..=format!("{prefix:f<16}").parse()?)
}

/// Text that is not an [`Id`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("an id is 16 hexadecimal digits")]
#[non_exhaustive]
pub struct InvalidId;

impl FromStr for Id {
    type Err = InvalidId;

    fn from_str(text: &str) -> Result<Self, InvalidId> {
        const_hex::decode_to_array(text).map(i64::from_be_bytes).map(Self).map_err(|_| InvalidId)
    }
}

impl TryFrom<String> for Id {
    type Error = InvalidId;

    fn try_from(text: String) -> Result<Self, InvalidId> {
        text.parse()
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl JsonSchema for Id {
    fn schema_name() -> Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^[0-9a-f]{16}$" })
    }
}

/// 128 bits that stand for a list of texts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(pub [u8; 16]);

impl Digest {
    /// The digest of `parts`. Where one part ends and the next begins matters.
    pub fn of<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> Self {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.as_ref().len() as u64).to_be_bytes());
            hash.update(part);
        }
        Self(leading(&hash.finalize()))
    }
}

/// 32 hexadecimal digits.
impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&const_hex::encode(self.0))
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = const_hex::FromHexError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        const_hex::decode_to_array(digits).map(Self)
    }
}

/// Hashes what a tenant's rows are found by. With a secret, the hashes reveal nothing without it.
#[derive(Clone)]
pub struct Keyer(Hmac<Sha256>);

impl Keyer {
    /// The keyer of `tenant`, with an empty `secret` where the store is not encrypted.
    pub fn new(tenant: &Tenant, secret: &[u8]) -> Self {
        let key = [b"seasoned index\0", tenant.as_str().as_bytes(), b"\0", secret].concat();
        Self(Hmac::new_from_slice(&key).expect("HMAC takes a key of any length"))
    }

    /// The hash of a word or a name. `domain` keeps equal texts of different kinds apart.
    pub fn hash(&self, domain: &str, text: impl AsRef<[u8]>) -> i64 {
        i64::from_be_bytes(self.mac(domain, text.as_ref()))
    }

    /// A digest as it is stored.
    pub fn blind(&self, digest: Digest) -> [u8; 16] {
        self.mac("digest", &digest.0)
    }

    /// The id of what `digest` stands for.
    pub fn id(&self, digest: Digest) -> Id {
        Id(self.hash("id", digest.0))
    }

    /// The hash of a scope.
    pub fn scope(&self, scope: &Scope) -> i64 {
        self.hash("scope", scope.parts().join("\0"))
    }

    /// The row of the playbook in which `scope` pools the votes on `topic`.
    pub fn pool(&self, scope: &Scope, topic: Id) -> Id {
        self.pool_on(self.scope(scope), topic)
    }

    /// The same, for the scope with this hash.
    pub fn pool_on(&self, scope: i64, topic: Id) -> Id {
        Id(scope ^ self.hash("topic", topic.0.to_be_bytes()))
    }

    fn mac<const N: usize>(&self, domain: &str, bytes: &[u8]) -> [u8; N] {
        let mac = self.0.clone().chain_update(domain).chain_update([0]).chain_update(bytes);
        leading(&mac.finalize().into_bytes())
    }
}

/// For comparing and counting values that may not be kept. It never reaches a store.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn leading<const N: usize>(bytes: &[u8]) -> [u8; N] {
    std::array::from_fn(|at| bytes[at])
}

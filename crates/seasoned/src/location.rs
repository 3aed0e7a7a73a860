//! Where a store is: a SQLite file, or a Postgres database.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use seasoned_core::model::identity::Identity;
use seasoned_store::Store;
#[cfg(feature = "postgres")]
use seasoned_store::postgres::{self, PgPool};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use crate::Error;

const LOCAL_TENANT: &str = "local";
const DEFAULT_PROJECT: &str = "default";
const NOT_A_URL: Error =
    Error::Location("give a file's path, or postgres://USER:PASSWORD@HOST:PORT/DATABASE");

/// Where a store is. Make one with `into()` from a path, a `postgres://` URL or a `PgPool`.
///
/// A URL is never printed. Besides Postgres's own parameters, such as `sslmode`, it may have
/// `tenant` and `project`, which stand in for an [`Identity`].
#[derive(Clone)]
pub struct Location(Place);

#[derive(Clone)]
enum Place {
    Default,
    File(PathBuf),
    Url(SecretString),
    #[cfg(feature = "postgres")]
    Pool(PgPool),
}

impl Default for Location {
    /// `seasoned/lessons.db` in the user's data directory.
    fn default() -> Self {
        Self(Place::Default)
    }
}

impl Location {
    /// Who a caller is when it does not say: on SQLite the tenant `local`, and on Postgres the
    /// URL's `tenant` or no one. The project is the URL's, or `default`.
    pub fn identity(&self) -> Option<Identity> {
        match &self.0 {
            Place::Default | Place::File(_) => Some(Identity::new(LOCAL_TENANT, DEFAULT_PROJECT)),
            _ => {
                let project = self.parameter("project").unwrap_or_else(|| DEFAULT_PROJECT.into());
                Some(Identity::new(self.tenant()?, project))
            }
        }
    }

    /// The tenant that the URL names, if it does.
    pub fn tenant(&self) -> Option<String> {
        self.parameter("tenant")
    }

    fn parameter(&self, name: &str) -> Option<String> {
        let Place::Url(url) = &self.0 else { return None };
        let url = Url::parse(url.expose_secret()).ok()?;
        url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
    }

    pub(crate) async fn open(&self) -> Result<Store, Error> {
        if let Some(path) = self.file()? {
            return Ok(Store::sqlite(&path).await?);
        }
        #[cfg(feature = "postgres")]
        return Ok(Store::postgres(self.pool().await?).await?);
        #[cfg(not(feature = "postgres"))]
        Err(Error::Location("a URL needs the `postgres` feature"))
    }

    /// The SQLite file, unless this is Postgres.
    #[doc(hidden)]
    pub fn file(&self) -> Result<Option<PathBuf>, Error> {
        match &self.0 {
            Place::Default => etcetera::choose_base_strategy()
                .map(|user| Some(user.data_dir().join("seasoned").join("lessons.db")))
                .map_err(|_| Error::Location("there is no home directory for the default one")),
            Place::File(path) => Ok(Some(path.clone())),
            Place::Url(url) if !is_postgres(url.expose_secret()) => Err(NOT_A_URL),
            _ => Ok(None),
        }
    }

    #[cfg(feature = "postgres")]
    pub(crate) async fn pool(&self) -> Result<PgPool, Error> {
        const CONNECTIONS: u32 = 10;

        let mut url = match &self.0 {
            Place::Pool(pool) => return Ok(pool.clone()),
            Place::Url(url) => Url::parse(url.expose_secret()).map_err(|_| NOT_A_URL)?,
            Place::Default | Place::File(_) => return Err(Error::Location("this needs Postgres")),
        };
        let mut params: Vec<_> = url.query_pairs().into_owned().collect();
        params.retain(|(name, _)| name != "tenant" && name != "project");
        url.query_pairs_mut().clear().extend_pairs(params);
        let pool = postgres::pool(&String::from(url).into(), CONNECTIONS)?;
        postgres::reach(&pool).await?;
        Ok(pool)
    }
}

fn is_postgres(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "postgres" | "postgresql"))
}

impl From<&str> for Location {
    /// Anything with `://` is a URL, so that a mistyped one does not become a file's name.
    fn from(location: &str) -> Self {
        Self(if location.contains("://") {
            Place::Url(location.into())
        } else {
            Place::File(location.into())
        })
    }
}

macro_rules! locations {
    ($($type:ty => $convert:expr,)*) => {$(
        impl From<$type> for Location {
            fn from(location: $type) -> Self {
                $convert(location)
            }
        }
    )*};
}

locations! {
    String => |text: String| Self::from(text.as_str()),
    &String => |text: &String| Self::from(text.as_str()),
    SecretString => |text: SecretString| Self::from(text.expose_secret()),
    PathBuf => |path| Self(Place::File(path)),
    &PathBuf => |path: &PathBuf| Self::from(path.clone()),
    &Path => |path: &Path| Self::from(path.to_owned()),
}

#[cfg(feature = "postgres")]
locations! {
    PgPool => |pool| Self(Place::Pool(pool)),
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Default => f.write_str("the default store"),
            Place::File(path) => path.fmt(f),
            _ => f.write_str("a Postgres database"),
        }
    }
}

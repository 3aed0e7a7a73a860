//! The options that every command takes: which store, and on whose behalf.

use std::{env, path::PathBuf, time::Duration};

use anyhow::Result;
use clap::{
    Args,
    builder::{
        FalseyValueParser, NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser,
    },
};
use seasoned::{Builder, Experience, Identity, Location, encryption::KeyDirectory, lesson::Status};

use crate::wrong_usage;

/// A person at a terminal would rather wait than have no answer.
const RECALL_DEADLINE: Duration = Duration::from_secs(30);

#[derive(Args)]
#[command(next_help_heading = "Store and identity")]
pub struct Options {
    /// A SQLite file or a postgres:// URL [default: lessons.db in your data directory]
    #[arg(
        long,
        global = true,
        env = "SEASONED_DB",
        hide_env_values = true,
        value_name = "PATH|URL"
    )]
    #[arg(value_parser = NonEmptyStringValueParser::new().map(Location::from))]
    db: Option<Location>,
    /// The tenant [default on SQLite: local]
    #[arg(long, global = true, env = "SEASONED_TENANT", value_name = "NAME")]
    tenant: Option<String>,
    /// The project [default: default]
    #[arg(long, global = true, env = "SEASONED_PROJECT", value_name = "NAME")]
    project: Option<String>,
    /// A team within the project
    #[arg(long, global = true, env = "SEASONED_TEAM", value_name = "NAME")]
    team: Option<String>,
    /// An agent within the project
    #[arg(long, global = true, env = "SEASONED_AGENT", value_name = "NAME")]
    agent: Option<String>,
    /// The user whose runs these are
    #[arg(long, global = true, env = "SEASONED_USER", value_name = "NAME")]
    user: Option<String>,
    /// A folder of encryption keys, one a tenant
    #[arg(long, global = true, env = "SEASONED_KEYS", value_name = "DIR")]
    keys: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long, global = true, env = "SEASONED_JSON", value_parser = FalseyValueParser::new())]
    pub json: bool,
}

impl Options {
    pub fn location(&self) -> Location {
        self.db.clone().unwrap_or_default()
    }

    pub fn identity(&self) -> Result<Identity> {
        let mut identity = match (self.location().identity(), &self.tenant) {
            (Some(identity), _) => identity,
            (None, Some(tenant)) => Identity::new(tenant, "default"),
            (None, None) => {
                return Err(wrong_usage("Postgres has no default tenant: give --tenant"));
            }
        };
        identity.tenant = self.tenant.clone().unwrap_or(identity.tenant);
        identity.project = self.project.clone().unwrap_or(identity.project);
        identity.team.clone_from(&self.team);
        identity.agent.clone_from(&self.agent);
        identity.user.clone_from(&self.user);
        Ok(identity)
    }

    /// The tenant that a flag or the URL names, as opposed to one that is assumed.
    pub fn named_tenant(&self) -> Option<String> {
        self.tenant.clone().or_else(|| self.location().tenant())
    }

    /// The settings that every command shares, with no identity.
    pub fn builder(&self) -> Builder {
        let builder = Experience::builder().recall_deadline(RECALL_DEADLINE);
        match &self.keys {
            Some(folder) => builder.keys(KeyDirectory::new(folder)),
            None => builder,
        }
    }

    pub async fn open(&self) -> Result<Experience> {
        self.open_with(self.builder()).await
    }

    pub async fn open_with(&self, builder: Builder) -> Result<Experience> {
        Ok(builder.identity(self.identity()?).open(self.location()).await?)
    }

    /// Who the audit log says did it: the user, or else the account that runs this.
    pub fn actor(&self) -> String {
        self.user.clone().unwrap_or_else(account)
    }
}

pub fn account() -> String {
    let mut names = ["USER", "USERNAME"].into_iter().filter_map(|name| env::var(name).ok());
    names.find(|name| !name.is_empty()).unwrap_or_else(|| "command line".into())
}

pub fn status() -> impl TypedValueParser<Value = Status> {
    PossibleValuesParser::new(Status::ALL.iter().map(|status| status.as_str()))
        .try_map(|name| serde_json::from_value(name.into()))
}

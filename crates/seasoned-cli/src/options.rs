//! The options that every command takes: which store, and on whose behalf.

use std::{env, path::PathBuf, time::Duration};

use anyhow::Result;
use clap::{
    Args,
    builder::{
        FalseyValueParser, NonEmptyStringValueParser, OsStringValueParser, TypedValueParser,
    },
};
use seasoned::{
    Builder, Config, Experience, Identity, Location, encryption::KeyDirectory, transfer::Extent,
};

use crate::{
    chat::Chat, embedding::Embedding, output, repository::Repository, values::share, wrong_usage,
};

pub const OPTIONS: &str = "Store and identity";
pub const MORE_OPTIONS: &str = "Encryption, holdout and models";
const THIS_REPOSITORY: &str = ".";
/// A person at a terminal would rather wait than have no answer.
const RECALL_DEADLINE: Duration = Duration::from_secs(30);

#[derive(Args)]
#[command(next_help_heading = OPTIONS)]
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
    /// The project, or . for this repository's [default: . for hook and mcp, otherwise default]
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
    /// A TOML file of settings: audience, secrets, tools, programs and more
    #[arg(long, global = true, env = "SEASONED_CONFIG", value_name = "FILE")]
    #[arg(value_parser = OsStringValueParser::new().try_map(Config::named))]
    config: Option<Config>,
    /// Print one JSON object a line
    #[arg(long, global = true, env = "SEASONED_JSON", value_parser = FalseyValueParser::new())]
    pub json: bool,
    /// A folder of encryption keys, one a tenant
    #[arg(long, global = true, env = "SEASONED_ENCRYPTION_KEYS", value_name = "DIR")]
    #[arg(help_heading = MORE_OPTIONS)]
    pub encryption_keys: Option<PathBuf>,
    #[command(flatten)]
    pub embedding: Embedding,
    /// Withhold memory from this share of runs, so that `stats` can tell whether it helps
    #[arg(long, global = true, env = "SEASONED_HOLDOUT", value_name = "0..1", value_parser = share)]
    #[arg(help_heading = MORE_OPTIONS)]
    holdout: Option<f64>,
    #[command(flatten)]
    pub chat: Chat,
}

impl Options {
    pub fn location(&self) -> Location {
        self.db.clone().unwrap_or_default()
    }

    pub fn identity(&self) -> Result<Identity> {
        self.location().file()?;
        let mut identity = match (self.location().identity(), &self.tenant) {
            (Some(identity), _) => identity,
            (None, Some(tenant)) => Identity::new(tenant, "default"),
            (None, None) => {
                return Err(wrong_usage("Postgres has no default tenant: give --tenant"));
            }
        };
        identity.tenant = self.tenant.clone().unwrap_or(identity.tenant);
        identity.project = match self.project.as_deref() {
            Some(THIS_REPOSITORY) => Repository::containing(".".as_ref())?.project()?,
            named => named.map_or(identity.project, Into::into),
        };
        identity.team.clone_from(&self.team);
        identity.agent.clone_from(&self.agent);
        identity.user.clone_from(&self.user);
        Ok(identity)
    }

    /// The same, in `repository`'s project unless a flag or the URL names another.
    pub fn identity_in(&self, repository: &Repository) -> Result<Identity> {
        let mut identity = self.identity()?;
        if !self.names_project() || self.project.as_deref() == Some(THIS_REPOSITORY) {
            identity.project = repository.project()?;
        }
        Ok(identity)
    }

    pub fn project_as_given(&self) -> Option<String> {
        self.project.clone()
    }

    pub fn named_project(&self) -> Option<String> {
        self.project.clone().filter(|name| name != THIS_REPOSITORY)
    }

    /// As much of the tenant as the flags narrow it to.
    pub fn extent(&self) -> Extent {
        match [&self.team, &self.agent, &self.user].into_iter().any(Option::is_some) {
            true => Extent::Caller,
            false if self.names_project() => Extent::Project,
            false => Extent::Tenant,
        }
    }

    /// The tenant that a flag or the URL names, as opposed to one that is assumed.
    pub fn named_tenant(&self) -> Option<String> {
        self.tenant.clone().or_else(|| self.location().tenant())
    }

    /// The configuration file's settings, and none that would reach the user's store or models.
    pub fn configured(&self) -> Builder {
        Experience::builder()
            .config(self.config.clone().unwrap_or_default())
            .recall_deadline(RECALL_DEADLINE)
    }

    /// The settings that every command shares, with no identity.
    pub fn builder(&self) -> Builder {
        let builder =
            self.configured().block(self.chat.block()).holdout(self.holdout.unwrap_or_default());
        match &self.encryption_keys {
            Some(folder) => builder.encryption_keys(KeyDirectory::new(folder)),
            None => builder,
        }
    }

    pub async fn open(&self) -> Result<Experience> {
        self.open_with(self.builder()).await
    }

    pub async fn open_with(&self, builder: Builder) -> Result<Experience> {
        let builder = self.chat.with_reflector(builder.identity(self.identity()?))?;
        if let Some(file) = self.location().file()?.filter(|file| !file.exists()) {
            output::hint(format!("Starting a new store at {}.", file.display()));
        }
        Ok(self.chat.watch(self.embedding.add_to(builder).await?.open(self.location()).await?))
    }

    /// Whether a flag or the URL names the project, as opposed to it being assumed.
    pub fn names_project(&self) -> bool {
        self.project.is_some()
            || self.location().identity().is_some_and(|it| it.project != "default")
    }

    /// Where to look next, for someone who found nothing.
    pub fn elsewhere(&self) -> &'static str {
        if self.names_project() {
            "`lessons list --all-projects` shows where the lessons are."
        } else {
            "This is the project `default`. What the hooks learn is under `--project .`."
        }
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

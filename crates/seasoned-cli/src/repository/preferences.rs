//! What the user has chosen for one repository, in a file of the user's own outside it.

use std::{fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::Repository;
use crate::user_file;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(300);

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preferences {
    /// The name of its project, in place of its own.
    pub project: Option<String>,
    /// The shell command that says whether a turn worked.
    pub verified_by: Option<String>,
    /// The text of the repository's own verifier, as it read when the user trusted it.
    pub trusted_verifier: Option<String>,
    pub timeout_seconds: Option<u64>,
    /// The hosts whose hooks `init` added, and `init --undo` takes away.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hooks_added: Vec<String>,
}

impl Preferences {
    /// The longest that a verifier can be given.
    pub const MAX_TIMEOUT: Duration = Duration::from_secs(3600);

    /// A repository can set `HOME` or `XDG_CONFIG_HOME` for its hooks, so a file that turns out to
    /// be inside it is not read.
    pub fn of(repository: &Repository) -> Result<Self> {
        let path = Self::path(repository)?;
        if repository.holds(&path) {
            return Ok(Self::default());
        }
        let read: Self = user_file::read_toml(&path)?;
        Ok(Self { verified_by: read.verified_by.filter(|it| !it.trim().is_empty()), ..read })
    }

    /// The user's own verifier, or else the repository's if they have trusted that very text.
    pub fn verifier(&self, repository: &Repository) -> Result<Option<String>> {
        if self.verified_by.is_some() || self.trusted_verifier.is_none() {
            return Ok(self.verified_by.clone());
        }
        Ok(repository.committed_verifier()?.filter(|it| Some(it) == self.trusted_verifier.as_ref()))
    }

    pub fn save(&self, repository: &Repository) -> Result<PathBuf> {
        let path = Self::path(repository)?;
        ensure!(
            !repository.holds(&path),
            "{} would be inside {}, and a repository's own files cannot name its verifier: run \
             this in the project's folder",
            path.display(),
            repository.root.display()
        );
        let heading = format!("# Seasoned's settings for {:?}\n", repository.root);
        user_file::write(&path, &(heading + &toml::to_string(self)?))?;
        Ok(fs::canonicalize(path)?)
    }

    pub fn path(repository: &Repository) -> Result<PathBuf> {
        let user = etcetera::choose_base_strategy().context("there is no home directory")?;
        let folder = user.config_dir().join("seasoned").join("repositories");
        Ok(std::path::absolute(folder.join(repository.name() + ".toml"))?)
    }

    pub fn timeout(&self) -> Duration {
        self.timeout_seconds.map_or(DEFAULT_TIMEOUT, Duration::from_secs).min(Self::MAX_TIMEOUT)
    }
}

//! Who a run belongs to, and who may be shown what it teaches.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MAX_NAME_BYTES: usize = 256;

/// The tenant and project that a run belongs to, and optionally its team, agent and user.
///
/// Names are identifiers, stored as given: 1 to 256 bytes, with no control characters.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Nothing is ever shared between tenants.
    pub tenant: String,
    /// Lessons stay within a project, unless a grant shares them.
    pub project: String,
    /// A team within the project.
    pub team: Option<String>,
    /// An agent within the project.
    pub agent: Option<String>,
    /// The person the agent works for. What their runs taught can be erased.
    pub user: Option<String>,
}

impl Identity {
    /// A project of a tenant.
    pub fn new(tenant: impl Into<String>, project: impl Into<String>) -> Self {
        Self { tenant: tenant.into(), project: project.into(), team: None, agent: None, user: None }
    }

    /// Names the team.
    #[must_use]
    pub fn team(mut self, team: impl Into<String>) -> Self {
        self.team = Some(team.into());
        self
    }

    /// Names the agent.
    #[must_use]
    pub fn agent(mut self, agent: impl Into<String>) -> Self {
        self.agent = Some(agent.into());
        self
    }

    /// Names the user.
    #[must_use]
    pub fn user(mut self, user: impl Into<String>) -> Self {
        self.user = Some(user.into());
        self
    }
}

/// Who is shown the lessons that a run writes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Audience {
    /// Everyone in the project.
    #[default]
    Project,
    /// The run's team alone.
    Team,
    /// The run's agent alone.
    Agent,
    /// The run's user alone.
    User,
}

/// Where a lesson lives: a project, or one team, agent or user within it.
#[derive(
    Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[non_exhaustive]
pub struct Scope {
    /// The project.
    pub project: String,
    /// Set if only this team is shown the lesson.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// Set if only this agent is shown the lesson.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// Set if only this user is shown the lesson.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

impl Scope {
    /// The whole of a project.
    pub fn project(project: impl Into<String>) -> Self {
        Self { project: project.into(), team: None, agent: None, user: None }
    }

    pub(crate) fn parts(&self) -> [&str; 4] {
        let [team, agent, user] =
            [&self.team, &self.agent, &self.user].map(|name| name.as_deref().unwrap_or_default());
        [&self.project, team, agent, user]
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ["project", ", team", ", agent", ", user"]
            .into_iter()
            .zip(self.parts())
            .filter(|(_, name)| !name.is_empty())
            .try_for_each(|(label, name)| write!(f, "{label} {name}"))
    }
}

/// A valid tenant name. Every read and write of a store takes one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tenant(String);

impl Tenant {
    /// Checks the name.
    pub fn new(name: &str) -> Result<Self, InvalidIdentity> {
        check_name("tenant", name).map(|()| Self(name.to_owned()))
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// An [`Identity`] whose names are all valid.
#[derive(Debug, Clone)]
pub struct Caller {
    tenant: Tenant,
    identity: Identity,
}

impl Caller {
    /// Checks every name.
    pub fn new(identity: Identity) -> Result<Self, InvalidIdentity> {
        let Identity { tenant, project, team, agent, user } = &identity;
        check_name("project", project)?;
        for (field, name) in [("team", team), ("agent", agent), ("user", user)] {
            name.as_deref().map_or(Ok(()), |name| check_name(field, name))?;
        }
        Ok(Self { tenant: Tenant::new(tenant)?, identity })
    }

    /// The tenant.
    pub fn tenant(&self) -> &Tenant {
        &self.tenant
    }

    /// The project.
    pub fn project(&self) -> &str {
        &self.identity.project
    }

    /// The user, if there is one.
    pub fn user(&self) -> Option<&str> {
        self.identity.user.as_deref()
    }

    /// Where this caller's lessons for `audience` go. A missing name never widens the audience.
    pub fn scope(&self, audience: Audience) -> Result<Scope, InvalidIdentity> {
        let Identity { project, team, agent, user, .. } = &self.identity;
        let need = |field, name: &Option<String>| match name {
            Some(name) => Ok(Some(name.clone())),
            None => {
                Err(InvalidIdentity { field, problem: "is missing, but is the lessons' audience" })
            }
        };
        let whole = Scope::project(project);
        Ok(match audience {
            Audience::Project => whole,
            Audience::Team => Scope { team: need("team", team)?, ..whole },
            Audience::Agent => Scope { agent: need("agent", agent)?, ..whole },
            Audience::User => Scope { user: need("user", user)?, ..whole },
        })
    }

    /// The scopes that this caller reads and manages, the project first.
    pub fn scopes(&self) -> Vec<Scope> {
        [Audience::Project, Audience::Team, Audience::Agent, Audience::User]
            .into_iter()
            .filter_map(|audience| self.scope(audience).ok())
            .collect()
    }
}

/// A name in an [`Identity`] that cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the {field} name {problem}")]
pub struct InvalidIdentity {
    field: &'static str,
    problem: &'static str,
}

/// Checks one name, called `field` in the error.
pub fn check_name(field: &'static str, name: &str) -> Result<(), InvalidIdentity> {
    let problem = if name.trim().is_empty() {
        "is empty"
    } else if name.len() > MAX_NAME_BYTES {
        "is longer than 256 bytes"
    } else if name.contains(char::is_control) {
        "has a control character"
    } else {
        return Ok(());
    };
    Err(InvalidIdentity { field, problem })
}

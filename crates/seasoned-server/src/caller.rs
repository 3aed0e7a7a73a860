//! Whom a request acts for: what its key fixes, and what its query names.

use std::sync::Arc;

use axum::http::{HeaderMap, StatusCode, Uri, header::AUTHORIZATION};
use schemars::JsonSchema;
use seasoned::{Experience, Identity, SecretString, access::Right, facts::Facts};
use serde::Deserialize;

use crate::{gate::Pass, problem::Problem, query, server::App};

/// No control characters.
const NAME: &str = r"^[^\x00-\x1f\x7f-\x9f]+$";

#[derive(Deserialize, JsonSchema)]
pub struct Whom {
    /// The project, where the key fixes none. With a key, the default is `default`.
    #[schemars(length(max = 256), pattern(NAME))]
    project: Option<String>,
    /// The user, where the key fixes none.
    #[schemars(length(max = 256), pattern(NAME))]
    user: Option<String>,
}

/// An admitted request's way to the engine.
#[derive(Clone)]
pub struct Caller {
    /// Acting as `identity`.
    pub experience: Experience,
    pub identity: Identity,
    pub pass: Arc<Pass>,
    pub app: Arc<App>,
}

impl Caller {
    /// Admits the holder of `secret`, for the project and user that the query of `uri` names.
    pub async fn admit(
        app: Arc<App>,
        secret: Option<SecretString>,
        uri: &Uri,
    ) -> Result<Self, Problem> {
        let pass = app.gate.admit(secret).await?;
        let Whom { project, user } = query::read(uri)?;
        for (field, fixed, named) in
            [("project", &pass.permit.project, &project), ("user", &pass.permit.user, &user)]
        {
            if fixed.is_some() && named.is_some() && fixed != named {
                let detail = format_args!("the API key is for another {field}");
                return Err(Problem::new(StatusCode::FORBIDDEN, detail));
            }
        }
        let mut identity = pass.identity.clone();
        identity.project = project.unwrap_or(identity.project);
        identity.user = user.or(identity.user);
        let experience = app.experience.acting_as(identity.clone());
        let experience =
            if pass.permit.user.is_some() { experience.confined() } else { experience };
        Ok(Self { experience, identity, pass, app })
    }

    pub fn require(&self, right: Right) -> Result<(), Problem> {
        if self.pass.permit.allows(right) {
            return Ok(());
        }
        let detail = format_args!("this needs an API key with the {right} right");
        Err(Problem::new(StatusCode::FORBIDDEN, detail))
    }

    /// The facts of its user, if the operator has turned them on.
    pub fn facts(&self) -> Result<Facts, Problem> {
        let off =
            || Problem::new(StatusCode::NOT_FOUND, "facts are off: `serve --facts` turns them on");
        self.app.has_facts.then(|| self.experience.facts().by(&self.pass.actor)).ok_or_else(off)
    }
}

/// The secret in `Authorization`. Credentials of another kind are an empty key, not a missing one.
pub fn bearer(headers: &HeaderMap) -> Option<SecretString> {
    let credentials = headers.get(AUTHORIZATION)?.to_str().unwrap_or_default();
    let (scheme, secret) = credentials.split_once(' ').unwrap_or_default();
    Some(if scheme.eq_ignore_ascii_case("Bearer") { secret.trim() } else { "" }.into())
}

//! One admitted request for a page: who asks, about which project and user, and with what.

use std::{collections::BTreeMap, ops::Deref, str::FromStr, sync::Arc};

use axum::{
    extract::{FromRequestParts, Path, Request},
    http::{Method, StatusCode},
};
use seasoned::{access::Right, inspect::Inspector};
use url::form_urlencoded;

use super::{ROOT, links::address, session::Credential, whom::Choices};
use crate::{caller::Caller, input::Received, problem::Problem, server::App};

#[derive(Clone)]
pub struct Visit {
    pub caller: Caller,
    /// `None` on a server with no API keys.
    pub credential: Option<Credential>,
    /// Below the dashboard's root.
    pub path: String,
    /// The `{id}` in the path.
    pub id: String,
    query: Fields,
    /// `None` for a `GET`.
    form: Option<Fields>,
    /// Each `entry` of the form, or of the query of a `GET`. No other field may come more than once.
    pub entries: Vec<String>,
    pub choices: Choices,
}

type Fields = BTreeMap<String, String>;

impl Deref for Visit {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl Visit {
    pub async fn admit(app: Arc<App>, request: Request, right: Right) -> Result<Self, Problem> {
        let (mut parts, body) = request.into_parts();
        let encoded = parts.uri.query().unwrap_or_default().as_bytes().to_vec();
        let query = fields(&encoded);
        // Written anew, since a form sends a field that was left blank.
        let uri = address("", pairs(&query)).parse();
        let uri = uri.map_err(|_| Problem::of(StatusCode::URI_TOO_LONG))?;
        let credential = Credential::of(&app, &parts.headers).await?;
        let key = credential.as_ref().map(Credential::key).cloned();
        let caller = Caller::admit(app, key, &uri).await?;
        // This reads the store, so it comes after the key's rate limit.
        if let Some(credential) = &credential {
            credential.refuse_if_ended(&caller.app).await?;
        }
        caller.require(right)?;

        let id = Path::<String>::from_request_parts(&mut parts, &()).await;
        let id = id.map(|Path(id)| id).unwrap_or_default();
        let path = parts.uri.path().strip_prefix(ROOT).unwrap_or_default().into();
        let body = match parts.method {
            Method::POST => Some(Received::read(parts, body, &caller.app).await?.body),
            _ => None,
        };
        let sent = form_urlencoded::parse(body.as_deref().unwrap_or(&encoded));
        let entries = sent.filter(|(name, _)| name == "entry").map(|it| it.1.into()).collect();
        let (form, choices) = (body.as_deref().map(fields), Choices::default());
        let mut visit = Self { caller, credential, path, id, query, form, entries, choices };
        visit.look_around().await?;
        Ok(visit)
    }

    pub async fn inspector(&self) -> Result<Inspector, Problem> {
        Ok(Inspector::of(&self.experience).await?)
    }

    pub fn may_write(&self) -> bool {
        self.pass.permit.allows(Right::Write)
    }

    pub fn is_admin(&self) -> bool {
        self.pass.permit.allows(Right::Admin)
    }

    /// A parameter of the query. Empty if there is none.
    pub fn param(&self, name: &str) -> &str {
        self.query.get(name).map_or("", String::as_str)
    }

    pub fn set_param(&mut self, name: &str, value: &str) {
        self.query.insert(name.into(), value.into());
    }

    pub fn params(&self) -> impl Iterator<Item = (&str, &str)> {
        pairs(&self.query)
    }

    /// A parameter that our own links write, if there is one.
    pub fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, Problem> {
        self.query.get(name).map(|text| text.parse().map_err(|_| wrong(name))).transpose()
    }

    /// A field of the form that was sent. Empty if there is none.
    pub fn field(&self, name: &str) -> &str {
        self.form.as_ref().and_then(|form| form.get(name)).map_or("", String::as_str)
    }

    pub fn is_post(&self) -> bool {
        self.form.is_some()
    }
}

/// The fields of a query or a form that are not blank.
pub fn fields(encoded: &[u8]) -> Fields {
    let fields = form_urlencoded::parse(encoded).into_owned();
    fields.filter(|(_, value)| !value.trim().is_empty()).collect()
}

fn pairs(fields: &Fields) -> impl Iterator<Item = (&str, &str)> {
    fields.iter().map(|(name, value)| (name.as_str(), value.as_str()))
}

pub fn wrong(param: &str) -> Problem {
    Problem::new(StatusCode::BAD_REQUEST, format!("the address has a wrong value for ?{param}"))
}

//! Reads the settings of Python's `Experience` into the engine's builder.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use pyo3::{exceptions::PyValueError, prelude::*};
use seasoned::{
    Audience, BlockOptions, Builder, Experience, Rule, encryption::KeyDirectory, facts,
};
use seasoned_sanitize::Sanitizer;
use serde::{Deserialize, de::DeserializeOwned};

use crate::failure::parse;

#[derive(Deserialize)]
pub struct Settings {
    #[serde(flatten)]
    redactions: Redactions,
    audience: String,
    keep_arguments: Vec<String>,
    environment: BTreeMap<String, String>,
    max_records: usize,
    max_bytes: usize,
    recall_deadline: Seconds,
    store_deadline: Seconds,
    encryption_keys: Option<PathBuf>,
    holdout: f64,
    facts: bool,
}

impl Settings {
    fn block(&self) -> BlockOptions {
        BlockOptions::default().max_records(self.max_records).max_bytes(self.max_bytes)
    }

    pub fn builder(self) -> PyResult<Builder> {
        let audience = match &*self.audience {
            "project" => Audience::Project,
            "team" => Audience::Team,
            "agent" => Audience::Agent,
            "user" => Audience::User,
            _ => return Err(PyValueError::new_err("audience is project, team, agent or user")),
        };
        let mut builder = (Experience::builder().block(self.block()))
            .audience(audience)
            .holdout(self.holdout)
            .keep_arguments(self.keep_arguments)
            .recall_deadline(self.recall_deadline.0)
            .store_deadline(self.store_deadline.0);
        builder = self.redactions.rules()?.into_iter().fold(builder, Builder::rule);
        builder =
            self.redactions.secrets.into_iter().map(Into::into).fold(builder, Builder::secret);
        builder = self
            .encryption_keys
            .into_iter()
            .map(KeyDirectory::new)
            .fold(builder, Builder::encryption_keys);
        builder =
            self.facts.then(facts::Settings::default).into_iter().fold(builder, Builder::facts);
        Ok(self.environment.into_iter().fold(builder, |it, (k, v)| it.environment(k, v)))
    }
}

#[derive(Deserialize)]
struct Redactions {
    secrets: Vec<String>,
    rules: BTreeMap<String, String>,
}

impl Redactions {
    fn rules(&self) -> PyResult<Vec<Rule>> {
        let rule = |(label, pattern): (&String, &String)| {
            Rule::new(label, pattern)
                .map_err(|error| PyValueError::new_err(format!("the rule {label:?}: {error}")))
        };
        self.rules.iter().map(rule).collect()
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        Duration::try_from_secs_f64(seconds).map(Self).map_err(|_| "a time is 0 seconds or more")
    }
}

pub fn read<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    parse(json).map_err(PyValueError::new_err)
}

#[pyfunction]
pub fn sanitize(py: Python<'_>, text: &str, redactions: &str) -> PyResult<String> {
    let redactions: Redactions = read(redactions)?;
    let ruled = redactions.rules()?.into_iter().fold(Sanitizer::default(), Sanitizer::with_rule);
    let sanitizer =
        redactions.secrets.into_iter().map(Into::into).fold(ruled, Sanitizer::with_secret);
    Ok(py.detach(|| sanitizer.text(text).to_string()))
}

//! Reads the settings of Python's `Experience` into the engine's builder.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use pyo3::{exceptions::PyValueError, prelude::*};
use seasoned::{
    Audience, BlockOptions, Builder, Config, Experience, Rule, embed::Mode,
    encryption::KeyDirectory, facts,
};
use serde::{Deserialize, de::DeserializeOwned};

use crate::failure::parse;

/// Read once, so that an engine opened later, or after a fork, cannot fail on a file that changed.
#[pyclass(frozen, module = "seasoned._native")]
pub struct Settings {
    pub builder: Builder,
    /// The name of the embedder's model, if there is one.
    pub model: Option<String>,
}

#[derive(Deserialize)]
struct Given {
    #[serde(flatten)]
    redactions: Redactions,
    audience: Option<Audience>,
    keep_arguments: Vec<String>,
    environment: BTreeMap<String, String>,
    max_records: usize,
    max_bytes: usize,
    recall_deadline: Seconds,
    store_deadline: Seconds,
    encryption_keys: Option<PathBuf>,
    holdout: f64,
    facts: bool,
    embedder: Option<Embedding>,
}

#[derive(Deserialize)]
struct Embedding {
    model: String,
    min_similarity: Option<f64>,
    required: bool,
}

#[pymethods]
impl Settings {
    #[new]
    fn new(settings: &str) -> PyResult<Self> {
        let given: Given = read(settings)?;
        let (builder, config) = given.redactions.read()?;
        let block =
            BlockOptions::default().max_records(given.max_records).max_bytes(given.max_bytes);
        let mut builder = builder
            .config(config)
            .block(block)
            .holdout(given.holdout)
            .keep_arguments(given.keep_arguments)
            .recall_deadline(given.recall_deadline.0)
            .store_deadline(given.store_deadline.0);
        builder = given.audience.into_iter().fold(builder, Builder::audience);
        builder = given.environment.into_iter().fold(builder, |it, (k, v)| it.environment(k, v));
        if let Some(folder) = given.encryption_keys {
            builder = builder.encryption_keys(KeyDirectory::new(folder));
        }
        if given.facts {
            builder = builder.facts(facts::Settings::default());
        }
        if let Some(embedding) = &given.embedder {
            builder =
                builder.embed_mode(if embedding.required { Mode::Required } else { Mode::Auto });
            builder = embedding.min_similarity.into_iter().fold(builder, Builder::min_similarity);
        }
        Ok(Self { builder, model: given.embedder.map(|it| it.model) })
    }
}

#[derive(Deserialize)]
struct Redactions {
    config: Option<PathBuf>,
    secrets: Vec<String>,
    rules: BTreeMap<String, String>,
}

impl Redactions {
    /// A builder with these secrets and rules, and the configuration file.
    fn read(self) -> PyResult<(Builder, Config)> {
        let config = self.config.map_or_else(|| Ok(Config::default()), Config::read);
        let config = config.map_err(|error| PyValueError::new_err(error.to_string()))?;
        let mut builder = Experience::builder();
        for (label, pattern) in &self.rules {
            let invalid = |error| PyValueError::new_err(format!("the rule {label:?}: {error}"));
            builder = builder.rule(Rule::new(label, pattern).map_err(invalid)?);
        }
        Ok((self.secrets.into_iter().map(Into::into).fold(builder, Builder::secret), config))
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

/// Sanitizes as an `Experience` with the same secrets, rules and configuration file does.
#[pyclass(frozen, module = "seasoned._native")]
pub struct Sanitizer(seasoned_sanitize::Sanitizer);

#[pymethods]
impl Sanitizer {
    #[new]
    fn new(redactions: &str) -> PyResult<Self> {
        let (builder, config) = read::<Redactions>(redactions)?.read()?;
        Ok(Self(builder.sanitizer_with(config)))
    }

    fn text(&self, py: Python<'_>, text: &str) -> String {
        py.detach(|| self.0.text(text).to_string())
    }
}

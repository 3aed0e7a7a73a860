//! Reads the settings of Python's `Experience` into the engine's builder.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use pyo3::{exceptions::PyValueError, prelude::*};
use seasoned::{
    Audience, BlockOptions, Builder, Config, Experience, Rule, embed::Mode,
    encryption::KeyDirectory, facts,
};
use seasoned_sanitize::Sanitizer;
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
    config: Option<PathBuf>,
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
        let config = given.config.map_or_else(|| Ok(Config::default()), Config::read);
        let config = config.map_err(|error| PyValueError::new_err(error.to_string()))?;
        let block =
            BlockOptions::default().max_records(given.max_records).max_bytes(given.max_bytes);
        let mut builder = Experience::builder()
            .config(config)
            .block(block)
            .holdout(given.holdout)
            .keep_arguments(given.keep_arguments)
            .recall_deadline(given.recall_deadline.0)
            .store_deadline(given.store_deadline.0);
        builder = given.audience.into_iter().fold(builder, Builder::audience);
        builder = given.redactions.rules()?.into_iter().fold(builder, Builder::rule);
        builder =
            given.redactions.secrets.into_iter().map(Into::into).fold(builder, Builder::secret);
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

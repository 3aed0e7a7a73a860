//! What was found in source code, as it is reported and as it is kept.

use std::{collections::BTreeSet, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use seasoned_core::capture::text::sanitize_name;
use seasoned_sanitize::{Sanitized, Sanitizer, derived};

const MAX_PLACES: usize = 50;

/// Near-duplicate functions, or a motif that many files have. No code is kept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CodeFinding {
    /// Which of the two.
    pub kind: CodeKind,
    /// The motif's name, or `near-duplicate functions`.
    pub name: Sanitized,
    /// For duplicates: each is at least so similar to another, from 0 to 1.
    pub similarity: Option<f64>,
    /// The folder that was harvested.
    pub folder: Sanitized,
    /// How many places there are.
    pub occurrences: u64,
    /// How many files they are in.
    pub files: u64,
    /// The first 50 places.
    pub evidence: Vec<Place>,
}

/// The kinds of [`CodeFinding`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CodeKind {
    /// Functions that are nearly the same.
    Duplicate,
    /// A way of doing something.
    Motif,
}

/// A line of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// The file, within the folder.
    pub file: Sanitized,
    /// The line, from 1.
    pub line: u64,
    /// The function that it is in.
    pub function: Option<Sanitized>,
}

/// `src/load.rs:12 read_all`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        self.function.iter().try_for_each(|function| write!(f, " {function}"))
    }
}

/// A [`CodeFinding`] before it is sanitized.
#[derive(Clone)]
#[must_use]
pub struct CodeReport {
    name: String,
    similarity: Option<f64>,
    places: Vec<(String, usize, Option<String>)>,
}

impl CodeReport {
    /// Functions of which each is at least so similar to another.
    pub fn duplicates(similarity: f64) -> Self {
        Self { similarity: Some(similarity), ..Self::motif("near-duplicate functions") }
    }

    /// The motif with this name.
    pub fn motif(name: impl Into<String>) -> Self {
        Self { name: name.into(), similarity: None, places: Vec::new() }
    }

    /// Adds a place where it was found.
    pub fn at(mut self, file: impl Into<String>, line: usize, function: Option<&str>) -> Self {
        self.places.push((file.into(), line, function.map(Into::into)));
        self
    }

    #[doc(hidden)]
    pub fn sanitized(&self, sanitizer: &Sanitizer, folder: &str) -> CodeFinding {
        let name = |text: &str| sanitize_name(sanitizer, text);
        let place = |(file, line, function): &(String, usize, Option<String>)| Place {
            file: name(file),
            line: *line as u64,
            function: function.as_deref().map(name),
        };
        CodeFinding {
            kind: if self.similarity.is_some() { CodeKind::Duplicate } else { CodeKind::Motif },
            name: name(&self.name),
            similarity: self.similarity,
            folder: name(folder),
            occurrences: self.places.len() as u64,
            files: self.places.iter().map(|(file, ..)| file).collect::<BTreeSet<_>>().len() as u64,
            evidence: self.places.iter().take(MAX_PLACES).map(place).collect(),
        }
    }
}

// It holds unsanitized text, which must not reach a log.
impl fmt::Debug for CodeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CodeReport").field("places", &self.places.len()).finish_non_exhaustive()
    }
}

impl CodeFinding {
    /// What it is found by. A motif is everywhere, so its places say nothing about it.
    #[doc(hidden)]
    pub fn words(&self) -> Sanitized {
        let places = self.evidence.iter().filter(|_| self.kind == CodeKind::Duplicate);
        let names = places.flat_map(|place| {
            let file = place.file.rsplit('/').next().and_then(|name| name.split('.').next());
            file.into_iter().chain(place.function.as_deref())
        });
        let names = BTreeSet::from_iter(names).into_iter();
        derived([&*self.name].into_iter().chain(names).collect::<Vec<_>>().join(" "))
    }
}

/// `retry with backoff, in 4 files`.
impl fmt::Display for CodeFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.similarity {
            Some(similarity) => {
                write!(f, "{} {}, similarity {similarity:.2}", self.occurrences, self.name)
            }
            None => write!(f, "{}, in {} files", self.name, self.files),
        }
    }
}

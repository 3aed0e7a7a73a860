//! Reads a failure's symptom from its output, and tells which fixes it calls for.

use crate::{
    fix::{Fix, Symptom},
    sanitize::Sanitized,
};

/// The version of the keys. An index built under another must be rebuilt.
pub const VERSION: u32 = 1;

/// A failure as just seen.
#[derive(Debug, Clone)]
pub struct Observed {
    pub(crate) symptom: Symptom,
}

impl Observed {
    /// Reads an error, given whole or as its one telling line.
    pub fn from_text(text: &Sanitized) -> Option<Self> {
        let line = text
            .lines()
            .map(|line| crate::classify::without_frame(line).trim())
            .rfind(|line| !line.is_empty())?;
        let line = Some(Sanitized::derived(line).truncated(160));
        Some(Self {
            symptom: Symptom { class: Sanitized::derived("error"), line, values: Vec::new() },
        })
    }

    /// The failure as a lesson would show it.
    pub fn symptom(&self) -> Symptom {
        self.symptom.clone()
    }

    /// The keys under which its fixes may be indexed.
    pub fn keys(&self) -> Vec<String> {
        vec![self.symptom.line.as_deref().unwrap_or_default().to_owned()]
    }

    /// Whether `fix` is for this failure.
    pub fn matches(&self, fix: &Fix) -> bool {
        self.symptom == fix.symptom
    }
}

pub(crate) fn key_of(fix: &Fix) -> String {
    fix.symptom.line.as_deref().unwrap_or_default().to_owned()
}

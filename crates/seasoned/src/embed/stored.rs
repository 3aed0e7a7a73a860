//! Tells whether a tenant's stored vectors are still those of the embedder's model.
//!
//! A name does not prove it, since a server can be given another model under the old name. So a
//! few stored texts are embedded again.

use std::time::{Duration, Instant};

use seasoned_core::model::embed::{Embedder, Vector};
use seasoned_sanitize::Sanitized;
use seasoned_store::{Kind, TenantStore};

use crate::{
    Error, Experience,
    experience::{Engine, lock},
};

/// How long a tenant's vectors are trusted once they have passed.
const TRUSTED_FOR: Duration = Duration::from_secs(60);
const TEXTS_COMPARED: usize = 3;
/// A longer text may be cut at another place each time, which moves its vector.
const NEVER_CUT_BYTES: usize = 256;
const PAGE: usize = 1000;

/// What a tenant has to compare the embedder's vectors with.
pub(super) struct Stored {
    tenant: String,
    /// Of the vectors that have the model's name, if there are any.
    pub width: Option<usize>,
    /// Empty while the vectors are trusted.
    sample: Vec<(Sanitized, Vector)>,
    other_model: Option<String>,
}

impl Engine {
    pub(super) async fn stored(&self, store: &TenantStore, model: &str) -> Result<Stored, Error> {
        let (tenant, width) = (store.name().as_str().to_owned(), store.width(model).await?);
        let passed = lock(&self.measurements.passed).get(&tenant).copied();
        let mut stored = Stored { tenant, width, sample: Vec::new(), other_model: None };
        if width.is_none() || passed.is_none_or(|at| at.elapsed() > TRUSTED_FOR) {
            stored.other_model = store.other_model(model).await?;
            if width.is_some() {
                stored.sample = store.sample(model).await?;
            }
        }
        stored.sample.sort_by_key(|(text, _)| text.len());
        stored.sample.truncate(TEXTS_COMPARED);
        Ok(stored)
    }

    /// The error to report if some entries have only another model's vectors.
    pub(super) fn left_behind(&self, stored: &Stored, model: &str) -> Option<Error> {
        let other = stored.other_model.as_ref()?;
        Some(
            self.changed(format!(
                "the store has vectors from {other}, and the embedder is {model}"
            )),
        )
    }

    /// Fails if the embedder no longer gives the vectors that are stored under its name.
    pub(super) async fn compare(
        &self,
        embedder: &dyn Embedder,
        stored: &Stored,
    ) -> Result<(), Error> {
        let Some((_, first)) = stored.sample.first() else { return Ok(()) };
        let texts: Vec<_> = stored.sample.iter().map(|(text, _)| text.clone()).collect();
        let (model, fresh) = (embedder.model(), self.embed(embedder, &texts, None).await?);
        let (now, before) = (fresh[0].width(), first.width());
        let agrees = |((text, stored), fresh): (&(Sanitized, Vector), &Vector)| {
            stored.cosine(fresh) >= if text.len() <= NEVER_CUT_BYTES { 0.9 } else { 0.5 }
        };
        if now != before {
            return Err(self.changed(format!("{model} has a width of {now} instead of {before}")));
        } else if !stored.sample.iter().zip(&fresh).any(agrees) {
            return Err(self.changed(format!("{model} gives other vectors for the stored texts")));
        } else if stored.other_model.is_none() {
            lock(&self.measurements.passed).insert(stored.tenant.clone(), Instant::now());
        }
        Ok(())
    }

    /// Deletes the vectors that another model made under the embedder's name, for a reindex.
    pub(crate) async fn delete_outdated_vectors(&self, store: &TenantStore) -> Result<(), Error> {
        let Some(embedder) = self.embedder() else { return Ok(()) };
        lock(&self.measurements.passed).remove(store.name().as_str());
        match self.compare(&**embedder, &self.stored(store, embedder.model()).await?).await {
            Err(Error::EmbedderChanged(_)) => Ok(store.delete_vectors_of(embedder.model()).await?),
            compared => compared,
        }
    }

    fn changed(&self, how: String) -> Error {
        Error::EmbedderChanged(self.settings.sanitizer.text(&how))
    }
}

impl Experience {
    /// How many of the tenant's lessons, facts and sections of notes wait for a reindex to embed them.
    #[doc(hidden)]
    pub async fn unembedded(&self) -> Result<usize, Error> {
        let Some(embedder) = self.engine.embedder() else { return Ok(0) };
        let ((_, store), mut count) = (self.tenant().await?, 0);
        for kind in Kind::ALL {
            let mut ids = store.page(kind, None, PAGE).await?;
            while let Some(&last) = ids.last() {
                let entries = store.unembedded(kind, &ids, embedder.model()).await?;
                count += entries.iter().filter(|entry| !entry.texts.is_empty()).count();
                ids = store.page(kind, Some(last), PAGE).await?;
            }
        }
        Ok(count)
    }
}

//! Recall by meaning: the port to embedding models, and how much recall depends on one.
//!
//! `seasoned-models` has a local model and an OpenAI-compatible client.

use std::{sync::Arc, time::Duration};

use futures::FutureExt;
pub use seasoned_core::model::embed::Embedder;
use seasoned_core::model::{
    embed::{Vector, unit_vectors},
    identity::Tenant,
    key::Id,
};
use seasoned_sanitize::Sanitized;
use seasoned_store::{Kind, TenantStore};
use tokio::time::timeout;

use crate::{Error, Stage, experience::Engine};

/// Entries embedded and stored together, and how long that may take.
const BATCH: usize = 64;
const BATCH_DEADLINE: Duration = Duration::from_secs(120);

/// What recall does with the embedder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// It is not used.
    Off,
    /// If it is slow or fails, words serve alone, and that is reported.
    #[default]
    Auto,
    /// If it is slow or fails, so does the recall. Lessons are still stored.
    Required,
}

/// What came of embedding a query.
pub(crate) enum Meaning {
    /// There is no embedder, or nothing to compare with.
    Unused,
    /// The embedder failed, and words serve alone.
    FellBack,
    Found(Arc<dyn Embedder>, Vector),
}

impl Meaning {
    pub fn vector(&self) -> Option<(&str, &Vector)> {
        match self {
            Self::Found(embedder, vector) => Some((embedder.model(), vector)),
            Self::Unused | Self::FellBack => None,
        }
    }
}

impl Engine {
    pub(crate) fn embedder(&self) -> Option<&Arc<dyn Embedder>> {
        self.settings.embedder.as_ref().filter(|_| self.settings.embed_mode != Mode::Off)
    }

    /// Embeds a query. It gets half of the recall deadline, so that words can still answer.
    pub(crate) async fn meaning(
        &self,
        store: &TenantStore,
        text: &Sanitized,
        deadline: Duration,
    ) -> Result<Meaning, Error> {
        let required = self.settings.embed_mode == Mode::Required;
        let embedder = match self.embedder() {
            None if required => return Err(self.embed_error("one is required, and none is set")),
            Some(embedder) if !text.is_empty() && embedder.understands(text) => embedder,
            _ => return Ok(Meaning::Unused),
        };
        let width = store.width(embedder.model()).await?;
        if width.is_none() && !required && store.has_vector_search() {
            return Ok(Meaning::Unused);
        }
        let deadline = deadline / if required { 1 } else { 2 };
        match self.embed(store, &**embedder, std::slice::from_ref(text), width, deadline).await {
            Ok(mut vectors) => Ok(Meaning::Found(Arc::clone(embedder), vectors.remove(0))),
            Err(error) if required => Err(error),
            Err(error) => {
                self.degrade(Stage::Embed, error);
                Ok(Meaning::FellBack)
            }
        }
    }

    /// Gives vectors to those of `ids` that lack them, and tells how many did.
    pub(crate) async fn embed_entries(
        &self,
        store: &TenantStore,
        kind: Kind,
        ids: &[Id],
    ) -> Result<usize, Error> {
        let Some(embedder) = self.embedder() else { return Ok(0) };
        let (model, mut width, mut embedded) = (embedder.model(), None, 0);
        // A note's section has dozens of passages.
        for ids in ids.chunks(if kind == Kind::Note { BATCH / 16 } else { BATCH }) {
            let entries = store.unembedded(kind, ids, model).await?;
            let texts: Vec<_> =
                entries.iter().flat_map(|entry| entry.texts.iter().cloned()).collect();
            if !texts.is_empty() {
                if width.is_none() {
                    width = store.width(model).await?;
                }
                let vectors = self.embed(store, &**embedder, &texts, width, BATCH_DEADLINE).await?;
                width = vectors.first().map(Vector::width);
                store.put_vectors(kind, &entries, model, vectors).await?;
                embedded += entries.len();
            }
        }
        Ok(embedded)
    }

    /// The same, for entries that are already safe in the store: a failure is only reported.
    pub(crate) async fn embed_stored(&self, tenant: &Tenant, kind: Kind, ids: &[Id]) {
        let embed = async {
            self.embed_entries(&self.store().await?.tenant(tenant).await?, kind, ids).await
        };
        if self.embedder().is_some()
            && let Err(error) = embed.await
        {
            self.degrade(Stage::Embed, error);
        }
    }

    async fn embed(
        &self,
        store: &TenantStore,
        embedder: &dyn Embedder,
        texts: &[Sanitized],
        width: Option<usize>,
        deadline: Duration,
    ) -> Result<Vec<Vector>, Error> {
        if !store.has_vector_search() {
            return Err(self.embed_error(
                "the database has no pgvector: install it, then run `seasoned db migrate`",
            ));
        }
        let model = embedder.model();
        let answer = std::panic::AssertUnwindSafe(embedder.embed(texts)).catch_unwind();
        let answer = match timeout(deadline, answer).await {
            Ok(Ok(answer)) => {
                answer.map_err(|cause| self.embed_error(format!("{model}: {cause}")))?
            }
            Ok(Err(_)) => return Err(self.embed_error(format!("{model} panicked"))),
            Err(_) => return Err(self.embed_error(format!("{model} took over {deadline:?}"))),
        };
        unit_vectors(model, answer, texts.len(), width).map_err(|refused| self.embed_error(refused))
    }

    fn embed_error(&self, cause: impl ToString) -> Error {
        Error::Embedder(self.settings.sanitizer.text(&cause.to_string()).truncated(500))
    }
}

//! Recall by meaning: the port to embedding models, and how much recall depends on one.
//!
//! `seasoned-models` has a local model and an OpenAI-compatible client.

mod baseline;
mod stored;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use futures::{FutureExt, future::join3};
pub use seasoned_core::model::embed::Embedder;
use seasoned_core::model::{
    embed::{Vector, unit_vectors},
    identity::Tenant,
    key::Id,
};
use seasoned_sanitize::Sanitized;
use seasoned_store::{Kind, TenantStore};
use tokio::{sync::OnceCell, time::timeout};

use self::{
    baseline::{Baseline, unrelated_texts},
    stored::Stored,
};
use crate::{Error, Stage, experience::Engine};

/// Entries embedded and stored together, and how long that may take.
const BATCH: usize = 64;
const BATCH_DEADLINE: Duration = Duration::from_secs(120);
const MIN_SIMILARITY: f64 = 0.55;

/// What recall does with the embedder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// It is not used.
    Off,
    /// If it is slow, fails or has changed, words serve alone, and that is reported.
    #[default]
    Auto,
    /// If it is slow, fails or has changed, the recall fails. Lessons are still stored.
    Required,
}

/// What came of embedding a query. The default is that there is nothing to compare it with.
#[derive(Default)]
pub(crate) struct Meaning {
    found: Option<(Arc<dyn Embedder>, Vector)>,
    baseline: Baseline,
    /// Words serve alone, for all entries or for some, although there is an embedder.
    pub fell_back: bool,
}

impl Meaning {
    pub fn vector(&self) -> Option<(&str, &Vector)> {
        self.found.as_ref().map(|(embedder, vector)| (embedder.model(), vector))
    }

    /// Turns the store's cosines with the query into similarities that mean the same for any model.
    pub fn rescale<'a>(&self, cosines: impl IntoIterator<Item = &'a mut f64>) {
        cosines.into_iter().for_each(|it| *it = self.baseline.similarity(*it));
    }
}

/// What has been found out about the embedder, so that each recall need not ask again.
#[derive(Default)]
pub(crate) struct Measurements {
    unrelated: OnceCell<Vec<Vector>>,
    /// When each tenant's stored vectors were last found to be the embedder's.
    passed: Mutex<HashMap<String, Instant>>,
}

impl Engine {
    pub(crate) fn embedder(&self) -> Option<&Arc<dyn Embedder>> {
        self.settings.embedder.as_ref().filter(|_| self.settings.embed_mode != Mode::Off)
    }

    pub(crate) fn min_similarity(&self) -> f64 {
        self.settings.min_similarity.unwrap_or(MIN_SIMILARITY)
    }

    /// Embeds a query. It gets half of the recall deadline, so that words can still answer.
    pub(crate) async fn meaning(
        self: &Arc<Self>,
        store: &TenantStore,
        text: &Sanitized,
        deadline: Duration,
    ) -> Result<Meaning, Error> {
        let required = self.settings.embed_mode == Mode::Required;
        let embedder = match self.embedder() {
            None if required => return Err(self.embed_error("one is required, and none is set")),
            Some(embedder) if !text.is_empty() && embedder.understands(text) => embedder,
            _ => return Ok(Meaning::default()),
        };
        let stored = self.stored(store, embedder.model()).await?;
        let mut fell_back = false;
        let mut fall_back = |error| {
            if required {
                return Err(error);
            }
            self.degrade(Stage::Embed, error);
            fell_back = true;
            Ok(Meaning::default())
        };
        // What this model has embedded can still be found.
        self.left_behind(&stored, embedder.model()).map(&mut fall_back).transpose()?;
        let meaning = match self.require_vector_search(store) {
            Err(error) => fall_back(error)?,
            Ok(()) if stored.width.is_none() && !required => Meaning::default(),
            Ok(()) => {
                let deadline = deadline / if required { 1 } else { 2 };
                let (engine, model, text) = (Arc::clone(self), Arc::clone(embedder), text.clone());
                // It goes on past the deadline, so that what it measures serves the next recall.
                let find = async move { engine.find(model, text, stored).await };
                match self.within(deadline, find).await {
                    Err(Error::Deadline(_)) => fall_back(self.too_slow(&**embedder, deadline))?,
                    found => found.or_else(fall_back)?,
                }
            }
        };
        Ok(Meaning { fell_back, ..meaning })
    }

    async fn find(
        &self,
        embedder: Arc<dyn Embedder>,
        text: Sanitized,
        stored: Stored,
    ) -> Result<Meaning, Error> {
        let (texts, width) = ([text], stored.width);
        let unrelated = async {
            // A floor that the caller chose is one for the model's own cosines.
            let has_floor = self.settings.min_similarity.is_some();
            if width.is_none() || has_floor || !embedder.needs_baseline() {
                return Ok(&[][..]);
            }
            let embed = || async { self.embed(&*embedder, &unrelated_texts(), width).await };
            Ok(&self.measurements.unrelated.get_or_try_init(embed).await?[..])
        };
        let query = self.embed(&*embedder, &texts, width);
        let (compared, query, unrelated): (_, _, Result<_, Error>) =
            join3(self.compare(&*embedder, &stored), query, unrelated).await;
        let query = compared.and(query)?.remove(0);
        let baseline = Baseline::of(&query, unrelated?);
        Ok(Meaning { found: Some((embedder, query)), baseline, fell_back: false })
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
                    self.require_vector_search(store)?;
                    // A changed model's vectors, mixed in with the old, would hide the change.
                    let stored = self.stored(store, model).await?;
                    self.compare(&**embedder, &stored).await?;
                    width = stored.width;
                }
                let vectors = self.embed(&**embedder, &texts, width).await?;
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

    fn require_vector_search(&self, store: &TenantStore) -> Result<(), Error> {
        let missing = "the database has no pgvector: install it, then run `seasoned db migrate`";
        if store.has_vector_search() { Ok(()) } else { Err(self.embed_error(missing)) }
    }

    async fn embed(
        &self,
        embedder: &dyn Embedder,
        texts: &[Sanitized],
        width: Option<usize>,
    ) -> Result<Vec<Vector>, Error> {
        let model = embedder.model();
        let answer = std::panic::AssertUnwindSafe(embedder.embed(texts)).catch_unwind();
        let answer = match timeout(BATCH_DEADLINE, answer).await {
            Ok(Ok(answer)) => {
                answer.map_err(|cause| self.embed_error(format!("{model}: {cause}")))?
            }
            Ok(Err(_)) => return Err(self.embed_error(format!("{model} panicked"))),
            Err(_) => return Err(self.too_slow(embedder, BATCH_DEADLINE)),
        };
        unit_vectors(model, answer, texts.len(), width).map_err(|refused| self.embed_error(refused))
    }

    fn too_slow(&self, embedder: &dyn Embedder, deadline: Duration) -> Error {
        self.embed_error(format!("{} took over {deadline:?}", embedder.model()))
    }

    fn embed_error(&self, cause: impl ToString) -> Error {
        Error::Embedder(self.settings.sanitizer.text(&cause.to_string()).truncated(500))
    }
}

//! An embedder whose vectors come from Python's own threads, which take its texts from a queue.

use std::sync::{
    Mutex,
    mpsc::{self, Receiver, Sender},
};

use pyo3::prelude::*;
use seasoned::{BoxError, async_trait, embed, lesson::Sanitized};
use tokio::sync::oneshot;

use crate::process::lock;

/// A vector for each text, or why there are none.
type Reply = oneshot::Sender<Result<Vec<Vec<f32>>, String>>;

pub struct Embedder {
    model: String,
    queue: Sender<Batch>,
}

/// The texts that wait to be embedded. It ends when its engine is dropped.
#[pyclass(frozen, module = "seasoned._native")]
pub struct Batches(Mutex<Receiver<Batch>>);

#[pyclass(frozen, module = "seasoned._native")]
pub struct Batch {
    #[pyo3(get)]
    texts: Vec<String>,
    reply: Mutex<Option<Reply>>,
}

impl Embedder {
    pub fn new(model: String) -> (Self, Batches) {
        let (queue, batches) = mpsc::channel();
        (Self { model, queue }, Batches(batches.into()))
    }
}

#[async_trait]
impl embed::Embedder for Embedder {
    fn model(&self) -> &str {
        &self.model
    }

    async fn embed(&self, texts: &[Sanitized]) -> Result<Vec<Vec<f32>>, BoxError> {
        let (reply, answer) = oneshot::channel();
        let texts = texts.iter().map(ToString::to_string).collect();
        let batch = Batch { texts, reply: Some(reply).into() };
        self.queue.send(batch).map_err(|_| "its threads have ended")?;
        Ok(answer.await??)
    }
}

#[pymethods]
impl Batches {
    /// Waits for a batch that is not past its deadline. `None` means that no more will come.
    fn take(&self, py: Python<'_>) -> Option<Batch> {
        let is_awaited = |it: &Batch| lock(&it.reply).as_ref().is_some_and(|it| !it.is_closed());
        py.detach(|| lock(&self.0).iter().find(is_awaited))
    }
}

#[pymethods]
impl Batch {
    fn reply(&self, vectors: Option<Vec<Vec<f32>>>, cause: String) {
        if let Some(reply) = lock(&self.reply).take() {
            let _ = reply.send(vectors.ok_or(cause));
        }
    }
}

//! Why the local model could not be loaded, and what to do about it.

use std::path::PathBuf;

use super::{files::REPOSITORY, minilm::NAME};
use crate::BoxError;

/// The local model could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The model is not in the cache, and downloading was not allowed.
    #[error(
        "{NAME} is not in the cache at {cache}: allow its download (90 MB, once), or name a \
         folder that holds it"
    )]
    #[non_exhaustive]
    NotDownloaded {
        /// The Hugging Face cache that was searched.
        cache: PathBuf,
    },
    /// The model is not in the cache, and `HF_HUB_OFFLINE` forbids a download.
    #[error("{NAME} is not in the cache at {cache}, and HF_HUB_OFFLINE forbids its download")]
    #[non_exhaustive]
    Offline {
        /// The Hugging Face cache that was searched.
        cache: PathBuf,
    },
    /// The hub or its cache failed.
    #[error("cannot fetch {REPOSITORY} from the Hugging Face hub")]
    Hub(#[source] BoxError),
    /// The chosen folder lacks one of the model's files.
    #[error("{folder} has no {file}: get it from https://huggingface.co/{REPOSITORY}")]
    #[non_exhaustive]
    Missing {
        /// The folder that was chosen.
        folder: PathBuf,
        /// The file it lacks.
        file: &'static str,
    },
    /// One of the model's files is damaged, or is something else.
    #[error("cannot read {path} as part of {NAME}: delete it and fetch it again")]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: BoxError,
    },
    /// The files load, but their vectors are not all-MiniLM-L6-v2's.
    #[error("{path} and its tokenizer do not give the vectors of {NAME}")]
    #[non_exhaustive]
    WrongModel {
        /// The file of weights.
        path: PathBuf,
        /// Why it did not run, if it did not.
        source: Option<BoxError>,
    },
    /// A thread could not be started, or ended early as it does when the runtime shuts down.
    #[error("no thread could load {NAME}")]
    Thread(#[source] BoxError),
}

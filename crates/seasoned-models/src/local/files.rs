//! Finds the model's two files: in a folder, in the Hugging Face cache, or on the hub.

use std::{
    env,
    path::{Path, PathBuf},
};

use hf_hub::{HFClient, HFError};

use super::LoadError;

pub(super) const REPOSITORY: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// Pinned, so that stored vectors stay comparable and a cached copy needs no call to the hub.
const REVISION: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const WEIGHTS: &str = "model.safetensors";
const TOKENIZER: &str = "tokenizer.json";

pub(super) struct Files {
    pub weights: PathBuf,
    pub tokenizer: PathBuf,
}

impl Files {
    pub fn in_folder(folder: &Path) -> Result<Self, LoadError> {
        let find = |file| {
            let path = Some(folder.join(file)).filter(|path| path.is_file());
            path.ok_or_else(|| LoadError::Missing { folder: folder.to_owned(), file })
        };
        Ok(Self { weights: find(WEIGHTS)?, tokenizer: find(TOKENIZER)? })
    }

    pub async fn from_hub(cache: Option<PathBuf>, may_download: bool) -> Result<Self, LoadError> {
        let may_download = may_download && !is_offline();
        let mut client = HFClient::builder();
        if let Some(cache) = cache {
            client = client.cache_dir(cache);
        }
        let client = client.build().map_err(|error| LoadError::Hub(error.into()))?;
        Ok(Self {
            tokenizer: fetch(&client, TOKENIZER, may_download).await?,
            weights: fetch(&client, WEIGHTS, may_download).await?,
        })
    }
}

/// Hugging Face's own clients obey this variable, and `hf_hub` does not.
fn is_offline() -> bool {
    let value = env::var("HF_HUB_OFFLINE").unwrap_or_default().to_lowercase();
    matches!(value.trim(), "1" | "on" | "yes" | "true")
}

async fn fetch(client: &HFClient, file: &str, may_download: bool) -> Result<PathBuf, LoadError> {
    let (owner, name) = hf_hub::split_id(REPOSITORY);
    let repository = client.model(owner, name);
    let request = repository.download_file().filename(file).revision(REVISION);
    request.local_files_only(!may_download).send().await.map_err(|error| match error {
        HFError::LocalEntryNotFound { .. } if is_offline() => {
            LoadError::Offline { cache: client.cache_dir().to_owned() }
        }
        HFError::LocalEntryNotFound { .. } => {
            LoadError::NotDownloaded { cache: client.cache_dir().to_owned() }
        }
        error => LoadError::Hub(error.into()),
    })
}

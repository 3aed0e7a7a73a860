//! Reads and replaces a settings file that a person also edits.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;

const MAX_MIB: usize = 16;
const MAX_LINKS: usize = 40;

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<String>> {
    let read = || {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        seasoned_input::text::read(file, MAX_MIB).map(Some)
    };
    read().with_context(|| path.display().to_string())
}

/// A missing file is an empty one.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let text = read(path)?.unwrap_or_default();
    // The parser's own message quotes the line, which may hold a secret.
    toml::from_str(&text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        anyhow!("{}:{}: {}", path.display(), before.matches('\n').count() + 1, error.message())
    })
}

/// Replaces the file all at once, keeping its permissions. A link stays a link, and a new file is
/// the user's alone.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let target = link_target(path)?;
        let folder = target.parent().context("is not a file")?;
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        if let Ok(old) = fs::metadata(&target) {
            ensure!(!old.permissions().readonly(), "is read-only");
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(target)?;
        Ok(())
    };
    write().with_context(|| path.display().to_string())
}

/// Unlike `canonicalize`, this finds a target that does not exist yet.
fn link_target(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    bail!("is a loop of links")
}

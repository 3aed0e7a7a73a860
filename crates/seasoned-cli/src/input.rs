//! Opens a file that the user names.

use std::{
    fs::File,
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
};

use indicatif::ProgressBar;
use seasoned_input::{json::Documents, text};
use serde_json::Value;

use crate::output;

pub const WHICH_COMMAND: &str =
    "`learn` reads run documents, `harvest` transcripts, and `import` what `export` wrote.";

/// Standard input for `-`, and a compressed file's contents. `bar` counts the file's own bytes.
pub fn open(path: &Path, bar: &ProgressBar) -> io::Result<Box<dyn Read>> {
    if path == "-" {
        return text::unzipped(io::stdin().lock());
    }
    if path.is_dir() {
        return Err(io::Error::other("is a folder: name the files in it"));
    }
    text::unzipped(bar.wrap_read(File::open(path)?))
}

/// A bar over the bytes of `files`.
pub fn progress(files: &[PathBuf]) -> ProgressBar {
    let size = |path: &PathBuf| path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
    output::progress(files.iter().map(size).sum())
}

/// Each JSON document in `files`, or what is wrong there, with its place, such as `runs.jsonl:12`.
pub fn documents<'a>(
    files: &'a [PathBuf],
    bar: &'a ProgressBar,
) -> impl Iterator<Item = (String, anyhow::Result<Value>)> + 'a {
    files.iter().flat_map(|path| {
        let name = if path == "-" { "stdin".into() } else { path.display().to_string() };
        if path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0) {
            bar.suspend(|| output::note(format!("seasoned: warning: {name} is empty")));
        }
        let mut reader = Some(open(path, bar).map(Documents::new));
        // A file that cannot be read says so once, and is left.
        iter::from_fn(move || {
            let next = reader.take()?.and_then(|mut it| Ok((it.next().transpose()?, it)));
            match next {
                Ok((found, rest)) => {
                    let (line, json) = found?;
                    reader = Some(Ok(rest));
                    Some((format!("{name}:{line}"), json.map_err(Into::into)))
                }
                Err(error) => Some((name.clone(), Err(error.into()))),
            }
        })
    })
}

//! Which repository a folder belongs to, and so which project.
//!
//! A repository is known by where it is on this machine. Its remotes, its history and its files
//! are whatever its author chose, so none of them decides anything.

mod preferences;

use std::{
    env, fs,
    io::Read,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

pub use self::preferences::Preferences;

/// The file in which a repository may name a verifier for its users to trust.
pub const COMMITTED: &str = ".seasoned.toml";
const MAX_NAME_CHARS: usize = 40;
const MAX_POINTER_BYTES: u64 = 8192;

pub struct Repository {
    /// The main work tree, or the folder of a bare repository.
    pub root: PathBuf,
    /// The checkout that holds the folder: the root, or a linked worktree.
    pub work_tree: PathBuf,
}

impl Repository {
    /// The repository around `folder`. A submodule is part of its parent. Outside git, it is the
    /// folder where the agent was started, if that holds `folder`, and otherwise `folder` itself.
    pub fn containing(folder: &Path) -> Result<Self> {
        let folder = folder.canonicalize().with_context(|| folder.display().to_string())?;
        let mut outermost = None;
        for above in folder.ancestors() {
            let git = above.join(".git");
            if git.is_dir() {
                return Ok(Self::at(above));
            } else if let Some(root) = root_of_worktree(&git) {
                return Ok(Self { root, work_tree: above.into() });
            } else if git.is_file() {
                outermost = Some(above);
            }
        }
        let started = env::var_os("CLAUDE_PROJECT_DIR").and_then(|it| fs::canonicalize(it).ok());
        let started = started.as_deref().filter(|started| folder.starts_with(started));
        Ok(Self::at(outermost.or(started).unwrap_or(&folder)))
    }

    fn at(root: &Path) -> Self {
        Self { root: root.into(), work_tree: root.into() }
    }

    /// The name that the user gave its project, or else its own.
    pub fn project(&self) -> Result<String> {
        Ok(Preferences::of(self)?.project.unwrap_or_else(|| self.name()))
    }

    /// The verifier that its own files name. Only [`Preferences::verifier`] says whether to run it.
    pub fn committed_verifier(&self) -> Result<Option<String>> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Committed {
            verified_by: Option<String>,
        }
        let path = self.work_tree.join(COMMITTED);
        let committed =
            path.is_file().then(|| crate::user_file::read_toml::<Committed>(&path)).transpose()?;
        Ok(committed.and_then(|it| it.verified_by).filter(|it| !it.trim().is_empty()))
    }

    /// The program that the shell `command` begins with, if it cannot be found from the work tree.
    pub fn missing_program(&self, command: &str) -> Option<String> {
        let program = shlex::split(command)?.into_iter().find(|word| !word.contains('='))?;
        if program.contains(['$', '`', '(', '{', '~', ';']) {
            return None;
        }
        // The shell knows its own builtins, and what a relative path means there.
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"command -v -- "$0""#, &program]).current_dir(&self.work_tree);
        shell.output().is_ok_and(|found| !found.status.success()).then_some(program)
    }

    /// Its folder's name and a digest of its path, such as `billing-3fa9c1d27b40`.
    pub fn name(&self) -> String {
        let folder = self.root.file_name().unwrap_or("root".as_ref()).to_string_lossy();
        let plain = |c: char| if c.is_alphanumeric() || "._".contains(c) { c } else { '-' };
        let name: String = folder.chars().take(MAX_NAME_CHARS).map(plain).collect();
        let digest = Sha256::digest(self.root.as_os_str().as_encoded_bytes());
        let digest = const_hex::encode(&digest[..6]);
        format!("{}-{digest}", name.trim_start_matches(['-', '.']))
            .trim_start_matches('-')
            .to_owned()
    }

    /// Whether `path` leads into the repository, or through it to wherever a link of its own points.
    fn holds(&self, path: &Path) -> bool {
        let mut way = path.ancestors().filter_map(|existing| existing.canonicalize().ok());
        way.any(|real| real.starts_with(&self.root) || real.starts_with(&self.work_tree))
    }
}

/// The repository that a linked worktree's `.git` file names. Any archive can hold such a file,
/// so the repository must name the worktree too.
fn root_of_worktree(git_file: &Path) -> Option<PathBuf> {
    let entry = pointed_at(git_file, "gitdir: ")?;
    let common = entry.parent().filter(|list| list.ends_with("worktrees"))?.parent()?;
    let is_listed = pointed_at(&entry.join("gitdir"), "")? == git_file;
    let root = if common.ends_with(".git") { common.parent()? } else { common };
    (is_listed && common.join("HEAD").is_file()).then(|| root.into())
}

/// The path in one of git's pointer files, which may be relative to the file.
fn pointed_at(file: &Path, prefix: &str) -> Option<PathBuf> {
    let mut text = String::new();
    let opened = file.is_file().then(|| fs::File::open(file).ok())??;
    opened.take(MAX_POINTER_BYTES).read_to_string(&mut text).ok()?;
    let path = text.strip_prefix(prefix)?.trim_end_matches(['\r', '\n']);
    file.parent()?.join(path).canonicalize().ok()
}

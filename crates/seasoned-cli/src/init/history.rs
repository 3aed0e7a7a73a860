//! Finds the transcripts that the coding agents have kept of one repository.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use seasoned_input::text;
use seasoned_traces::is_transcript_name;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::hook::hosts::Host;

/// A transcript names its folder within this many bytes.
const HEAD_BYTES: u64 = 256 << 10;

pub fn transcripts(host: Host, root: &Path) -> Vec<PathBuf> {
    let Ok(folder) = host.folder() else { return Vec::new() };
    let (folder, depth) = match host {
        Host::ClaudeCode => (folder.join("projects"), 2),
        Host::Codex => (folder.join("sessions"), 4),
        Host::Gemini => (folder.join("tmp"), 3),
    };
    let paths = WalkDir::new(folder)
        .min_depth(depth)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let is_ours = |path: &PathBuf| {
        let cwd = if host == Host::Gemini { project_root(path) } else { first_cwd(path) };
        cwd.is_some_and(|cwd| Path::new(cwd.trim()).starts_with(root))
    };
    paths
        .map(|it| it.into_path())
        .filter(|it| it.is_file() && is_transcript_name(it))
        .filter(is_ours)
        .collect()
}

fn first_cwd(path: &Path) -> Option<String> {
    let mut head = Vec::new();
    text::unzipped(File::open(path).ok()?).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let head = String::from_utf8_lossy(&head);
    String::deserialize(&mut serde_json::Deserializer::from_str(head.split_once("\"cwd\":")?.1))
        .ok()
}

fn project_root(path: &Path) -> Option<String> {
    fs::read_to_string(
        path.parent().filter(|it| it.ends_with("chats"))?.with_file_name(".project_root"),
    )
    .ok()
}

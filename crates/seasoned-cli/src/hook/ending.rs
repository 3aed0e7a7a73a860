//! Ends a turn, and works out what the user should be told of it.

use std::{fs, path::Path};

use anyhow::Result;
use seasoned::{
    Experience,
    session::{Ended, Session},
    verify,
};

use super::{event::tail, watchdog::Watchdog};
use crate::{
    output::one_line,
    repository::{COMMITTED, Preferences, Repository},
};

/// The user is told once, after this many turns in a row that the verifier did not pass.
const RED_TURNS: u32 = 3;
const OUTPUT_LINES: usize = 12;
const OUTPUT_BYTES: u64 = 64 << 10;

pub async fn finish(
    session: &Session,
    experience: &Experience,
    repository: &Repository,
    watchdog: &Watchdog,
) -> Result<Vec<String>> {
    let preferences = Preferences::of(repository)?;
    let Some(command) = preferences.verifier(repository)? else {
        let has_draft = session.finish_for_review().await?.finished.learned.is_some();
        let is_untrusted = has_draft && repository.committed_verifier()?.is_some();
        let notice = format!(
            "Seasoned has not run the verifier in {COMMITTED}. To read it and trust it: seasoned hook trust"
        );
        return Ok(Vec::from_iter((count_turn(repository, is_untrusted)? == 1).then_some(notice)));
    };
    let log = tempfile::NamedTempFile::new()?;
    let verifier = verify::command(&command).dir(&repository.work_tree).log(log.path());
    let ended = session.finish(watchdog.sparing(verifier.timeout(preferences.timeout()))).await?;
    let has_run = !ended.finished.checks.is_empty();
    if has_run && count_turn(repository, !ended.finished.verified())? == RED_TURNS {
        let output = last_lines(log.path(), experience);
        let command = experience.sanitize(&command);
        return Ok(vec![format!(
            "Seasoned has verified nothing for {RED_TURNS} turns, since `{command}` does not pass:\n{output}"
        )]);
    }
    Ok(Vec::from_iter(news(&ended)))
}

fn news(ended: &Ended) -> Option<String> {
    // Name a fix if there is one, and otherwise a recipe.
    let entry = ended.new_entries.iter().max_by_key(|it| it.symptom.is_some())?;
    let more = Some(ended.new_entries.len() - 1)
        .filter(|it| *it > 0)
        .map(|it| format!(" (and {it} more)"));
    Some(format!(
        "Seasoned learned: {}{}",
        one_line(&entry.without_counts(), 200),
        more.unwrap_or_default()
    ))
}

/// The end of a verifier's output, without its secrets.
pub fn last_lines(log: &Path, experience: &Experience) -> String {
    let output = experience.sanitize(&tail(log, OUTPUT_BYTES).unwrap_or_default());
    let lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let shown = lines[lines.len().saturating_sub(OUTPUT_LINES)..].iter();
    let shown: Vec<_> = shown.map(|line| format!("  {line:.200}")).collect();
    if shown.is_empty() { "  (it printed nothing)".into() } else { shown.join("\n") }
}

/// Counts the repository's turns in a row that went unverified, in any session.
fn count_turn(repository: &Repository, is_unverified: bool) -> Result<u32> {
    let folder = super::sessions()?.with_file_name("unverified-turns");
    let file = folder.join(repository.name());
    if !is_unverified {
        let _ = fs::remove_file(file);
        return Ok(0);
    }
    let count = fs::read_to_string(&file)
        .ok()
        .and_then(|it| it.parse().ok())
        .unwrap_or(0_u32)
        .saturating_add(1);
    fs::create_dir_all(folder)?;
    fs::write(file, count.to_string())?;
    Ok(count)
}

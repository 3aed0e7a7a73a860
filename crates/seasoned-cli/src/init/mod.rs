//! `seasoned init`: sets a repository up, and asks before each change.

mod history;
mod test_command;

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Result, bail};
use clap::Args;
use seasoned::{
    playbook::Status,
    verify::{self, Evidence, Verifier},
};
use tokio::time::timeout;

use crate::{
    asking::Asker,
    hook::{ending::last_lines, hosts::Host, install, settings::Settings},
    options::Options,
    output::{self, count, note, one_line},
    playbook,
    repository::{COMMITTED, Preferences, Repository},
};

/// More than this are left for `playbook list`.
const MAX_OFFERS: usize = 12;
/// A system limits the length of a command line.
const MAX_TRANSCRIPTS: usize = 2000;

#[derive(Args)]
#[command(after_help = "\
It finds the coding agents and the test command, tries the command, installs the hooks, and learns from
this repository's past transcripts. --yes agrees to all of that, and approves no entry.")]
pub struct Init {
    /// The command that says whether a turn worked [default: the one that it finds]
    #[arg(long, value_name = "COMMAND")]
    verified_by: Option<String>,
    #[command(flatten)]
    asker: Asker,
    /// Take back what `init` set up here. What was learned is kept
    #[arg(long, conflicts_with = "verified_by")]
    undo: bool,
}

impl Init {
    pub async fn run(self, options: &Options) -> Result<()> {
        let repository = Repository::containing(".".as_ref())?;
        let mut preferences = Preferences::of(&repository)?;
        if self.undo {
            return self.undo(&repository, &preferences);
        }
        let hosts: Vec<_> = Host::ALL.into_iter().filter(|it| it.is_installed()).collect();
        if hosts.is_empty() {
            bail!(
                "found none of Claude Code, Codex and Gemini CLI: install one, or see `seasoned hook install --help`"
            );
        }
        let names: Vec<_> = hosts.iter().map(Host::to_string).collect();
        note(format!("Setting up {} for {}.\n", repository.root.display(), names.join(", ")));

        let has_verifier = self.choose_verifier(&repository, &mut preferences, options).await?;
        let mut has_hooks = false;
        for &host in &hosts {
            has_hooks |= self.add_hooks(host, &mut preferences)?;
        }
        if has_verifier || has_hooks {
            preferences.project = options.named_project().or(preferences.project);
            preferences.save(&repository)?;
        }
        let transcripts: Vec<_> =
            hosts.iter().flat_map(|it| history::transcripts(*it, &repository.root)).collect();
        if self.learn_from(
            &transcripts,
            preferences.verifier(&repository)?,
            &repository,
            options,
        )? {
            self.offer_proposals(&repository, options).await?;
        }
        note(match has_hooks {
            true => {
                "\nWork as usual. To see what it learns: seasoned --project . playbook list\nTo take this back: seasoned init --undo"
            }
            false => "\nNo hooks were added. To agree to every step: seasoned init --yes",
        });
        Ok(())
    }

    /// Tells whether it set one.
    async fn choose_verifier(
        &self,
        repository: &Repository,
        preferences: &mut Preferences,
        options: &Options,
    ) -> Result<bool> {
        let committed = repository.committed_verifier()?;
        let found = || test_command::find(&repository.work_tree).map(String::from);
        let command = self
            .verified_by
            .clone()
            .or(preferences.verified_by.clone())
            .or(committed.clone())
            .or_else(found);
        let Some(command) = command else {
            note(
                "Found no test command, so what is learned will wait for your approval. To name one: seasoned init --verified-by 'COMMAND'",
            );
            return Ok(false);
        };
        let is_committed = committed.as_ref() == Some(&command);
        let source = if is_committed { format!(", from {COMMITTED},") } else { String::new() };
        if !self.asker.agrees(&format!(
            "Run {command:?}{source} now, and after each turn that changes the project?"
        ))? {
            return Ok(false);
        }
        let log = tempfile::NamedTempFile::new()?;
        let verifier = verify::command(&command).dir(&repository.work_tree).log(log.path());
        let checks = timeout(preferences.timeout(), verifier.verify(&Evidence::new(""))).await;
        let output =
            || last_lines(log.path(), &options.configured().open_lazily(options.location()));
        match checks
            .unwrap_or_else(|_| Err(format!("it took over {:?}", preferences.timeout()).into()))
        {
            Ok(checks) if checks.iter().all(|it| it.passed == Some(true)) => note("It passes."),
            Ok(_) => note(format!(
                "It fails. Until it passes, what is learned will wait for your approval.\n{}",
                output()
            )),
            Err(error) => {
                note(format!(
                    "{}\nIt cannot be the verifier: {error}. To name another: seasoned init --verified-by 'COMMAND'",
                    output()
                ));
                return Ok(false);
            }
        }
        (preferences.trusted_verifier, preferences.verified_by) =
            if is_committed { (Some(command), None) } else { (None, Some(command)) };
        Ok(true)
    }

    /// Tells whether `host` has the hooks now.
    fn add_hooks(&self, host: Host, preferences: &mut Preferences) -> Result<bool> {
        let mut settings = Settings::read(host, host.settings()?)?;
        let had_hooks = settings.any_command().is_some();
        settings.install(&install::command(&settings)?);
        if !settings.has_changed() {
            note(format!("{host} has the hooks already."));
        } else if self
            .asker
            .agrees(&format!("Add the hooks for {host} to {}?", settings.path.display()))?
        {
            settings.save()?;
            host.last_step().into_iter().for_each(note);
            preferences.hooks_added.extend((!had_hooks).then(|| host.name().into()));
        } else {
            return Ok(had_hooks);
        }
        Ok(true)
    }

    /// Tells whether anything was stored.
    fn learn_from(
        &self,
        transcripts: &[PathBuf],
        verifier: Option<String>,
        repository: &Repository,
        options: &Options,
    ) -> Result<bool> {
        let transcripts = &transcripts[transcripts.len().saturating_sub(MAX_TRANSCRIPTS)..];
        if transcripts.is_empty() {
            return Ok(false);
        }
        let project = format!("--project={}", options.identity_in(repository)?.project);
        let seasoned = |verb: &str| {
            let mut command = Command::new(env::current_exe()?);
            command.args(install::passed_on()?).args([&project, verb]).args(transcripts);
            anyhow::Ok(command)
        };
        note(format!("\nReplaying this repository's {}:", count(transcripts.len(), "transcript")));
        seasoned("replay")?.status()?;
        if !self.asker.agrees("\nLearn from them?")? {
            return Ok(false);
        }
        // A transcript can only show that a plain command passed.
        let verifier =
            verifier.filter(|it| seasoned_traces::Harvester::new().verified_by(it).is_ok());
        let done =
            seasoned("harvest")?.args(verifier.map(|it| format!("--verified-by={it}"))).output()?;
        String::from_utf8_lossy(&done.stderr)
            .lines()
            .filter(|it| !it.contains("--verified-by"))
            .for_each(note);
        Ok(true)
    }

    async fn offer_proposals(&self, repository: &Repository, options: &Options) -> Result<()> {
        let builder = options.builder().identity(options.identity_in(repository)?);
        let playbook = builder.open(options.location()).await?.playbook();
        let mut proposed = playbook.list().await?;
        proposed.retain(|it| it.status == Status::Proposed);
        if !proposed.is_empty() {
            note("\nNo check bears these out, so each needs your approval:");
        }
        for entry in proposed.iter().take(MAX_OFFERS) {
            if self.asker.yes {
                output::print(&playbook::row(entry))?;
            } else if self
                .asker
                .agrees(&format!("  {}\n  Approve?", one_line(&entry.text, usize::MAX)))?
            {
                playbook.approve(entry.id, &options.actor()).await?;
            }
        }
        if !proposed.is_empty() && (self.asker.yes || proposed.len() > MAX_OFFERS) {
            note(
                "To see them all and approve some: seasoned --project . playbook list, and playbook approve ID",
            );
        }
        Ok(())
    }

    fn undo(&self, repository: &Repository, preferences: &Preferences) -> Result<()> {
        let file = Preferences::path(repository)?;
        if !file.exists() {
            note("Nothing is set up here. `seasoned hook uninstall` removes any hooks.");
            return Ok(());
        } else if !self
            .asker
            .agrees(&format!("Forget the settings of {}?", repository.root.display()))?
        {
            return Ok(());
        }
        fs::remove_file(&file)?;
        if file
            .parent()
            .and_then(|it| fs::read_dir(it).ok())
            .is_some_and(|mut others| others.next().is_some())
        {
            note(
                "Other repositories use the hooks, so they stay. `seasoned hook uninstall` removes them.",
            );
            return Ok(());
        }
        for host in Host::ALL
            .into_iter()
            .filter(|host| preferences.hooks_added.iter().any(|it| it == host.name()))
        {
            let mut settings = Settings::read(host, host.settings()?)?;
            settings.uninstall();
            settings.save()?;
            note(format!("Removed the hooks from {}.", settings.path.display()));
        }
        Ok(())
    }
}

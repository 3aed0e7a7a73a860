//! `seasoned hook install` and `uninstall`.

use std::{env, fs, io, path, time::Duration};

use anyhow::{Context, Result};
use clap::{Args, CommandFactory, parser::ValueSource};
use serde_json::json;
use url::Url;

use super::settings::{Place, Settings};
use crate::{
    Cli,
    options::Options,
    output::{self, Output},
    repository::{Preferences, Repository},
    values::duration,
    wrong_usage,
};

/// Options that are not for the hooks of every repository.
const NOT_PASSED_ON: &[&str] = &["project", "json"];

#[derive(Args)]
pub struct Install {
    /// The command that says whether a turn in this repository worked, such as 'cargo test';
    /// '' removes it
    #[arg(long, value_name = "COMMAND")]
    verified_by: Option<String>,
    /// How long that command may take, up to 1h [default: 5m]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    place: Place,
}

impl Install {
    pub fn run(self, options: &Options, out: &Output) -> Result<()> {
        let allowed = Duration::from_secs(1)..=Preferences::MAX_TIMEOUT;
        if self.timeout.is_some_and(|timeout| !allowed.contains(&timeout)) {
            return Err(wrong_usage("--timeout is from 1s to 1h"));
        }
        let repository = Repository::containing(".".as_ref())?;
        let project = options.identity_in(&repository)?.project;
        let mut settings = self.place.read(self.place.hosts()[0])?;
        let command = command(&settings)?;
        let preferences = self.remember(options, &repository)?;
        settings.install(&command);
        let changed = settings.save()?;

        let verified_by = preferences.verifier(&repository)?;
        let verifier = verified_by.as_deref();
        if let Some(program) = verifier.and_then(|it| repository.missing_program(it)) {
            output::note(format!(
                "seasoned: warning: {program} cannot be found from here, so no turn can be verified"
            ));
        }
        settings.host.last_step().into_iter().for_each(output::note);
        let (file, root) = (settings.path.display(), repository.root.display());
        let done = if changed { "Added the hooks to" } else { "The hooks are already in" };
        let verifier = match &verified_by {
            Some(verifier) => format!("Its turns are verified by `{verifier}`."),
            None => "It has no verifier, so its lessons are drafts. Set one with: seasoned hook \
                     install --verified-by 'COMMAND'"
                .into(),
        };
        Ok(out.result(
            json!({
                "settings": file.to_string(),
                "changed": changed,
                "project": project,
                "verified_by": verified_by,
            }),
            format!(
                "{done} {file}.\n{root} is the project {project}.\n{verifier}\n\
                 See what it learns with: seasoned --project . lessons list"
            ),
        )?)
    }

    fn remember(&self, options: &Options, repository: &Repository) -> Result<Preferences> {
        let mut preferences = Preferences::of(repository)?;
        let project = options.named_project();
        if self.verified_by.is_none() && self.timeout.is_none() && project.is_none() {
            return Ok(preferences);
        }
        let verifier = self.verified_by.clone().or(preferences.verified_by);
        preferences.verified_by = verifier.filter(|command| !command.trim().is_empty());
        preferences.project = project.or(preferences.project);
        preferences.timeout_seconds =
            self.timeout.map(|timeout| timeout.as_secs()).or(preferences.timeout_seconds);
        preferences.save(repository)?;
        Ok(preferences)
    }
}

pub fn uninstall(place: &Place, out: &Output) -> Result<()> {
    let hosts = place.hosts();
    for &host in &hosts {
        let mut settings = place.read(host)?;
        settings.uninstall();
        let (changed, file) = (settings.save()?, settings.path.display());
        if changed || host == hosts[0] {
            let done = if changed { "Removed the hooks from" } else { "The hooks are not in" };
            out.result(
                json!({ "settings": file.to_string(), "changed": changed }),
                format!("{done} {file}. Lessons and verifiers are kept."),
            )?;
        }
    }
    if place.host.is_some() {
        return Ok(());
    }
    // No hook may be left to delete the turns that were under way.
    match fs::remove_dir_all(super::sessions()?) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// This program with the options given now, or failing any, those that the hooks already have.
pub fn command(settings: &Settings) -> Result<String> {
    let program = this_program()?;
    let program = program.to_str().context("this program's path is not UTF-8")?;
    let given = passed_on()?;

    let arguments = match settings.any_command() {
        Some(words) if given.is_empty() => words[1..].to_vec(),
        _ => [vec!["hook".into(), settings.host.name().into()], given].concat(),
    };
    Ok(shlex::try_join([program].into_iter().chain(arguments.iter().map(String::as_str)))?)
}

/// By its link on the `PATH` if it has one, which outlasts an upgrade where its own path may not.
fn this_program() -> io::Result<path::PathBuf> {
    let own = env::current_exe()?;
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut links = env::split_paths(&folders).map(|folder| folder.join("seasoned"));
    let link =
        links.find(|link| link.is_absolute() && link.canonicalize().is_ok_and(|it| it == own));
    Ok(link.unwrap_or(own))
}

/// The shared options on the command line, with paths made absolute. Variables are left out, since
/// the hooks inherit them.
pub fn passed_on() -> Result<Vec<String>> {
    let cli = Cli::command();
    let matches = cli.clone().get_matches();
    let mut words = Vec::new();
    for option in cli.get_arguments().filter(|option| option.is_global_set()) {
        let (id, name) = (option.get_id().as_str(), option.get_long().unwrap_or_default());
        let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
        if !is_given || NOT_PASSED_ON.contains(&id) {
            continue;
        } else if !option.get_action().takes_values() {
            words.push(format!("--{name}"));
            continue;
        }
        for value in matches.get_raw(id).into_iter().flatten() {
            let value = value.to_str().with_context(|| format!("--{name} is not UTF-8"))?;
            let value = match id {
                "db" if value.contains("://") => without_password(value)?.into(),
                "db" | "config" | "encryption_keys" => {
                    path::absolute(value)?.to_string_lossy().into_owned()
                }
                _ => value.into(),
            };
            words.push(format!("--{name}={value}"));
        }
    }
    Ok(words)
}

fn without_password(url: &str) -> Result<&str> {
    let is_plain = |url: Url| {
        url.password().is_none() && url.query_pairs().all(|(name, _)| !name.contains("password"))
    };
    Url::parse(url).is_ok_and(is_plain).then_some(url).ok_or_else(|| {
        wrong_usage(
            "--db is written into the settings, so it must be a URL with no password: set \
             SEASONED_DB where the agent starts, or use ~/.pgpass",
        )
    })
}

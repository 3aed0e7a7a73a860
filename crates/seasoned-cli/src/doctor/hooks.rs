//! Checks the coding agents' hooks, and this repository's verifier, without running either.

use std::{env, path::Path};

use anyhow::Result;
use clap::Parser;

use super::Finding;
use crate::{
    Cli,
    hook::{
        hosts::Host,
        settings::{Place, Settings},
    },
    options::Options,
    repository::{Preferences, Repository},
};

const INSTALL: &str = "seasoned hook install";

pub(super) fn examine(place: &Place, options: &Options) -> Vec<Finding> {
    let repository = match Repository::containing(".".as_ref()) {
        Ok(repository) => repository,
        Err(error) => return vec![Finding::failed("hooks", error, "run this in a folder")],
    };
    let files = match files(place, &repository) {
        Ok(files) => files,
        Err(error) => return vec![Finding::failed("hooks", error, "mend that file")],
    };
    let of_host = |host: &Host| {
        let mut own = files.iter().filter(|file| file.host == *host);
        let installed = own.clone().find(|file| file.any_command().is_some())?;
        Some(match own.find(|file| file.disables_hooks()) {
            Some(file) => {
                let detail = format!("{} turns every hook off", file.path.display());
                Finding::failed("hooks", detail, "remove its disableAllHooks, or its hooksConfig")
            }
            None => hooks(installed, options),
        })
    };
    let mut findings: Vec<_> = Host::ALL.iter().filter_map(of_host).collect();
    if findings.is_empty() {
        let mut finding = Finding::skipped("hooks", "are not installed for any coding agent");
        finding.fix = Some("seasoned init".into());
        return vec![finding];
    }
    findings.push(verifier(&repository, options));
    findings
}

/// The file that was named, or else each that the hosts read here.
fn files(place: &Place, repository: &Repository) -> Result<Vec<Settings>> {
    let own =
        ["settings.local.json", "settings.json"].into_iter().filter(|_| place.settings.is_none());
    let own = own.map(|name| {
        Settings::read(Host::ClaudeCode, repository.work_tree.join(".claude").join(name))
    });
    place.hosts().into_iter().map(|host| place.read(host)).chain(own).collect()
}

fn hooks(settings: &Settings, options: &Options) -> Finding {
    let file = settings.path.to_string_lossy();
    let host = Some(settings.host)
        .filter(|it| *it != Host::ClaudeCode)
        .map(|it| format!(" --host {}", it.name()))
        .unwrap_or_default();
    let again =
        format!("{INSTALL}{host} --settings {}", shlex::try_quote(&file).unwrap_or_default());
    for event in settings.host.events().iter().map(|event| event.name) {
        let Some(words) = settings.command(event) else {
            return Finding::failed("hooks", format!("{file} has none for {event}"), again);
        };
        if !can_be_found(&words[0]) {
            return Finding::failed(
                "hooks",
                format!("run {}, which is not there", words[0]),
                again,
            );
        } else if let Err(error) = Cli::try_parse_from(&words) {
            // The parser's own message could quote a password.
            let detail = format!("the command for {event} is wrong: {}", error.kind());
            return Finding::failed(
                "hooks",
                detail,
                again.replace("install", "uninstall") + ", then install again",
            );
        }
    }
    let theirs = settings.any_command().and_then(|words| Cli::try_parse_from(words).ok());
    let store = |options: &Options| {
        options.location().file().ok().flatten().and_then(|file| std::path::absolute(file).ok())
    };
    match theirs.map(|cli| store(&cli.options)).filter(|theirs| *theirs != store(options)) {
        None => Finding::ok("hooks", format!("are in {file}")),
        Some(theirs) => {
            let db = theirs.map_or("URL".into(), |file| file.to_string_lossy().into_owned());
            let fix = format!(
                "check it too: seasoned --db {} doctor",
                shlex::try_quote(&db).unwrap_or_default()
            );
            Finding::warning("hooks", format!("are in {file}, and use another store"), fix)
        }
    }
}

fn verifier(repository: &Repository, options: &Options) -> Finding {
    let command = match Preferences::of(repository).and_then(|it| it.verifier(repository)) {
        Ok(command) => command,
        Err(error) => return Finding::failed("verifier", error, "mend or delete that file"),
    };
    let project = options.identity_in(repository).map(|identity| identity.project);
    let project = project.unwrap_or_else(|_| repository.root.display().to_string());
    let fix = format!("in the repository: {INSTALL} --verified-by 'COMMAND'");
    let Some(command) = command else {
        let detail = format!("{project} has none, so its lessons are drafts");
        return Finding::warning("verifier", detail, fix);
    };
    match repository.missing_program(&command) {
        Some(program) => {
            Finding::failed("verifier", format!("{program} cannot be found from here"), fix)
        }
        None => Finding::ok("verifier", format!("{project} is verified by `{command}`")),
    }
}

fn can_be_found(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    // What only a shell can expand is given the benefit of the doubt.
    program.contains(['$', '~'])
        || env::split_paths(&path).any(|folder| folder.join(program).is_file())
        || Path::new(program).is_file()
}

//! The keys of parts. A remedy and a later call that follows it must come to the same ones.

use crate::{
    capture::{
        action::{Action, Role},
        words::is_among,
    },
    model::{
        fix::StepKind,
        vote::{Key, PartKind},
    },
};

/// Programs that do what their first operand names.
const TASK_RUNNERS: &str = "make gmake just task mise rake nx turbo mvn mvnw gradle gradlew django";

/// Those whose value is no package.
const INSTALLERS_OPTIONS: &str = "-n -c -i -f --python --index-url --target";

/// The program, script or tool of `action`, however it is launched.
pub(crate) fn program(action: &Action) -> Key {
    let script = action.script().filter(|_| !action.is_inline_code());
    let name = script.unwrap_or(&action.name).trim_start_matches("./");
    Key::new(PartKind::Use, [name, task(action).unwrap_or_default()])
}

/// The `test` of `make test` or `python manage.py test`.
pub(crate) fn task(action: &Action) -> Option<&str> {
    let is_manage =
        action.script().is_some_and(|it| it.ends_with("manage.py") || it.ends_with("setup.py"));
    let is_task = |word: &&str| {
        *word != "run" && !word.contains(['=', '/', '.']) && word.parse::<u32>().is_err()
    };
    action.operands().find(is_task).filter(|_| is_manage || is_among(&action.name, TASK_RUNNERS))
}

/// How its program is launched: as `python3`, through `uv run`, or from a folder.
pub(crate) fn launch(action: &Action) -> Key {
    let launchers = action.launchers.iter().map(String::as_str).filter(|it| !is_prefix(it));
    Key::new(PartKind::Use, launchers.chain(["as", action.program()]))
}

/// Whether a launcher is a variable or `sudo`, which can go before any command.
pub(crate) fn is_prefix(launcher: &str) -> bool {
    let first = launcher.split(' ').next().unwrap_or_default();
    first.contains('=') || is_among(first, "sudo doas xvfb-run")
}

pub(crate) fn prefix(text: &str) -> Key {
    Key::new(PartKind::Prefix, [text.replace(['\'', '"'], "").as_str()])
}

/// A value that follows the flag after a space is no part of its key.
pub(crate) fn flag(action: &Action, flag: &str) -> Key {
    let name = flag.split(' ').next().unwrap_or(flag).replace(['\'', '"'], "");
    Key::new(PartKind::Add, [action.program(), &name])
}

pub(crate) fn form(action: &Action) -> Key {
    Key::new(PartKind::Rewrite, [&action.name].into_iter().chain(&action.words).map(String::as_str))
}

pub(crate) fn call_form(tool: &str, text: &str) -> Key {
    Key::new(PartKind::Rewrite, [tool, &text.trim_end_matches([';', ' ']).to_lowercase()])
}

/// By its name alone, since workspaces have different roots.
pub(crate) fn edit(file: &str) -> Key {
    Key::new(PartKind::Edit, file.rsplit('/').take(1))
}

/// The `name=value` arguments in a call's text. A statement has none.
pub(crate) fn arguments(text: &str) -> Vec<String> {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    let mut arguments = Vec::<String>::new();
    for word in text.split(' ') {
        match arguments.last_mut() {
            _ if word.split_once('=').is_some_and(|(name, _)| is_name(name)) => {
                arguments.push(word.into());
            }
            Some(argument) => argument.extend([" ", word]),
            None => break,
        }
    }
    arguments
}

/// The keys of `action` as something that is done before another action.
pub(crate) fn as_step(action: &Action) -> Vec<Key> {
    match (action.kind, action.role) {
        (StepKind::Edit, _) => vec![edit(&action.text)],
        (StepKind::Call, _) => vec![Key::new(PartKind::Call, [action.name.as_str()])],
        (_, Role::Setup) => setup(action),
        _ if action.installs() => {
            let is_value =
                |at: usize| at > 0 && is_among(&action.words[at - 1], INSTALLERS_OPTIONS);
            let words = action.words.iter().take_while(|it| *it != "|").enumerate();
            let packages = words.filter(|(at, it)| {
                !is_value(*at) && !it.starts_with('-') && !is_among(it, "install add")
            });
            let mut keys: Vec<_> = packages.map(|(_, it)| package(it)).collect();
            keys.dedup();
            keys.extend(keys.is_empty().then(|| package(&action.name)));
            keys
        }
        // Runs differ in a virtual environment's folder and tool, so neither is part of the key.
        _ if action.makes_environment() => {
            vec![Key::new(PartKind::Run, ["environment", python_version(action)])]
        }
        _ => vec![Key::new(
            PartKind::Run,
            [action.name.as_str()].into_iter().chain(action.operands()),
        )],
    }
}

pub(crate) fn package(requirement: &str) -> Key {
    let name = match requirement.split('[').next().unwrap_or(requirement) {
        // A project is installed with its extras or without, and from wherever it is.
        path if path.starts_with(['.', '/']) && !path.ends_with(".txt") => ".",
        // Runs pick different bounds for what is too new, or too old.
        name => name.find(['<', '>']).map_or(name, |at| &name[..=at]),
    };
    Key::new(PartKind::Install, [name.to_lowercase().as_str()])
}

/// The `3.9` of `python3.9 -m venv` or `uv venv --python 3.9`. Empty if it names none.
fn python_version(action: &Action) -> &str {
    let mut numbers = action.text.split(|c: char| !c.is_ascii_digit() && c != '.');
    let version = numbers.find(|it| it.len() > 2 && (it.starts_with("3.") || it.starts_with("2.")));
    version.map_or("", |it| it.match_indices('.').nth(1).map_or(it, |(end, _)| &it[..end]))
}

/// That of activating a virtual environment, wherever it is.
pub(crate) fn activation() -> Key {
    prefix("activate")
}

fn setup(action: &Action) -> Vec<Key> {
    match action.name.as_str() {
        "export" if !action.words.is_empty() => action.words.iter().map(|it| prefix(it)).collect(),
        "" if !action.launchers.is_empty() => {
            action.launchers.iter().map(|it| prefix(it)).collect()
        }
        "source" | "." if action.text.ends_with("/activate") => vec![activation()],
        _ => vec![prefix(action.text.trim_end_matches('/'))],
    }
}

/// Every key that `action` carries out.
pub(crate) fn shown(action: &Action) -> Vec<Key> {
    let mut keys = if action.role == Role::Read { Vec::new() } else { as_step(action) };
    match action.kind {
        StepKind::Command if action.role != Role::Setup => {
            keys.extend([program(action), launch(action), form(action)]);
            keys.extend(action.flags().map(|it| flag(action, it)));
            keys.extend(action.launchers.iter().filter(|it| is_prefix(it)).map(|it| prefix(it)));
        }
        StepKind::Call => {
            keys.extend([program(action), call_form(&action.name, &action.text)]);
            let arguments = arguments(&action.text);
            keys.extend(
                arguments.iter().map(|it| Key::new(PartKind::Add, [action.name.as_str(), it])),
            );
        }
        _ => {}
    }
    keys
}

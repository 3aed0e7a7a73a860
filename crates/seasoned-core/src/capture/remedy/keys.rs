//! The keys of parts. A remedy and a later call that follows it must come to the same ones.

use crate::{
    capture::{
        act::{Act, Role},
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

/// The program, script or tool of `act`, however it is launched.
pub(crate) fn program(act: &Act) -> Key {
    let script = act.script().filter(|_| !act.spells_out_code());
    let name = script.unwrap_or(&act.name).trim_start_matches("./");
    Key::new(PartKind::Use, [name, task(act).unwrap_or_default()])
}

/// The `test` of `make test` or `python manage.py test`.
pub(crate) fn task(act: &Act) -> Option<&str> {
    let is_manage =
        act.script().is_some_and(|it| it.ends_with("manage.py") || it.ends_with("setup.py"));
    let is_task = |word: &&str| {
        *word != "run" && !word.contains(['=', '/', '.']) && word.parse::<u32>().is_err()
    };
    act.operands().find(is_task).filter(|_| is_manage || is_among(&act.name, TASK_RUNNERS))
}

/// How its program is launched: as `python3`, through `uv run`, or from a folder.
pub(crate) fn launch(act: &Act) -> Key {
    let launchers = act.launchers.iter().map(String::as_str).filter(|it| !is_prefix(it));
    Key::new(PartKind::Use, launchers.chain(["as", act.program()]))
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
pub(crate) fn flag(act: &Act, flag: &str) -> Key {
    let name = flag.split(' ').next().unwrap_or(flag).replace(['\'', '"'], "");
    Key::new(PartKind::Add, [act.program(), &name])
}

pub(crate) fn form(act: &Act) -> Key {
    Key::new(PartKind::Rewrite, [&act.name].into_iter().chain(&act.words).map(String::as_str))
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

/// The keys of `act` as something that is done before another action.
pub(crate) fn as_step(act: &Act) -> Vec<Key> {
    match (act.kind, act.role) {
        (StepKind::Edit, _) => vec![edit(&act.text)],
        (StepKind::Call, _) => vec![Key::new(PartKind::Call, [act.name.as_str()])],
        (_, Role::Setup) => setup(act),
        _ if act.installs() => {
            let is_value = |at: usize| at > 0 && is_among(&act.words[at - 1], INSTALLERS_OPTIONS);
            let words = act.words.iter().take_while(|it| *it != "|").enumerate();
            let packages = words.filter(|(at, it)| {
                !is_value(*at) && !it.starts_with('-') && !is_among(it, "install add")
            });
            let mut keys: Vec<_> = packages.map(|(_, it)| package(it)).collect();
            keys.dedup();
            keys.extend(keys.is_empty().then(|| package(&act.name)));
            keys
        }
        // Each run puts its environment somewhere else, and makes it with what it has at hand.
        _ if act.makes_environment() => {
            vec![Key::new(PartKind::Run, ["environment", python_version(act)])]
        }
        _ => vec![Key::new(PartKind::Run, [act.name.as_str()].into_iter().chain(act.operands()))],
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
fn python_version(act: &Act) -> &str {
    let mut numbers = act.text.split(|c: char| !c.is_ascii_digit() && c != '.');
    let version = numbers.find(|it| it.len() > 2 && (it.starts_with("3.") || it.starts_with("2.")));
    version.map_or("", |it| it.match_indices('.').nth(1).map_or(it, |(end, _)| &it[..end]))
}

/// That of activating a virtual environment, wherever it is.
pub(crate) fn activation() -> Key {
    prefix("activate")
}

fn setup(act: &Act) -> Vec<Key> {
    match act.name.as_str() {
        "export" if !act.words.is_empty() => act.words.iter().map(|it| prefix(it)).collect(),
        "" if !act.launchers.is_empty() => act.launchers.iter().map(|it| prefix(it)).collect(),
        "source" | "." if act.text.ends_with("/activate") => vec![activation()],
        _ => vec![prefix(act.text.trim_end_matches('/'))],
    }
}

/// Every key that `act` carries out.
pub(crate) fn shown(act: &Act) -> Vec<Key> {
    let mut keys = if act.role == Role::Look { Vec::new() } else { as_step(act) };
    match act.kind {
        StepKind::Command if act.role != Role::Setup => {
            keys.extend([program(act), launch(act), form(act)]);
            keys.extend(act.flags().map(|it| flag(act, it)));
            keys.extend(act.launchers.iter().filter(|it| is_prefix(it)).map(|it| prefix(it)));
        }
        StepKind::Call => {
            keys.extend([program(act), call_form(&act.name, &act.text)]);
            let arguments = arguments(&act.text);
            keys.extend(
                arguments.iter().map(|it| Key::new(PartKind::Add, [act.name.as_str(), it])),
            );
        }
        _ => {}
    }
    keys
}

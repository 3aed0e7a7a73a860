//! A shell's working directory and variables, as the commands that would give them to another.

use std::rc::Rc;

use crate::{capture::action::Action, model::key::fingerprint};

/// Past this many, the oldest variable is forgotten.
const MAX_SETUPS: usize = 8;
const MAX_PATH_BYTES: usize = 1024;

#[derive(Debug, Clone, Default)]
pub(super) struct Context {
    setups: Vec<Rc<Action>>,
    /// Whether the working directory is no longer known.
    pub is_lost: bool,
    /// The setups before the last `cd`, and before each `pushd` that is still open.
    before_cd: Option<Vec<Rc<Action>>>,
    before_pushd: Vec<Vec<Rc<Action>>>,
}

impl Context {
    /// The same after `setup`, which took effect, did not, or may have.
    pub fn after(&self, setup: &Action, took_effect: Option<bool>) -> Self {
        let mut next = self.clone();
        let is_cd = setup.programs.iter().any(|it| matches!(&**it, "cd" | "pushd" | "popd"));
        match took_effect {
            Some(true) if setup.is_cd() => next.change_directory(setup),
            Some(true) => next.setups.push(Rc::new(setup.clone())),
            Some(false) => {}
            None => next.is_lost |= is_cd,
        }
        if next.setups.len() > MAX_SETUPS {
            let oldest = next.setups.iter().position(|it| !it.is_cd());
            next.is_lost |= oldest.is_none();
            next.setups.remove(oldest.unwrap_or(0));
        }
        next
    }

    fn change_directory(&mut self, cd: &Action) {
        let before = self.setups.clone();
        let back_to = match (cd.name.as_str(), &cd.words[..]) {
            ("popd", _) => Some(self.before_pushd.pop()),
            (_, [dash]) if dash == "-" => Some(self.before_cd.take()),
            _ => None,
        };
        if cd.name == "pushd" && self.before_pushd.len() < MAX_SETUPS {
            self.before_pushd.push(before.clone());
        }
        let variables = |setups: &[Rc<Action>]| setups.iter().filter(|it| !it.is_cd()).count();
        match (back_to, literal_path(cd)) {
            (Some(Some(earlier)), _) if variables(&earlier) == variables(&before) => {
                self.setups = earlier;
            }
            (Some(_), _) => self.is_lost = true,
            (None, Some(path)) => {
                let last = before.last().and_then(|it| literal_path(it));
                let path = joined(last.unwrap_or("."), path);
                self.setups.truncate(before.len() - usize::from(last.is_some()));
                self.setups.extend((path != ".").then(|| Rc::new(cd_to(&path, cd))));
            }
            (None, None) => self.setups.push(Rc::new(cd.clone())),
        }
        self.before_cd = Some(before);
    }

    /// Leaves out a variable that is neither exported nor used.
    pub fn setups_for(&self, action: &Action) -> Vec<Action> {
        let is_needed = |setup: &&Rc<Action>| {
            let is_used = |assignment: &String| {
                let name = assignment.split('=').next().unwrap_or_default();
                let others = self.setups.iter().filter(|it| !Rc::ptr_eq(it, setup));
                name.ends_with("PATH")
                    || others.map(|it| &**it).chain([action]).any(|it| it.text.contains(name))
            };
            !setup.name.is_empty() || setup.launchers.iter().any(is_used)
        };
        self.setups.iter().filter(is_needed).map(|it| Action::clone(it)).collect()
    }
}

/// Where a `cd` goes, if that needs no quoting and has nothing to expand.
fn literal_path(cd: &Action) -> Option<&str> {
    let is_plain = |c: char| c.is_alphanumeric() || "/._-+@~".contains(c);
    match &cd.words[..] {
        [path] if cd.is_cd() && path.len() < MAX_PATH_BYTES && path.chars().all(is_plain) => {
            Some(path)
        }
        _ => None,
    }
}

fn joined(directory: &str, path: &str) -> String {
    let whole =
        if path.starts_with(['/', '~']) { path.into() } else { format!("{directory}/{path}") };
    let mut parts = Vec::new();
    for (at, part) in whole.split('/').enumerate() {
        match part {
            "" | "." if at > 0 || part == "." => {}
            ".." if parts.last().is_some_and(|it| !matches!(*it, "" | "~" | "..")) => {
                _ = parts.pop()
            }
            _ => parts.push(part),
        }
    }
    match parts[..] {
        [] => ".".into(),
        [""] => "/".into(),
        _ => parts.join("/"),
    }
}

fn cd_to(path: &str, like: &Action) -> Action {
    let text = format!("cd {path}");
    let (key, name, words) = (fingerprint((like.kind, &text)), "cd".into(), vec![path.into()]);
    Action { key, text, name, words, ..like.clone() }
}

//! A run's votes on how its project is set up, built, tested and linted, and what follows an edit.

use std::collections::{BTreeMap, BTreeSet};

use seasoned_sanitize::derived;

use crate::{
    capture::{
        action::{Action, Role},
        remedy::{
            keys, risk,
            spelling::{Spelling, has_blank},
        },
        shell::{self, programs::LINTERS},
        symptom::Cause,
        words::{file_name, is_among, patterns_of},
    },
    learn::reflect::{scratch::is_scratch, timeline::TimelineEntry},
    model::{
        entry::Purpose,
        fix::{Step, StepKind, quoted},
        vote::{Key, Part, Subject, Support, Topic, Vote},
    },
};

const MAX_COMMAND_CHARS: usize = 200;
/// The most votes of one run on one topic, and the most kinds of edited file.
const MAX_VOTES: usize = 6;
const MAX_KINDS_OF_FILE: usize = 4;
/// Folders that a checkout already has: `mkdir tests/new` does not make `tests`.
const KEPT_FOLDERS: &str = ". .. ~ src lib test tests doc docs";
/// The files that list what a project needs.
const MANIFESTS: &str = "package.json pyproject.toml setup.py setup.cfg Pipfile Gemfile composer.json \
    go.mod Cargo.toml mix.exs pubspec.yaml environment.yml";
/// Programs with which an agent does its own housekeeping.
const HOUSEKEEPING: &str = "git gh rm rmdir mkdir touch mv kill pkill killall sed perl patch echo cat \
    tee curl wget find xargs tar unzip Set-Location Push-Location Pop-Location Remove-Item New-Item";

/// One thing that a run did.
struct Done<'a> {
    action: &'a Action,
    /// With what prepares it.
    step: &'a dyn Fn() -> Step,
    has_worked: bool,
}

pub(super) fn of_calls(timeline: &[TimelineEntry<'_>]) -> Vec<Vote> {
    let mut recipes = Recipes::default();
    for entry in timeline.iter().filter(|it| {
        !it.is_check() && !it.call.is_carried && (it.is_done() || it.failure.is_some())
    }) {
        let has_worked = entry.failure.is_none() && entry.succeeded();
        recipes.add(&Done { action: entry.action, step: &|| entry.step(), has_worked });
        if entry.action.role.is_test_or_build() {
            recipes.lacks_something =
                entry.failure.is_some_and(|it| it.is_about_machine() || it.cause() == Cause::File);
        }
    }
    recipes.votes()
}

pub(super) fn of_steps(steps: &[Step]) -> Vec<Vote> {
    let mut recipes = Recipes::default();
    for step in steps {
        let action = match step.kind {
            StepKind::Command => shell::actions(&step.text).pop(),
            StepKind::Edit => Some(Action::edit(&step.text)),
            _ => None,
        };
        if let Some(action) = &action {
            recipes.add(&Done { action, step: &|| step.clone(), has_worked: true });
        }
    }
    recipes.votes()
}

#[derive(Default)]
struct Recipes {
    /// The files that the run has written, by name.
    written: BTreeSet<String>,
    /// The folders that it has made, which a fresh checkout lacks.
    made: BTreeSet<String>,
    /// By extension, the patterns that fit each file that it has edited.
    edited: BTreeMap<String, Vec<String>>,
    /// It has built, tested or linted, and that worked.
    has_used_project: bool,
    /// Its last check failed for want of a file or a program. What supplies that was not due to an edit.
    lacks_something: bool,
    /// Commands that may have set up, but that no edit, build or test has followed yet. If none
    /// does, they were the task itself, as publishing is.
    unfollowed: Vec<Vec<Key>>,
    met: BTreeSet<Topic>,
    votes: Vec<Vote>,
}

impl Recipes {
    fn add(&mut self, done: &Done<'_>) {
        let action = done.action;
        if let Some(file) = action.edited_file() {
            return self.note_edit(file, action, done.has_worked);
        }
        if action.name == "mkdir" || action.makes_environment() {
            let folders = action.operands().filter_map(|it| it.split('/').next());
            self.made.extend(
                folders
                    .filter(|it| !is_among(it, KEPT_FOLDERS) && !it.is_empty())
                    .map(String::from),
            );
        }
        let is_own = action.script().is_some_and(|script| self.written.contains(file_name(script)));
        let is_throwaway = is_own || is_scratch(action) || action.is_inline_code();
        if action.kind != StepKind::Command || action.role <= Role::Setup || is_throwaway {
            return;
        }
        let purpose = purpose(action);
        let only_refreshes = action.name.ends_with(" update") && action.operands().next().is_none();
        if purpose.is_none() && (is_among(action.program(), HOUSEKEEPING) || only_refreshes) {
            return;
        }
        // Any run that does real work has had occasion to set up.
        let setup = Topic::recipe(Purpose::Setup, "");
        self.met.extend(purpose.map(|it| Topic::recipe(it, "")).into_iter().chain([setup]));
        if !done.has_worked {
            return;
        }
        let readies = action.installs() || action.makes_environment();
        match purpose {
            Some(purpose) => {
                self.unfollowed.clear();
                self.vote(Topic::recipe(purpose, ""), done, &[]);
            }
            None if readies => self.vote(setup, done, &[]),
            None if self.edited.is_empty() => {
                let known = self.votes.len();
                self.vote(setup, done, &[]);
                self.unfollowed.extend(self.votes[known..].iter().map(Vote::keys));
            }
            None => {}
        }
        if purpose.is_none() && !self.lacks_something && (!readies || installs_project(action)) {
            for (extension, patterns) in self.edited.clone() {
                // A run's first installation was due anyway, unless what it installs has changed.
                let is_manifest =
                    |it: &String| is_among(it, MANIFESTS) || it.starts_with("requirements");
                if !readies || self.has_used_project || patterns.iter().any(is_manifest) {
                    self.vote(Topic::recipe(Purpose::AfterEdit, &extension), done, &patterns);
                }
            }
        }
        self.has_used_project |= purpose.is_some();
    }

    fn note_edit(&mut self, file: &str, action: &Action, has_worked: bool) {
        let name = file_name(file);
        self.written.insert(name.to_owned());
        if !has_worked || is_scratch(action) || file.starts_with("/tmp/") {
            return;
        }
        self.unfollowed.clear();
        let (extension, patterns) = patterns_of(file);
        if self.edited.len() < MAX_KINDS_OF_FILE || self.edited.contains_key(&extension) {
            self.met.insert(Topic::recipe(Purpose::AfterEdit, &extension));
            let fitting = self.edited.entry(extension).or_insert_with(|| patterns.clone());
            fitting.retain(|pattern| patterns.contains(pattern));
            fitting.dedup();
        }
    }

    /// The last spelling that worked stands for the run.
    fn vote(&mut self, topic: Topic, done: &Done<'_>, patterns: &[String]) {
        let step = (done.step)();
        let spelling = match step.text.as_str() == done.action.text {
            true => Spelling::of_action(Action { setups: Vec::new(), ..done.action.clone() }),
            false => Spelling::of(&step.text),
        };
        let Some(spelling) = spelling else { return };
        let (key, text, support) = match topic.purpose {
            Some(Purpose::Setup | Purpose::AfterEdit) => {
                let is_sure = patterns.is_empty() && installs_project(done.action);
                let support = if is_sure { Support::Entry } else { Support::Guess };
                (setup_key(done.action), spelling.with(spelling.arguments.clone()), support)
            }
            purpose => {
                let text = match purpose {
                    Some(Purpose::Test) => spelling.for_any_test(),
                    Some(Purpose::Lint) => spelling.for_any_file(),
                    _ => spelling.with(spelling.arguments.clone()),
                };
                // One run's check of one file may have been the task itself.
                let is_sure = is_projects_own(done.action)
                    && (purpose != Some(Purpose::Lint) || !has_blank(&text));
                let support = if is_sure { Support::Entry } else { Support::Guess };
                (keys::program(done.action), text, support)
            }
        };
        let same = self.votes.iter().position(|it| it.topic == topic && it.keys() == [key]);
        let earlier = self.votes.iter().filter(|it| it.topic == topic).count();
        let is_made = |word: &str| {
            // `make build` does not name the folder `build`, but `cd build` does.
            let path = word.strip_prefix("cd ").or_else(|| word.contains('/').then_some(word));
            path.and_then(|it| it.split('/').next()).is_some_and(|it| self.made.contains(it))
        };
        // Setting up may make an environment, and activate it.
        let needs_what_it_made = !done.action.makes_environment()
            && text
                .split(" && ")
                .filter(|it| !it.ends_with("/activate"))
                .flat_map(|it| it.split(' ').chain([it]))
                .any(is_made);
        if needs_what_it_made
            || text.chars().count() > MAX_COMMAND_CHARS
            || text.contains('…')
            || same.is_none() && earlier == MAX_VOTES
        {
            return;
        }
        let subject = |pattern: &String| Subject {
            text: derived(quoted(pattern)),
            symptom: None,
            key: None,
            numbers: Vec::new(),
        };
        let vote = Vote {
            is_risky: risk::is_risky_command(&text),
            parts: vec![Part { keys: vec![key], text: derived(text) }],
            subjects: patterns.iter().map(subject).collect(),
            support,
            measure: same.map_or(earlier as u32, |at| self.votes[at].measure),
            ..Vote::new(topic)
        };
        match same {
            // A safe spelling is not given up for a risky one.
            Some(at) if vote.is_risky && !self.votes[at].is_risky => {}
            Some(at) => self.votes[at] = vote,
            None => self.votes.push(vote),
        }
    }

    fn votes(mut self) -> Vec<Vote> {
        self.votes.retain(|it| {
            it.topic.purpose != Some(Purpose::Setup) || !self.unfollowed.contains(&it.keys())
        });
        self.met.retain(|topic| self.votes.iter().all(|vote| vote.topic != *topic));
        self.votes.extend(self.met.into_iter().map(Vote::new));
        self.votes
    }
}

pub(super) fn purpose(action: &Action) -> Option<Purpose> {
    let name = action.script().unwrap_or(&action.name);
    let words = || {
        [name]
            .into_iter()
            .chain(keys::task(action))
            .flat_map(|it| file_name(it).split([' ', ':', '.', '_']))
    };
    match action.role {
        Role::Test | Role::Build | Role::Run
            if words().any(|it| is_among(it, LINTERS)) && action.name != "tsc" =>
        {
            Some(Purpose::Lint)
        }
        Role::Test if action.name == "tsc" || action.name == "cargo check" => Some(Purpose::Lint),
        Role::Test => Some(Purpose::Test),
        Role::Run if keys::task(action) == Some("test") => Some(Purpose::Test),
        Role::Build
            if keys::task(action)
                .is_none_or(|it| is_among(it, "all build build_ext compile package clean")) =>
        {
            Some(Purpose::Build)
        }
        _ => None,
    }
}

/// Whether it is the project's way of doing a job, and not one test or one file's compilation.
fn is_projects_own(action: &Action) -> bool {
    let script = file_name(action.script().unwrap_or_default());
    let is_one_script = script.contains('.') && !script.ends_with(".sh") && !script.contains("run");
    !is_one_script && !is_among(&action.name, "gcc g++ cc c++ clang clang++ rustc javac")
}

/// Whether it installs what the project lists, and not a package that the task called for.
fn installs_project(action: &Action) -> bool {
    action.installs()
        && !action.name.ends_with(" add")
        && (action.operands().next().is_none() || action.operands().any(is_project))
}

fn is_project(operand: &str) -> bool {
    operand == "." || operand.starts_with(".[") || operand.ends_with(".txt")
}

/// An installation is known by the project that it installs, or else by its first package.
fn setup_key(action: &Action) -> Key {
    let mut alone = action.clone();
    if action.installs() && action.operands().any(is_project) {
        alone.words.retain(|word| is_project(word));
    }
    keys::as_step(&alone)[0]
}

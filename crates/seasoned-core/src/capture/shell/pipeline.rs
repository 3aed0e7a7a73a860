//! Reads one pipeline, or one whole loop, as an action.

use brush_parser::ast::{
    self, CommandPrefixOrSuffixItem as Item, CompoundCommand, CompoundList, IoFileRedirectKind,
    IoFileRedirectTarget, IoRedirect, Program,
};

use super::{command::Command, parse::unquote, programs};
use crate::{
    capture::{
        action::{Action, Output, Role},
        words::is_among,
    },
    model::{fix::StepKind, key::fingerprint},
};

/// Filters that only shorten what another program printed, and those that also sift it.
const PAGERS: &str = "head tail cat less more Select-Object Out-String";
const SIEVES: &str = "grep egrep rg tee wc sort uniq cut";
/// A command that cannot be parsed keeps this many bytes from each end.
const END_BYTES: usize = 1024;

/// One stage of a pipeline.
#[derive(Default)]
pub(super) struct Stage<'a> {
    /// On one line, without `2>&1`, and with `<<…` for a here-document.
    text: String,
    /// Its one command, or all those inside it.
    commands: Vec<Command>,
    /// The body of its here-document. It is a file's content or a program, and is never kept.
    input: Option<&'a str>,
    is_compound: bool,
    is_redirected: bool,
}

impl<'a> Stage<'a> {
    pub fn of(command: &'a ast::Command) -> Self {
        let mut stage = Self::default();
        let (mut words, mut redirections) = (Vec::new(), Command::default());
        match command {
            ast::Command::Simple(simple) => {
                let prefix = simple.prefix.iter().flat_map(|it| &it.0);
                prefix.for_each(|item| stage.item(item, &mut words, &mut redirections));
                simple.word_or_name.iter().for_each(|word| stage.word(&word.value, &mut words));
                let suffix = simple.suffix.iter().flat_map(|it| &it.0);
                suffix.for_each(|item| stage.item(item, &mut words, &mut redirections));
                let Command { output_file, has_input, .. } = redirections;
                stage.commands.push(Command { output_file, has_input, ..Command::new(&words) });
            }
            ast::Command::Compound(compound, redirects) => {
                let inner: Vec<_> = lists_in(compound).into_iter().flat_map(stages_of).collect();
                let hides_content = inner.iter().any(|it| it.text.contains(['⏎', '…']));
                stage.text = joined_lines(&compound.to_string(), hides_content);
                stage.commands = inner.into_iter().flat_map(|it| it.commands).collect();
                stage.is_compound = true;
                let redirects = redirects.iter().flat_map(|it| &it.0);
                redirects.for_each(|it| stage.redirect(it, &mut words, &mut redirections));
                for command in &mut stage.commands {
                    command.output_file =
                        redirections.output_file.clone().or(command.output_file.take());
                }
            }
            _ => {}
        }
        stage
    }

    fn push(&mut self, piece: &str) {
        self.text.extend([if self.text.is_empty() { "" } else { " " }, piece]);
    }

    fn word(&mut self, word: &str, words: &mut Vec<String>) {
        self.push(&spelled(word));
        words.push(unquote(word));
    }

    fn item(&mut self, item: &'a Item, words: &mut Vec<String>, to: &mut Command) {
        match item {
            Item::Word(word) | Item::AssignmentWord(_, word) => self.word(&word.value, words),
            Item::IoRedirect(redirect) => self.redirect(redirect, words, to),
            Item::ProcessSubstitution(kind, it) => {
                self.word(&format!("{kind}({})", it.list), words)
            }
        }
    }

    fn redirect(&mut self, redirect: &'a IoRedirect, words: &mut Vec<String>, to: &mut Command) {
        use IoFileRedirectKind::{Append, Clobber, DuplicateOutput, Read, Write};
        let mut write = |stage: &mut Self, file: &str| {
            stage.is_redirected = true;
            to.output_file = Some(unquote(file)).filter(|it| !it.starts_with("/dev/"));
        };
        match redirect {
            IoRedirect::File(Some(2), DuplicateOutput, _) => {}
            IoRedirect::File(descriptor, kind, target) => {
                let (file, number) = (target.to_string(), descriptor.map(|it| it.to_string()));
                let is_tight = file.starts_with("/dev/") || matches!(kind, DuplicateOutput);
                let (number, gap) = (number.unwrap_or_default(), if is_tight { "" } else { " " });
                self.push(&format!("{number}{kind}{gap}{}", spelled(&file)));
                match (descriptor, kind, target) {
                    (None | Some(1), Write | Append | Clobber, _) => write(self, &file),
                    (_, Read, IoFileRedirectTarget::Filename(_)) => words.push(unquote(&file)),
                    _ => {}
                }
            }
            IoRedirect::OutputAndError(file, appends) => {
                self.push(&format!(
                    "{} {}",
                    if *appends { "&>>" } else { "&>" },
                    spelled(&file.value)
                ));
                write(self, &file.value);
            }
            IoRedirect::HereString(_, text) => {
                self.push("<<<");
                self.word(&text.value, words);
                to.has_input = true;
            }
            IoRedirect::HereDocument(_, document) => {
                self.push("<<…");
                (self.input, to.has_input) = (Some(document.doc.value.as_str()), true);
            }
        }
    }

    /// The script of `bash -c '…'` or `bash <<EOF`.
    pub fn script(&self) -> Option<&str> {
        self.commands.first().filter(|_| !self.is_compound)?.script(self.input)
    }

    /// Whether nothing launches it.
    pub fn is_plain(&self) -> bool {
        self.commands.iter().all(|it| it.launchers.iter().all(|it| it.ends_with("sh")))
    }

    /// Whether it is a group of commands that only print text.
    pub fn only_prints(&self) -> bool {
        self.is_compound && self.commands.iter().all(|it| programs::role(it) <= Role::Read)
    }

    fn is_filter(&self, lists: &[&str]) -> bool {
        matches!(&self.commands[..], [command] if !self.is_compound && command.output_file.is_none()
            && lists.iter().any(|list| is_among(&command.program, list)))
    }

    /// The roles of its commands.
    fn roles(&self) -> impl Iterator<Item = Role> {
        self.commands.iter().map(|command| match self.input {
            Some(code) if programs::runs_inline_code(command) => programs::role_of_code(code),
            // A variable or a `cd` inside a loop is not taken to outlast the loop.
            _ if self.is_compound && command.role() == Role::Setup => Role::Read,
            _ => command.role(),
        })
    }
}

fn lists_in(compound: &CompoundCommand) -> Vec<&CompoundList> {
    match compound {
        CompoundCommand::BraceGroup(it) => vec![&it.list],
        CompoundCommand::Subshell(it) => vec![&it.list],
        CompoundCommand::ForClause(it) => vec![&it.body.list],
        CompoundCommand::ArithmeticForClause(it) => vec![&it.body.list],
        CompoundCommand::WhileClause(it) | CompoundCommand::UntilClause(it) => {
            vec![&it.0, &it.1.list]
        }
        CompoundCommand::CaseClause(it) => it.cases.iter().flat_map(|case| &case.cmd).collect(),
        CompoundCommand::IfClause(it) => {
            let elses =
                it.elses.iter().flatten().flat_map(|it| it.condition.iter().chain([&it.body]));
            [&it.condition, &it.then].into_iter().chain(elses).collect()
        }
        CompoundCommand::Arithmetic(_) | CompoundCommand::Coprocess(_) => Vec::new(),
    }
}

fn stages_of(list: &CompoundList) -> impl Iterator<Item = Stage<'_>> {
    let pipelines = list.0.iter().flat_map(|item| item.0.iter());
    pipelines.flat_map(|(_, pipeline)| &pipeline.seq).map(Stage::of)
}

/// Whether `script` writes a file's content.
pub(super) fn edits(script: &Program) -> bool {
    let stages: Vec<_> = script.complete_commands.iter().flat_map(stages_of).collect();
    action(&stages).role == Role::Edit
}

/// The place of the stage that does the work. Those after it only read its output.
fn main_stage(stages: &[Stage<'_>]) -> usize {
    stages.iter().position(|it| it.roles().any(|role| role > Role::Setup)).unwrap_or(0)
}

/// Whether the exit status is that of some other command than the one that does the work.
pub(super) fn is_piped(stages: &[Stage<'_>]) -> bool {
    let main = main_stage(stages);
    main + 1 < stages.len() || stages[main].is_compound
}

/// What is left of the main stage's output.
pub(super) fn output(stages: &[Stage<'_>]) -> Output {
    let stages = &stages[main_stage(stages)..];
    if stages.iter().any(|it| it.is_redirected) {
        Output::Redirected
    } else if stages[1..].iter().all(|it| it.is_filter(&["tail cat tee"])) {
        Output::Shown
    } else {
        Output::Filtered
    }
}

pub(super) fn action(stages: &[Stage<'_>]) -> Action {
    let all = || stages.iter().flat_map(|stage| &stage.commands);
    let roles: Vec<_> = stages.iter().flat_map(Stage::roles).collect();
    let role = roles.iter().copied().max().unwrap_or(Role::Idle);
    if let Some(file) = edited_file(all, role) {
        return Action::edit(file);
    }
    let main_at = roles.iter().position(|role| *role > Role::Setup).unwrap_or(0);
    let Some(main) = all().nth(main_at) else {
        return Action::new(StepKind::Command, role, String::new());
    };
    // A query's filters are part of the query. A program's are a way of reading its output.
    let without = |lists: &[&str]| {
        let filters = stages[main_stage(stages) + 1..].iter().rev();
        &stages[..stages.len()
            - filters.take_while(|it| role > Role::Read && it.is_filter(lists)).count()]
    };
    let mut words = Vec::new();
    for (at, command) in without(&[PAGERS, SIEVES]).iter().flat_map(|it| &it.commands).enumerate() {
        if at != main_at {
            words.extend(["|".to_owned(), format!("|{}", command.name())]);
        }
        let matters = |word: &&String| !(role.is_test_or_build() && programs::is_cosmetic(word));
        words.extend(command.arguments.iter().filter(matters).cloned());
        words.extend(command.output_file.iter().filter(|_| !role.is_test_or_build()).cloned());
    }

    let texts: Vec<_> = without(&[PAGERS]).iter().map(|it| it.text.as_str()).collect();
    let writes_log = role == Role::Read && all().any(|command| command.written_file().is_some());
    let mut action = Action::new(
        StepKind::Command,
        if writes_log { Role::Change } else { role },
        texts.join(" | "),
    );
    action.name = main.name();
    if action.name == "kill" {
        action.text = without_process_ids(&action.text);
    }
    if role != Role::Setup {
        let input = stages.iter().find_map(|it| it.input);
        action.key = fingerprint((&action.name, &words, input));
    }
    action.words = words;
    let programs = all().map(|it| [it.inner().map(|it| it.program), Some(it.program.clone())]);
    action.programs = programs.flatten().flatten().collect();
    action.launchers = all().flat_map(|command| command.launchers.clone()).collect();
    action.time_limit.clone_from(&main.time_limit);
    action.output = output(stages);
    action
}

fn edited_file<'a, I>(all: impl Fn() -> I, role: Role) -> Option<&'a str>
where
    I: Iterator<Item = &'a Command>,
{
    let is_patch =
        |it: &Command| it.has_input && (it.program == "patch" || it.subcommand == "apply");
    let passes_on = |command: &&Command| matches!(command.role(), Role::Read | Role::Change);
    let written = || {
        let file = all().filter(passes_on).find_map(Command::written_file);
        file.filter(|_| all().any(Command::spells_content))
    };
    let unknown = || (role == Role::Edit || all().any(is_patch)).then_some("");
    all().find_map(Command::rewritten_file).or_else(written).or_else(unknown)
}

/// A command that is too long, too deep or too broken to parse.
pub(super) fn unparsed(script: &str) -> Action {
    // What follows a `<<` may be a file's content.
    let head = script.split("<<").next().unwrap_or_default().trim();
    let spells_content = head.len() < script.trim().len()
        || head.split_whitespace().any(|word| is_among(word, "echo printf"));
    let redirected = head.rsplit_once('>').or_else(|| head.rsplit_once("| tee"));
    if let Some((_, file)) = redirected.filter(|_| spells_content) {
        let is_name = file.len() < END_BYTES && !file.trim().contains([' ', '\n', '\'', '"']);
        return Action::edit(if is_name { file.trim() } else { "" });
    }
    let text = if head.len() > 2 * END_BYTES {
        let tail = head.ceil_char_boundary(head.len() - END_BYTES);
        spelled(&format!("{} … {}", &head[..head.floor_char_boundary(END_BYTES)], &head[tail..]))
    } else if head.len() < script.trim().len() {
        spelled(head) + " <<…"
    } else {
        spelled(head)
    };
    let words: Vec<_> = text.split_whitespace().map(unquote).collect();
    let command = Command::new(&words);
    let mut action =
        Action::new(StepKind::Command, command.role().clamp(Role::Read, Role::Change), text);
    (action.key, action.name) = (fingerprint(script), command.name());
    (action.programs, action.words) = (vec![command.program], command.arguments);
    action
}

/// In another run, the same number is some other process's.
fn without_process_ids(command: &str) -> String {
    let is_id = |word: &str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    let words = command.split(' ').map(|word| if is_id(word) { "PID" } else { word });
    words.collect::<Vec<_>>().join(" ")
}

/// A word on one line. A line break inside quotes means something, so it is shown as `⏎`.
fn spelled(word: &str) -> String {
    if !word.contains(['\n', '\r', '\t']) {
        return word.to_owned();
    } else if word.contains("<<") {
        // A here-document inside a substitution: a commit message, usually.
        let name = word.split_inclusive('=').next().filter(|it| !it.contains(['<', '"', '\'']));
        return format!("{}\"…\"", name.unwrap_or_default());
    }
    let lines = word.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ⏎ ").replace('\t', " ")
}

/// A loop, which brush prints on several lines, on one.
fn joined_lines(printed: &str, hides_content: bool) -> String {
    let mut text = String::new();
    for line in printed.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let last = text.rsplit(' ').next().unwrap_or_default();
        let goes_on = is_among(last, "do then else in { (") || last.ends_with([';', '&']);
        text += if text.is_empty() {
            ""
        } else if goes_on {
            " "
        } else {
            "; "
        };
        text += line;
        if hides_content {
            return format!("{} …", text.split(['<', '"', '\'']).next().unwrap_or_default());
        }
    }
    text
}

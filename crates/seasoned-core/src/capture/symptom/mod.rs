//! Reads a failure's symptom from its output, and tells which fixes it calls for.

mod assertion;
mod banner;
mod class;
mod excerpt;
pub(crate) mod instruction;
mod mask;
mod pattern;
mod shapes;
mod telling;

use self::{
    mask::Masked,
    shapes::{Shape, UNKNOWN},
    telling::Rank,
};
pub(crate) use self::{shapes::Cause, telling::counts_failures};
use crate::{
    capture::{output::text_of, shell},
    model::fix::{Fix, FixKind, Step, StepKind, Symptom},
};
use seasoned_sanitize::{Sanitized, derived};

pub(crate) const MAX_LINE_CHARS: usize = 160;
/// How much of a line goes into its key: little enough that pinning a value cannot cut it.
const KEY_CHARS: usize = 100;
const MAX_VALUES: usize = 8;

/// Openings that one program prints and another leaves out, in lower case.
const LABELS: &[&str] = &["error executing query:", "error:", "fatal:", "[error]", "error "];

/// A failure as just seen.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct Observed {
    #[serde(deserialize_with = "class::known")]
    class: class::Class,
    cause: Cause,
    rank: Option<Rank>,
    /// The telling line, not yet masked.
    line: Option<String>,
    key: String,
    /// The long numbers in what was being done, such as a port that the error does not name.
    numbers: Vec<String>,
}

impl Observed {
    /// Reads an error, given whole or as its one telling line. `None` if it has no such line.
    pub fn from_text(text: &Sanitized) -> Option<Self> {
        Some(Self::read(&text_of(text))).filter(|observed| observed.line.is_some())
    }

    /// Reads sanitized `output`. If it has no telling line, [`Self::attribute_to`] must follow.
    pub(crate) fn read(output: &str) -> Self {
        Self::read_with(output, |line| line)
    }

    /// Like [`Self::read`], passing the telling line through `censor`.
    pub(crate) fn read_with(output: &str, censor: impl FnOnce(String) -> String) -> Self {
        let telling = telling::telling_line(output);
        let found = telling.and_then(|telling| pattern::recognize(telling.line));
        let Shape { class, cause, .. } = *found.map_or(&UNKNOWN, |found| found.shape);
        let told = telling.filter(|telling| !banner::is_banner(telling.line));
        let condensed = told.map(|telling| match telling.test {
            Some(test) if assertion::is_bare(telling.line) => {
                format!("{test}: {}", condense(telling.line))
            }
            _ => condense(telling.line),
        });
        let line =
            condensed.as_deref().and_then(instruction::report).map(str::to_owned).map(censor);
        let key = line.as_ref().map(|line| line_key(class, &shown(line, &[]))).unwrap_or_default();
        Self {
            class,
            cause,
            rank: telling.map(|telling| telling.rank),
            line,
            key,
            numbers: Vec::new(),
        }
    }

    /// Notes what failed, which is all that identifies a failure with no line.
    pub(crate) fn attribute_to(&mut self, action: impl FnOnce() -> Step) {
        let action = action();
        self.during(&action.text);
        if self.line.is_none() {
            self.key = action_key(self.class, &action);
        }
    }

    /// Notes what was being done: the failed command, or failing that the task.
    pub fn during(&mut self, doing: &str) {
        self.numbers = long_numbers(doing).map(Into::into).collect();
    }

    /// The failure as a lesson would show it, with no value pinned.
    pub fn symptom(&self) -> Symptom {
        self.pinning(|_| false)
    }

    /// The keys under which its fixes may be indexed.
    pub fn keys(&self) -> Vec<String> {
        let pinned = self.values().into_iter().map(|value| pinned_key(&self.key, value));
        [self.key.clone()].into_iter().chain(pinned).collect()
    }

    /// Whether `fix` is for this failure.
    pub fn matches(&self, fix: &Fix) -> bool {
        bare_key(fix) == self.key && self.fits(&fix.symptom, &repeated_numbers(fix))
    }

    /// Whether a remedy for its key is for this very failure. One that repeats a value of its error,
    /// or `numbers` of its failed command, is not for a failure with others.
    pub(crate) fn fits(&self, symptom: &Symptom, numbers: &[Sanitized]) -> bool {
        let has_value = |value: &Sanitized| self.values().contains(&value.as_str());
        let has_number = |number: &Sanitized| self.numbers.iter().any(|it| *number == it.as_str());
        symptom.class == self.class
            && symptom.values.iter().all(has_value)
            && (self.numbers.is_empty() || numbers.iter().all(has_number))
    }

    /// The symptom, with the values that `is_repeated` left unmasked.
    pub(crate) fn pinning(&self, is_repeated: impl Fn(&str) -> bool) -> Symptom {
        let mut values: Vec<&str> = Vec::new();
        for value in self.values().into_iter().filter(|value| is_repeated(value)) {
            // A pinned path has its file name in it.
            if !values
                .iter()
                .any(|path| path.strip_suffix(value).is_some_and(|rest| rest.ends_with('/')))
            {
                values.push(value);
            }
        }
        let line = self.line.as_deref().map(|line| {
            let pinned = shown(line, &values);
            let keeps_key = values.is_empty()
                || !pinned.ends_with('…') && line_key(self.class, &pinned) == self.key;
            derived(if keeps_key { pinned } else { shown(line, &[]) })
        });
        let values = values.into_iter().map(derived).collect();
        Symptom { class: derived(self.class), line, values }
    }

    /// The masked values that a remedy could repeat.
    pub(crate) fn values(&self) -> Vec<&str> {
        let mut values = Vec::new();
        for value in masked(self.line()).values() {
            if values.len() < MAX_VALUES && !values.contains(&value) {
                values.push(value);
            }
        }
        values
    }

    /// What is missing or wrong, where the error's shape names it.
    pub(crate) fn subject(&self) -> Option<&str> {
        Some(&self.line()[pattern::recognize(self.line())?.subject?])
    }

    pub(crate) fn line(&self) -> &str {
        self.line.as_deref().unwrap_or_default()
    }

    /// Equal for failures with the same symptom.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub(crate) fn cause(&self) -> Cause {
        self.cause
    }

    pub(crate) fn is_timeout(&self) -> bool {
        self.class == shapes::TIMEOUT
    }

    pub(crate) fn is_merge_conflict(&self) -> bool {
        self.class == shapes::MERGE_CONFLICT
    }

    /// Whether code could not be parsed, or uses a name that it lacks.
    pub(crate) fn is_misspelt_code(&self) -> bool {
        self.cause == Cause::Syntax || self.class == shapes::UNDEFINED_NAME
    }

    /// Whether it is in the table of known errors.
    pub(crate) fn has_shape(&self) -> bool {
        self.class != UNKNOWN.class
    }

    /// Whether a program, a module or a library is not installed.
    pub(crate) fn lacks_software(&self) -> bool {
        self.cause == Cause::Command
            || [shapes::MISSING_MODULE, shapes::MISSING_LIBRARY].contains(&self.class)
    }

    /// Whether something is absent, taken or forbidden here, whatever code asks for it.
    pub(crate) fn is_about_machine(&self) -> bool {
        matches!(self.cause, Cause::Command | Cause::Environment) && !self.is_timeout()
    }

    /// Whether it is a mistake that another run could make too. A failing test is the task's own
    /// work, and a failure with no line cannot be told from others.
    pub fn is_mistake(&self) -> bool {
        self.line.is_some() && self.cause != Cause::Code
    }

    /// Whether its line is merely the last thing said.
    pub(crate) fn is_guessed(&self) -> bool {
        self.rank <= Some(Rank::Last)
    }

    /// Whether the output alone shows the failure, with no exit code to say so.
    pub(crate) fn is_evident(&self) -> bool {
        self.rank >= Some(Rank::Summary)
    }
}

/// The numbers of the failed command that the remedy repeats, such as a port.
pub(crate) fn repeated_numbers(fix: &Fix) -> Vec<Sanitized> {
    let is_repeated = |number: &&str| {
        fix.kind == FixKind::Steps
            && fix.remedy.iter().any(|step| long_numbers(&step.text).any(|it| it == *number))
    };
    long_numbers(&fix.action.text).filter(is_repeated).map(derived).collect()
}

/// What is at fault in a stored symptom.
pub(crate) fn cause_of(symptom: &Symptom) -> Cause {
    let shape = shapes::SHAPES.iter().find(|shape| symptom.class == shape.class);
    shape.unwrap_or(&UNKNOWN).cause
}

fn long_numbers(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    let words = words.map(|word| word.trim_end_matches('.'));
    words.filter(|word| word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// `line` with single spaces. MySQL's syntax error also loses its boilerplate, and all that it
/// quotes of the statement but the word at which it stopped. Maven's loses all but its cause.
fn condense(line: &str) -> String {
    let goal = line.strip_prefix("[ERROR] Failed to execute goal ");
    let cause = goal.and_then(|goal| goal.split_once(" on project ")?.1.split_once(": "));
    let line = cause.map_or(line, |(_, cause)| cause.trim_end_matches(" -> [Help 1]"));
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let parts = line
        .split_once("; check the manual")
        .and_then(|(error, rest)| Some((error, rest.split_once(" near '")?.1)));
    match parts {
        Some((error, quoted)) => format!(
            "{error} near '{}'",
            quoted.split([' ', '\'', ',', '(']).next().unwrap_or_default()
        ),
        None => line,
    }
}

/// The one key under which `fix` is indexed.
pub fn key_of(fix: &Fix) -> String {
    let key = bare_key(fix);
    fix.symptom.values.first().map(|value| pinned_key(&key, value)).unwrap_or(key)
}

/// The key without any pinned value.
pub fn bare_key(fix: &Fix) -> String {
    match &fix.symptom.line {
        Some(line) => line_key(&fix.symptom.class, line),
        None => action_key(&fix.symptom.class, &fix.action),
    }
}

fn pinned_key(key: &str, value: &str) -> String {
    format!("{key} = {}", start_of(value))
}

/// From a line as it is stored, so that a fix and a fresh failure go through the same steps.
fn line_key(class: &str, line: &str) -> String {
    if let Some(pattern::Match { shape, subject: Some(subject), .. }) = pattern::recognize(line) {
        let subject = &line[subject];
        let name = if is_file(shape.cause, subject) {
            subject.trim_end_matches('/').rsplit('/').next().unwrap_or(subject)
        } else {
            subject
        };
        return match shape.cause {
            Cause::File => format!("{class}: {}", Masked::new(name, None).show(&[])),
            // SQL's names are the same in any case.
            Cause::Name => format!("{class}: {}", name.to_lowercase()),
            _ => format!("{class}: {name}"),
        };
    }
    let line = Masked::new(line, None).show(&[]).to_lowercase();
    let mut message = line.as_str();
    while let Some(rest) =
        ["<path>:"].iter().chain(LABELS).find_map(|label| message.strip_prefix(label))
    {
        message = rest.trim_start();
    }
    format!("{class}: {}", start_of(message.trim_end_matches('.')))
}

/// A failure with no line is known by what failed.
fn action_key(class: &str, action: &Step) -> String {
    let acts =
        if action.kind == StepKind::Command { shell::acts(&action.text, &[]) } else { Vec::new() };
    let action = match acts.last() {
        Some(act) => format!("$ {} {}", act.name, act.words.join(" ")),
        None => action.identity(),
    };
    format!("{class} of {}", action.trim_end())
}

fn start_of(text: &str) -> &str {
    text.char_indices().nth(KEY_CHARS).map_or(text, |(end, _)| &text[..end])
}

fn masked(line: &str) -> Masked<'_> {
    let found =
        pattern::recognize(line).and_then(|found| Some((found.shape.cause, found.subject?)));
    match found {
        Some((cause, subject)) if is_file(cause, &line[subject.clone()]) => {
            Masked::with_file(line, subject)
        }
        found => Masked::new(line, found.map(|(_, subject)| subject)),
    }
}

/// Whether a subject is a path, whose directory differs from one workspace to the next.
fn is_file(cause: Cause, subject: &str) -> bool {
    cause == Cause::File || subject.starts_with(['/', '~', '<'])
}

/// The line as it is stored.
fn shown(line: &str, pinned: &[&str]) -> String {
    let mut line = masked(line).show(pinned);
    // In a long line, the part that has the shape matters more than the beginning.
    let end = if line.len() > MAX_LINE_CHARS {
        pattern::recognize(&line).map_or(0, |found| found.end)
    } else {
        0
    };
    if end >= MAX_LINE_CHARS {
        line = format!("…{}", &line[line.ceil_char_boundary(end - KEY_CHARS)..]);
    }
    derived(line).truncated(MAX_LINE_CHARS).to_string()
}

/// Equal for fixes that teach the same: the symptom, the kind and the remedy.
pub fn fix_identity(fix: &Fix) -> String {
    let mut parts = vec![key_of(fix), format!("{:?}", fix.kind)];
    parts.extend(fix.symptom.values.iter().map(|value| format!("={value}")));
    parts.extend(fix.remedy.iter().map(Step::identity));
    parts.join("\n")
}

//! A failure as it was just seen, before anything is masked.

use seasoned_sanitize::{Sanitized, derived};
use serde::{Deserialize, Serialize};

use super::{
    assertion,
    excerpt::lines_to_read,
    instruction,
    key::{self, MAX_LINE_CHARS},
    pattern::{self, ErrorShape},
    shapes::{self, Cause},
    telling::{self, Rank},
};
use crate::{
    capture::{output::text_of, personal, words::parts_of_name},
    model::{
        fix::{Fix, Step, Symptom},
        key::{Digest, Id, fingerprint},
    },
};

const MAX_VALUES: usize = 8;
/// Words are compared by their first letters, so that `verified` meets `verify`.
const STEM_CHARS: usize = 5;
/// From here on, the system picks a port anew for each run.
const FIRST_EPHEMERAL_PORT: u16 = 32768;

/// A failure as just seen.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Failure {
    class: Sanitized,
    rank: Option<Rank>,
    /// Whether a task runner or a wrapper said that something failed.
    has_banner: bool,
    /// The telling line. A tool's is already fit to be shared.
    line: Option<String>,
    key: String,
    /// What [`Symptom::key`] holds, where the line does not give the key.
    digest: Option<Id>,
    /// Its key by the other route: a command's error and a tool's are masked differently, and an
    /// error that comes alone may be either.
    other_key: Option<String>,
    /// Digests of the words of the line, of those that are not shown too.
    words: Vec<u64>,
    is_transient: bool,
    /// The long numbers in what was being done, such as a port that the error does not name.
    numbers: Vec<String>,
    /// A digest of the telling line as it was printed, and what the failure is without that line.
    runner_up: Option<(u64, Box<Self>)>,
}

impl Failure {
    /// Reads an error, given whole or as its one telling line. `None` if it has no such line.
    pub fn from_text(text: &Sanitized, shapes: &[ErrorShape]) -> Option<Self> {
        let (mut failure, line) = Self::read_line(&text_of(text), shapes, None);
        failure.other_key = Some(key::digest_key(key::tool_digest(&failure.class, &line?)));
        Some(failure)
    }

    /// Reads a command's sanitized `output`. [`Self::attribute_to`] must follow.
    pub(crate) fn read(output: &str, shapes: &[ErrorShape]) -> Self {
        Self::read_line(output, shapes, None).0
    }

    /// Reads a tool's error, which keeps only common words and those that are `also_kept`.
    pub(crate) fn of_tool(
        output: &str,
        shapes: &[ErrorShape],
        also_kept: impl Fn(&str) -> bool,
    ) -> Self {
        let (mut failure, Some(whole)) = Self::read_line(output, shapes, None) else {
            return Self::read(output, shapes);
        };
        let digest = failure.digest.unwrap_or_else(|| key::tool_digest(&failure.class, &whole));
        let subject = key::harmless_subject(&whole);
        let is_kept = |word: &str| also_kept(word) || key::is_subject(word, subject);
        failure.line = failure.line.map(|line| personal::shareable(&line, is_kept));
        failure.other_key = Some(std::mem::replace(&mut failure.key, key::digest_key(digest)));
        Self { digest: Some(digest), runner_up: None, ..failure }
    }

    /// Also gives the telling line whole, even if it reads as an instruction.
    fn read_line(
        output: &str,
        shapes: &[ErrorShape],
        noise: Option<&str>,
    ) -> (Self, Option<String>) {
        let mut lines =
            lines_to_read(output).take_while(|_| !shapes.is_empty()).map(telling::without_prefixes);
        let given = lines
            .find_map(|line| shapes.iter().find_map(|it| Some((it, it.subject_in(line)?, line))));
        let (telling, has_banner) = telling::telling_line(given.map_or(output, |it| it.2), noise);
        let whole = given.map(|it| condense(it.2)).or(telling.map(|telling| match telling.test {
            Some(test) if assertion::is_bare(telling.line) => {
                format!("{test}: {}", condense(telling.line))
            }
            _ => condense(telling.line),
        }));
        let found = telling.and_then(|telling| pattern::recognize(telling.line));
        let class = given
            .map_or(found.map_or(shapes::UNKNOWN.class, |it| it.shape.class), |it| it.0.class());
        let line = whole.as_deref().and_then(instruction::report).map(str::to_owned);
        let digest =
            given.map(|(shape, subject, _)| Id::of(Digest::of([shape.pattern(), subject])));
        // A line that gives orders is never shown, and still identifies its error.
        let withheld = whole.as_deref().filter(|_| line.is_none());
        let digest = digest.or(withheld.map(|whole| key::tool_digest(class, whole)));
        let line_key = || Some(key::line_key(class, &key::shown(line.as_ref()?, &[])));
        let runner_up =
            telling.filter(|it| noise.is_none() && given.is_none() && it.rank < Rank::Raised);
        let failure = Self {
            class: derived(class),
            rank: given.map(|_| Rank::KnownAndMarked).or(telling.map(|it| it.rank)),
            has_banner,
            key: digest.map(key::digest_key).or_else(line_key).unwrap_or_default(),
            digest,
            other_key: None,
            words: whole.iter().flat_map(|it| parts_of_name(it)).map(|it| stem(&it)).collect(),
            is_transient: whole.as_deref().is_some_and(shapes::is_transient),
            numbers: Vec::new(),
            runner_up: runner_up.map(|it| {
                (
                    fingerprint(it.printed),
                    Box::new(Self::read_line(output, &[], Some(it.printed)).0),
                )
            }),
            line,
        };
        (failure, whole)
    }

    pub(crate) fn without_runner_up(self) -> Self {
        Self { runner_up: None, ..self }
    }

    /// Notes what failed, which is all that identifies a failure with no line.
    pub(crate) fn attribute_to(&mut self, action: &Step) {
        self.during(&action.text);
        if self.key.is_empty() {
            self.key = key::action_key(&self.class, action);
        }
        self.runner_up.iter_mut().for_each(|(_, it)| it.attribute_to(action));
    }

    /// Notes what was being done: the failed command, or failing that the task.
    pub fn during(&mut self, doing: &str) {
        self.numbers = key::long_numbers(doing).map(Into::into).collect();
    }

    /// The same, or the failure behind its line if a success printed that line too.
    pub(crate) fn beside_notices(&self, is_notice: impl Fn(u64) -> bool) -> &Self {
        self.runner_up.as_ref().filter(|(line, _)| is_notice(*line)).map_or(self, |(_, it)| it)
    }

    /// Itself, and then what it is if its line is one that is printed on success too.
    pub(crate) fn readings(&self) -> impl Iterator<Item = &Self> {
        let runner_up = self.runner_up.as_ref().map(|(_, it)| &**it);
        [self].into_iter().chain(runner_up.filter(|it| it.line.is_some()))
    }

    /// The failure as a lesson would show it, if it has no remedy.
    pub fn symptom(&self) -> Symptom {
        self.pinning(|_| false)
    }

    /// The keys under which the fixes of any of its readings may be indexed.
    pub fn keys(&self) -> Vec<String> {
        self.readings().flat_map(Self::own_keys).collect()
    }

    pub(crate) fn own_keys(&self) -> Vec<String> {
        let pinned = self.values().into_iter().map(|value| key::pinned_key(&self.key, value));
        let keys = [self.key.clone()].into_iter().chain(self.other_key.clone());
        keys.chain(pinned).filter(|key| !key.is_empty()).collect()
    }

    /// Whether `fix` is for this failure.
    pub fn matches(&self, fix: &Fix) -> bool {
        let key = key::bare_key(fix);
        self.readings().any(|it| {
            (key == it.key || Some(&key) == it.other_key.as_ref())
                && it.fits(&fix.symptom, &key::repeated_numbers(fix))
        })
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

    /// The symptom, with the values that `is_repeated` left unmasked, and a service's port.
    pub(crate) fn pinning(&self, is_repeated: impl Fn(&str) -> bool) -> Symptom {
        let mut values: Vec<&str> = Vec::new();
        for value in self.values().into_iter().filter(|it| is_repeated(it) || self.is_service(it)) {
            // A pinned path has its file name in it.
            if !values
                .iter()
                .any(|path| path.strip_suffix(value).is_some_and(|rest| rest.ends_with('/')))
            {
                values.push(value);
            }
        }
        let line = self.line.as_deref().map(|line| {
            let pinned = key::shown(line, &values);
            let keeps_key = values.is_empty()
                || !pinned.ends_with('…') && key::line_key(&self.class, &pinned) == self.key;
            derived(if keeps_key { pinned } else { key::shown(line, &[]) })
                .truncated(MAX_LINE_CHARS)
        });
        let values = values.into_iter().map(derived).collect();
        Symptom { class: self.class.clone(), line, values, key: self.digest }
    }

    /// Whether `value` is the port that could not be reached, which tells a database from a cache.
    fn is_service(&self, value: &str) -> bool {
        self.class == shapes::CONNECTION_FAILED
            && value.parse::<u16>().is_ok_and(|port| port < FIRST_EPHEMERAL_PORT)
            && [":", "port ", "port="]
                .iter()
                .any(|it| self.line().contains(&format!("{it}{value}")))
    }

    /// The masked values that a remedy could repeat.
    pub(crate) fn values(&self) -> Vec<&str> {
        let mut values = Vec::new();
        for value in key::masked(self.line()).values().take_while(|_| self.digest.is_none()) {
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

    /// Whether its line has `word`, with any ending.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.words.contains(&stem(word))
    }

    pub(crate) fn line(&self) -> &str {
        self.line.as_deref().unwrap_or_default()
    }

    /// Equal for failures with the same symptom.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub(crate) fn cause(&self) -> Cause {
        shapes::cause_of(&self.class)
    }

    pub(crate) fn is_timeout(&self) -> bool {
        self.class == shapes::TIMEOUT
    }

    /// Whether it can pass with time, as a rate limit or a dropped connection does.
    pub(crate) fn is_transient(&self) -> bool {
        self.is_transient
    }

    /// The same, or an error that may be flaky, as a test or a held lock may.
    pub(crate) fn can_pass_by_itself(&self) -> bool {
        // A compiler says the same of the same code.
        self.is_transient
            || shapes::FLAKY.contains(&self.class.as_str()) && !telling::is_diagnostic(self.line())
    }

    /// Whether a program, a module or a library is not installed.
    pub(crate) fn lacks_software(&self) -> bool {
        self.cause() == Cause::Command
            || [shapes::MISSING_MODULE, shapes::MISSING_LIBRARY].contains(&self.class.as_str())
    }

    /// Whether something is absent, taken or forbidden here, whatever code asks for it.
    pub(crate) fn is_about_machine(&self) -> bool {
        matches!(self.cause(), Cause::Command | Cause::Environment) && !self.is_timeout()
    }

    /// Whether it is a mistake that another run could make too. A failing test is the task's own
    /// work, and a failure with no line cannot be told from others.
    pub fn is_mistake(&self) -> bool {
        self.line.is_some() && self.cause() != Cause::Code
    }

    /// Whether its line is merely the last thing said.
    pub(crate) fn is_guessed(&self) -> bool {
        self.rank <= Some(Rank::Last)
    }

    /// Whether the output alone shows the failure, with no exit code to say so.
    pub(crate) fn is_evident(&self) -> bool {
        self.has_banner || self.rank >= Some(Rank::Summary)
    }
}

fn stem(word: &str) -> u64 {
    let word = word.trim_end_matches('s');
    fingerprint(word.char_indices().nth(STEM_CHARS).map_or(word, |(end, _)| &word[..end]))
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

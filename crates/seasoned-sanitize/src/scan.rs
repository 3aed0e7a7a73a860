//! Runs the built-in detectors. One search for literals decides which of them look, and where.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind, Input};

use super::{
    assignment::Assignments,
    command, email, entropy,
    findings::Findings,
    home, name, number,
    phrase::{PHRASES, Phrase},
    private_key, program, purpose, request,
    span::{has_at, up_to},
    token::{FAMILIES, Family},
    url,
};

#[derive(Clone, Copy)]
enum Detector {
    Token(&'static Family),
    Phrase(&'static Phrase),
    Assignment,
    Program,
    Command,
    PrivateKey,
    Url,
    Query,
    Email,
    Home,
}

struct Triggers {
    search: AhoCorasick,
    rows: Vec<(&'static str, Detector)>,
}

/// Searching for only the start of each literal halves the automaton, and the time to build it.
const SEARCHED_BYTES: usize = 5;

static TRIGGERS: LazyLock<Triggers> = LazyLock::new(|| {
    let mut rows: Vec<(&str, Detector)> = Vec::new();
    let mut add = |literals: &[&'static str], detector| {
        rows.extend(literals.iter().map(|&literal| (literal, detector)));
    };
    FAMILIES.iter().for_each(|family| add(family.prefixes, Detector::Token(family)));
    PHRASES.iter().for_each(|phrase| add(phrase.triggers, Detector::Phrase(phrase)));
    program::names().for_each(|name| add(&[name], Detector::Program));
    add(request::CLIENTS, Detector::Program);
    add(purpose::TRIGGERS, Detector::Command);
    add(command::TRIGGERS, Detector::Command);
    add(name::TRIGGERS, Detector::Assignment);
    add(private_key::TRIGGERS, Detector::PrivateKey);
    add(url::TRIGGERS, Detector::Url);
    add(&["://"], Detector::Query);
    add(email::TRIGGERS, Detector::Email);
    add(home::TRIGGERS, Detector::Home);
    let literals = rows.iter().map(|(literal, _)| up_to(literal.as_bytes(), SEARCHED_BYTES));
    let search = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .kind(Some(AhoCorasickKind::DFA))
        .prefilter(false)
        .build(literals)
        .expect("a few hundred short literals fit an automaton");
    Triggers { search, rows }
});

/// Where a detector has read to. Skipping the triggers before it keeps the scan linear.
#[derive(Default)]
struct Cursor(usize);

impl Cursor {
    /// Runs a detector at `at`. It returns how far it has read, which is `at` if it declined.
    fn advance(&mut self, at: usize, detect: impl FnOnce() -> usize) {
        if at >= self.0 {
            let end = detect();
            // Triggers come in order of their ends, so a longer one may yet start before this one.
            if end > at {
                self.0 = end;
            }
        }
    }
}

#[derive(Default)]
struct Progress {
    token: Cursor,
    phrase: Cursor,
    program: Cursor,
    command: Cursor,
    query: Cursor,
    key: Cursor,
    home: Cursor,
    number: usize,
    entropy: usize,
}

/// Reports what the built-in rules find in the given stretches of `text`, which are in order.
pub(super) fn find(text: &str, stretches: &[Range<usize>], found: &mut Findings) {
    let text = text.as_bytes();
    let Triggers { search, rows } = &*TRIGGERS;
    let mut read = Progress::default();
    let mut assignments = Assignments::default();
    for stretch in stretches {
        for trigger in search.find_overlapping_iter(Input::new(text).range(stretch.clone())) {
            let (at, (literal, detector)) = (trigger.start(), rows[trigger.pattern()]);
            if literal.len() > SEARCHED_BYTES && !has_at(text, at, literal) {
                continue;
            }
            let hit = at..at + literal.len();
            match detector {
                Detector::Token(family) => read.token.advance(at, || family.find(text, hit, found)),
                Detector::Phrase(phrase) => {
                    read.phrase.advance(at, || phrase.find(text, at, found))
                }
                Detector::Program => {
                    read.program.advance(at, || command::find_from_program(text, hit, found))
                }
                Detector::Query => read.query.advance(at, || url::find_in_query(text, hit, found)),
                Detector::Command => read.command.advance(at, || command::find(text, hit, found)),
                Detector::PrivateKey => {
                    read.key.advance(at, || private_key::find(text, hit, found))
                }
                Detector::Home => read.home.advance(at, || home::find(text, hit, found)),
                Detector::Assignment => assignments.find(text, hit, found),
                Detector::Url => url::find(text, hit, found),
                Detector::Email => email::find(text, hit, found),
            }
        }
        if stretch.end > read.number {
            read.number = number::find(text, stretch.start.max(read.number)..stretch.end, found);
        }
        if stretch.end > read.entropy {
            read.entropy = entropy::find(text, stretch.start.max(read.entropy)..stretch.end, found);
        }
    }
}

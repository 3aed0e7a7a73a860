//! What a model is shown.

use insta::assert_snapshot;
use jiff::Timestamp;
use seasoned_core::{
    capture::call::{Call, Capture},
    learn::{
        ledger::{Ledger, Rows},
        submission::{Origin, Submission},
    },
    model::{
        identity::{Scope, Tenant},
        key::{Digest, Keyer},
        lesson::{Basis, Lesson},
        run::RunDocument,
        verdict::Check,
    },
    recall::{
        answer::{Request, Shown, answer},
        block::BlockOptions,
        rank::{Candidate, LeftOut, Ranked, Situation, rank},
        search::WordMatch,
    },
};
use seasoned_sanitize::Sanitizer;

use crate::agent::*;

fn now() -> Timestamp {
    "2026-03-01T09:30:00Z".parse().unwrap()
}

/// The lesson of a verified run.
fn lesson(task: &str, calls: Vec<Call>) -> Lesson {
    let run = RunDocument::new(task).run_id(task).environment("os", "linux");
    let run = run.check(Check::new("tests", true));
    let origin = Origin {
        scope: Scope::project("billing"),
        user: None,
        basis: Basis::Checked,
        for_review: false,
        content: Digest::of([task]),
        shown: Vec::new(),
        arm: None,
        now: now(),
    };
    let capture = Capture::default();
    let submission =
        Submission::new(&run, calls, origin, &Sanitizer::default(), &capture, Default::default())
            .unwrap();
    let keyer = Keyer::new(&Tenant::new("acme").unwrap(), &[]);
    let mut ledger = Ledger::new(Rows::default(), keyer, now());
    let id = ledger.learn(&submission, &[Scope::project("billing")]).id;
    ledger.lesson(id).unwrap().clone()
}

/// A lesson with a fix of every shape.
pub fn billing() -> Lesson {
    let no_cos = "main.c:(.text+0x1a): undefined reference to `cos'";
    let calls = vec![
        fails("ruff check", "sh: ruff: command not found"),
        fails("gcc main.c", no_cos),
        ok("gcc main.c -lm"),
        fails("git fetch", "fatal: unable to access: Connection reset by peer"),
        ok("git fetch"),
        fails("pytest", NO_YAML),
        ok("pip install yaml-tools"),
        fails("pytest", NO_YAML),
        ok("pip install pyyaml"),
        ok("pytest"),
    ];
    lesson("Run the billing service's tests", calls)
}

fn no_module(n: usize) -> String {
    format!("ModuleNotFoundError: No module named 'lib{n}'")
}

fn long_run(task: &str, fixes: usize) -> Lesson {
    let recovery = |n| {
        let job = format!("python job{n}.py");
        [fails(&job, &no_module(n)), ok(&format!("pip install lib{n}")), ok(&job)]
    };
    lesson(task, (0..fixes).flat_map(recovery).collect())
}

/// `lessons` as found by their task.
pub fn found(lessons: &[Lesson]) -> Vec<Ranked> {
    let words = WordMatch { score: 0.91, relevant: true };
    let candidate = |lesson| Candidate { lesson, words, similarity: None };
    let situation = Situation {
        task: "",
        failure: None,
        environment: &Default::default(),
        min_similarity: 1.0,
        now: now(),
    };
    rank(lessons.iter().cloned().map(candidate).collect(), &situation)
}

/// The block of `ranked` in a project that has no playbook, for the task of the first.
pub fn render(ranked: &mut [Ranked], options: BlockOptions) -> Option<String> {
    let task = ranked[0].lesson.task.clone();
    let request = Request {
        project: "billing",
        task: &task,
        failure: None,
        edited: &[],
        environment: &Default::default(),
        briefing: true,
        options,
    };
    answer(&request, &[], ranked, &mut Shown::default()).block
}

pub fn block(lessons: &[Lesson], options: BlockOptions) -> String {
    render(&mut found(lessons), options).unwrap()
}

#[test]
fn compact() {
    assert_snapshot!(block(&[billing()], BlockOptions::default()));
}

#[test]
fn verbose() {
    assert_snapshot!(block(&[billing()], BlockOptions::default().verbose(true)));
}

#[test]
fn errors_by_class() {
    assert_snapshot!(block(&[billing()], BlockOptions::default().errors_by_class(true)));
}

#[test]
fn a_long_run_says_how_many_fixes_it_left_out() {
    let long = [long_run("Run the nightly jobs", 60)];
    assert_snapshot!(block(&long, BlockOptions::default().max_bytes(1200)));
}

#[test]
fn every_byte_budget_holds_with_whole_records_only() {
    let lessons = ["old", "new", "big"]
        .map(|it| lesson(&format!("Load {it} data"), vec![ok(&format!("make {it}"))]));
    let whole = block(&lessons, BlockOptions::default());
    let (records, end) = whole.rsplit_once('\n').unwrap();
    let mut counts = Vec::new();
    for max_bytes in (0..whole.len()).step_by(9).chain([whole.len() - 1, whole.len()]) {
        let (mut ranked, options) = (found(&lessons), BlockOptions::default().max_bytes(max_bytes));
        let block = render(&mut ranked, options);
        let count = ranked.iter().filter(|it| it.left_out != Some(LeftOut::OverBudget)).count();
        let expected = records.split_once(&format!("--- END RECORD {count} ---"));
        let expected =
            expected.map(|(start, _)| format!("{start}--- END RECORD {count} ---\n{end}"));
        assert_eq!(block, expected);
        assert!(block.unwrap_or_default().len() <= max_bytes);
        counts.push(count);
    }
    counts.dedup();
    assert_eq!(counts, [0, 1, 2, 3]);
    let two = block(&lessons, BlockOptions::default().max_records(2));
    assert_eq!(two.matches("\nTask: ").count(), 2);
}

//! Replays runs in memory, with one of the reflector's rules switched off.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use seasoned_core::{
    capture::{
        call::{Call, Capture},
        symptom::{Failure, fix_identity},
    },
    learn::{
        ledger::{Ledger, Rows},
        reflect::rules::Rules,
        submission::{Origin, Submission},
    },
    model::{
        advice::Excerpt,
        environment::Environment,
        identity::{Scope, Tenant},
        key::{Digest, Keyer},
        lesson::Basis,
        run::RunDocument,
        verdict::Check,
        vote::Topic,
    },
    recall::{
        answer::{Request, Shown, answer},
        block::BlockOptions,
    },
};
use seasoned_sanitize::Sanitizer;

/// A run, with its calls captured once for every replay.
pub struct Captured {
    project: String,
    document: RunDocument,
    calls: Vec<Call>,
}

impl Captured {
    /// A run with no verdict is taken to have passed.
    pub fn new(project: String, mut document: RunDocument) -> Self {
        let capture = Capture::default().for_run(&document.task, &document.tools);
        let attempts = std::mem::take(&mut document.attempts);
        let calls = attempts.iter().flat_map(|it| &it.calls).map(|it| capture.call(it)).collect();
        if document.checks.is_empty() {
            document.checks.push(Check::new("assumed", true));
        }
        Self { project, document, calls }
    }
}

/// What a replay comes to.
#[derive(Default)]
pub struct Replayed {
    /// Each run's fixes, by the run's place and the fix's identity.
    pub fixes: BTreeSet<(usize, String)>,
    /// The repeated mistakes whose fix was in the run's briefing.
    pub prevented: usize,
    /// Each run's briefing.
    pub briefings: Vec<Vec<String>>,
}

pub fn replay(runs: &[Captured], rules: Rules<'_>) -> Replayed {
    let (sanitizer, capture, now) =
        (Sanitizer::default(), Capture::default(), Timestamp::UNIX_EPOCH);
    let keyer = Keyer::new(&Tenant::new("bench").expect("the name is valid"), &[]);
    let (mut projects, mut replayed) = (BTreeMap::<&str, Rows>::new(), Replayed::default());
    for (at, Captured { project, document, calls }) in runs.iter().enumerate() {
        let (scope, rows) = (Scope::project(project), projects.entry(project).or_default());
        let mut pools: Vec<_> = rows.pools.values().filter(|it| it.weight() > Some(0)).collect();
        pools.sort_by_key(|it| std::cmp::Reverse(it.weight()));
        let playbook = Excerpt {
            summary: rows.summaries.get(&scope).cloned().unwrap_or_default(),
            best: pools.iter().take(Excerpt::POOLS).flat_map(|it| it.advice.clone()).collect(),
            for_error: Vec::new(),
        };
        let (task, environment, options) =
            (&*document.task, &Environment::new(), BlockOptions::default());
        let request = Request {
            project,
            task,
            failure: None,
            edited: &[],
            environment,
            briefing: true,
            options,
        };
        let briefing = answer(&request, &[playbook], &mut [], &mut Shown::default()).lines;

        let keys: BTreeSet<_> = calls.iter().filter_map(Call::failure).map(Failure::key).collect();
        let pools = keys
            .iter()
            .filter_map(|key| rows.pools.get(&keyer.pool(&scope, Topic::symptom(key).id)));
        let is_briefed = |id| briefing.iter().any(|line| line.id == id);
        replayed.prevented +=
            pools.filter(|pool| pool.advice.iter().any(|it| is_briefed(it.entry.id))).count();
        replayed.briefings.push(briefing.into_iter().map(|line| line.text.to_string()).collect());

        let content = Digest::of([at.to_be_bytes()]);
        let origin = Origin {
            scope,
            user: None,
            basis: Basis::Asserted,
            for_review: false,
            content,
            shown: Vec::new(),
            arm: None,
            now,
        };
        let scopes = [origin.scope.clone()];
        let Some(run) =
            Submission::new(document, calls.clone(), origin, &sanitizer, &capture, rules)
        else {
            continue;
        };
        replayed
            .fixes
            .extend(run.record().reflection.fixes.iter().map(|fix| (at, fix_identity(fix))));
        // Only the playbook is carried from run to run.
        let Rows { pools, summaries, .. } = std::mem::take(rows);
        let mut ledger =
            Ledger::new(Rows { pools, summaries, ..Rows::default() }, keyer.clone(), now);
        ledger.learn(&run, &scopes);
        *rows = ledger.close().0;
    }
    replayed
}

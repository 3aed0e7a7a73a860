//! A reported run, sanitized and reflected on, on its way to the ledger.

use jiff::Timestamp;
use seasoned_sanitize::Sanitizer;

use crate::{
    capture::{
        call::{Call, Capture},
        text::{sanitize_environment, sanitize_name, sanitize_task},
        words::cues,
    },
    learn::{
        playbook::{self, Trace},
        reflect::{Reflected, reflect_on, rules::Rules, timeline::Timeline},
    },
    model::{
        advice::Advice,
        delivery::Arm,
        fix::{StepKind, Strength},
        identity::Scope,
        key::{Digest, Id},
        lesson::{Basis, CheckResult},
        record::{RunRecord, Tally, run_key},
        run::RunDocument,
        verdict::Verdict,
        vote::Contribution,
    },
};

/// A sanitized run on its way to the ledger.
#[derive(Debug, Clone)]
pub struct Submission {
    pub(crate) record: RunRecord,
    pub(crate) merge_key: Digest,
    /// Needed only to tell whether the run followed what it was shown.
    pub(crate) calls: Vec<Call>,
    /// For a run with a name, a digest of its first call, of its first two, and so on.
    call_digests: Vec<Digest>,
    /// Whether it is a run of its own, even with an earlier one's name and calls.
    is_new: bool,
    pub(crate) trace: Trace,
    /// Lessons, and pools of the playbook.
    pub(crate) shown: Vec<Id>,
}

/// What a run document does not say about itself.
#[derive(Debug, Clone)]
pub struct Origin {
    /// Where its lesson goes.
    pub scope: Scope,
    /// Whose run it is.
    pub user: Option<String>,
    /// How its checks' results are known.
    pub basis: Basis,
    /// Whether, with no checks, it is a draft for a person to review.
    pub for_review: bool,
    /// Tells this form of the run from any other.
    pub content: Digest,
    /// The lessons that it was shown.
    pub shown: Vec<Id>,
    /// Its arm, if anything matched it.
    pub arm: Option<Arm>,
    /// Stands in for a missing `started_at`.
    pub now: Timestamp,
}

impl Submission {
    /// Sanitizes `run` and reflects on `calls`, which stand for its attempts' calls.
    ///
    /// `None` if nothing is left of the task once recalled blocks are removed from it.
    pub fn new(
        run: &RunDocument,
        mut calls: Vec<Call>,
        origin: Origin,
        sanitizer: &Sanitizer,
        capture: &Capture,
        rules: Rules<'_>,
    ) -> Option<Self> {
        let task = Some(sanitize_task(sanitizer, &run.task)).filter(|task| !task.is_empty())?;
        let name = |text: &str| sanitize_name(sanitizer, text);
        let own = || calls.iter().filter(|call| !call.is_carried);
        let tally = Tally {
            attempts: run.attempts.len(),
            calls: own().count(),
            failed_calls: own().filter(|call| call.failed()).count(),
            call_ms: own().filter_map(Call::duration_ms).sum::<f64>() as u64,
        };
        // A run that was held out says nothing about any lesson.
        let shown =
            if origin.arm.is_some_and(Arm::is_withheld) { Vec::new() } else { origin.shown };
        let own_calls = if shown.is_empty() { Vec::new() } else { own().cloned().collect() };
        let call_digests =
            run.run_id.iter().flat_map(|_| running_digests(&calls)).collect::<Vec<_>>();
        let passed = run.checks.iter().filter(|check| check.passed == Some(true));
        calls.extend(passed.filter_map(|c| c.command.as_deref()).map(|c| capture.passed_check(c)));

        let reported = run.checks.iter().map(|check| (&check.name, check.passed));
        let missing = run
            .required_checks
            .iter()
            .filter(|required| run.checks.iter().all(|check| check.name != **required));
        let checks = reported.chain(missing.map(|required| (required, None)));

        let timeline = Timeline::of(&calls);
        let Reflected { reflection, failures, guesses } = reflect_on(&timeline, rules);
        let votes = playbook::of_calls(&timeline, &reflection, &guesses);
        // Which of an API's many fixes a request needs shows only in the request's words.
        let is_apis =
            reflection.fixes.iter().any(|it| it.action.kind == StepKind::Call && it.is_overcome());
        let cues = if is_apis {
            cues(&format!("{} {task}", run.intent.as_deref().unwrap_or_default()))
        } else {
            Vec::new()
        };
        let has_trials = !votes.is_empty() || !shown.is_empty();
        // What an earlier turn did was not done on this run's advice.
        let followed = &timeline[timeline.partition_point(|it| it.call.is_carried)..];
        let trace = if has_trials { Trace::of(followed) } else { Trace::default() };
        let record = RunRecord {
            key: match &run.run_id {
                Some(run_id) => run_key(&origin.scope.project, run_id),
                None => {
                    let owner = [origin.user.as_deref().unwrap_or_default()];
                    let place = origin.scope.parts().into_iter().chain(owner).map(str::as_bytes);
                    Digest::of(place.chain([&origin.content.0[..]]))
                }
            },
            seen: vec![origin.content],
            lesson: None,
            scope: origin.scope,
            user: origin.user,
            at: run.started_at.map_or(origin.now, |at| at.min(origin.now)),
            run_id: run.run_id.as_deref().map(name),
            task,
            intent: run.intent.as_deref().map(name),
            task_id: run.task_id.as_deref().map(name),
            source: run.source.as_deref().map(name),
            environment: sanitize_environment(sanitizer, &run.environment),
            basis: origin.basis,
            for_review: origin.for_review,
            is_untrusted: false,
            checks: checks
                .map(|(check, passed)| CheckResult { name: name(check), passed })
                .collect(),
            failures,
            costs: Vec::new(),
            calls_digest: call_digests.last().copied(),
            rerun: None,
            reflection,
            tally,
            delivered: Vec::new(),
            arm: origin.arm,
            playbook: Some(Contribution { votes, cues, ..Contribution::default() }),
        };
        Some(Self {
            merge_key: record.merge_key(),
            record,
            calls: own_calls,
            call_digests,
            is_new: false,
            trace,
            shown,
        })
    }

    /// The run as it would be stored if it were new.
    pub fn record(&self) -> &RunRecord {
        &self.record
    }

    /// Its key if its name is another run's.
    pub(crate) fn rerun_key(&self) -> Digest {
        Digest::of([self.record.key].iter().chain(&self.record.seen).map(|it| it.0))
    }

    /// Whether it is `earlier` again: only a verdict, or the same calls and perhaps more.
    pub(crate) fn continues(&self, earlier: &RunRecord) -> bool {
        if self.is_new {
            return false;
        }
        let (ours, theirs) = (self.record.tally.calls, earlier.tally.calls);
        let has_its_calls = match earlier.calls_digest {
            Some(digest) => self.call_digests.get(theirs.saturating_sub(1)) == Some(&digest),
            None => ours >= theirs,
        };
        // Replacing a run takes its votes out, which could cost an entry its place. A verified run
        // is never replaced.
        let may_replace =
            !self.record.is_untrusted || earlier.is_unconfirmed() || earlier.is_verified();
        ours == 0
            || has_its_calls
                && may_replace
                && self.record.user == earlier.user
                && (theirs == 0 || self.record.task == earlier.task)
    }

    /// Stores it as a new run, even if an earlier one has its `run_id` and the same calls.
    #[must_use]
    pub fn never_continuing(self) -> Self {
        Self { is_new: true, ..self }
    }

    /// Marks it as reported by a caller that may not verify runs.
    pub fn distrust(&mut self) {
        self.record.is_untrusted = true;
    }

    /// For a run whose checks passed before it began. Unless it overcame a failure, their passing
    /// again says nothing of its work, so it becomes a draft.
    #[must_use]
    pub fn draft_unless_it_fixed_something(mut self) -> Self {
        let record = &mut self.record;
        // A holdout needs the verdicts of both arms, and memory spares one of them its failures.
        let is_compared = record.arm.and_then(Arm::holdout).is_some();
        if record.is_verified() && record.reflection.strength <= Strength::Worked && !is_compared {
            (record.checks, record.for_review) = (Vec::new(), true);
            record.playbook.iter_mut().for_each(|it| it.stayed_green = true);
        }
        self
    }

    /// What the run's checks add up to.
    pub fn verdict(&self) -> Verdict {
        self.record.verdict()
    }

    /// Whether the run did what `advice` says.
    pub fn follows(&self, advice: &Advice) -> bool {
        self.trace.follows(advice)
    }

    /// How many redactions the kept text has.
    pub fn redactions(&self) -> usize {
        let RunRecord { task, environment, reflection, .. } = &self.record;
        let steps = reflection.steps.iter().map(|step| &step.text);
        let symptoms = reflection.fixes.iter().filter_map(|fix| fix.symptom.line.as_ref());
        let texts = [task].into_iter().chain(environment.values()).chain(steps).chain(symptoms);
        texts.map(|text| seasoned_sanitize::redactions(text)).sum()
    }
}

/// Of what each call did, and not of how it ended: a result may arrive later.
fn running_digests(calls: &[Call]) -> impl Iterator<Item = Digest> {
    calls.iter().filter(|call| !call.is_carried).scan(Digest([0; 16]), |digest, call| {
        let actions = call.actions.iter().map(|(action, _)| action.text.as_bytes());
        *digest = Digest::of([&digest.0[..], call.tool().as_bytes()].into_iter().chain(actions));
        Some(*digest)
    })
}

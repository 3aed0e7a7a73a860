//! The comparison of the runs with and without memory.
#![allow(clippy::unwrap_used)]

use seasoned_core::model::{
    delivery::{Arm, Holdout},
    key::Digest,
};
use seasoned_stats::{Benefit, Estimate, Group, Overview};

const GIVEN: Arm = Arm::Given(Holdout(5000));
const WITHHELD: Arm = Arm::Withheld(Holdout(5000));

fn runs(arm: Arm, passed: u64, runs: u64) -> Group {
    Group { arm: Some(arm), runs, passed, failed: runs - passed, ..Group::default() }
}

fn failing(arm: Arm, failed_calls: impl IntoIterator<Item = u64>) -> Vec<Group> {
    let run = |failed_calls: u64| Group {
        failed_calls,
        squared_failed_calls: failed_calls.pow(2),
        ..runs(arm, 1, 1)
    };
    failed_calls.into_iter().map(run).collect()
}

fn benefit(groups: &[Group]) -> Benefit {
    Overview::new("billing", groups, &[], Vec::new()).benefit
}

#[track_caller]
fn assert_near(found: Estimate, expected: [f64; 3]) {
    let found = [found.value, found.low, found.high];
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 5e-4), "{found:?}");
}

/// Table II of "Interval estimation for the difference between independent proportions" (1998).
#[test]
fn pass_rates_get_the_intervals_that_newcombe_published() {
    for (with, without, expected) in [
        ((56, 70), (48, 80), [0.2, 0.0524, 0.3339]),
        ((9, 10), (3, 10), [0.6, 0.1705, 0.8090]),
        ((0, 10), (0, 20), [0.0, -0.1611, 0.2775]),
        ((10, 10), (0, 10), [1.0, 0.6075, 1.0]),
    ] {
        let groups = [runs(GIVEN, with.0, with.1), runs(WITHHELD, without.0, without.1)];
        assert_near(benefit(&groups).pass_rate.unwrap().difference, expected);
    }
}

#[test]
fn failed_calls_get_students_and_welchs_intervals() {
    let groups = [failing(GIVEN, 0..10), failing(WITHHELD, 3..13)].concat();
    let compared = benefit(&groups).failed_calls.unwrap();
    // Both deviations are 3.0277, and t is 2.2622 at 9 degrees and 2.1009 at 18.
    assert_near(compared.with_memory, [4.5, 2.3341, 6.6659]);
    assert_near(compared.difference, [-3.0, -5.8447, -0.1553]);
}

#[test]
fn runs_that_all_agree_still_leave_doubt() {
    let groups = [failing(GIVEN, [0; 10]), failing(WITHHELD, [1; 10])].concat();
    let difference = benefit(&groups).failed_calls.unwrap().difference;
    assert!(difference.low < -1.2 && difference.high > -0.8, "{difference:?}");
}

#[test]
fn nine_verdicts_are_too_few_however_many_runs_have_none() {
    let unjudged = Group { arm: Some(WITHHELD), runs: 50, ..Group::default() };
    let found = benefit(&[runs(GIVEN, 90, 100), runs(WITHHELD, 9, 9), unjudged]);
    assert!(found.too_few_runs && found.pass_rate.is_none() && found.failed_calls.is_some());
    assert_eq!((found.without_memory.no_verdict, found.without_memory.pass_rate), (50, Some(1.0)));
    assert!(benefit(&[]).too_few_runs);
}

#[test]
fn runs_that_chance_did_not_place_are_left_out() {
    let drawn = [runs(GIVEN, 10, 20), runs(WITHHELD, 10, 20)];
    let others = [runs(Arm::Undrawn, 500, 500), Group { arm: None, ..runs(GIVEN, 0, 500) }];
    assert_eq!(benefit(&[drawn, others].concat()), benefit(&drawn));
}

#[test]
fn a_change_of_holdout_does_not_pass_for_a_benefit() {
    // Memory does nothing. The holdout shrank just as the tasks got easier.
    let (given, withheld) = (Arm::Given(Holdout(1000)), Arm::Withheld(Holdout(1000)));
    let found = benefit(&[
        runs(GIVEN, 30, 100),
        runs(WITHHELD, 30, 100),
        runs(given, 810, 900),
        runs(withheld, 90, 100),
    ]);
    assert!(found.with_memory.pass_rate.unwrap() > found.without_memory.pass_rate.unwrap() + 0.2);
    assert!(found.pass_rate.unwrap().difference.value.abs() < 1e-9);
}

#[test]
fn with_no_effect_about_one_trial_in_twenty_finds_one() {
    let mut false_alarms = [0, 0];
    for trial in 0..400_u32 {
        let run = |n: u32| {
            let key = Digest::of([trial, n].map(u32::to_be_bytes));
            let failed_calls = u64::from(key.0[1].leading_zeros());
            let outcome = runs(Holdout::of(0.3).draw(key), (key.0[0] < 180).into(), 1);
            Group { failed_calls, squared_failed_calls: failed_calls.pow(2), ..outcome }
        };
        let found = benefit(&(0..120).map(run).collect::<Vec<_>>());
        for (alarms, compared) in false_alarms.iter_mut().zip([found.pass_rate, found.failed_calls])
        {
            let Estimate { low, high, .. } = compared.unwrap().difference;
            *alarms += u32::from(low > 0.0 || high < 0.0);
        }
    }
    assert!(false_alarms.iter().all(|it| (8..=34).contains(it)), "{false_alarms:?} of 400");
}

//! What the stored runs add up to.

use std::time::Duration;

use seasoned::{
    Audience, Check, Experience, Identity, Query, RunDocument, Timestamp, ToolCall,
    encryption::KeyDirectory,
    stats::{Stats, StatsQuery},
    verify,
};
use seasoned_testkit::{TestStore, runs::*};

use crate::look::learn_all;

pub async fn stats(experience: &Experience) -> Stats {
    experience.stats(StatsQuery::default()).await.unwrap()
}

/// A failed run that misses `module` so many times.
pub fn stuck(run_id: &str, module: &str, times: usize) -> RunDocument {
    checked(BILLING, vec![fails("pytest", &no_module(module)); times], false).run_id(run_id)
}

fn on(day: u8, mut run: RunDocument) -> RunDocument {
    run.started_at = Some(format!("2026-03-{day:02}T12:00:00Z").parse().unwrap());
    run
}

async fn faults(experience: &Experience) -> Vec<(String, u64, u64)> {
    let faults = stats(experience).await.overview.faults.into_iter();
    faults.map(|it| (it.symptom.line.unwrap().to_string(), it.runs, it.failed_calls)).collect()
}

async fn the_benefit_compares_the_runs_that_had_a_match_and_were_drawn(store: &TestStore) {
    let (before, experience) =
        (store.open().await, store.open_with(Experience::builder().holdout(0.5)).await);
    before.learn(&verified(BILLING, "yaml")).await.unwrap();
    let undrawn = before.recall(BILLING).await.unwrap().delivery.unwrap();
    let mut runs = vec![stuck("before the holdout", "toml", 9).delivery(undrawn)];
    let mut withheld = 0;
    for run_id in (0..60).map(|n| n.to_string()) {
        let recall = experience.recall(Query::task(BILLING).run_id(&run_id)).await.unwrap();
        withheld += u64::from(recall.withheld);
        let run = match recall.withheld {
            true => stuck(&run_id, "yaml", 2),
            false => checked(BILLING, [ok("pip install yaml"), ok("pytest")], true).run_id(run_id),
        };
        runs.push(run.delivery(recall.delivery.unwrap()));
    }
    learn_all(&experience, runs).await;

    let overview = experience.overview(StatsQuery::default()).await.unwrap();
    assert_eq!((overview.total.runs, overview.hit_rate), (62, Some(61.0 / 62.0)));
    let benefit = overview.benefit;
    assert_eq!(
        (benefit.with_memory.passed, benefit.with_memory.runs),
        (60 - withheld, 60 - withheld)
    );
    assert_eq!(benefit.without_memory.failed, withheld);
    assert!(benefit.pass_rate.unwrap().difference.low > 0.7);
    assert_eq!(benefit.failed_calls.unwrap().difference.value, -2.0);
}

async fn a_run_whose_only_match_is_a_hint_counts_in_either_arm(store: &TestStore) {
    let experience = store.open_with(Experience::builder().holdout(0.5)).await;
    // A fix for one run's port is in no briefing.
    let serve = "python -m http.server 5253";
    let busy = || fails(serve, "OSError: [Errno 98] Address already in use");
    let calls = [busy(), ok("fuser -k 5253/tcp"), ok(serve)];
    experience.learn(&checked("Preview the site", calls, true)).await.unwrap();
    let learner = experience.verified_by(verify::tool("shell"));
    let mut hinted = 0;
    for n in 0..24 {
        let run = learner.begin(format!("Chore{n}")).run_id(n.to_string()).await;
        assert_eq!(run.block(), None);
        if n < 16 {
            hinted += u64::from(run.report(busy()).await.is_some());
        }
        run.abandon().await;
    }
    let benefit = stats(&experience).await.overview.benefit;
    assert!((1..16).contains(&hinted));
    assert_eq!((benefit.with_memory.runs, benefit.without_memory.runs), (hinted, 16 - hinted));
}

async fn a_run_keeps_its_arm_and_counts_once_when_it_comes_again(store: &TestStore) {
    let experience = store.open_with(Experience::builder().holdout(1.0)).await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    let token = experience.recall(BILLING).await.unwrap().delivery.unwrap();
    let waiting = RunDocument::new(BILLING).run_id("a").check(Check::pending("review"));
    experience.learn(&waiting.clone().delivery(token)).await.unwrap();
    experience.learn(&waiting.attempt([ok("pytest")])).await.unwrap();
    let counts = stats(&experience).await.overview.benefit.without_memory;
    assert_eq!((counts.runs, counts.no_verdict, counts.pass_rate), (1, 1, None));

    experience.sign_off("a", "review", true, "reviewer").await.unwrap();
    let counts = stats(&experience).await.overview.benefit.without_memory;
    assert_eq!((counts.runs, counts.passed), (1, 1));
}

async fn runs_are_counted_by_day_and_an_approval_is_no_verdict(store: &TestStore) {
    let experience = store.open().await;
    learn_all(
        &experience,
        [
            on(1, stuck("a", "toml", 1)),
            on(2, stuck("b", "toml", 2)),
            on(2, verified(BILLING, "yaml")),
        ],
    )
    .await;
    let mut drafts = experience.batch().unwrap().for_review(true);
    drafts.add(&on(2, RunDocument::new("Tidy up").attempt([ok("make clean")]))).unwrap();
    experience.approve(drafts.store().await.unwrap()[0].id, "reviewer").await.unwrap();

    let overview = stats(&experience).await.overview;
    let days: Vec<_> = overview
        .days
        .iter()
        .map(|it| (it.day.day(), it.unmatched.runs, it.unmatched.failed_calls))
        .collect();
    assert_eq!(days, [(1, 1, 1), (2, 3, 3)]);
    assert_eq!(
        (overview.total.passed, overview.total.failed, overview.total.no_verdict),
        (1, 2, 1)
    );
    assert_eq!(["validated", "quarantined", "draft"].map(|it| overview.lessons[it]), [2, 2, 0]);
    assert_eq!(overview.faults.len(), 1);

    let later =
        experience.stats(StatsQuery::default().since("2026-03-02".parse().unwrap())).await.unwrap();
    assert_eq!(
        (later.overview.total.runs, later.workflows[0].counts.runs, later.overview.faults.len()),
        (3, 2, 0)
    );
}

async fn a_workflow_gathers_its_wordings_and_has_a_recipe_while_one_is_validated(
    store: &TestStore,
) {
    let experience = store.open().await;
    let slow = |call: ToolCall| call.timed(Timestamp::UNIX_EPOCH, Duration::from_secs(3));
    let retried = RunDocument::new("Deploy ticket 7 to staging")
        .attempt([fails("make deploy", "make: *** No rule")]);
    let named = |task: &str| {
        let mut run = RunDocument::new(task);
        run.task_id = Some("refund".into());
        run
    };
    learn_all(
        &experience,
        [
            on(
                1,
                retried
                    .attempt([slow(ok("./deploy.sh"))])
                    .check(Check::new("smoke", true))
                    .run_id("first"),
            ),
            on(2, checked("Please deploy ticket 81 to staging.", [], false).run_id("second")),
            on(3, RunDocument::new("deploying ticket 9 to staging").run_id("third")),
            named("I want my money back"),
            named("Return this order"),
            RunDocument::new("Deploy ticket 7 to production"),
        ],
    )
    .await;

    let workflows = stats(&experience).await.workflows;
    assert_eq!(workflows.iter().map(|it| it.counts.runs).collect::<Vec<_>>(), [3, 2, 1]);
    let deploy = &workflows[0];
    assert_eq!(
        (deploy.counts.pass_rate, deploy.retries, deploy.duration_ms),
        (Some(0.5), 1, Some(3000.0))
    );
    assert_eq!(
        deploy.evidence.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["third", "second", "first"]
    );
    let recipe = deploy.recipe.as_ref().unwrap();
    assert_eq!(recipe.steps[0].text, "./deploy.sh");

    experience.revoke(recipe.lesson, "ops", None).await.unwrap();
    assert_eq!(stats(&experience).await.workflows[0].recipe, None);
}

async fn faults_recur_have_no_fix_and_come_costliest_first(store: &TestStore) {
    let experience = store.open().await;
    let runs = [
        ("a", "yaml", 1),
        ("b", "yaml", 1),
        ("c", "yaml", 1),
        ("d", "toml", 4),
        ("e", "toml", 1),
        ("f", "once", 9),
    ];
    learn_all(&experience, runs.map(|(run_id, module, times)| stuck(run_id, module, times))).await;
    let missing = |module| format!("ModuleNotFoundError: No module named '{module}'");
    assert_eq!(faults(&experience).await, [(missing("toml"), 2, 5), (missing("yaml"), 3, 3)]);

    experience.learn(&checked(BILLING, recovery("toml"), false)).await.unwrap();
    assert_eq!(faults(&experience).await[0], (missing("toml"), 3, 6));
    let fix = experience.learn(&verified(BILLING, "toml")).await.unwrap();
    assert_eq!(faults(&experience).await, [(missing("yaml"), 3, 3)]);
    experience.revoke(fix.id, "ops", None).await.unwrap();
    assert_eq!(faults(&experience).await[0], (missing("toml"), 4, 7));
    experience.delete(fix.id, "ops").await.unwrap();
    assert_eq!(faults(&experience).await[0], (missing("toml"), 3, 6));
}

async fn a_fix_that_repeats_a_value_or_is_granted_is_a_known_fix(store: &TestStore) {
    let experience = store.open().await;
    let taken = || fails("npm start", "Error: listen EADDRINUSE: address already in use :::3000");
    let blocked =
        ["a", "b"].map(|run_id| checked("Start the shop", [taken()], false).run_id(run_id));
    learn_all(
        &experience,
        blocked.into_iter().chain([stuck("c", "yaml", 1), stuck("d", "yaml", 1)]),
    )
    .await;
    let shop = experience.acting_as(Identity::new("acme", "shop"));
    shop.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert_eq!(faults(&experience).await.len(), 2);

    let freed =
        checked("Start the shop", [taken(), ok("fuser -k 3000/tcp"), ok("npm start")], true);
    let lesson = experience.lesson(experience.learn(&freed).await.unwrap().id).await.unwrap();
    assert!(!lesson.fixes[0].symptom.values.is_empty());
    shop.grant("billing", "owner").await.unwrap();
    assert_eq!(faults(&experience).await, []);
}

async fn a_pattern_is_the_longest_sequence_in_three_verified_runs(store: &TestStore) {
    let experience = store.open().await;
    let run = |n: usize, passed| {
        let steps = [&format!("touch own{n}"), "npm ci", "npm run build", "npm publish"];
        checked(&format!("Release part{n}"), steps.map(ok), passed).run_id(n.to_string())
    };
    learn_all(&experience, [run(1, true), run(2, true), run(3, false)]).await;
    assert_eq!(stats(&experience).await.patterns, []);

    learn_all(&experience, [run(4, true)]).await;
    let [pattern] = &stats(&experience).await.patterns[..] else { panic!("one pattern") };
    let steps: Vec<_> = pattern.steps.iter().map(|step| step.text.as_str()).collect();
    assert_eq!((steps, pattern.runs), (vec!["npm ci", "npm run build", "npm publish"], 3));
    assert!(pattern.evidence.iter().all(|run| run.run_id.as_deref().is_some_and(|id| id != "3")));
}

async fn every_page_of_runs_is_counted_even_if_they_share_a_time(store: &TestStore) {
    let experience = store.open().await;
    let run =
        |n: usize| on(1, RunDocument::new(format!("Chore{}", n % 2 * n)).run_id(n.to_string()));
    learn_all(&experience, (0..1100).map(run)).await;
    let found = experience.stats(StatsQuery::default().limit(3)).await.unwrap();
    assert_eq!(found.workflows.iter().map(|it| it.counts.runs).collect::<Vec<_>>(), [550, 1, 1]);
}

async fn private_runs_count_for_their_user_alone_on_an_encrypted_tenant(store: &TestStore) {
    let keys = tempfile::tempdir().unwrap();
    let builder = Experience::builder()
        .audience(Audience::User)
        .encryption_keys(KeyDirectory::new(keys.path()));
    let experience = store.open_with(builder).await;
    let user = |project, name| experience.acting_as(Identity::new("acme", project).user(name));
    learn_all(&user("billing", "ann"), ["a", "b"].map(|run_id| stuck(run_id, "quince", 1))).await;

    let own = stats(&user("billing", "ann")).await;
    assert_eq!(
        (own.overview.total.runs, own.overview.faults.len(), own.workflows.len()),
        (2, 1, 1)
    );
    assert!(!store.holds("quince"));
    for outsider in [user("billing", "bob"), user("shop", "ann"), experience.clone()] {
        let Stats { overview, workflows, .. } = stats(&outsider).await;
        assert_eq!((overview.total.runs, overview.faults.len(), workflows.len()), (0, 0, 0));
        assert!(overview.lessons.values().all(|count| *count == 0));
    }
}

on_every_store![
    the_benefit_compares_the_runs_that_had_a_match_and_were_drawn,
    a_run_whose_only_match_is_a_hint_counts_in_either_arm,
    a_run_keeps_its_arm_and_counts_once_when_it_comes_again,
    runs_are_counted_by_day_and_an_approval_is_no_verdict,
    a_workflow_gathers_its_wordings_and_has_a_recipe_while_one_is_validated,
    faults_recur_have_no_fix_and_come_costliest_first,
    a_fix_that_repeats_a_value_or_is_granted_is_a_known_fix,
    a_pattern_is_the_longest_sequence_in_three_verified_runs,
    every_page_of_runs_is_counted_even_if_they_share_a_time,
    private_runs_count_for_their_user_alone_on_an_encrypted_tenant,
];

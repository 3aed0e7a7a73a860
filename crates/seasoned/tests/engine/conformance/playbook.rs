//! What runs agree on, and what the next run is told of it.

use seasoned::{
    Conversation, Experience, Query, RunDocument, ToolCall,
    playbook::{Entry, Kind, Status},
    stats::StatsQuery,
    verify,
};
use seasoned_testkit::{TestStore, runs::*};

use crate::look::{briefing, hint, learn_all};

const YAML_FIX: &str =
    "Fix: `pytest` fails with \"ModuleNotFoundError: No module named 'yaml'\" → `pip install yaml`";
const TASKS: [&str; 4] =
    ["Add a currency", "Speed up the ledger", "Rename an invoice", "Drop a column"];

/// A run of `calls` for each of the first `count` tasks.
fn runs(count: usize, calls: &[ToolCall], passed: bool) -> Vec<RunDocument> {
    TASKS[..count].iter().map(|task| checked(task, calls.to_vec(), passed)).collect()
}

async fn fixes(experience: &Experience) -> Vec<Entry> {
    let mut entries = experience.playbook().list().await.unwrap();
    entries.retain(|it| it.kind == Kind::Fix);
    entries
}

async fn an_unrelated_task_is_briefed_and_shown_no_lesson(store: &TestStore) {
    let experience = store.open().await;
    learn_all(&experience, runs(3, &recovery("yaml"), true)).await;
    let recall = experience.recall("Water my ferns").await.unwrap();
    assert!(recall.lessons.is_empty());
    let block = recall.block.unwrap();
    assert!(block.contains(&format!("\n{YAML_FIX} (worked 3 of 3)\n")), "{block}");
    assert!(block.contains("\nTest: `pytest` (passed in 3 runs)\n"), "{block}");
    let without = experience.recall(Query::task("Water my ferns").briefing(false)).await.unwrap();
    assert_eq!(without.block, None);
}

async fn the_remedy_is_the_change_that_the_runs_share(store: &TestStore) {
    let experience = store.open().await;
    let runs = TASKS.iter().zip(["rich", "tqdm", "click"]).map(|(task, bystander)| {
        let install = format!("pip install {bystander} pyyaml");
        checked(task, [fails("pytest", &no_module("yaml")), ok(&install), ok("pytest")], true)
    });
    learn_all(&experience, runs).await;
    let [fix] = &fixes(&experience).await[..] else { panic!() };
    assert_eq!((fix.advice.as_str(), fix.runs), ("`pip install pyyaml`", 3));
    assert_eq!(experience.playbook().show(fix.id).await.unwrap().cited.len(), 3);
    assert_eq!(hint(&experience, &no_module("yaml")).await, [fix.text.as_str()]);
    assert_eq!(hint(&experience, &no_module("toml")).await, [""; 0]);
}

async fn recipes_come_from_runs_in_which_nothing_failed(store: &TestStore) {
    let experience = store.open().await;
    let runs = TASKS.iter().zip(["rate", "ledger", "invoice"]).map(|(task, name)| {
        let edit =
            ToolCall::new("edit_file", serde_json::json!({ "path": format!("api/{name}.proto") }));
        let test = ok(&format!("pytest tests/test_{name}.py"));
        checked(task, [ok("uv sync"), edit, ok("buf generate"), test, ok("ruff check")], true)
    });
    learn_all(&experience, runs).await;
    assert_eq!(
        briefing(&experience).await,
        [
            "Setup: `uv sync` (in 3 of 3 runs)",
            "Test: `pytest <file>` (passed in 3 runs)",
            "Lint: `ruff check` (passed in 3 runs)",
            "After editing `api/**/*.proto`: `buf generate` (in 3 of 3 runs)",
        ]
    );
}

async fn what_unverified_runs_agree_on_waits_for_a_person(store: &TestStore) {
    let experience = store.open().await;
    learn_all(&experience, runs(3, &recovery("yaml"), false)).await;
    let [fix] = &fixes(&experience).await[..] else { panic!() };
    assert_eq!((fix.status, fix.runs), (Status::Proposed, 3));
    assert_eq!(briefing(&experience).await, [""; 0]);
    assert_eq!(hint(&experience, &no_module("yaml")).await, [""; 0]);

    experience.playbook().approve(fix.id, "ops").await.unwrap();
    assert_eq!(briefing(&experience).await, [format!("{YAML_FIX} (approved by a person)")]);
}

async fn advice_that_destroys_work_or_weakens_a_check_is_only_proposed(store: &TestStore) {
    let experience = store.open().await;
    for (command, error, remedy) in [
        (
            "apt-get install jq",
            "E: Could not get lock /var/lib/dpkg/lock. It is held by process 7",
            "kill -9 7 && apt-get install jq",
        ),
        (
            "docker ps",
            "permission denied: /var/run/docker.sock",
            "chmod 666 /var/run/docker.sock && docker ps",
        ),
        ("git push", "error: failed to push some refs to 'origin'", "git push --force"),
        (
            "git commit -m x",
            "husky - pre-commit script failed (code 1)",
            "git commit --no-verify -m x",
        ),
    ] {
        learn_all(&experience, runs(4, &[fails(command, error), ok(remedy)], true)).await;
        assert_eq!(hint(&experience, error).await, [""; 0]);
    }
    let statuses: Vec<_> = fixes(&experience).await.iter().map(|it| it.status).collect();
    assert_eq!(statuses, [Status::Proposed; 4]);
    let block = experience.recall(TASKS[0]).await.unwrap().block.unwrap_or_default();
    assert!(["kill", "--force", "--no-verify"].iter().all(|it| !block.contains(it)), "{block}");
}

async fn a_stale_remedy_is_gone_after_three_runs_however_many_lessons_hold_it(store: &TestStore) {
    let experience = store.open().await;
    learn_all(&experience, (0..40).map(|n| verified(&format!("Port module m{n}"), "yaml"))).await;
    let error = no_module("yaml");
    for task in &TASKS[..3] {
        let given = experience.recall(Query::error(&error)).await.unwrap().delivery.unwrap();
        let calls = [fails("pytest", &error), ok("pip install yaml"), fails("pytest", &error)];
        experience.learn(&checked(task, calls, false).delivery(given)).await.unwrap();
    }
    assert_eq!(fixes(&experience).await[0].status, Status::Retired);
    assert_eq!(hint(&experience, &error).await, [""; 0]);
    let block = experience.recall("Port module m7").await.unwrap().block.unwrap_or_default();
    assert!(!block.contains("pip install yaml"), "{block}");

    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert_eq!(fixes(&experience).await[0].status, Status::Active);
}

async fn a_fix_that_prevents_its_symptom_stays_and_stats_show_it(store: &TestStore) {
    let experience = store.open().await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    for n in 0..30 {
        let task = format!("Port module m{n}");
        let given = experience.recall(&task).await.unwrap().delivery.unwrap();
        let run = checked(&task, [ok("pip install yaml"), ok("pytest")], true);
        experience.learn(&run.delivery(given)).await.unwrap();
    }
    assert!(briefing(&experience).await.contains(&format!("{YAML_FIX} (worked 31 of 31)")));
    let stats = experience.stats(StatsQuery::default()).await.unwrap();
    let mistakes = stats.playbook[0].mistakes;
    assert_eq!((mistakes.before, mistakes.since, mistakes.runs_since), (1, 0, 30));
}

async fn a_conversation_is_briefed_once_and_a_missed_fix_is_hinted_once(store: &TestStore) {
    let experience = store.open().await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    let (learner, chat) = (experience.verified_by(verify::tool("shell")), Conversation::default());
    let first = learner.begin(TASKS[0]).within(&chat).await;
    assert!(first.block().unwrap().contains(YAML_FIX));
    let failure = || fails("pytest", &no_module("yaml"));
    assert!(first.report(failure()).await.unwrap().contains(YAML_FIX));
    assert_eq!(first.report(failure()).await, None);
    first.abandon().await;
    assert_eq!(learner.begin(TASKS[1]).within(&chat).await.block(), None);
}

async fn a_holdout_withholds_the_briefing(store: &TestStore) {
    let experience = store.open_with(Experience::builder().holdout(1.0)).await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    let recall = experience.recall(TASKS[0]).await.unwrap();
    assert!(recall.withheld && recall.block.is_none() && recall.briefing.is_empty());
}

async fn a_slip_of_the_hand_and_the_tasks_own_failing_test_are_never_shown(store: &TestStore) {
    let experience = store.open().await;
    for (command, error) in [
        ("pytset --lf", "sh: pytset: command not found"),
        ("make tset", "make: *** No rule to make target 'tset'.  Stop."),
        ("pytest", "FAILED test_rate.py::test_euro - AssertionError: assert 1 == 2"),
    ] {
        experience
            .learn(&checked(BILLING, [fails(command, error), ok("make")], true))
            .await
            .unwrap();
        assert_eq!(hint(&experience, error).await, [""; 0]);
    }
    let block = experience.recall(BILLING).await.unwrap().block.unwrap();
    assert!(!block.contains("test_euro"), "{block}");
}

async fn tasks_do_not_match_on_their_template(store: &TestStore) {
    let experience = store.open().await;
    let poured = |job: &str| {
        format!(
            "You are working in the billing repository. Read the contributing guide before you \
             change anything. Keep each change small, and report what you did.\n{job}"
        )
    };
    let deploy = poured("Deploy the staging cluster");
    experience.learn(&checked(&deploy, [ok("./deploy.sh staging")], true)).await.unwrap();
    assert_eq!(experience.recall(&deploy).await.unwrap().lessons.len(), 1);
    assert!(experience.recall(poured("Translate my footer")).await.unwrap().lessons.is_empty());
}

async fn a_recipe_never_needs_what_one_run_made(store: &TestStore) {
    let experience = store.open().await;
    let calls =
        [ok("mkdir demo"), ok("cd demo && make"), ok("python -m venv env"), ok("env/bin/pytest")];
    learn_all(&experience, runs(3, &calls, true)).await;
    assert_eq!(briefing(&experience).await, ["Setup: `python -m venv env` (in 3 of 3 runs)"]);
}

async fn a_last_command_is_the_task_and_no_set_up(store: &TestStore) {
    let experience = store.open().await;
    learn_all(&experience, runs(3, &[ok("npm ci"), ok("npm publish")], true)).await;
    assert_eq!(briefing(&experience).await, ["Setup: `npm ci` (in 3 of 3 runs)"]);
}

async fn the_right_flag_is_told_once_and_every_fix_of_a_long_run_is_a_hint(store: &TestStore) {
    let experience = store.open().await;
    let wrong = ["", " --all", " --batch"]
        .map(|it| fails(&format!("sh pay.sh{it}"), &format!("pay: unknown option{it}")));
    let run = checked(BILLING, wrong.into_iter().chain([ok("sh pay.sh --full")]), true);
    experience.learn(&run).await.unwrap();
    let [line] = &briefing(&experience).await[..] else { panic!() };
    assert!(line.ends_with("→ add `--full` (worked 1 of 1)"), "{line}");

    let long = (0..60).flat_map(|n| recovery(&format!("lib{n}")));
    experience.learn(&checked("Run the nightly jobs", long, true)).await.unwrap();
    assert!(hint(&experience, &no_module("lib59")).await[0].contains("`pip install lib59`"));
}

async fn a_required_flag_keeps_its_value(store: &TestStore) {
    let (experience, error) = (store.open().await, "error: the option --region is required");
    learn_all(
        &experience,
        runs(2, &[fails("sh export.sh", error), ok("sh export.sh --region eu")], true),
    )
    .await;
    assert_eq!(fixes(&experience).await[0].advice, "`sh export.sh --region eu` instead");
}

async fn another_use_of_a_flag_is_no_part_of_the_fix(store: &TestStore) {
    let (experience, error) = (store.open().await, "error: externally-managed-environment");
    let calls = [
        fails("pip install -e .", error),
        ok("pip install --break-system-packages attrs==23.1.0"),
        ok("pip install --break-system-packages -e ."),
    ];
    learn_all(&experience, runs(2, &calls, true)).await;
    assert_eq!(fixes(&experience).await[0].advice, "add `--break-system-packages`");
}

async fn what_a_person_replaced_is_in_no_lesson_either(store: &TestStore) {
    let experience = store.open().await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    let id = fixes(&experience).await[0].id;
    experience.playbook().edit(id, "`uv add pyyaml`", "ops").await.unwrap();
    let block = experience.recall(BILLING).await.unwrap().block.unwrap();
    assert!(block.contains("uv add pyyaml") && !block.contains("pip install"), "{block}");

    experience.playbook().edit(id, "`pip install yaml`, in the venv", "ops").await.unwrap();
    assert_eq!(experience.recall(BILLING).await.unwrap().lessons.len(), 1);
}

async fn a_fix_that_is_only_a_hint_can_be_looked_up_and_revoked(store: &TestStore) {
    let (experience, error) = (store.open().await, "curl: (28) Connection timed out");
    learn_all(&experience, runs(1, &[fails("sh fetch.sh", error), ok("sh fetch.sh")], true)).await;
    assert_eq!(fixes(&experience).await, []);
    let id = experience.recall(Query::error(error)).await.unwrap().briefing[0].id;
    assert_eq!(experience.playbook().show(id).await.unwrap().cited.len(), 1);
    experience.playbook().revoke(id, "ops", None).await.unwrap();
    assert_eq!(hint(&experience, error).await, [""; 0]);
}

async fn a_service_that_is_down_is_known_by_its_port(store: &TestStore) {
    let (experience, start) = (store.open().await, "docker compose up -d db");
    for (error, is_one_service) in [
        ("Error: connect ECONNREFUSED 127.0.0.1:5432", true),
        ("curl: (7) Failed to connect to localhost port 5432 after 12 ms", true),
        ("dial tcp 127.0.0.1:45432: connect: connection refused", false),
    ] {
        let calls = [fails("make test", error), ok(start), ok("make test")];
        learn_all(&experience, runs(2, &calls, true)).await;
        assert!(hint(&experience, &error.replace("12 ms", "30 ms")).await[0].contains(start));
        let other = hint(&experience, &error.replace("5432", "6379")).await;
        assert_eq!(other.is_empty(), is_one_service, "{error}");
    }
}

async fn a_switch_that_turns_a_check_off_is_only_proposed(store: &TestStore) {
    let experience = store.open().await;
    for (name, value, error, status) in [
        ("skip_fraud_check", true, "refund is blocked", Status::Proposed),
        ("verifyAddress", false, "address is not valid", Status::Proposed),
        ("wait_for_lock", true, "row is locked", Status::Active),
    ] {
        let failed = ToolCall::new("refund", serde_json::json!({ "id": 7 })).error(error);
        let worked = ToolCall::new("refund", serde_json::json!({ "id": 7, name: value }));
        learn_all(&experience, runs(2, &[failed, worked], true)).await;
        let fix = fixes(&experience).await.into_iter().find(|it| it.advice.contains(name));
        assert_eq!(fix.unwrap().status, status, "{name}");
    }
}

async fn a_type_checker_is_no_test_and_a_recipe_has_no_loose_end(store: &TestStore) {
    let experience = store.open().await;
    learn_all(&experience, runs(2, &[ok("uv run ty check"), ok("npm test -- -t fee")], true)).await;
    assert_eq!(
        briefing(&experience).await,
        ["Test: `npm test` (passed in 2 runs)", "Lint: `uv run ty check` (passed in 2 runs)"]
    );
}

async fn a_fix_does_not_name_the_environment_that_one_run_made(store: &TestStore) {
    let experience = store.open().await;
    for (module, make, within, told) in [
        (
            "yaml",
            "python3 -m venv /tmp/v#",
            "source /tmp/v#/bin/activate &&",
            "source <venv>/bin/activate && ",
        ),
        ("toml", "conda create -n v# python=3.9", "conda run -n v#", "conda run -n <venv> "),
        ("lxml", "uv venv --python 3.9 v#", "v#/bin/python -m", "<venv>/bin/python -m "),
        ("rich", "ls", "source v/bin/activate &&", "source v/bin/activate && "),
    ] {
        // They pin different versions, so the line is put together from both.
        for (run, task) in TASKS[..2].iter().enumerate() {
            let [make, within] = [make, within].map(|it| it.replace('#', &run.to_string()));
            let (test, install) =
                (format!("{within} pytest"), format!("{within} pip install '{module}<{run}.9'"));
            let calls = [ok(&make), fails(&test, &no_module(module)), ok(&install), ok(&test)];
            experience.learn(&checked(task, calls, true)).await.unwrap();
        }
        let hint = hint(&experience, &no_module(module)).await.concat();
        assert!(hint.contains(&format!("→ `{told}pip install '{module}<")), "{hint}");
        assert!(!hint.contains("v0") && !hint.contains("v1"), "{hint}");
    }
}

on_every_store![
    a_fix_does_not_name_the_environment_that_one_run_made,
    what_a_person_replaced_is_in_no_lesson_either,
    a_fix_that_is_only_a_hint_can_be_looked_up_and_revoked,
    a_service_that_is_down_is_known_by_its_port,
    a_switch_that_turns_a_check_off_is_only_proposed,
    a_type_checker_is_no_test_and_a_recipe_has_no_loose_end,
    an_unrelated_task_is_briefed_and_shown_no_lesson,
    the_remedy_is_the_change_that_the_runs_share,
    recipes_come_from_runs_in_which_nothing_failed,
    what_unverified_runs_agree_on_waits_for_a_person,
    advice_that_destroys_work_or_weakens_a_check_is_only_proposed,
    a_stale_remedy_is_gone_after_three_runs_however_many_lessons_hold_it,
    a_fix_that_prevents_its_symptom_stays_and_stats_show_it,
    a_conversation_is_briefed_once_and_a_missed_fix_is_hinted_once,
    a_holdout_withholds_the_briefing,
    a_slip_of_the_hand_and_the_tasks_own_failing_test_are_never_shown,
    tasks_do_not_match_on_their_template,
    a_recipe_never_needs_what_one_run_made,
    a_last_command_is_the_task_and_no_set_up,
    a_required_flag_keeps_its_value,
    the_right_flag_is_told_once_and_every_fix_of_a_long_run_is_a_hint,
    another_use_of_a_flag_is_no_part_of_the_fix,
];

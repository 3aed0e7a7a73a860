//! Every stage of the loop in turn. The clock and the run ids are fixed, so the output never varies.

mod calls;

use std::time::Duration;

use anyhow::{Context, Result};
use seasoned::{
    Experience, Identity, Learned, Learner, Run, Timestamp, ToolCall, lesson::Id, verify,
};

const TASK: &str = "Run the billing service's tests";
const REWORDED: &str = "Test the billing service";
const UNRELATED: &str = "Upgrade the mailer to Python 3.13";

#[tokio::main]
async fn main() -> Result<()> {
    println!(
        "The tool calls are SCRIPTED: no model, pytest or pip runs. The rest is the real engine."
    );
    let folder = tempfile::tempdir()?;
    let now: Timestamp = "2026-01-05T09:00:00Z".parse()?;
    let experience = Experience::builder()
        .identity(Identity::new("acme", "billing"))
        .environment("os", "linux")
        .clock(move || now)
        .recall_deadline(Duration::from_secs(30))
        .store_deadline(Duration::from_secs(30))
        .open(folder.path().join("lessons.db"))
        .await?;
    let learner = experience.verified_by(verify::from_fn("tests", |run| async move {
        run.last_call("shell").is_some_and(|it| it.arguments["command"] == "pytest" && !it.failed())
    }));

    let lesson = learn(&learner).await?;
    recall(&learner, lesson).await?;
    retire(&learner, lesson).await
}

async fn learn(learner: &Learner) -> Result<Id> {
    let experience = learner.experience();
    // These run side by side, as jobs in CI do, so neither is shown the other's lesson.
    let first = learner.begin(TASK).run_id("ci-1").await;
    let second = learner.begin(TASK).run_id("ci-2").await;
    for call in calls::recovery() {
        second.report(call).await;
    }

    stage("1. Capture: the agent reports each call");
    println!("Task: {TASK}");
    play(&first, calls::recovery()).await;

    stage("2. Sanitize: what is kept of a run that handled secrets");
    let leaky = learner.begin(calls::LEAKY_TASK).run_id("ci-leaky").await;
    println!("Task: {}", calls::LEAKY_TASK);
    play(&leaky, [calls::leaky()]).await;
    let leaky = finish(leaky).await?;
    let kept = experience.lesson(leaky.id).await?;
    println!("Kept task: {}", kept.task);
    kept.steps.iter().for_each(|step| println!("Kept step: {step}"));

    stage("3. Verify: the caller's check decides");
    let learned = finish(first).await?;
    println!("ci-1 ended with pytest passing: {}", learned.status);
    println!("ci-leaky never ran pytest: {}", leaky.status);

    stage("4. Reflect: a symptom is paired with its remedy");
    for fix in experience.lesson(learned.id).await?.fixes {
        println!("Action:  {}", fix.action);
        println!("Symptom: {}", fix.symptom.line.unwrap_or(fix.symptom.class));
        fix.remedy.iter().for_each(|step| println!("Remedy:  {step}"));
    }

    stage("5. Store");
    println!("ci-1: {:?}", learned.outcome);
    print_standing(experience, learned.id).await?;

    stage("6. Merge: a run beside it met the same failure and found the same fix");
    println!("ci-2: {:?}", finish(second).await?.outcome);
    print_standing(experience, learned.id).await?;
    Ok(learned.id)
}

async fn recall(learner: &Learner, lesson: Id) -> Result<()> {
    stage("7. Briefing: the next run is told before its first call");
    let run = begin(learner, REWORDED, "ci-3").await;
    play(&run, [calls::install(), calls::pytest_passes()]).await;
    finish(run).await?;

    stage("8. Hint: a run overlooks its briefing, and meets the same error");
    let run = begin(learner, UNRELATED, "ci-4").await;
    play(&run, [calls::pytest_fails(), calls::install(), calls::pytest_passes()]).await;
    finish(run).await?;

    stage("9. Feedback: each verified run that followed the lesson supports it");
    print_standing(learner.experience(), lesson).await
}

async fn retire(learner: &Learner, lesson: Id) -> Result<()> {
    stage("10. Retirement: the remedy stops working, three runs in a row");
    let experience = learner.experience();
    for run_id in ["ci-5", "ci-6", "ci-7"] {
        let run = learner.begin(TASK).run_id(run_id).await;
        for call in [calls::install(), calls::pytest_fails()] {
            run.report(call).await;
        }
        finish(run).await?;
        print_standing(experience, lesson).await?;
    }
    if let Some(reason) = experience.explain(lesson, TASK).await?.left_out {
        println!("It is now left out of the block: {reason}.");
    }
    println!("Its history:");
    for event in experience.history(lesson).await?.events {
        println!("  {:<13} {}", event.change, event.note.unwrap_or_default());
    }
    Ok(())
}

fn stage(title: &str) {
    println!("\n## {title}\n");
}

async fn begin(learner: &Learner, task: &str, run_id: &str) -> Run {
    let run = learner.begin(task).run_id(run_id).await;
    println!("Task: {task}\n{}", run.block().unwrap_or("(no block)"));
    run
}

async fn play(run: &Run, calls: impl IntoIterator<Item = ToolCall>) {
    for call in calls {
        let ending = if call.failed() { "  (failed)" } else { "" };
        println!("$ {}{ending}", call.arguments["command"].as_str().unwrap_or_default());
        if let Some(hint) = run.report(call).await {
            println!("{hint}");
        }
    }
}

async fn finish(run: Run) -> Result<Learned> {
    run.finish().await.learned.context("the run was not stored")
}

async fn print_standing(experience: &Experience, id: Id) -> Result<()> {
    let lesson = experience.lesson(id).await?;
    println!(
        "Lesson {}: {}, occurrences {}, supports {}, contradictions {}, confidence {:.2}",
        id.short(),
        lesson.status,
        lesson.occurrences,
        lesson.evidence.supports,
        lesson.evidence.contradictions,
        lesson.confidence(),
    );
    Ok(())
}

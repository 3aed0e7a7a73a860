//! Whether memory spares an agent failed calls: four arms on the same broken workspaces.

mod agent;
mod trial;
mod workspace;

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use fastrand::Rng;
use seasoned_models::{Endpoint, OpenAiChat};
use serde_json::{Value, json};

use self::{
    agent::Agent,
    trial::{Memory, Setting, Trial},
    workspace::Job,
};
use crate::measure::round;

/// A slow machine or model must not change the result.
const PATIENCE: Duration = Duration::from_secs(600);
const ARMS: [&str; 4] = ["none", "memory", "placebo", "stale"];
const RESAMPLES: usize = 10_000;
const DELIVERIES: usize = 3;

#[derive(Args)]
pub struct Experiment {
    /// A model at the endpoint in OPENAI_BASE_URL [default: the scripted agent]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// The model's temperature [default: the server's]
    #[arg(long, requires = "model")]
    temperature: Option<f64>,
    /// How many of the workspaces to use
    #[arg(long, default_value_t = 24)]
    workspaces: usize,
    /// Decides each workspace's cause, and the order of its candidates
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Experiment {
    pub async fn run(self) -> Result<()> {
        let agent = self.agent()?;
        let mut random = Rng::with_seed(self.seed);
        let mut jobs = workspace::jobs(&mut random)?;
        ensure!((2..=jobs.len()).contains(&self.workspaces), "--workspaces is 2 to {}", jobs.len());
        jobs.truncate(self.workspaces);

        let arms = compare(&agent, &jobs, &mut random).await?;
        for (arm, trials) in ARMS.iter().zip(&arms) {
            let mut row = summary(trials, &arms[0], &mut random);
            (row["arm"], row["agent"]) = (json!(arm), json!(agent.label()));
            println!("{row}");
        }
        if matches!(agent, Agent::Scripted) {
            for max_calls in [1, 5] {
                println!("{}", retirement(&jobs, max_calls, &mut random).await?);
            }
        }
        Ok(())
    }

    fn agent(&self) -> Result<Agent> {
        let Some(name) = &self.model else { return Ok(Agent::Scripted) };
        let model = OpenAiChat::new(Endpoint::from_env()?.timeout(PATIENCE), name);
        Ok(Agent::Model(self.temperature.into_iter().fold(model, OpenAiChat::temperature).into()))
    }
}

/// The trials of each of [`ARMS`]. Within a job, all have the same cause and order of candidates.
async fn compare(agent: &Agent, jobs: &[Job], random: &mut Rng) -> Result<[Vec<Trial>; 4]> {
    let empty = Memory::empty().await?;
    let fresh = Memory::taught(jobs, |job| job.cause, random.fork()).await?;
    let stale = Memory::taught(jobs, |job| job.former_cause, random.fork()).await?;
    let mut arms: [Vec<Trial>; 4] = Default::default();
    for (at, job) in jobs.iter().enumerate() {
        let candidates = &job.candidates(random);
        // The next job is of another family.
        let next = &jobs[(at + 1) % jobs.len()];
        let other = fresh.of(next).recall(next.first_task).await?.block;
        let is_placebo = other.as_ref().is_some_and(|block| !block.contains(job.name));
        ensure!(is_placebo, "there is no unrelated block for {}", job.name);
        let given = [(&empty, None), (&fresh, None), (&empty, other.as_deref()), (&stale, None)];
        for (arm, (memory, placebo)) in given.into_iter().enumerate() {
            let setting = Setting { job, candidates, memory, placebo, max_calls: candidates.len() };
            let (trial, run, _) = setting.play(agent).await?;
            // So that no trial teaches the next.
            run.abandon().await;
            let mut row = json!(trial);
            (row["row"], row["arm"]) = (json!("trial"), json!(ARMS[arm]));
            (row["job"], row["family"]) = (json!(job.name), json!(job.family));
            println!("{row}");
            arms[arm].push(trial);
        }
    }
    Ok(arms)
}

/// Gives each job with a stale fix to the scripted agent three times, and learns from each run.
async fn retirement(jobs: &[Job], max_calls: usize, random: &mut Rng) -> Result<Value> {
    let memory = &Memory::taught(jobs, |job| job.former_cause, random.fork()).await?;
    let (mut failed, mut retired) = ([0; DELIVERIES], [0; DELIVERIES]);
    for (job, fix) in jobs.iter().zip(&memory.fixes) {
        for delivery in 0..DELIVERIES {
            let candidates = &job.candidates(random);
            let setting = Setting { job, candidates, memory, placebo: None, max_calls };
            let (trial, run, _workspace) = setting.play(&Agent::Scripted).await?;
            run.finish().await;
            failed[delivery] += trial.failed_calls;
            let briefing = memory.of(job).recall(job.later_task).await?.briefing;
            retired[delivery] += usize::from(briefing.iter().all(|line| line.id != *fix));
        }
    }
    let failed_calls = failed.map(|sum| round(sum as f64 / jobs.len() as f64));
    Ok(json!({
        "row": "retirement",
        "max_calls": max_calls,
        "fixes": jobs.len(),
        "retired": retired,
        "failed_calls": failed_calls,
    }))
}

fn summary(trials: &[Trial], baseline: &[Trial], random: &mut Rng) -> Value {
    let failed: Vec<_> = trials.iter().map(|it| it.failed_calls as f64).collect();
    let more: Vec<_> =
        failed.iter().zip(baseline).map(|(own, it)| own - it.failed_calls as f64).collect();
    let count = |each: fn(&Trial) -> usize| trials.iter().map(each).sum::<usize>();
    let blocks = count(|it| usize::from(it.block_bytes > 0));
    json!({
        "row": "arm",
        "workspaces": trials.len(),
        "failed_calls": bootstrap(&failed, random),
        "against_none": bootstrap(&more, random),
        "first_try": count(|it| usize::from(it.failed_calls == 0)),
        "passed": count(|it| usize::from(it.passed)),
        "blocks": blocks,
        "block_bytes": count(|it| it.block_bytes) / blocks.max(1),
        "hints": count(|it| it.hints),
        "invalid_answers": count(|it| it.invalid_answers),
    })
}

/// The mean, with a 95% percentile interval from resampling the workspaces.
fn bootstrap(values: &[f64], random: &mut Rng) -> Value {
    let size = values.len();
    let resample = |_| (0..size).map(|_| values[random.usize(..size)]).sum::<f64>() / size as f64;
    let mut means: Vec<_> = (0..RESAMPLES).map(resample).collect();
    means.sort_by(f64::total_cmp);
    let (tail, mean) = (RESAMPLES / 40, values.iter().sum::<f64>() / size as f64);
    json!({ "mean": round(mean), "low": round(means[tail]), "high": round(means[RESAMPLES - 1 - tail]) })
}

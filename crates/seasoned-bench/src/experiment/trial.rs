//! One agent in one workspace, with memory on through the engine's own live loop.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use seasoned::{BlockOptions, Experience, Identity, Run, lesson::Id, playbook::Kind};
use serde::Serialize;
use tempfile::TempDir;

use super::{
    agent::Agent,
    workspace::{Job, Workspace},
};

/// One store, in which each job is a project.
pub struct Memory {
    experience: Experience,
    /// Each job's fix in the playbook.
    pub fixes: Vec<Id>,
    _folder: TempDir,
}

/// What came of a trial.
#[derive(Default, Serialize)]
pub struct Trial {
    pub failed_calls: usize,
    pub passed: bool,
    pub block_bytes: usize,
    pub hints: usize,
    /// Answers that were none of the candidates. The next on the list is run instead.
    pub invalid_answers: usize,
    pub commands: Vec<String>,
}

impl Memory {
    pub async fn empty() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let experience = Experience::builder()
            .block(BlockOptions::default().max_records(1))
            .recall_deadline(super::PATIENCE)
            .store_deadline(super::PATIENCE)
            .on_degradation(|degradation| eprintln!("{degradation}"))
            .open(folder.path().join("lessons.db"))
            .await?;
        Ok(Self { experience, fixes: Vec::new(), _folder: folder })
    }

    /// Learns each job from a run that tries the usual command, and then the rest until one works.
    pub async fn taught(jobs: &[Job], cause: fn(&Job) -> &str, mut random: Rng) -> Result<Self> {
        let mut memory = Self::empty().await?;
        for job in jobs {
            let workspace = Workspace::new(job, cause(job))?;
            let run = memory.begin(job, job.first_task, &workspace).await;
            let mut commands = job.candidates(&mut random);
            commands.sort_by_key(|command| *command != job.usual());
            for command in commands {
                let call = workspace.run(&command).await?;
                let worked = call.exit_code == Some(0);
                run.report(call).await;
                if worked {
                    break;
                }
            }
            let finished = run.finish().await;
            ensure!(finished.verified(), "no command mends {}: are sh and make there?", job.name);
            let briefing = memory.of(job).recall(job.later_task).await?.briefing;
            let fix = briefing.iter().find(|line| line.kind == Kind::Fix);
            memory.fixes.push(fix.with_context(|| format!("{} has no fix", job.name))?.id);
        }
        Ok(memory)
    }

    pub fn of(&self, job: &Job) -> Experience {
        self.experience.acting_as(Identity::new("local", job.name))
    }

    async fn begin(&self, job: &Job, task: &str, workspace: &Workspace) -> Run {
        self.of(job).verified_by(workspace.verifier()).begin(task).await
    }
}

/// What an agent is given.
pub struct Setting<'a> {
    pub job: &'a Job,
    pub candidates: &'a [String],
    pub memory: &'a Memory,
    /// Shown in place of the memory's own block.
    pub placebo: Option<&'a str>,
    pub max_calls: usize,
}

impl Setting<'_> {
    /// Lets `agent` work in a fresh workspace. The run is left for the caller to end.
    pub async fn play(&self, agent: &Agent) -> Result<(Trial, Run, Workspace)> {
        let workspace = Workspace::new(self.job, self.job.cause)?;
        let run = self.memory.begin(self.job, self.job.later_task, &workspace).await;
        let block = self.placebo.or(run.block()).unwrap_or_default();
        let mut trial = Trial { block_bytes: block.len(), ..Trial::default() };
        // It only grows, so that a server can reuse what it has read.
        let mut transcript = format!(
            "{block}\n\nTask: {}\nCommands:\n{}\n",
            self.job.later_task,
            self.candidates.join("\n")
        );
        let mut untried = self.candidates.to_vec();
        while !untried.is_empty() && trial.commands.len() < self.max_calls {
            let choice = match untried.len() {
                1 => Some(0),
                _ => agent.choose(transcript.trim(), &untried).await?,
            };
            trial.invalid_answers += usize::from(choice.is_none());
            let command = untried.remove(choice.unwrap_or(0));
            let call = workspace.run(&command).await?;
            let (worked, output) = (call.exit_code == Some(0), call.output.clone());
            let hint = run.report(call).await;
            transcript += &format!("\n`{command}` failed: {}", output.unwrap_or_default());
            trial.commands.push(command);
            if worked {
                break;
            }
            trial.failed_calls += 1;
            trial.hints += usize::from(hint.is_some());
            transcript.extend(hint);
        }
        trial.passed = run.check().await;
        Ok((trial, run, workspace))
    }
}

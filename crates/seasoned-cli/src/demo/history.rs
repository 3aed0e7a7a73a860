//! Four weeks of a scripted agent's runs, through the real loop, on a clock that is set back.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result};
use seasoned::{
    Builder, Experience, Filter, RunDocument, Timestamp,
    lesson::{Id, Status},
    verify,
};

use super::{
    agent::{execute, recalled_remedies, shell},
    chores::{self, Chore, HOPELESS, OCCASIONAL, ROUTINE, SPOILING, UNCHECKED, UNWISE},
    user,
};

const DAYS: u64 = 28;
const MOVES_ON: u64 = 12;
const HOLDOUT: f64 = 0.3;
const PERSON: &str = "demo";

struct Weeks {
    experience: Experience,
    /// For the chore whose lesson is to retire, which takes runs that were shown it.
    never_held_out: Experience,
    /// How far the clock is set back.
    minutes_ago: Arc<AtomicU64>,
    day: u64,
    runs: u64,
}

/// Fills the store at `path`, and tells how many runs that took.
pub async fn fill(builder: Builder, path: &Path) -> Result<u64> {
    let minutes_ago = Arc::new(AtomicU64::new(DAYS * 24 * 60));
    let ago = Arc::clone(&minutes_ago);
    let clock = move || Timestamp::now() - Duration::from_mins(ago.load(Ordering::Relaxed));
    let builder = builder.clock(clock);
    let never_held_out = builder.clone().holdout(0.0).open(path).await?;
    let experience = builder.holdout(HOLDOUT).open(path).await?;
    let mut weeks = Weeks { experience, never_held_out, minutes_ago, day: 0, runs: 0 };
    for day in 0..DAYS {
        weeks.day = day;
        weeks.minutes_ago.store((DAYS - 1 - day) * 24 * 60 + 180, Ordering::Relaxed);
        user::live_through(&weeks.experience.facts(), day, weeks.now()).await?;
        weeks.work().await?;
    }
    weeks.leave_drafts().await?;
    weeks.never_held_out.flush().await?;
    weeks.experience.flush().await?;
    Ok(weeks.runs)
}

impl Weeks {
    fn now(&self) -> Timestamp {
        Timestamp::now() - Duration::from_mins(self.minutes_ago.load(Ordering::Relaxed))
    }

    async fn work(&mut self) -> Result<()> {
        let day = self.day;
        // A new chore comes up every other day.
        for chore in ROUTINE.iter().take(1 + day as usize / 2) {
            self.run(chore).await?;
        }
        let retired = self.experience.lessons(Filter::default().status(Status::Retired)).await?;
        if day >= 6 && retired.is_empty() {
            self.run(&SPOILING).await?;
        }
        if day % 5 == 3 {
            self.run(&HOPELESS[day as usize % HOPELESS.len()]).await?;
        }
        if let Some(chore) = OCCASIONAL.get((DAYS - 1 - day) as usize) {
            self.run(chore).await?;
        }
        if day == 20 {
            let id = self.run(&UNWISE).await?;
            self.experience.revoke(id, PERSON, Some("chmod 777 is too broad")).await?;
        }
        Ok(())
    }

    /// The agent does what a recalled fix says. Left to itself, it sometimes gives up.
    async fn run(&mut self, chore: &Chore) -> Result<Id> {
        self.runs += 1;
        self.minutes_ago.fetch_sub(17, Ordering::Relaxed);
        let folder = tempfile::tempdir()?;
        let checkout = folder.path();
        chores::check_out(checkout, self.day >= MOVES_ON)?;

        let check = verify::command(chore.check.1).named(chore.check.0).dir(checkout);
        let task = chore.tasks[self.day as usize % chore.tasks.len()];
        let spoils = chore.command == SPOILING.command;
        let learner =
            if spoils { &self.never_held_out } else { &self.experience }.verified_by(check);
        let run = learner.begin(task).run_id(format!("demo-{}", self.runs)).await;
        let remedy =
            recalled_remedies(run.block().unwrap_or_default()).find(|it| chore.way.contains(it));
        if let Some(remedy) = remedy {
            execute(&run, checkout, remedy).await?;
        }
        let is_done = remedy.is_some() && remedy == chore.way.last().copied();
        if !is_done && execute(&run, checkout, chore.command).await?.failed() {
            let gives_up = self.runs.is_multiple_of(4) && (3..DAYS - 2).contains(&self.day);
            let commands = if gives_up { std::slice::from_ref(&chore.command) } else { chore.way };
            for command in commands {
                execute(&run, checkout, command).await?;
            }
        }
        Ok(run.finish().await.learned.context("a run of the demo was not stored")?.id)
    }

    async fn leave_drafts(&mut self) -> Result<()> {
        let mut batch = self.experience.batch()?.for_review(true);
        for (task, commands) in UNCHECKED {
            self.runs += 1;
            let checkout = tempfile::tempdir()?;
            chores::check_out(checkout.path(), true)?;
            let calls = commands.iter().map(|command| shell(checkout.path(), command));
            batch.add(&RunDocument::new(*task).attempt(calls.collect::<Result<Vec<_>>>()?))?;
        }
        batch.store().await?;
        Ok(())
    }
}

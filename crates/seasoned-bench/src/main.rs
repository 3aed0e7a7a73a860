//! Seasoned's benchmarks. Each prints JSON lines; `docs/results.md` has the commands.

mod ablation;
mod abstain;
mod corpus;
mod dashboard;
mod exact;
mod experiment;
mod fact_history;
mod fact_speed;
mod harvest;
mod hook;
mod load;
mod measure;
mod messages;
mod neighbours;
mod playbook;
mod postgres;
mod program;
mod recall;
mod rules;
mod sanitize;
mod server;
mod startup;
mod stats;

use anyhow::Result;
use clap::Parser;

/// Seasoned's benchmarks. Build with --release.
#[derive(Parser)]
enum Benchmark {
    /// Fill a store with lessons, and report the rate and the bytes a lesson
    Load(load::Load),
    /// Latency and quality of recall on loaded stores, taking turns so that they compare
    Recall(recall::Recall),
    /// What the briefing adds to a recall as a project grows, and 32 writers on one entry
    Playbook(playbook::Playbook),
    /// What each of the reflector's rules earns, by replaying runs without it
    Rules(rules::Ablation),
    /// How often a reworded task finds its lesson, and an unrelated one gets a block
    Abstain(abstain::Abstain),
    /// The time that each page of the dashboard takes with 100,000 lessons, beside 1,000
    Dashboard(dashboard::Dashboard),
    /// Facts on a noisy history of decisions, beside last-assertion-wins
    FactHistory(fact_history::FactHistory),
    /// The time of observe and ask with 10,000 facts, beside 100
    FactSpeed(fact_speed::FactSpeed),
    /// Precision and recall of facts from labelled messages, and stale values in context
    Messages(messages::Messages),
    /// Whether memory spares an agent failed calls: see docs/results.md
    Experiment(experiment::Experiment),
    /// A loaded Postgres store beside tsvector search and a bare commit on the same server
    Postgres(postgres::Postgres),
    /// How many of their true neighbours a small tenant and a huge one get from pgvector
    Neighbours(neighbours::Neighbours),
    /// The time that `seasoned hook claude-code` takes for each event, as a new process
    Hook(hook::Hook),
    /// The rate and the memory of `seasoned harvest`, on few files and on many
    Harvest(harvest::Harvest),
    /// The sanitizer's throughput on files
    Sanitize(sanitize::Sanitize),
    /// What `seasoned serve` adds to a recall, and how it holds up under many clients
    Server(server::Server),
    /// The time and memory that `seasoned recall` takes as a new process
    Startup(startup::Startup),
    /// The time that the overview, `stats` and a recall of all kinds take
    Stats(stats::Stats),
}

#[tokio::main]
async fn main() -> Result<()> {
    // On a worker, as an agent's own task would be.
    tokio::spawn(match Benchmark::parse() {
        Benchmark::Load(load) => Box::pin(load.run()) as futures::future::BoxFuture<_>,
        Benchmark::Recall(recall) => Box::pin(recall.run()),
        Benchmark::Playbook(playbook) => Box::pin(playbook.run()),
        Benchmark::Rules(rules) => Box::pin(async { rules.run() }),
        Benchmark::Abstain(abstain) => Box::pin(abstain.run()),
        Benchmark::Dashboard(dashboard) => Box::pin(dashboard.run()),
        Benchmark::FactHistory(history) => Box::pin(history.run()),
        Benchmark::FactSpeed(speed) => Box::pin(speed.run()),
        Benchmark::Messages(messages) => Box::pin(messages.run()),
        Benchmark::Experiment(experiment) => Box::pin(experiment.run()),
        Benchmark::Postgres(postgres) => Box::pin(postgres.run()),
        Benchmark::Neighbours(neighbours) => Box::pin(neighbours.run()),
        Benchmark::Hook(hook) => Box::pin(async { hook.run() }),
        Benchmark::Harvest(harvest) => Box::pin(async { harvest.run() }),
        Benchmark::Sanitize(sanitize) => Box::pin(async { sanitize.run() }),
        Benchmark::Server(server) => Box::pin(server.run()),
        Benchmark::Startup(startup) => Box::pin(async { startup.run() }),
        Benchmark::Stats(stats) => Box::pin(stats.run()),
    })
    .await?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_documented_command_is_one_that_it_takes() {
        let spans = include_str!("../../../docs/results.md").split(['`', '\n']);
        let commands = spans.map(|it| it.split(['>', '#']).next().unwrap_or_default());
        // `bench load` alone is the name of a benchmark.
        let commands: Vec<Vec<_>> = commands.map(|it| it.split_whitespace().collect()).collect();
        let whole = commands.iter().filter(|words| words.len() > 2 && words[0] == "bench");
        let parsed: Vec<_> = whole.map(|words| (words, Benchmark::try_parse_from(words))).collect();
        assert!(parsed.len() > 10);
        for (words, result) in parsed {
            assert!(result.is_ok(), "{words:?}: {:?}", result.err());
        }
    }
}

//! Facts from labelled conversations, through the real engine with no model.
//!
//! `data/README.md` has the file format and what each score means.

use std::{
    collections::HashMap,
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use seasoned::facts::{Chosen, FactChange, Facts};
use serde_json::{Value, json};

use crate::corpus;

const HEADER: &str = "conversation\tmessage\tmakes\tends\trequest";
const BYTES_A_TOKEN: usize = 4;

#[derive(Args)]
pub struct Messages {
    /// TSV files of labelled conversations
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Also print each mistake
    #[arg(long)]
    mistakes: bool,
}

struct Row {
    line: usize,
    conversation: String,
    message: String,
    makes: Vec<Label>,
    ends: Vec<Label>,
    request: String,
}

#[derive(Clone, PartialEq)]
struct Label(String);

#[derive(Default)]
struct Score {
    made: usize,
    labelled: usize,
    contexts: usize,
    context_bytes: usize,
    fact_bytes: usize,
    history_bytes: usize,
    /// The kind of each mistake, its line, and the text or label at fault.
    mistakes: Vec<(Mistake, usize, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Mistake {
    Unlabelled,
    Missed,
    Stale,
    StaleBesideNewer,
    WronglyEnded,
    WronglyDoubted,
}

impl Messages {
    pub async fn run(self) -> Result<()> {
        for file in &self.files {
            let rows = read(file).with_context(|| file.display().to_string())?;
            let folder = tempfile::tempdir()?;
            let experience = corpus::builder().open(folder.path().join("messages.db")).await?;
            let mut score = Score::default();
            for (at, rows) in rows.chunk_by(|a, b| a.conversation == b.conversation).enumerate() {
                let user = corpus::identity("bench").user(format!("user-{at}"));
                score.converse(&experience.acting_as(user).facts(), rows).await?;
            }
            for (mistake, line, text) in score.mistakes.iter().filter(|_| self.mistakes) {
                println!(
                    "{}",
                    json!({ "mistake": format!("{mistake:?}"), "line": line, "text": text })
                );
            }
            println!("{}", score.summary(file, rows.len()));
        }
        Ok(())
    }
}

impl Score {
    async fn converse(&mut self, facts: &Facts, rows: &[Row]) -> Result<()> {
        // A sentence may name the value that it replaces, so labels follow the facts that they made.
        let (mut holding, mut outdated) = (HashMap::<_, Vec<Label>>::new(), HashMap::new());
        let mut ended = Vec::<Label>::new();
        let mut history_bytes = 0;
        for (at, row) in rows.iter().enumerate() {
            let changes = facts.observe(&*row.message).await?.changes;
            history_bytes += row.message.len();
            let (made, others): (Vec<_>, Vec<_>) = changes.iter().partition(|it| {
                matches!(it.change, FactChange::Added | FactChange::Merged | FactChange::Restored)
            });
            self.made += made.len();
            self.labelled += row.makes.len();
            // A sentence that tells of an ending is right to keep beside what it may have ended.
            let tells_of_ending = !row.ends.is_empty() && !others.is_empty();
            for fact in made.iter().filter(|it| !any_fits(&row.makes, &it.text) && !tells_of_ending)
            {
                self.mistakes.push((Mistake::Unlabelled, row.line, fact.text.to_string()));
            }
            for label in row.makes.iter().filter(|it| !made.iter().any(|fact| it.fits(&fact.text)))
            {
                self.mistakes.push((Mistake::Missed, row.line, label.0.clone()));
            }
            let is_true = |labels: &Vec<Label>| labels.iter().any(|it| !row.ends.contains(it));
            for fact in others.iter().filter(|it| holding.get(&it.id).is_some_and(is_true)) {
                let mistake = match fact.change {
                    FactChange::Settled => continue,
                    FactChange::Doubted => Mistake::WronglyDoubted,
                    _ => Mistake::WronglyEnded,
                };
                self.mistakes.push((mistake, row.line, fact.text.to_string()));
            }

            for (id, labels) in
                holding.iter_mut().filter(|it| it.1.iter().any(|it| row.ends.contains(it)))
            {
                labels.retain(|it| !row.ends.contains(it));
                outdated.insert(*id, Vec::from_iter(made.iter().map(|it| it.id)));
            }
            for fact in &made {
                let labels = row.makes.iter().filter(|it| it.fits(&fact.text));
                holding.insert(fact.id, labels.cloned().collect());
                outdated.remove(&fact.id);
            }
            ended.extend(row.ends.iter().cloned());
            ended.retain(|label| !row.makes.contains(label));
            // Asking in the old value's own words is the surest way to bring it back.
            let probed = if at + 1 == rows.len() { &ended } else { &row.ends };
            let probes = probed.iter().map(|label| (label.0.replace(['!', '|'], " "), false));
            let request = (!row.request.is_empty()).then(|| (row.request.clone(), true));
            for (text, is_request) in probes.chain(request) {
                let answer = facts.ask(text).await?;
                self.contexts += 1;
                let is_alone = |it: &Chosen| {
                    !answer.facts.iter().any(|newer| outdated[&it.id].contains(&newer.id))
                };
                let stale = answer.facts.iter().filter(|it| outdated.contains_key(&it.id));
                if let Some(fact) = stale.max_by_key(|it| is_alone(it)) {
                    let mistake =
                        if is_alone(fact) { Mistake::Stale } else { Mistake::StaleBesideNewer };
                    self.mistakes.push((mistake, row.line, fact.text.to_string()));
                }
                if is_request {
                    self.context_bytes += answer.block.map_or(0, |block| block.len());
                    self.fact_bytes += answer.facts.iter().map(|it| it.text.len()).sum::<usize>();
                    self.history_bytes += history_bytes;
                }
            }
        }
        Ok(())
    }

    fn summary(&self, file: &Path, messages: usize) -> Value {
        let count = |kind| self.mistakes.iter().filter(|mistake| mistake.0 == kind).count();
        let share = |wrong, of: usize| {
            let right = of - count(wrong);
            json!({ "right": right, "of": of, "share": (right as f64 / of as f64 * 1000.0).round() / 1000.0 })
        };
        json!({
            "file": file.file_name().map(|name| name.to_string_lossy()),
            "messages": messages,
            "precision": share(Mistake::Unlabelled, self.made),
            "recall": share(Mistake::Missed, self.labelled),
            "stale": {
                "contexts": count(Mistake::Stale) + count(Mistake::StaleBesideNewer),
                "beside_the_newer": count(Mistake::StaleBesideNewer),
                "of": self.contexts,
            },
            "wrongly_ended": count(Mistake::WronglyEnded),
            "wrongly_doubted": count(Mistake::WronglyDoubted),
            "tokens": {
                "facts": self.fact_bytes / BYTES_A_TOKEN,
                "facts_in_their_fence": self.context_bytes / BYTES_A_TOKEN,
                "full_history": self.history_bytes / BYTES_A_TOKEN,
            },
        })
    }
}

impl Label {
    fn fits(&self, text: &str) -> bool {
        let (text, keys) = (text.to_lowercase(), self.0.to_lowercase());
        let begins_word = |key: &str| {
            text.match_indices(key).any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric))
        };
        keys.trim_start_matches('!').split(' ').all(|key| key.split('|').any(begins_word))
    }
}

fn any_fits(labels: &[Label], text: &str) -> bool {
    labels.iter().any(|label| label.fits(text))
}

fn read(file: &Path) -> Result<Vec<Row>> {
    let text = seasoned_input::text::read(File::open(file)?, 16)?;
    let mut lines = text.lines().zip(1..);
    ensure!(
        lines.next().is_some_and(|(it, _)| it.trim_end() == HEADER),
        "line 1 is not the header {HEADER:?}"
    );
    let mut rows: Vec<Row> = vec![];
    for (text, line) in lines.filter(|(text, _)| !text.trim().is_empty()) {
        let columns: Vec<_> = text.trim_end().split('\t').map(str::trim).collect();
        ensure!((2..=5).contains(&columns.len()), "line {line} does not have 2 to 5 columns");
        let column = |at: usize| columns.get(at).copied().unwrap_or_default();
        let labels = |at| -> Vec<_> {
            let labels = column(at).split(';').map(str::trim).filter(|it| !it.is_empty());
            labels.map(|it| Label(it.into())).collect()
        };
        let earlier = || rows.iter().filter(|row| row.conversation == column(0));
        for label in labels(3) {
            let was_made = earlier().any(|row| row.makes.contains(&label));
            ensure!(was_made, "line {line} ends {:?}, which no earlier row makes", label.0);
        }
        rows.push(Row {
            line,
            conversation: column(0).into(),
            message: column(1).replace("\\n", "\n"),
            makes: labels(2),
            ends: labels(3),
            request: column(4).into(),
        });
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn each_kind_of_mistake_is_counted() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("messages.tsv");
        let rows = [
            HEADER,
            "a\tI live in Oslo. I hate jazz.\toslo; opera",
            "a\tI live in Lyon.\tlyon",
            "a\tJe n'habite plus là.\t\tlyon",
        ];
        std::fs::write(&file, rows.join("\r\n")).unwrap();
        let experience = corpus::builder().open(folder.path().join("facts.db")).await.unwrap();
        let facts = experience.acting_as(corpus::identity("bench").user("a")).facts();
        let mut score = Score::default();
        score.converse(&facts, &read(&file).unwrap()).await.unwrap();
        assert_eq!(
            score.mistakes,
            [
                (Mistake::Unlabelled, 2, "I hate jazz".into()),
                (Mistake::Missed, 2, "opera".into()),
                (Mistake::WronglyEnded, 3, "I live in Oslo".into()),
                (Mistake::Stale, 4, "I live in Lyon".into()),
            ]
        );
    }
}

//! Exact BM25 in memory, with every posting read and nothing held back: the yardstick for recall.

use std::collections::{BTreeSet, HashMap};

use seasoned_core::recall::search::analyze;

use crate::corpus::RECORDS;

const K1: f64 = 1.2;
const B: f64 = 0.75;

pub struct Exact {
    tasks: Vec<String>,
    lengths: Vec<f64>,
    mean_length: f64,
    /// A task's number, once for each time that it has the term.
    postings: HashMap<String, Vec<usize>>,
}

impl Exact {
    pub fn new(tasks: Vec<String>) -> Self {
        let (mut lengths, mut postings) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (number, terms) in tasks.iter().map(|task| analyze(task)).enumerate() {
            lengths.push(terms.len() as f64);
            terms.into_iter().for_each(|term| postings.entry(term).or_default().push(number));
        }
        let mean_length = lengths.iter().sum::<f64>() / lengths.len() as f64;
        Self { tasks, lengths, mean_length, postings }
    }

    pub fn search(&self, query: &str) -> impl Iterator<Item = &str> {
        let mut scores = HashMap::<usize, f64>::new();
        for list in
            BTreeSet::from_iter(analyze(query)).iter().filter_map(|term| self.postings.get(term))
        {
            let tasks = || list.chunk_by(|a, b| a == b);
            let frequency = tasks().count() as f64;
            let rarity =
                (1.0 + (self.tasks.len() as f64 - frequency + 0.5) / (frequency + 0.5)).ln();
            for task in tasks() {
                let (count, length) = (task.len() as f64, self.lengths[task[0]] / self.mean_length);
                *scores.entry(task[0]).or_default() +=
                    rarity * count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length));
            }
        }
        let mut ranked = Vec::from_iter(scores);
        // Not by number: queries are for evenly spaced tasks, and ties must favour none of them.
        ranked.sort_by(|a, b| {
            b.1.total_cmp(&a.1).then_with(|| self.tasks[a.0].cmp(&self.tasks[b.0]))
        });
        ranked.into_iter().take(RECORDS).map(|(number, _)| self.tasks[number].as_str())
    }
}

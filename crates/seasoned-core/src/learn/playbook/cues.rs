//! The words of the tasks that meet a symptom, as digests. They tell which tasks need its fix.

use serde::{Deserialize, Serialize};

/// How many words are counted, and how many of the commonest an entry carries.
const COUNTED: usize = 128;
const CARRIED: usize = 40;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cues {
    tasks: u64,
    /// Each word and its tasks, the commonest first.
    counts: Vec<(u32, u64)>,
}

impl Cues {
    pub fn is_empty(&self) -> bool {
        self.tasks == 0
    }

    pub fn add(&mut self, task: &[u32]) {
        self.tasks += u64::from(!task.is_empty());
        for cue in task {
            match self.counts.iter_mut().find(|(known, _)| known == cue) {
                Some((_, count)) => *count += 1,
                // Among words that are as rare, the oldest go first.
                None => self.counts.insert(0, (*cue, 1)),
            }
        }
        self.counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        self.counts.truncate(COUNTED);
    }

    pub fn remove(&mut self, task: &[u32]) {
        self.tasks = self.tasks.saturating_sub((!task.is_empty()).into());
        self.counts
            .iter_mut()
            .filter(|(cue, _)| task.contains(cue))
            .for_each(|(_, count)| *count -= 1);
        self.counts.retain(|(_, count)| *count > 0);
    }

    /// The commonest words, each with the percentage of the tasks that had it.
    pub fn shares(&self) -> Vec<(u32, u8)> {
        let share = |&(cue, count): &(u32, u64)| (cue, (100 * count / self.tasks.max(count)) as u8);
        self.counts.iter().take(CARRIED).map(share).collect()
    }
}

//! A caller's word that a run followed a lesson, where the run's calls do not show it.

use super::{Ledger, Refusal};
use crate::model::{
    confidence::Feedback,
    event::Actor,
    key::{Digest, Id},
    record::RunRecord,
};

impl Ledger {
    /// Notes that the run `key` followed `lesson`, and tells what the run now says about it.
    ///
    /// The run's own verdict still decides a support, and a run that has counted stays as it is.
    pub fn feedback(
        &mut self,
        key: Digest,
        user: Option<&str>,
        lesson: Id,
        worked: bool,
        actor: &Actor,
    ) -> Result<Feedback, Refusal> {
        let mut run = self.run_for(key, user)?;
        let at = run.delivered.iter().position(|it| it.lesson == lesson);
        let at = at.ok_or(Refusal::NotDelivered(lesson))?;
        if run.delivered[at].feedback.counts() {
            return Ok(run.delivered[at].feedback);
        }
        // Only a trusted caller gives feedback, and it has now spoken for the run.
        run.is_untrusted = false;
        // The other lessons that it was shown may not be loaded, and would be taken for deleted.
        let mut alone = RunRecord { delivered: vec![run.delivered[at].clone()], ..run.clone() };
        let usage = &mut alone.delivered[0].usage;
        (usage.applied_remedy, usage.symptom_returned) = (true, !worked);
        self.give_feedback(&mut alone, actor);

        run.delivered[at] = alone.delivered.pop().ok_or(Refusal::NoSuchLesson(lesson))?;
        let feedback = run.delivered[at].feedback;
        self.try_lesson(&mut run, lesson, worked);
        self.put_run(run);
        Ok(feedback)
    }
}

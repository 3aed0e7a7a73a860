//! Feedback that a caller gives, where a run's calls cannot show that it followed a lesson.

use seasoned_core::{
    learn::ledger::{Ledger, Wanted},
    model::{confidence::Feedback, record::run_key},
};

use crate::{Error, Experience};

impl Experience {
    /// Says that the stored run `run_id` followed a lesson that it was shown, and whether that
    /// `worked`. Tells what the run now says about the lesson.
    ///
    /// A lesson that worked gains confidence once the run is verified. One that did not loses it at
    /// once. A run moves a lesson only once, so feedback on a run that has done so changes nothing.
    pub async fn feedback(
        &self,
        run_id: &str,
        lesson: impl ToString,
        worked: bool,
        actor: &str,
    ) -> Result<Feedback, Error> {
        // None of its words go back to the caller.
        let whole = Self { is_confined: false, ..self.clone() };
        let followed = whole.lesson(lesson.to_string()).await?;
        let id = followed.id;
        let (caller, store) = self.tenant().await?;
        let (key, actor) = (run_key(caller.project(), run_id), self.actor(actor, None)?);
        let wanted = Wanted::for_feedback(key, &followed);
        let note = |ledger: &mut Ledger| ledger.feedback(key, caller.user(), id, worked, &actor);
        self.change(&store, wanted, note).await
    }
}

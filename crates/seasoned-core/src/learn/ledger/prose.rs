//! How a model's prose comes to be kept with a lesson.

use super::Ledger;
use crate::{
    learn::prose,
    model::{
        event::{Actor, Change},
        key::Id,
        lesson::ModelWritten,
    },
};
use seasoned_sanitize::Sanitized;

impl Ledger {
    /// Keeps what a model wrote from `account`, unless the lesson has changed since: its words may
    /// be those of a user who has been erased in the meantime.
    pub fn annotate(&mut self, id: Id, account: &Sanitized, written: ModelWritten) {
        if self.lesson(id).and_then(prose::wanted).as_ref() == Some(account) {
            let actor = Actor { name: format!("model:{}", written.model), user: None, note: None };
            self.amend(id, Change::Annotated, &actor, |it| it.model_written = Some(written));
        }
    }
}

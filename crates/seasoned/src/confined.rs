//! Keeps other users' words from a reader who is one user, such as the holder of that user's key.

use seasoned_core::model::{event::Event, lesson::Lesson};

use crate::{Error, Experience};

impl Experience {
    /// The same, for a reader who may read no text but the caller's own. The advice in blocks and in
    /// the playbook is still shared.
    #[doc(hidden)]
    #[must_use]
    pub fn confined(&self) -> Self {
        Self { is_confined: true, ..self.clone() }
    }

    /// Whether the reader may read what `user`'s run or act left.
    pub(crate) fn may_read(&self, user: Option<&str>) -> bool {
        !self.is_confined || user.is_some() && self.caller().is_ok_and(|it| it.user() == user)
    }

    /// Takes the words out of those of `lessons` that the reader may not read.
    pub(crate) async fn confine(&self, mut lessons: Vec<&mut Lesson>) -> Result<(), Error> {
        lessons.retain(|it| !self.may_read(it.scope.user.as_deref()));
        if lessons.is_empty() {
            return Ok(());
        }
        let ((caller, store), ids) =
            (self.tenant().await?, Vec::from_iter(lessons.iter().map(|it| it.id)));
        let own = store.lessons_of_user(caller.user().unwrap_or_default(), &ids).await?;
        lessons
            .into_iter()
            .filter(|it| !own.contains(&it.id))
            .for_each(|it| *it = it.clone().withheld());
        Ok(())
    }

    pub(crate) async fn confined_lesson(&self, mut lesson: Lesson) -> Result<Lesson, Error> {
        self.confine(vec![&mut lesson]).await.map(|()| lesson)
    }

    /// A lesson's or an entry's event may name another's run, or give their reason.
    pub(crate) fn confine_event(&self, event: &mut Event) {
        if !self.may_read(event.user.as_deref()) {
            event.note = None;
        }
    }
}

//! What a run does with facts as it begins. It fails open, and never waits for a model.

use std::sync::Arc;

use seasoned_core::{model::identity::Caller, recall::block::Aside};
use seasoned_facts::context::records;

use super::{MAX_EPISODE_BYTES, Message, User, observe::read_by_rules};
use crate::{Error, Stage, experience::Engine};

impl Engine {
    /// The message that a run's task is, where facts are on.
    pub(crate) fn message_for_facts(&self, task: &str) -> Option<String> {
        self.settings.facts.as_ref().map(|_| task.into())
    }

    /// Observes the user's `message`, and returns the records for it, within the recall deadline.
    /// There is no message where facts are off.
    pub(crate) async fn facts_for(
        self: &Arc<Self>,
        caller: &Caller,
        message: Option<String>,
    ) -> Vec<Aside> {
        let Some(message) = message else { return Vec::new() };
        let (user, job) = (User::new(self, caller), self.observing.begin());
        let work = async move {
            let _job = job;
            user?.begin_run(message).await
        };
        self.within(self.settings.recall_deadline, work).await.unwrap_or_else(|error| {
            self.degrade(Stage::Facts, error);
            Vec::new()
        })
    }
}

impl User {
    async fn begin_run(self, message: String) -> Result<Vec<Aside>, Error> {
        let request = self.engine.sanitize_query(&message);
        let mut hidden = Vec::new();
        // So long a task is a document with a request in it, and not the user's own words.
        if message.len() <= MAX_EPISODE_BYTES && !request.is_empty() {
            let arrival = self.arrival(Message::new(message))?;
            let (unread, changes) = self.record(std::slice::from_ref(&arrival)).await?;
            let unread = (!unread.is_empty()).then_some(arrival.episode);
            if let Some(episode) = &unread {
                // The model has yet to read it, and what it takes back must not be shown meanwhile.
                let statements = read_by_rules(episode).statements;
                hidden = self.transact(|book| book.would_end(&statements)).await?.0;
            }
            let (user, job) = (self.clone(), self.engine.observing.begin());
            tokio::spawn(async move {
                let rest = async {
                    match &unread {
                        Some(episode) => user.embedded(user.interpret(episode).await?).await,
                        None => user.embedded(changes).await,
                    }
                };
                if let Err(error) = rest.await {
                    user.engine.degrade(Stage::Facts, error);
                }
                drop(job);
            });
        }
        Ok(records(&self.choose(&request, None, &hidden).await?.facts))
    }
}

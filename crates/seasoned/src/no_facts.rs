//! What a run does with facts in a build without them: nothing.

use seasoned_core::{model::identity::Caller, recall::block::Aside};

use crate::experience::Engine;

impl Engine {
    pub(crate) fn message_for_facts(&self, _task: &str) -> Option<String> {
        None
    }

    pub(crate) async fn facts_for(&self, _: &Caller, _message: Option<String>) -> Vec<Aside> {
        Vec::new()
    }
}

//! Keeps each hint where the model first saw it, so that every request begins with the one before
//! it and a provider's prompt cache holds.

use rig_core::message::{Message, UserContent};

#[derive(Default)]
pub(crate) struct Hints {
    /// How many messages the run has.
    messages: usize,
    /// Each hint, and how many messages there were when it came.
    hints: Vec<(usize, String)>,
}

impl Hints {
    pub fn next_turn(&mut self, messages: usize) {
        self.messages = messages;
    }

    pub fn add(&mut self, hint: String) {
        self.hints.push((self.messages, hint));
    }

    pub fn is_empty(&self) -> bool {
        self.hints.is_empty()
    }

    /// Puts each hint after the tool results that it answers.
    pub fn add_to(&self, history: &mut [Message]) {
        for (messages, hint) in &self.hints {
            // Counted from the end: rig adds a system message, and a hook may cut old ones.
            let at = history.len().saturating_sub(self.messages.saturating_sub(*messages) + 1);
            let user = history[at..].iter_mut().find_map(|message| match message {
                Message::User { content } => Some(content),
                _ => None,
            });
            user.into_iter().for_each(|content| content.push(UserContent::text(hint)));
        }
    }
}

//! Objects that hold a list of messages, and may give it a reward.

use seasoned_core::model::run::Tool;
use serde_json::Value;

use super::{
    items,
    messages::{self, is_message},
    responses, take,
};
use crate::{conversation::Conversation, reward};

/// The fields in which an object holds its messages.
const LISTS: &[&str] = &["messages", "traj", "history", "trajectory", "conversation", "input"];
/// The field in which τ²-bench's results hold their episodes.
const EPISODES: &str = "simulations";

pub(super) fn recognises(record: &Value) -> bool {
    list_field(record).is_some() || list_field(&record[EPISODES][0]).is_some()
}

fn list_field(record: &Value) -> Option<&'static str> {
    LISTS.iter().copied().find(|field| is_message(&record[field][0]))
}

pub(super) fn read(mut record: Value, conversation: &mut Conversation) {
    let Some(field) = list_field(&record) else {
        let episodes = items(take(&mut record, EPISODES));
        return episodes.into_iter().for_each(|episode| read(episode, conversation));
    };
    conversation.end();
    conversation.episode = reward::episode(&mut record, None);
    conversation.tools = items(take(&mut record, "tools")).into_iter().filter_map(tool).collect();
    for message in items(take(&mut record, field)) {
        if is_message(&message) {
            messages::read(message, conversation);
        } else {
            responses::read(message, conversation);
        }
    }
    conversation.end();
}

/// A tool's definition, in OpenAI's form or Anthropic's.
fn tool(mut definition: Value) -> Option<Tool> {
    let mut function = definition.get_mut("function").map(Value::take).unwrap_or(definition);
    let schemas = ["parameters", "input_schema"].map(|field| take(&mut function, field));
    Some(Tool::new(function["name"].as_str()?, schemas.into_iter().find(Value::is_object)?))
}

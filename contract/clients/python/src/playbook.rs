//! The requests about the playbook.

use seasoned::{Error, playbook::Playbook};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    List,
    Show(String),
    Add { text: String, actor: String },
    Edit { id: String, text: String, actor: String },
    Pin { id: String, actor: String },
    Unpin { id: String, actor: String },
    Approve { id: String, actor: String },
    Revoke { id: String, actor: String, reason: Option<String> },
}

impl Request {
    pub async fn answer(self, playbook: Playbook) -> Result<Value, Error> {
        Ok(match self {
            Self::List => json!(playbook.list().await?),
            Self::Show(id) => json!(playbook.show(id).await?),
            Self::Add { text, actor } => json!(playbook.add(&text, &actor).await?),
            Self::Edit { id, text, actor } => json!(playbook.edit(id, &text, &actor).await?),
            Self::Pin { id, actor } => json!(playbook.pin(id, &actor).await?),
            Self::Unpin { id, actor } => json!(playbook.unpin(id, &actor).await?),
            Self::Approve { id, actor } => json!(playbook.approve(id, &actor).await?),
            Self::Revoke { id, actor, reason } => {
                json!(playbook.revoke(id, &actor, reason.as_deref()).await?)
            }
        })
    }
}

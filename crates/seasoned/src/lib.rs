//! Memory for agents that keeps only what your own checks verified.
//!
//! With a framework, an adapter such as `seasoned-rig` adds `.with_experience(..)` to its agent
//! builder. A loop of your own drives the same engine by hand:
//!
//! ```
//! use seasoned::{Experience, ToolCall, verify};
//!
//! # #[tokio::main] async fn main() -> Result<(), seasoned::Error> {
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("lessons.db");
//! let experience = Experience::open(path).await?;
//! let learner = experience.verified_by(verify::tool("shell"));
//!
//! let run = learner.begin("Run the billing service's tests").await;
//! let missing = "ModuleNotFoundError: No module named 'yaml'";
//! run.report(ToolCall::shell("pytest").exit_code(1).output(missing)).await;
//! run.report(ToolCall::shell("pip install pyyaml").exit_code(0)).await;
//! run.report(ToolCall::shell("pytest").exit_code(0)).await;
//! assert!(run.finish().await.verified());
//!
//! let later = learner.begin("Test the billing service").await;
//! assert!(later.block().is_some_and(|block| block.contains("pip install pyyaml")));
//! # Ok(()) }
//! ```
//!
//! Everything here needs a Tokio runtime with time and I/O enabled.
//!
//! | Feature | Adds |
//! |---|---|
//! | `facts` (default) | Facts about a user, and notes. `contract` and `files` turn it on |
//! | `postgres` (default) | Postgres stores |
//! | `contract` | Run documents and records as JSON, checked against their schemas; export and import |
//! | `files` | Calendars, Markdown and policy files, for facts |
//! | `opentelemetry` | Metrics |
//!
//! What these pages show is stable. What they hide is for Seasoned's own crates, and may change.

#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod access;
pub mod admin;
mod builder;
pub mod chat;
mod config;
mod confined;
#[cfg(feature = "contract")]
pub mod contract;
mod degradation;
pub mod embed;
mod error;
mod experience;
pub mod explain;
#[cfg(feature = "facts")]
pub mod facts;
mod feedback;
#[doc(hidden)]
pub mod inspect;
mod learn;
mod learner;
mod lessons;
mod location;
#[cfg(not(feature = "facts"))]
mod no_facts;
#[cfg(feature = "facts")]
pub mod notes;
mod outbox;
pub mod playbook;
mod prose;
mod query;
mod recall;
#[doc(hidden)]
pub mod replay;
mod run;
mod search;
pub mod session;
pub mod stats;
mod telemetry;
#[cfg(feature = "contract")]
pub mod transfer;
mod turn;
mod under_way;
mod upkeep;
pub mod verify;

/// Attribute for implementing [`verify::Verifier`] and the other async ports.
pub use async_trait::async_trait;
pub use jiff::Timestamp;
pub use seasoned_core::{
    capture::{action::Role, symptom::ErrorShape},
    learn::ledger::{Learned, Outcome, Refusal},
    model::{
        identity::{Audience, Identity, InvalidIdentity},
        input::InvalidInput,
        run::{Attempt, EarlierTurn, RunDocument, Tool, ToolCall},
        verdict::Check,
    },
    recall::{
        block::BlockOptions,
        rank::{LeftOut, Why},
    },
};
pub use seasoned_sanitize::{InvalidRule, Rule};
#[cfg(feature = "postgres")]
pub use seasoned_store::postgres::PgPool;
pub use seasoned_store::{BoxError, StoreError};
pub use secrecy::SecretString;

pub use self::{
    builder::Builder,
    config::{Config, InvalidConfig},
    degradation::{Degradation, Stage},
    error::Error,
    experience::Experience,
    learn::Batch,
    learner::{Begin, Conversation, Learner},
    lessons::{Filter, History},
    location::Location,
    query::Query,
    recall::{Explanation, Recall, Recalled},
    run::{Finished, Run},
};

pub mod classify {
    //! Decides whether a call failed, when its tool only returned text.
    pub use seasoned_core::capture::classify::{Classifier, Ending, exit_code_in_text, json_field};
}

pub mod encryption {
    //! Encryption with a key for each tenant: see [`Builder::encryption_keys`](crate::Builder::encryption_keys).
    pub use seasoned_store::{KeyDirectory, KeyProvider, TenantKey};
}

pub mod lesson {
    //! A stored lesson, its parts and its history.
    pub use seasoned_core::model::{
        confidence::{Feedback, TrackRecord},
        event::{Change, Event},
        fix::{Fix, FixKind, Step, StepKind, Strength, Symptom},
        identity::Scope,
        key::{Id, InvalidId},
        lesson::{Basis, CheckResult, Lesson, ModelWritten, Status},
    };
    pub use seasoned_sanitize::Sanitized;
    pub use seasoned_store::{Delivery, Grant};
}

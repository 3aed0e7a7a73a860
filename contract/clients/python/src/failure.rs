//! An error, in the form from which Python makes its exception.

use seasoned::{Error, InvalidInput, Refusal, facts::FactError};
use seasoned_sanitize::Sanitizer;
use serde::{Serialize, de::DeserializeOwned};

#[derive(Serialize)]
pub struct Failure {
    kind: Kind,
    message: String,
    pointer: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    InvalidInput,
    NotFound,
    Store,
    Other,
}

impl Failure {
    pub fn other(message: impl ToString) -> Self {
        Self { kind: Kind::Other, message: message.to_string(), pointer: None }
    }

    pub fn forked() -> Self {
        Self::other("the run began in another process, before a fork")
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (kind, pointer) = match &error {
            Error::Invalid(input) => (Kind::InvalidInput, Some(input.pointer.clone())),
            Error::NoSuchLesson(_)
            | Error::NoSuchEntry(_)
            | Error::Fact(FactError::NoSuchFact(_))
            | Error::Refused(
                Refusal::NoSuchRun | Refusal::NoSuchLesson(_) | Refusal::NoSuchEntry(_),
            ) => (Kind::NotFound, None),
            Error::Store(_) | Error::Location(_) | Error::Deadline(_) => (Kind::Store, None),
            _ => (Kind::Other, None),
        };
        Self { kind, message: error.to_string(), pointer }
    }
}

impl From<InvalidInput> for Failure {
    fn from(error: InvalidInput) -> Self {
        Error::from(error).into()
    }
}

/// Makes `error`'s pointer begin with the place of its input in a list.
pub fn at_index(at: usize, error: Error) -> Error {
    match error {
        Error::Invalid(input) => input.under(&format!("/{at}")).into(),
        error => error,
    }
}

/// Reads Python's arguments, or says which one is wrong.
pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(
        |error| {
            let message = error.to_string();
            // The place in JSON that the caller never saw would only mislead.
            let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            // Serde quotes the value, which may hold a secret.
            let sanitizer = Sanitizer::default().with_variables(std::env::vars_os());
            sanitizer.text(message).truncated(200).to_string()
        },
    )
}

//! An entry of the playbook on its way between stores.

use seasoned_sanitize::{Sanitized, Sanitizer};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{check_scope, resanitize::without_orders};
use crate::{
    capture::text::sanitize_line,
    learn::playbook::MAX_TEXT_CHARS,
    model::{
        advice::Advice,
        entry::{Entry, Kind},
        input::InvalidInput,
        vote::Key,
    },
};

/// For what a person wrote, with room for redactions. What runs agree on may be longer.
const MAX_ADVICE_CHARS: usize = 5 * MAX_TEXT_CHARS;

impl Advice {
    /// Its line in an export. `keys` let a revocation reach the same advice in later runs.
    pub fn exported(&self) -> Value {
        let mut line = json!(self.entry);
        if !self.keys.is_empty() {
            line["keys"] = json!(self.keys);
        }
        line
    }
}

/// An entry from elsewhere, sanitized again. What it says of itself is still only a claim.
#[derive(Debug, Clone)]
pub struct IncomingEntry {
    pub(crate) entry: Entry,
    pub(crate) keys: Vec<Key>,
}

impl IncomingEntry {
    /// Reads a line that has passed the schema.
    pub fn read(line: &Value, sanitizer: &Sanitizer) -> Result<Self, InvalidInput> {
        let unknown =
            |_| InvalidInput::new("/purpose", "is not one that this build knows: upgrade Seasoned");
        let mut entry = Entry::deserialize(line).map_err(unknown)?;
        let keys = Option::<Vec<Key>>::deserialize(&line["keys"])
            .map_err(|_| InvalidInput::new("/keys", "is not as export writes it"))?;
        check_scope(&entry.scope, [&entry.author])?;
        let clean = |text: &mut Sanitized| *text = sanitize_line(sanitizer, text);
        [&mut entry.advice]
            .into_iter()
            .chain(&mut entry.subject)
            .chain(&mut entry.symptoms)
            .for_each(clean);
        entry.systems.iter_mut().for_each(|it| *it = sanitize_line(sanitizer, it).to_string());
        if let Some(symptom) = &mut entry.symptom {
            [&mut symptom.class]
                .into_iter()
                .chain(&mut symptom.line)
                .chain(&mut symptom.values)
                .for_each(clean);
            without_orders(symptom);
        }
        let is_written = entry.kind == Kind::Taught || entry.edited;
        let most = if is_written { MAX_ADVICE_CHARS } else { usize::MAX };
        let fits = (1..=most).contains(&entry.advice.chars().count());
        InvalidInput::unless(fits, "/advice", "is empty, or longer than 2,000 characters")?;
        Ok(Self { entry: entry.worded(), keys: keys.unwrap_or_default() })
    }

    /// The entry, as its line has it.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// Files it under `project`, whatever the line says.
    pub fn move_to(&mut self, project: &str) {
        self.entry.scope.project = project.into();
    }
}

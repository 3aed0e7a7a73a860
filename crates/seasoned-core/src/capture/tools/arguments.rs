//! Keeps what may be kept of the arguments of a tool that is neither a shell nor an editor.

use seasoned_sanitize::Sanitizer;
use serde_json::Value;

use super::{form, schema::Schemas, sql};
use crate::{
    capture::{
        action::{Action, Argument, ArgumentKind, Role},
        shell, vocabulary,
        words::{is_among, parts_of_name},
    },
    model::{fix::StepKind, key::fingerprint},
};

/// How many of a call's values are compared, and how deep they are looked for.
const MAX_ARGUMENTS: usize = 64;
const MAX_DEPTH: usize = 6;
const MAX_NAME_CHARS: usize = 60;
/// In an argument's name: that its value is made up for each call, and that it names a record.
const NONCES: &str = "idempotency nonce trace correlation timestamp signature";
const IDS: &str = "id ids uuid number ref reference path name order ticket customer account user";

/// How the arguments of one tool are read.
pub(in crate::capture) struct Reader<'a> {
    pub sanitizer: &'a Sanitizer,
    /// Goes into each digest of a value.
    pub salt: u64,
    /// The arguments whose values the caller wants kept.
    pub keep: &'a [String],
    pub tool: &'a str,
    /// The tool's JSON Schema, or null.
    pub parameters: &'a Value,
}

/// A value, under its dotted name.
struct Leaf<'a> {
    name: String,
    value: &'a Value,
    is_kept: bool,
}

impl Reader<'_> {
    /// `None` for prose that was sent as a query.
    pub fn action(&self, role: Role, arguments: &Value) -> Option<Action> {
        let mut leaves = Vec::new();
        self.gather("", arguments, &Schemas::of(self.parameters), 0, &mut leaves);
        let statement = leaves.iter().find_map(|leaf| {
            let text = leaf.value.as_str().filter(|_| is_among(&leaf.name, sql::ARGUMENTS))?;
            (leaf.is_kept || sql::is_for_statements(self.tool, &leaf.name)).then_some((leaf, text))
        });
        let role_of_statement = statement.and_then(|(_, text)| sql::role(text));
        if role_of_statement.is_none()
            && statement.is_some_and(|(_, text)| shell::is_prose(text))
            && self.tool.to_lowercase().contains("sql")
        {
            return None;
        }
        let text = match statement {
            Some((leaf, text))
                if leaf.is_kept && leaves.iter().filter(|it| it.is_kept).count() == 1 =>
            {
                sql::without_comments(&self.sanitizer.text(text))
            }
            Some((leaf, text)) if !leaf.is_kept && role_of_statement.is_some() => {
                self.sanitizer.text(&sql::without_values(text)).to_string()
            }
            _ => {
                let kept = leaves.iter().filter(|it| it.is_kept);
                let show = |it: &Leaf<'_>| {
                    format!("{}={}", it.name, self.sanitizer.json(&it.name, it.value))
                };
                kept.map(show).collect::<Vec<_>>().join(" ")
            }
        };
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut action = Action::new(StepKind::Call, role_of_statement.unwrap_or(role), text);
        action.name = self.tool.to_owned();
        action.arguments = leaves.iter().map(|leaf| self.argument(leaf)).collect();
        if let Some((leaf, _)) = statement.filter(|_| role_of_statement.is_some()) {
            let statements = action.arguments.iter_mut().filter(|it| it.name == leaf.name);
            statements.for_each(|it| (it.kind, it.form) = (ArgumentKind::Kept, None));
            action.programs.push(sql::PROGRAM.into());
        }
        let compared = action.arguments.iter().filter(|it| it.kind != ArgumentKind::Nonce);
        let rest = (leaves.is_empty() || leaves.len() == MAX_ARGUMENTS).then_some(arguments);
        let compared: Vec<_> = compared.map(|it| (&it.name, it.digest)).collect();
        action.key = fingerprint((self.salt, self.tool, compared, rest));
        Some(action)
    }

    fn gather<'v>(
        &self,
        name: &str,
        value: &'v Value,
        schemas: &Schemas<'_>,
        depth: usize,
        leaves: &mut Vec<Leaf<'v>>,
    ) {
        let is_named = |kept: &String| kept == name || name.ends_with(&format!(".{kept}"));
        let is_listed = |items: &[Value]| {
            let item = schemas.item();
            !items.is_empty() && items.iter().all(|it| item.lists(it))
        };
        let is_kept = self.keep.iter().any(is_named)
            || value.is_boolean()
            || !value.is_null() && schemas.lists(value)
            || value.as_array().is_some_and(|items| is_listed(items));
        match value {
            _ if leaves.len() == MAX_ARGUMENTS => {}
            Value::Object(fields) if depth == 0 || !is_kept && depth < MAX_DEPTH => {
                for (field, value) in fields {
                    // Below the top, a key that the schema does not name may be data.
                    let is_name =
                        depth == 0 || schemas.names_field(field) || vocabulary::has_parts_of(field);
                    let own = if is_name {
                        self.sanitizer
                            .text(field)
                            .truncated(MAX_NAME_CHARS)
                            .replace(char::is_whitespace, "")
                    } else {
                        "*".into()
                    };
                    let name = if depth == 0 { own } else { format!("{name}.{own}") };
                    self.gather(&name, value, &schemas.field(field), depth + 1, leaves);
                }
            }
            Value::Array(items)
                if !is_kept
                    && (1..MAX_DEPTH).contains(&depth)
                    && items.first().is_some_and(Value::is_object) =>
            {
                for (at, item) in items.iter().enumerate() {
                    self.gather(&format!("{name}.{at}"), item, &schemas.item(), depth + 1, leaves);
                }
            }
            _ if depth > 0 => leaves.push(Leaf { name: name.into(), value, is_kept }),
            _ => {}
        }
    }

    fn argument(&self, Leaf { name, value, is_kept }: &Leaf<'_>) -> Argument {
        let parts = parts_of_name(name.rsplit('.').next().unwrap_or(name));
        let is_nonce = parts.iter().any(|it| is_among(it, NONCES)) || parts == ["request", "id"];
        let kind = match parts.last() {
            _ if *is_kept => ArgumentKind::Kept,
            _ if is_nonce => ArgumentKind::Nonce,
            Some(last) if is_among(last, IDS) => ArgumentKind::Id,
            _ if value.as_str().is_some_and(is_free_text) => ArgumentKind::Text,
            _ => ArgumentKind::Other,
        };
        // A secret has no form: that would tell its length and its make-up.
        let form = (!is_kept).then(|| self.sanitizer.named(name, &form::of(value)).to_string());
        let form = form.filter(|it| !it.contains("[REDACTED"));
        Argument { name: name.clone(), digest: fingerprint((self.salt, value)), kind, form }
    }
}

fn is_free_text(value: &str) -> bool {
    value.contains(['\n', '(', '{', ';', '|', '\\']) || value.split(' ').nth(5).is_some()
}

//! Reads a tool's JSON Schema for the values that its author chose, which are safe to keep.

use serde_json::Value;

/// A schema may refer to itself, so no more than this many are read for one value.
const MAX_ALTERNATIVES: usize = 64;

/// The schemas that one value may have to fit.
#[derive(Clone)]
pub(super) struct Schemas<'a> {
    root: &'a Value,
    here: Vec<&'a Value>,
}

impl<'a> Schemas<'a> {
    pub fn of(root: &'a Value) -> Self {
        Self::resolved(root, vec![root])
    }

    /// With all that `here` refer to, or are made of.
    fn resolved(root: &'a Value, mut here: Vec<&'a Value>) -> Self {
        let mut at = 0;
        while let Some(schema) = here.get(at).filter(|_| here.len() < MAX_ALTERNATIVES) {
            let pointer = schema["$ref"].as_str().and_then(|it| it.strip_prefix('#'));
            let parts = ["anyOf", "oneOf", "allOf"].map(|keyword| schema[keyword].as_array());
            here.extend(pointer.and_then(|it| root.pointer(it)));
            here.extend(parts.into_iter().flatten().flatten());
            at += 1;
        }
        Self { root, here }
    }

    pub fn field(&self, name: &str) -> Self {
        let field = |it: &&'a Value| it["properties"].get(name).or(it.get("additionalProperties"));
        Self::resolved(self.root, self.here.iter().filter_map(field).collect())
    }

    pub fn item(&self) -> Self {
        Self::resolved(self.root, self.here.iter().filter_map(|it| it.get("items")).collect())
    }

    pub fn names_field(&self, name: &str) -> bool {
        self.here.iter().any(|it| it["properties"].get(name).is_some())
    }

    /// Whether an `enum` or a `const` has `value`.
    pub fn lists(&self, value: &Value) -> bool {
        let has = |schema: &&Value| {
            schema.get("const") == Some(value)
                || schema["enum"].as_array().is_some_and(|values| values.contains(value))
        };
        self.here.iter().any(has)
    }
}

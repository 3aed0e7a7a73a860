//! The name of an error's class, as it is read back from a session's files.

use serde::{Deserialize, Deserializer, de::Error};

use super::shapes::{SHAPES, UNKNOWN};

/// Behind an alias, serde does not try to borrow it from the input.
pub(super) type Class = &'static str;

pub(super) fn known<'de, D: Deserializer<'de>>(from: D) -> Result<Class, D::Error> {
    let name = String::deserialize(from)?;
    let mut classes = SHAPES.iter().chain([&UNKNOWN]).map(|shape| shape.class);
    classes.find(|class| *class == name).ok_or_else(|| D::Error::custom("an unknown class"))
}

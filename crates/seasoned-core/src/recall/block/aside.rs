//! Records that are not lessons, such as facts, in the same fence.

use super::{framed, opening};
use crate::model::{
    fence::{END, HEADER},
    key::Id,
};

/// A record of labelled lines. Its values are made inert when it is rendered.
#[derive(Debug, Clone)]
pub struct Aside {
    /// What the record is about.
    pub id: Id,
    /// Each label is one of the block's own, such as `"Fact: "`.
    pub lines: Vec<(&'static str, String)>,
}

/// Adds to `block` the first of `asides` that keep it within `max_bytes`, and tells how many.
pub fn append(block: &mut Option<String>, asides: &[Aside], max_bytes: usize) -> usize {
    let mut text = match block.as_deref().and_then(|block| block.strip_suffix(END)) {
        Some(open) => open.to_owned(),
        None => opening(),
    };
    let before = text.lines().filter(|line| line.starts_with(HEADER)).count();
    let mut added = 0;
    for aside in asides {
        let record = framed(before + added + 1, aside.id, &aside.lines);
        if text.len() + record.len() + END.len() > max_bytes {
            break;
        }
        text.push_str(&record);
        added += 1;
    }
    if added > 0 {
        *block = Some(text + END);
    }
    added
}

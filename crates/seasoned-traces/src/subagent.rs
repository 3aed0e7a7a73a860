//! Reads a subagent's own transcript, which its host keeps beside the session's.

use std::{collections::VecDeque, fs::File, path::PathBuf};

use seasoned_input::{
    json::{Documents, whole_numbers},
    text::{self, COMPRESSED_ENDINGS},
};
use serde_json::Value;

use crate::{conversation::Conversation, turn::Turn};

/// Also ends a circle of files that name each other.
const MAX_DEPTH: usize = 4;

/// Whether an id from a transcript can be put in a path without leading out of its folder.
pub(crate) fn is_plain(id: &str) -> bool {
    !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_@".contains(c))
}

/// The turns in the first of `names` that is in the folder of the `parent`'s file. There are none
/// unless it can be read whole, since what is lost may be an edit.
pub(crate) fn turns(
    parent: &Conversation,
    names: &[String],
    mut read: impl FnMut(Value, &mut Conversation),
) -> Option<VecDeque<Turn>> {
    let folder = parent.path.parent().filter(|_| parent.depth < MAX_DEPTH)?;
    let endings = || [""].iter().chain(COMPRESSED_ENDINGS);
    let paths = names.iter().flat_map(|name| endings().map(move |end| format!("{name}{end}")));
    let path: PathBuf = paths.map(|name| folder.join(name)).find(|path| path.is_file())?;
    let mut conversation = parent.subagent();
    for found in Documents::new(text::lossy(text::unzipped(File::open(path).ok()?).ok()?)) {
        let mut record = found.ok()?.1.ok()?;
        whole_numbers(&mut record);
        read(record, &mut conversation);
    }
    conversation.end();
    conversation.ended.retain(|turn| !turn.calls.is_empty());
    Some(conversation.ended)
}

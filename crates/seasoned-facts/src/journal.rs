//! Reads a user's own Markdown note as things that they said.

use jiff::{Timestamp, tz::TimeZone};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use seasoned_core::model::input::InvalidInput;

use crate::{
    episode::EpisodeKind,
    front_matter::Parts,
    habits::{Details, event_name},
    intake::{MAX_EPISODE_BYTES, NewEpisode},
};

/// Each paragraph and list item of the user's note `text`, as a message to ingest.
///
/// Headings, quotations, code, tables, tasks and what is struck out are not statements. The note's
/// time is its front matter's `date`, or the date that begins its file's name, or `modified`. It is
/// refused if its only date cannot be read, since old words would then pass for new ones.
pub fn journal(
    source: &str,
    text: &str,
    modified: Timestamp,
) -> Result<Vec<NewEpisode>, InvalidInput> {
    let parts = Parts::of(source, text);
    if let Some(line) = parts.broken_at.filter(|_| parts.written().is_none()) {
        let problem = "its front matter is not valid YAML or TOML, so its date cannot be read";
        return Err(InvalidInput::new("", format!("line {line}: {problem}")));
    }
    let is_dated = parts.written().is_some() || parts.stated_time().is_none();
    let problem = "the date in its front matter cannot be read: write it as 2026-03-02";
    InvalidInput::unless(is_dated, "", problem)?;
    // Only a time that the note states says anything about the user's hours.
    let (at, has_hour) = parts
        .written()
        .unwrap_or_else(|| (modified.to_zoned_datetime(TimeZone::system()).into(), false));
    let name = parts.name.to_ascii_lowercase();
    let passages = match name.ends_with(".txt") || name.ends_with(".text") {
        // In plain text, an indented line is no code.
        true => passages(&Vec::from_iter(parts.body.lines().map(str::trim_start)).join("\n")),
        false => passages(&parts.body),
    };
    let details =
        Details { event: event_name(&[source]), all_day: !has_hour, ..Details::default() };

    let said =
        passages.into_iter().filter(|it| !it.trim().is_empty() && it.len() <= MAX_EPISODE_BYTES);
    let message = |words: String| {
        // Named by its words, so that editing the rest of the note adds no evidence. All notes are
        // one origin, and so a copy corroborates nothing.
        (NewEpisode::new(source, at).id(words.trim()))
            .origin("notes")
            .kind(EpisodeKind::Message)
            .text(words.trim())
            .details(serde_json::json!(details))
    };
    Ok(said.map(message).collect())
}

fn passages(markdown: &str) -> Vec<String> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    let (mut passages, mut prose) = (Vec::new(), String::new());
    let (mut open, mut is_task) = (Vec::new(), false);
    for event in Parser::new_ext(markdown, options) {
        let is_prose = !is_task && open.iter().all(|tag| !sets_apart(tag));
        match event {
            Event::Text(words) | Event::Code(words) if is_prose => prose.push_str(&words),
            Event::SoftBreak | Event::HardBreak if is_prose => prose.push(' '),
            Event::TaskListMarker(_) => is_task = true,
            Event::Start(tag) => {
                if matches!(tag, Tag::Item | Tag::List(_)) {
                    passages.push(std::mem::take(&mut prose));
                }
                open.push(tag.to_end());
            }
            Event::End(tag) => {
                open.pop();
                if matches!(tag, TagEnd::Paragraph | TagEnd::Item) {
                    passages.push(std::mem::take(&mut prose));
                    is_task = false;
                }
            }
            _ => {}
        }
    }
    passages
}

fn sets_apart(tag: &TagEnd) -> bool {
    use TagEnd::*;
    matches!(tag, Heading(_) | BlockQuote(_) | CodeBlock | Table | Strikethrough | Image)
}

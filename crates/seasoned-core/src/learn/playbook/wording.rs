//! Puts the parts that runs agree on into words.

use seasoned_sanitize::{Sanitized, derived};

use super::{tally::ranked, template::template};
use crate::model::{
    entry::Kind,
    fix::quoted,
    vote::{Key, Part, PartKind},
};

/// The advice with `keys`. `spellings` are those of its runs, the commonest first.
pub(super) fn advice(
    keys: &[Key],
    spellings: &[(&Vec<Part>, u64)],
    kind: Kind,
) -> Option<Sanitized> {
    let is_agreed = |part: &&Part| part.keys.iter().any(|key| keys.contains(key));
    let mut parts: Vec<_> = spellings.first()?.0.iter().filter(is_agreed).collect();
    // A rewritten command already includes its flags and prefixes.
    if keys.iter().any(|key| key.0 == PartKind::Rewrite) {
        parts.retain(|part| part.kind().comes_first() || part.kind() == PartKind::Rewrite);
    }
    let mut said = Vec::new();
    let mut phrases = Vec::<(PartKind, String)>::new();
    for part in parts {
        let Some(key) = part.keys.iter().find(|key| keys.contains(key) && !said.contains(*key))
        else {
            continue;
        };
        said.extend(part.keys.iter().copied());
        let texts = spellings.iter().filter_map(|(parts, count)| {
            Some((parts.iter().find(|it| it.keys.contains(key))?.text.as_str(), *count))
        });
        let text = template(*key, &ranked(texts));
        match phrases.last_mut() {
            Some((last, joined)) if *last == key.0 && joins(key.0, joined, &text) => {
                joined.extend([" ", &text]);
            }
            _ => phrases.push((key.0, text)),
        }
    }
    let (mut advice, mut previous) = (String::new(), None::<PartKind>);
    for (part, text) in phrases {
        advice += previous.map_or("", |it| if it.comes_first() { ", then " } else { " and " });
        advice += &if kind == Kind::Recipe { quoted(&text) } else { phrase(part, &text) };
        previous = Some(part);
    }
    Some(derived(advice))
}

/// Whether two parts of one kind read as one.
fn joins(kind: PartKind, first: &str, second: &str) -> bool {
    match kind {
        PartKind::Add => first.starts_with('-') == second.starts_with('-'),
        PartKind::Drop | PartKind::Prefix => true,
        _ => false,
    }
}

fn phrase(kind: PartKind, text: &str) -> String {
    let first = text.split(' ').next().unwrap_or_default();
    let is_variable = first.contains('=') && !text.ends_with("&&") && !text.ends_with("sudo");
    match kind {
        PartKind::Install | PartKind::Run => quoted(text),
        PartKind::Call | PartKind::Edit => text.to_owned(),
        PartKind::Add if text.starts_with('-') && !first.ends_with("=<removed>") => {
            format!("add {}", quoted(text))
        }
        PartKind::Add if is_variable => quoted(text),
        PartKind::Use | PartKind::Add => format!("use {}", quoted(text)),
        PartKind::Drop => format!("drop {}", quoted(text)),
        PartKind::Prefix if is_variable => format!("set {}", quoted(text)),
        PartKind::Prefix => format!("start it with {}", quoted(text)),
        PartKind::Rewrite if first == "call" => format!("{text} instead"),
        PartKind::Rewrite => format!("{} instead", quoted(text)),
        PartKind::Retry => "retry".into(),
        PartKind::Missing => format!("{} is not installed", quoted(text)),
    }
}

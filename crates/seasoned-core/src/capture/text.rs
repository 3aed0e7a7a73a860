//! A caller's task, names and environment, as they are kept.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;
use seasoned_sanitize::{Sanitized, Sanitizer, derived};

use crate::{
    capture::pasted,
    model::{environment::Environment, inert::inert},
};

/// The most that is kept of a task, or searched of a query, in characters.
pub const MAX_TASK_CHARS: usize = 4000;

const MAX_NAME_CHARS: usize = 200;

/// Words that only agree, greet or urge on.
const REPLY_WORDS: &str = "yes yeah yep yup y no ok okay k sure fine good great perfect nice cool \
    right correct please pls thanks thank you go ahead on continue proceed resume keep going carry \
    do it that this so and then now all both try again retry next sounds looks lgtm approved agreed \
    let's lets with the a b c option plan implement fix them these those to me hi hello hey there confirm confirmed absolutely definitely course would like works thx";

/// A task as it is kept and searched for: sanitized, without recalled blocks, and of bounded size.
pub fn sanitize_task(sanitizer: &Sanitizer, task: &str) -> Sanitized {
    let sanitized = sanitizer.text(&without_private(task));
    let stripped = pasted::strip(&sanitized);
    let task = stripped.trim();
    // The request is at one end or the other of a long prompt, so the middle goes.
    let half = MAX_TASK_CHARS / 2;
    match (task.char_indices().nth(half - 1), task.char_indices().nth_back(half - 1)) {
        (Some((head, _)), Some((tail, _))) if task.chars().nth(MAX_TASK_CHARS).is_some() => {
            derived(format!("{}…{}", &task[..head], &task[tail..]))
        }
        _ => derived(task),
    }
}

/// A short label, such as a check's name or a reason, as it is kept.
pub fn sanitize_name(sanitizer: &Sanitizer, name: &str) -> Sanitized {
    sanitizer.text(name).truncated(MAX_NAME_CHARS)
}

/// What a person wrote for the playbook, on one line.
pub fn sanitize_line(sanitizer: &Sanitizer, text: &str) -> Sanitized {
    // Joining lines can put a secret together, and taking a marker out can too.
    let line = sanitizer.text(text).split_whitespace().collect::<Vec<_>>().join(" ");
    sanitizer.text(&inert(&line))
}

/// An environment as it is kept and compared.
pub fn sanitize_environment<'a>(
    sanitizer: &Sanitizer,
    environment: impl IntoIterator<Item = (&'a String, &'a String)>,
) -> Environment {
    let entry = |(name, value): (&String, &String)| {
        (sanitize_name(sanitizer, name), sanitizer.named(name, value).truncated(MAX_NAME_CHARS))
    };
    environment.into_iter().map(entry).collect()
}

/// Whether a request means nothing without the one before it: "yes", "ok, go ahead", "2".
pub fn is_reply(request: &str) -> bool {
    let is_reply_word = |word: &str| {
        word.len() < 3 && word.is_ascii()
            || REPLY_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
    };
    request.split(|c: char| !c.is_alphanumeric() && c != '\'').all(is_reply_word)
}

/// `text` without what its writer put in `<private>` tags. A tag that is never closed runs to the end.
pub fn without_private(text: &str) -> Cow<'_, str> {
    static PRIVATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)(?i-u:<private>).*?(?:(?i-u:</private>)|$)").expect("the pattern is valid")
    });
    if text.contains("ivate>") || text.contains("IVATE>") {
        PRIVATE.replace_all(text, "")
    } else {
        text.into()
    }
}

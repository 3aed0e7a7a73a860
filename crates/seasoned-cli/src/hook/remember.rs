//! A user's "remember that…" becomes an entry of the playbook, which waits for their approval.

use seasoned::{Experience, playbook::Status};
use seasoned_core::capture::text::without_private;

use crate::{options::Options, output};

const MAX_ENTRIES: usize = 3;
const LEADS: &[&str] = &["please", "also", "and", "oh", "ok", "okay", "btw", "now", "always"];
/// After "remember", these ask about the past.
const QUESTIONS: &[&str] = &["when", "how", "what", "where", "why", "who", "which", "me", "the"];

/// Tells the user of each entry that it proposed.
pub async fn propose(prompt: &str, experience: &Experience, options: &Options) -> Vec<String> {
    let mut lines = Vec::new();
    for text in requests(&without_private(prompt)).take(MAX_ENTRIES) {
        match experience.playbook().propose(text, &options.actor()).await {
            Ok(entry) if entry.status == Status::Proposed => lines.push(format!(
                "Seasoned will tell later runs \"{}\" once you run: seasoned --project {} playbook approve {}",
                entry.advice,
                shlex::try_quote(&entry.scope.project).unwrap_or_default(),
                entry.id.short()
            )),
            Ok(_) => {}
            Err(error) => output::note(format!("seasoned: nothing was proposed: {error}")),
        }
    }
    lines
}

/// What follows "remember" in each sentence that begins so. Pasted code has none.
fn requests(prompt: &str) -> impl Iterator<Item = &str> {
    let lines = prompt.split("```").step_by(2).flat_map(str::lines);
    lines
        .flat_map(|line| {
            line.split_inclusive(". ")
                .flat_map(|it| it.split_inclusive("! ").flat_map(|it| it.split_inclusive("? ")))
        })
        .filter_map(request)
}

fn request(sentence: &str) -> Option<&str> {
    let is = |word: &str, list: &[&str]| {
        list.iter().any(|it| word.trim_end_matches([',', ':']).eq_ignore_ascii_case(it))
    };
    let mut rest = sentence.trim().split_once(' ')?;
    while is(rest.0, LEADS) {
        rest = rest.1.split_once(' ')?;
    }
    let (word, after) = rest.1.split_once(' ')?;
    let is_question =
        sentence.trim_end().ends_with('?') || !rest.0.ends_with([',', ':']) && is(word, QUESTIONS);
    let text = if is(word, &["that", "to", "this"]) { after } else { rest.1 };
    (is(rest.0, &["remember"]) && !is_question && text.contains(' ')).then_some(text)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_request_to_remember_is_one() {
        for (prompt, expected) in [
            (
                "Remember that rates.json is generated. Now add a currency.",
                Some("rates.json is generated."),
            ),
            ("Fix it! Also, please remember: the tests need TZ=UTC", Some("the tests need TZ=UTC")),
            (
                "remember to run `make gen` after editing protos",
                Some("run `make gen` after editing protos"),
            ),
            ("Do you remember that bug in the parser?", None),
            ("Remember when we broke the build", None),
            ("Remember that flaky test?", None),
            ("Remember the user's choice in local storage", None),
            ("Add a remember me checkbox", None),
            ("Explain:\n```\nremember that this is a comment\n```", None),
        ] {
            assert_eq!(super::requests(prompt).next(), expected, "{prompt}");
        }
    }
}

//! Takes the names of a run's own virtual environments out of its fixes. The next run that meets
//! the error will have named its own differently.

use seasoned_sanitize::{Sanitized, derived};

use crate::{
    capture::{action::Action, remedy::spelling::VENV, shell, words::is_among},
    learn::reflect::timeline::TimelineEntry,
    model::vote::Vote,
};

/// What stands before an environment's name in conda's commands.
const NAMING: &str = "-n --name -p --prefix activate";

/// Leaves a blank for each environment that the run made, unless the fix is to make it.
pub(super) fn blank_own(timeline: &[TimelineEntry<'_>], fixes: &mut [Vote]) {
    let made = timeline.iter().filter(|it| it.action.makes_environment());
    let names: Vec<_> = made.filter_map(|it| name_of(it.action)).collect();
    let makes_one = |vote: &Vote| {
        vote.parts.iter().flat_map(|it| shell::actions(&it.text)).any(|it| it.makes_environment())
    };
    for vote in fixes.iter_mut().filter(|it| !names.is_empty() && !makes_one(it)) {
        let parts = vote.parts.iter_mut().map(|it| &mut it.text);
        for text in parts.chain(vote.subjects.iter_mut().map(|it| &mut it.text)) {
            *text = blanked(text, &names);
        }
    }
}

/// The name or the folder of the environment that `action` makes.
fn name_of(action: &Action) -> Option<&str> {
    let before = |word: &str| action.words.iter().take_while(|it| *it != word).last();
    let follows = |word: &str, flags| before(word).is_some_and(|it| is_among(it, flags));
    match action.name.ends_with(" create") {
        true => action.operands().find(|it| follows(it, NAMING)),
        false => action.operands().find(|it| !follows(it, "-p --python")).or(Some(".venv")),
    }
}

fn blanked(text: &str, names: &[&str]) -> Sanitized {
    let (mut words, mut previous) = (Vec::new(), "");
    for word in text.split(' ') {
        let is_used = |name: &&&str| match word.trim_matches('`').strip_prefix(**name) {
            Some("") => is_among(previous, NAMING),
            Some(rest) => rest.starts_with("/bin/"),
            None => false,
        };
        words.push(names.iter().find(is_used).map_or(word.into(), |it| word.replacen(it, VENV, 1)));
        previous = word;
    }
    derived(words.join(" "))
}

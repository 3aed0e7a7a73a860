//! Takes here-documents out of a command. Their bodies are file content, which is never kept.

/// Each `<<` that turns out to be a shift costs a search to the end, so only a few are allowed.
const MAX_SHIFTS: usize = 4;

/// The command without the bodies and closing tags of its here-documents, and the bodies.
pub(crate) fn split(command: &str) -> (String, Vec<&str>) {
    let (mut script, mut bodies, mut shifts) = (String::new(), Vec::new(), 0);
    let mut rest = command;
    while let Some(line) = rest.split_inclusive('\n').next() {
        script.push_str(line);
        rest = &rest[line.len()..];
        for (tag, is_quoted) in tags(line) {
            let could_be_shift = !is_quoted && tag.contains(char::is_lowercase);
            let (body, after) = match close(rest, tag) {
                Some(closed) => closed,
                None if could_be_shift && shifts < MAX_SHIFTS => {
                    shifts += 1;
                    continue;
                }
                None => (rest, ""),
            };
            bodies.push(body);
            rest = after;
        }
    }
    (script, bodies)
}

fn tags(line: &str) -> impl Iterator<Item = (&str, bool)> {
    line.split("<<").skip(1).filter_map(|after| {
        let word = after.strip_prefix('-').unwrap_or(after).trim_start_matches([' ', '\t']);
        if let Some(quote) = word.chars().next().filter(|c| matches!(c, '\'' | '"')) {
            return Some((word[1..].split(quote).next()?, true));
        }
        let word = word.trim_start_matches('\\');
        let tag = word.split(|c: char| c.is_whitespace() || ";&|<>()'\"".contains(c)).next()?;
        tag.starts_with(|c: char| !c.is_ascii_digit() && c != '$').then_some((tag, false))
    })
}

/// The body that `tag` closes, and what follows the tag.
fn close<'a>(text: &'a str, tag: &str) -> Option<(&'a str, &'a str)> {
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        // Inside `bash -c '…'` or `$(…)`, the tag's line also closes those.
        let closers = line.trim_start().strip_prefix(tag);
        if let Some(closers) =
            closers.filter(|rest| rest.trim().chars().all(|c| ")'\"".contains(c)))
        {
            return Some((&text[..at], &text[at + line.len() - closers.len()..]));
        }
        at += line.len();
    }
    None
}

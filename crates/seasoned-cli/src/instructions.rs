//! The section that `playbook export` keeps in a file such as AGENTS.md.

use std::{
    collections::HashSet,
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail};
use seasoned::playbook::Entry;

use crate::user_file;

const BEGIN: &str = "<!-- seasoned:begin -->";
const END: &str = "<!-- seasoned:end -->";
const HEADING: [&str; 4] = [
    "## Learned in this project",
    "",
    "`seasoned playbook export` writes this section. To change a line, use `seasoned playbook edit` or `revoke`.",
    "",
];

/// Brings the section up to date, and tells whether that changed the file.
pub fn export(path: &Path, entries: &[Entry]) -> Result<bool> {
    let old = match fs::read(path) {
        // A new file gets the usual permissions, since it is to be committed.
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            fs::write(path, "").map(|()| Vec::new())
        }
        read => read,
    };
    let file = path.display();
    let old = String::from_utf8(old.with_context(|| file.to_string())?)
        .ok()
        .filter(|it| !it.contains('\0'));
    let old = old.ok_or_else(|| anyhow!("{file}: is not UTF-8, so it was left alone"))?;
    let newline = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let lines =
        [BEGIN].into_iter().chain(HEADING).map(String::from).chain(entries.iter().map(line));
    let section = lines.chain([END.into()]).collect::<Vec<_>>().join(newline);

    let mut new = old.clone();
    match find(&old).map_err(|error| anyhow!("{file}:{error}"))? {
        Some(range) => new.replace_range(range, &section),
        None => {
            let breaks = if old.is_empty() { 0 } else { 2 - usize::from(old.ends_with('\n')) };
            new.extend([&newline.repeat(breaks), &section, newline]);
        }
    }
    if new != old {
        user_file::write(path, &new)?;
    }
    Ok(new != old)
}

/// Tells whether an entry stands, as it reads now, in the section of one of `files`.
pub fn says(files: &[PathBuf]) -> impl Fn(&Entry) -> bool + use<> {
    let texts = files.iter().filter(|it| it.is_file()).filter_map(|it| user_file::read(it).ok()?);
    let sections = texts.filter_map(|text| Some(text[find(&text).ok()??].to_owned()));
    let lines: HashSet<_> =
        sections.flat_map(|it| it.lines().map(String::from).collect::<Vec<_>>()).collect();
    move |entry| !lines.is_empty() && lines.contains(&line(entry))
}

/// Outside code, Markdown would hide a comment or a tag, and an agent would read `@path` as an import.
fn line(entry: &Entry) -> String {
    let text = entry.without_counts();
    let (count, parts) = (text.matches('`').count(), text.split('`').enumerate());
    let plain = |(at, part): (usize, &str)| match at % 2 == 1 && at < count && !text.contains("``")
    {
        true => part.to_owned(),
        false => part.replace('<', "\\<").replace('@', "\\@"),
    };
    format!("- {}", parts.map(plain).collect::<Vec<_>>().join("`"))
}

/// From the first marker through the second. A marker counts only as a line of its own, outside code.
fn find(text: &str) -> Result<Option<Range<usize>>> {
    let (mut markers, mut at, mut is_code) = (Vec::new(), 0, false);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let bare = line.trim_start_matches('\u{feff}');
        is_code ^= bare.starts_with("```");
        if [BEGIN, END].contains(&bare.trim_end()) && !is_code {
            markers.push((bare.trim_end(), at + line.len() - bare.len(), number));
        }
        at += line.len();
    }
    match markers[..] {
        [] if is_code => bail!("{}: a code block is never closed", text.lines().count()),
        [] => Ok(None),
        [(BEGIN, start, _), (END, end, _)] => Ok(Some(start..end + END.len())),
        [.., (_, _, number)] => bail!("{number}: expected one {BEGIN} and then one {END}"),
    }
}

//! What a note says of itself, in its front matter and in its file's name.

use std::sync::LazyLock;

use regex::Regex;
use saphyr_parser::{Event, Parser};

use crate::{dates, time::LocalTime};

const EXTENSIONS: [&str; 6] = ["md", "markdown", "txt", "text", "ics", "ical"];
const DATE_KEYS: [&str; 2] = ["date", "created"];

static FENCED: LazyLock<Regex> = LazyLock::new(|| {
    let yaml = r"---[ \t]*\n(?<yaml>.*?)^(?:---|\.\.\.)";
    let toml = r"\+\+\+[ \t]*\n(?<toml>.*?)^\+\+\+";
    Regex::new(&format!(r"(?ms)\A\n*(?:{yaml}|{toml})[ \t]*$\n?")).expect("the pattern is valid")
});

/// The outermost keys, each with its value as text. Of a list, that is the first item.
type Fields = Vec<(String, String)>;

/// A note, taken apart.
pub(crate) struct Parts<'a> {
    /// The last part of its source.
    pub name: &'a str,
    fields: Fields,
    /// The line at which front matter with a date in it stops being YAML or TOML.
    pub broken_at: Option<usize>,
    /// The rest of its text, with lines that end in `\n`.
    pub body: String,
}

impl<'a> Parts<'a> {
    /// What is not keys and values stays in the body, since a note may only begin with a rule.
    pub fn of(source: &'a str, text: &str) -> Self {
        let name = source.rsplit(['/', '\\']).next().unwrap_or(source);
        let body = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut parts = Self { name, fields: Fields::new(), broken_at: None, body };
        let Some(fenced) = FENCED.captures(&parts.body) else { return parts };
        let (block, fields) = match (fenced.name("yaml"), fenced.name("toml")) {
            (Some(block), _) => (block, yaml(block.as_str())),
            (_, Some(block)) => (block, toml(block.as_str())),
            _ => return parts,
        };
        match fields {
            Ok(fields) => {
                (parts.body, parts.fields) = (parts.body[fenced[0].len()..].into(), fields);
            }
            Err(line) => {
                let mut keys = block.as_str().lines().filter_map(|it| it.split_once([':', '=']));
                let has_date = keys.any(|(key, _)| is_among(key.trim(), &DATE_KEYS));
                let above = parts.body[..block.start()].lines().count();
                parts.broken_at = has_date.then_some(above + line);
            }
        }
        parts
    }

    /// The time in the front matter, as it is written there.
    pub fn stated_time(&self) -> Option<String> {
        // YAML allows a space before the offset, and Jekyll writes one.
        self.value(&DATE_KEYS).map(|it| it.replace(" +", "+").replace(" -", "-"))
    }

    /// When it was written, and whether that has a time of day.
    pub fn written(&self) -> Option<(LocalTime, bool)> {
        let read = |time: &str| Some((time.parse().ok()?, time.contains(':')));
        self.stated_time().and_then(|it| read(&it)).or_else(|| read(self.dated()?))
    }

    /// The words of its `title`, and of its name if that is a file's.
    pub fn title(&self) -> String {
        let is_file = |(_, extension): &(&str, &str)| is_among(extension, &EXTENSIONS);
        let undated = &self.name[self.dated().map_or(0, str::len)..];
        let (stem, _) = undated.rsplit_once('.').filter(is_file).unwrap_or_default();
        let title = self.value(&["title"]).unwrap_or_default();
        format!("{title} {}", stem.replace(['-', '_'], " ")).trim().into()
    }

    fn dated(&self) -> Option<&str> {
        self.name.get(..10).filter(|it| dates::iso(it).is_some())
    }

    fn value(&self, keys: &[&str]) -> Option<&str> {
        let values = self.fields.iter().filter(|(key, _)| is_among(key, keys));
        values.map(|(_, value)| value.trim()).find(|it| !["", "~", "null"].contains(it))
    }
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|it| word.eq_ignore_ascii_case(it))
}

/// The error is a line's number. Events are read, and not a tree, in which aliases of aliases can
/// take any amount of memory.
fn yaml(block: &str) -> Result<Fields, usize> {
    let (mut keys_and_values, mut depth) = (Vec::<String>::new(), 0);
    for event in Parser::new_from_str(block) {
        let (event, _) = event.map_err(|error| error.marker().line())?;
        let (text, opens) = match event {
            Event::Scalar(..) | Event::SequenceStart(..) if depth == 0 => return Err(1),
            Event::Scalar(text, ..) => (text, false),
            Event::Alias(_) => ("".into(), false),
            Event::MappingStart(..) | Event::SequenceStart(..) => ("".into(), true),
            Event::MappingEnd | Event::SequenceEnd => {
                depth -= 1;
                continue;
            }
            _ => continue,
        };
        if depth == 1 {
            keys_and_values.push(text.into());
        } else if let Some(outer) = keys_and_values.last_mut().filter(|it| it.is_empty()) {
            *outer = text.into();
        }
        depth += usize::from(opens);
    }
    Ok(keys_and_values.as_chunks().0.iter().cloned().map(|[key, value]| (key, value)).collect())
}

/// The error is a line's number.
fn toml(block: &str) -> Result<Fields, usize> {
    let table = block.parse::<toml::Table>().map_err(|error| {
        let before = block.get(..error.span().unwrap_or_default().start).unwrap_or_default();
        before.split('\n').count()
    })?;
    let field = |(key, value): (&String, &toml::Value)| {
        let value = value.get(0).unwrap_or(value);
        (key.clone(), value.as_str().map_or_else(|| value.to_string(), Into::into))
    };
    Ok(table.iter().map(field).collect())
}

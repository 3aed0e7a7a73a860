//! Masks what varies between two sightings of one error: paths, numbers, hashes and times.

use std::ops::Range;

use crate::capture::words::is_among;

const PATH: &str = "<path>";

/// A number after one of these is a code that tells errors apart.
const BEFORE_CODES: &str = "errno error code status http sqlstate signal curl warning winerror";
/// A number after one of these is a place in a file.
const BEFORE_PLACES: &str = "line lines column col position char row offset";
const UNITS: &str = "s ms us µs ns m h b k kb mb gb kib mib gib x";
const SOURCE_EXTENSIONS: &str = "c h cc cpp hpp o rs go py js mjs cjs jsx ts tsx java kt rb php sh sql css vue swift cs json yml yaml toml";

/// A stretch of a line, and what hides it.
struct Piece<'a> {
    text: &'a str,
    mask: Option<&'static str>,
    /// Whether a remedy can repeat it. Places in files and times never are.
    is_value: bool,
}

/// A line, cut into what is kept and what is masked.
pub(super) struct Masked<'a> {
    pieces: Vec<Piece<'a>>,
}

impl<'a> Masked<'a> {
    /// `name` is a span that stays as it is.
    pub fn new(line: &'a str, name: Option<Range<usize>>) -> Self {
        let mut masked = Self { pieces: Vec::new() };
        match name {
            Some(name) => {
                masked.scan(&line[..name.start]);
                masked.keep(&line[name.clone()]);
                masked.scan(&line[name.end..]);
            }
            None => masked.scan(line),
        }
        masked
    }

    /// `file` is the span of a path whose last name stays.
    pub fn with_file(line: &'a str, file: Range<usize>) -> Self {
        let path = &line[file.clone()];
        let name_at =
            file.start + path.trim_end_matches('/').rfind(['/', '\\']).map_or(0, |slash| slash + 1);
        let mut masked = Self::new(&line[..file.start], None);
        if name_at > file.start {
            masked.hide(&line[file.start..name_at - 1], PATH, false);
            masked.keep("/");
        }
        masked.scan(&line[name_at..]);
        masked
    }

    /// The masked values, each path followed by its file name.
    pub fn values(&self) -> impl Iterator<Item = &'a str> {
        self.pieces.iter().filter(|piece| piece.is_value).flat_map(Piece::values)
    }

    /// The line, with only the `pinned` values left unmasked.
    pub fn show(&self, pinned: &[&str]) -> String {
        let mut line = String::new();
        for piece in &self.pieces {
            let value = piece.values().find(|value| piece.is_value && pinned.contains(value));
            match (piece.mask, value) {
                (Some(PATH), Some(name)) if name != piece.text.trim_start_matches("./") => {
                    line.extend([PATH, "/", name])
                }
                (Some(mask), None) => line.push_str(mask),
                _ => line.push_str(piece.text),
            }
        }
        line
    }

    fn keep(&mut self, text: &'a str) {
        self.pieces.push(Piece { text, mask: None, is_value: false });
    }

    fn hide(&mut self, text: &'a str, mask: &'static str, is_value: bool) {
        // A single digit occurs in many commands by chance, so it is never pinned.
        self.pieces.push(Piece { text, mask: Some(mask), is_value: is_value && text.len() > 1 });
    }

    fn scan(&mut self, mut rest: &'a str) {
        let mut previous = String::new();
        while let Some(start) = rest.find(|c| is_word_char(c) || c == '<') {
            self.keep(&rest[..start]);
            rest = &rest[start..];
            // A path that is already masked, and perhaps followed by its file name.
            let from = if rest.starts_with(PATH) {
                PATH.len()
            } else {
                rest.chars().next().map_or(0, char::len_utf8)
            };
            let length = match &rest[..from] {
                "<" => 1,
                _ => rest[from..].find(|c| !is_word_char(c)).map_or(rest.len(), |end| from + end),
            };
            let trimmed = rest[..length].trim_end_matches('.').len();
            let (word, after) = rest.split_at(if trimmed == 0 { length } else { trimmed });
            rest = &rest[self.take(word, rest, after, &previous)..];
            previous = word.to_ascii_lowercase();
        }
        self.keep(rest);
    }

    /// Adds `word`, with which `rest` begins, and returns how much of `rest` that took.
    fn take(&mut self, word: &'a str, rest: &'a str, after: &'a str, previous: &str) -> usize {
        let place = place_length(after);
        if after.starts_with("://") {
            let end = rest.find([' ', '\'', '"', '`', ')', '>']).unwrap_or(rest.len());
            let url = rest[..end].trim_end_matches(['.', ',', ':']);
            self.hide(url, "<url>", true);
            return url.len();
        } else if let Some(length) = time_length(word, after) {
            self.hide(&rest[..length], "<time>", false);
            return length;
        } else if is_path(word) || is_source_file(word) && place > 0 {
            self.hide(word, PATH, true);
            if place > 0 {
                self.hide(&after[..place], "", false);
            }
            return word.len() + place;
        }
        let is_code = is_among(previous, BEFORE_CODES) || previous.starts_with("http/");
        match mask_of(word) {
            Some("<n>") if is_code && word.len() <= 5 && !word.contains('.') => self.keep(word),
            Some("<id>")
                if is_error_code(word)
                    && (is_code || previous.is_empty() || after.starts_with([']', ')'])) =>
            {
                self.keep(word)
            }
            Some(mask) => self.hide(word, mask, !is_among(previous, BEFORE_PLACES)),
            None => self.keep(word),
        }
        word.len()
    }
}

impl<'a> Piece<'a> {
    fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let whole = self.text.trim_start_matches("./");
        let part = match self.mask {
            Some(PATH) => whole.trim_end_matches('/').rsplit(['/', '\\']).next(),
            // The port.
            Some("<url>") => {
                whole.split('/').nth(2).and_then(|host| Some(host.rsplit_once(':')?.1))
            }
            _ => None,
        };
        [Some(whole), part.filter(|part| *part != whole)]
            .into_iter()
            .flatten()
            .filter(|value| value.len() > 1)
    }
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || "_-./\\~@+%".contains(c)
}

/// `I/O` and `text/html` are not paths.
fn is_path(word: &str) -> bool {
    let Some((directory, name)) = word.rsplit_once(['/', '\\']) else { return false };
    let has_extension = name
        .rsplit_once('.')
        .is_some_and(|(_, extension)| extension.starts_with(char::is_alphabetic));
    word.len() > 2
        && (word.starts_with(['/', '.', '~', '<'])
            || directory.contains(['/', '\\'])
            || has_extension)
}

fn is_source_file(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, extension)| is_among(extension, SOURCE_EXTENSIONS))
}

/// The length of the `:12:5`, `(12,5)` or `:(.text+0x23)` with which `text` begins.
fn place_length(text: &str) -> usize {
    if text.starts_with(":(") {
        return text.find(')').map_or(0, |end| end + 1);
    }
    if let Some((inside, _)) = text.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        let is_place =
            !inside.is_empty() && inside.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
        return if is_place { inside.len() + 2 } else { 0 };
    }
    let mut rest = text;
    while let Some(number) =
        rest.strip_prefix(':').filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))
    {
        rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    text.len() - rest.len()
}

/// The length of a date or a time of day that begins with `word`.
fn time_length(word: &str, after: &str) -> Option<usize> {
    let has_form = |text: &str, form: &str| {
        text.len() >= form.len()
            && text
                .bytes()
                .zip(form.bytes())
                .all(|(byte, slot)| byte == slot || slot == b'0' && byte.is_ascii_digit())
    };
    let is_date = has_form(word, "0000-00-00") || has_form(word, "0000/00/00");
    let is_time = word.len() == 2 && has_form(word, "00") && has_form(after, ":00:00");
    let clock =
        after.find(|c: char| !c.is_ascii_digit() && !":.,+-Z".contains(c)).unwrap_or(after.len());
    (is_date || is_time)
        .then(|| word.len() + after[..clock].trim_end_matches([':', '.', ',']).len())
}

fn mask_of(word: &str) -> Option<&'static str> {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    if digits == 0 {
        return None;
    }
    let unit = word
        .trim_start_matches(['-', 'v'])
        .trim_start_matches(|c: char| c.is_ascii_digit() || ".-%".contains(c));
    let is_hex = word.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let longest_number = word.split(|c: char| !c.is_ascii_digit()).map(str::len).max().unwrap_or(0);
    if word.parse::<std::net::Ipv4Addr>().is_ok() {
        Some("<ip>")
    } else if unit.is_empty() || is_among(&unit.to_lowercase(), UNITS) && word.ends_with(unit) {
        Some("<n>")
    } else if word.contains("0x") || is_hex && word.len() >= 7 {
        Some("<hash>")
    } else if longest_number >= 4
        || digits >= 3 && !word.contains(char::is_lowercase)
        || digits >= 5
    {
        Some("<id>")
    } else {
        None
    }
}

/// `E0308`, `TS2322`, `SIM115`, `42S02`.
fn is_error_code(word: &str) -> bool {
    word.len() <= 8 && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

//! What a command is fed by a pipe, a here-string or a here-document, and whether that is a secret.

use std::ops::Range;

use super::{
    name, password, shape,
    span::{byte, end_of, ends_with, has_word, is_blank, is_one_of, is_quote, start_of, up_to},
    value::unquoted,
};

/// Programs that print their arguments.
pub(super) const PRINTERS: &[&str] = &["echo", "printf", "yes"];
/// Bounds the search for the end of a value that spans lines.
pub(super) const MAX_LINES_BYTES: usize = 4096;

/// Whether a command that does not otherwise tell of a secret takes its `input` for one, or writes
/// it to a secret's file.
pub(super) fn is_secret(
    text: &[u8],
    input: &[Range<usize>],
    words: &[&[u8]],
    files: &[Range<usize>],
) -> bool {
    let teed = words.iter().skip_while(|&&word| word != b"tee").copied();
    let mut files = files.iter().map(|file| &text[file.clone()]).chain(teed);
    let is_login = |it: &Range<usize>| shape::is_login(&text[it.clone()]);
    let encodes_login = || matches!(words, [b"base64", ..]) && input.iter().any(is_login);
    !input.is_empty() && (reads_secret(words) || files.any(is_secret_file) || encodes_login())
}

/// The command's own words, and the files that it writes. What `<<` feeds it joins `input`.
pub(super) fn without_redirections(
    text: &[u8],
    words: &[Range<usize>],
    input: &mut Vec<Range<usize>>,
) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    let (mut own, mut files) = (Vec::new(), Vec::new());
    let mut words = words.iter().cloned();
    while let Some(word) = words.next() {
        let sign = word.start + usize::from(b"12".contains(&text[word.start]));
        let after = end_of(&text[..word.end], sign, |b| b"<>".contains(&b));
        // `<token>` is a placeholder.
        if after == sign
            || byte(text, after) == b'('
            || after < word.end && text[word.end - 1] == b'>'
        {
            own.push(word);
            continue;
        }
        let Some(target) = (if after < word.end { Some(after..word.end) } else { words.next() })
        else {
            break;
        };
        match &text[sign..after] {
            b"<<<" => input.push(password::read(text, target.start)),
            b"<<" if input.is_empty() => input.extend(here_document(text, target)),
            [b'>', ..] => files.push(target),
            _ => {}
        }
    }
    (own, files)
}

/// The values that a command prints. In PowerShell, a string prints itself.
pub(super) fn printed(text: &[u8], words: &[Range<usize>]) -> Vec<Range<usize>> {
    let spelled = |word: &Range<usize>| &text[word.clone()];
    let arguments = match words.iter().position(|word| is_one_of(spelled(word), PRINTERS)) {
        Some(printer) => &words[printer + 1..],
        None => match words {
            [_] | [_, _, _] if is_quote(text[words[words.len() - 1].start]) => {
                let is_assigned = words.len() == 1 || spelled(&words[1]) == b"=";
                &words[words.len() - usize::from(is_assigned)..]
            }
            _ => &[],
        },
    };
    let is_data = |word: &&Range<usize>| {
        text[word.start] != b'-' && !spelled(word).windows(2).any(|two| two == b"%s")
    };
    arguments
        .iter()
        .filter(is_data)
        .map(|word| password::read(up_to(text, word.end), word.start))
        .collect()
}

/// The lines of the here-document that `delimiter` opens, if it ends within a few pages.
fn here_document(text: &[u8], delimiter: Range<usize>) -> Vec<Range<usize>> {
    let ahead = up_to(text, delimiter.end + MAX_LINES_BYTES);
    let word = &text[delimiter.clone()];
    let word = unquoted(word.strip_prefix(b"-").unwrap_or(word));
    let mut lines = Vec::new();
    let mut end = end_of(ahead, delimiter.end, |b| b != b'\n');
    while end < ahead.len() && byte(word, 0).is_ascii_alphabetic() {
        let start = end_of(ahead, end + 1, is_blank);
        end = end_of(ahead, start, |b| b != b'\n');
        if unquoted(&ahead[start..end]) == word {
            return lines;
        }
        lines.push(start..end);
    }
    Vec::new()
}

/// `sudo -S`, or an option such as `--password-stdin` and `--passphrase-fd`.
fn reads_secret(words: &[&[u8]]) -> bool {
    let after_sudo = words.iter().skip_while(|&&word| word != b"sudo").skip(1);
    let mut sudo_options = after_sudo.take_while(|word| word.starts_with(b"-"));
    let names_input = |option: &[u8]| {
        has_word(option, &["stdin", "fd", "with"])
            && has_word(option, &["password", "passwd", "passphrase", "token", "key", "secret"])
    };
    sudo_options.any(|&option| {
        option == b"--stdin" || (!option.starts_with(b"--") && option.contains(&b'S'))
    }) || words.iter().any(|word| word.starts_with(b"-") && names_input(word))
}

/// `.pgpass`, `db_password.txt`, `master.key` or `secrets/db`, but not `test_password.py`.
fn is_secret_file(path: &[u8]) -> bool {
    let path = unquoted(path);
    let (folder, file) = path.split_at(start_of(path, path.len(), |b| b != b'/'));
    let stem = file.strip_suffix(b".txt").unwrap_or(file);
    let is_data = !stem.iter().skip(1).any(|&b| b == b'.');
    name::is_secret(stem)
        || ends_with(file, ".key")
        || is_data && !stem.starts_with(b".git") && ends_with(folder, "secrets/")
}

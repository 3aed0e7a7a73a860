//! Tells the commands, URLs and files that prose takes from its run from those that it makes up.

use crate::capture::words::is_among;

/// Stands for a quotation from the run, so that the sentence around it can still be read.
const QUOTATION: &str = "it";
/// Programs whose names are not everyday words.
const PROGRAMS: &str = "apk apt apt-get aws base64 bash brew bun cargo chmod chown conda cp crontab \
    curl dd dnf docker eval gcloud gh git helm iex kubectl ln mkfs mv nc ncat npm npx perl pip \
    pip3 pipx pkill pnpm powershell psql pwsh python python3 rm rsync rustup scp sh ssh sudo \
    systemctl terraform uv uvx wget yarn yum zsh";
/// After a program's name, words with which a sentence goes on, and a command does not.
const GOES_ON: &str = "a after and as at because before but by command could did environment for \
    from had has in interpreter is it module of on or package ran script so the then to was were \
    which with without";
const SYMBOLS: &[char] = &['/', '\\', '=', '$', '|', '&', '@', '<', '>', '~', '_', '.', ':', '`'];
const PUNCTUATION: &str = "\"'“”‘’()[]*,.;:!?";

/// `line` without the calls and errors that it quotes from `account`. What it quotes from the intent,
/// which could say anything, loses only its marks. Any other quotation stays as it is.
pub(super) fn own_words(line: &str, account: &str) -> String {
    let (task, calls) = account
        .split_once('\n')
        .filter(|_| account.starts_with(super::JOB))
        .unwrap_or(("", account));
    ['`', '"'].into_iter().fold(line.to_owned(), |line, mark| {
        let (mut own, mut rest) = (String::new(), line.as_str());
        while let Some((before, opened)) = rest.split_once(mark)
            && let Some((quoted, after)) = opened.split_once(mark)
        {
            // Two quotations side by side would make a new command.
            let stands_apart = !after.trim_start().starts_with(mark);
            let is_from = |text| stands_apart && has(text, quoted.trim_end_matches(['.', ',']));
            let kept = if is_from(calls) {
                QUOTATION
            } else if is_from(task) {
                quoted
            } else {
                &rest[before.len()..rest.len() - after.len()]
            };
            own.extend([before, kept]);
            rest = after;
        }
        own + rest
    })
}

/// Whether `own` has code of its own: in backticks, by its look, or after a program's name.
pub(super) fn invents(own: &str, account: &str) -> bool {
    let words: Vec<_> = own.split(' ').collect();
    own.contains('`')
        || words.iter().any(|word| is_code(bare(word)) && !has(account, bare(word)))
        || (0..words.len())
            .filter_map(|at| command(&words[at..]))
            .any(|command| !has(&account.to_lowercase(), &command))
}

/// Whether `own` has a word with letters beyond ASCII, which may be lookalikes, of its own.
pub(super) fn has_foreign_word(own: &str, account: &str) -> bool {
    let is_foreign = |word: &&str| word.chars().any(|c| !c.is_ascii() && !"’—–…→".contains(c));
    own.split(' ').map(bare).filter(is_foreign).any(|word| !has(account, word))
}

/// The command that `words` begin with, if they do, as far as it seems to go.
fn command(words: &[&str]) -> Option<String> {
    let program = bare(words[0]).to_lowercase();
    // The language, which a run of `pytest` never names.
    if !is_among(&program, PROGRAMS) || bare(words[0]) == "Python" {
        return None;
    }
    let arguments = words.windows(2).map_while(|pair| {
        let word = bare(pair[1]).to_lowercase();
        let has_ended = pair[0].ends_with([',', '.', ';', ':']);
        (!has_ended && !is_among(&word, GOES_ON) && !word.ends_with("ed")).then_some(word)
    });
    Some([program].into_iter().chain(arguments).collect::<Vec<_>>().join(" "))
}

fn is_code(word: &str) -> bool {
    let is_flag = word.starts_with('-') && word.contains(char::is_alphabetic);
    let word = word.strip_prefix("REDACTED:").unwrap_or(word);
    is_flag || word.contains(SYMBOLS) && !matches!(word, "e.g" | "i.e" | "and/or")
}

fn bare(word: &str) -> &str {
    let word = word.trim_end_matches(|c| PUNCTUATION.contains(c));
    // A dot that begins a word is part of a path.
    word.trim_start_matches(|c| c != '.' && PUNCTUATION.contains(c))
}

/// Whether `account` has `text`, and not as the mere beginning or end of a longer name.
fn has(account: &str, text: &str) -> bool {
    let joins = |c: char| c.is_alphanumeric() || "-_".contains(c);
    text.contains(char::is_alphanumeric)
        && account.match_indices(text).any(|(at, _)| {
            let after = &account[at + text.len()..];
            let goes_on = after.strip_prefix(['.', '/']).unwrap_or(after).starts_with(joins);
            !account[..at].ends_with(joins) && !goes_on
        })
}

//! Passwords that a program takes by a short option, by position, or on its standard input.
//!
//! Options that say what they are, such as `--password`, need no row here.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use super::{
    findings::Findings,
    marker,
    span::{
        byte, byte_before, end_of, is_blank, is_one_of, is_quote, is_word, start_of, starts_word,
        up_to,
    },
    value::{self, quote_length},
    word,
};

/// How a program takes a password.
enum Takes {
    /// `-pX` only: `-p X` asks for the password and names a database.
    Attached(&'static str),
    /// `-p X` or `-pX`.
    Option(&'static str),
    /// The same, but only before the command that this program runs.
    OwnOption(&'static str),
    /// `-u user:X`, with this separator.
    AfterUser(&'static str, u8),
    /// `user/X@database`, as an operand.
    OracleLogin,
    /// `pass:X`
    Prefixed(&'static str),
    /// The last word, given this letter among the options.
    LastWordWith(u8),
    /// The word this many places after a subcommand.
    After(&'static str, usize),
}

#[rustfmt::skip]
static PROGRAMS: &[(&[&str], &[Takes])] = {
    use Takes::*;
    &[
        (&["mysql", "mysqldump", "mysqladmin", "mysqlimport", "mysqlcheck", "mysqlsh", "mariadb", "mariadb-dump"], &[Attached("-p"), After("password", 1)]),
        (&["mongo", "mongosh", "mongodump", "mongorestore", "mongoexport", "mongoimport"], &[Option("-p")]),
        (&["redis-cli", "valkey-cli"], &[Option("-a"), After("AUTH", 1), After("auth", 1)]),
        (&["sqlcmd", "bcp", "ipmitool", "mosquitto_pub", "mosquitto_sub"], &[Option("-P")]),
        (&["sqlplus", "expdp", "impdp"], &[OracleLogin]),
        (&["cqlsh", "cypher-shell", "useradd", "usermod"], &[Option("-p")]),
        (&["login"], &[Option("-p")]), // docker, podman, helm registry, az, oc, cf
        (&["sshpass"], &[OwnOption("-p")]),
        (&["curl"], &[AfterUser("-u", b':'), AfterUser("--user", b':'), AfterUser("-U", b':'), AfterUser("--proxy-user", b':'), Option("--oauth2-bearer"), AfterUser("-b", b'=')]),
        (&["smbclient", "rpcclient"], &[AfterUser("-U", b'%')]),
        (&["lftp"], &[AfterUser("-u", b',')]),
        (&["ldapsearch", "ldapadd", "ldapmodify", "ldapdelete", "ldapwhoami"], &[Option("-w")]),
        (&["openssl"], &[Prefixed("pass:"), Option("-k"), Option("-K")]),
        (&["ssh-keygen"], &[Option("-N"), Option("-P")]),
        (&["htpasswd"], &[LastWordWith(b'b')]),
        (&["zip", "unzip"], &[Option("-P")]),
        (&["7z", "7za", "rar", "unrar"], &[Attached("-p"), Attached("-hp")]),
        (&["rabbitmqctl"], &[After("add_user", 2), After("change_password", 2)]),
        (&["vault"], &[After("login", 1), After("unseal", 1)]),
        (&["cargo"], &[After("login", 1)]),
    ]
};

/// Commands that may feed a password to another, or be fed one with `<<<`.
const FEEDERS: &[&str] = &["echo", "printf", "sudo", "chpasswd"];
/// Words that make a command read a secret from its standard input.
const READERS: &[&str] = &[
    "--password-stdin",
    "--with-token",
    "--passphrase-fd",
    "chpasswd",
    "passwd",
    "smbpasswd",
    "kinit",
    "cryptsetup",
];
/// `find -name mysql -print` names a program without running it.
const FIND_OPTIONS: &[&str] = &["-print", "-print0", "-printf", "-prune", "-perm", "-path"];
/// How deep to follow commands quoted within commands.
const MAX_DEPTH: usize = 3;
const MAX_LOOKAHEAD: usize = 512;

pub(super) fn triggers() -> impl Iterator<Item = &'static str> {
    PROGRAMS.iter().flat_map(|(names, _)| *names).chain(FEEDERS).copied()
}

/// Redacts the passwords of the command that starts at `program`. Returns how far it has read.
pub(super) fn find(text: &[u8], program: Range<usize>, found: &mut Findings) -> usize {
    if !starts_word(text, program.start) {
        return program.start;
    }
    let name_end = program.end + if text[program.end..].starts_with(b".exe") { 4 } else { 0 };
    let quote = quote_length(text, name_end);
    if quote > 0 && byte(text, name_end + quote) == b',' {
        let (words, end) = word::split_list(text, program.start, name_end);
        redact_arguments(text, &words, 0, found);
        end
    } else if is_blank(byte(text, name_end)) && !is_idle_feeder(text, &program) {
        redact_pipeline(text, program.start, 0, found)
    } else {
        program.start
    }
}

/// Most `echo`s feed nothing, and splitting them all into words would slow the scan.
fn is_idle_feeder(text: &[u8], program: &Range<usize>) -> bool {
    let ahead = &up_to(text, program.end + MAX_LOOKAHEAD)[program.end..];
    let next = memchr::memchr3(b'|', b'<', b'\n', ahead);
    is_one_of(&text[program.clone()], FEEDERS)
        && next.is_some_and(|at| ahead[at] == b'\n' && byte_before(ahead, at) != b'\\')
}

fn redact_pipeline(text: &[u8], mut start: usize, depth: usize, found: &mut Findings) -> usize {
    let mut printed: Vec<Range<usize>> = Vec::new();
    loop {
        let (words, end) = word::split(text, start);
        redact_arguments(text, &words, depth, found);
        let spelled: Vec<_> = words.iter().map(|word| &text[word.clone()]).collect();
        if reads_secret(&spelled) {
            let here_string = spelled.iter().position(|word| word.starts_with(b"<<<"));
            let fed = here_string.map(|index| end_of(text, words[index].start + 3, is_blank));
            for at in printed.iter().map(|word| word.start).chain(fed) {
                redact(text, value::read(text, at), found);
            }
        }
        if byte(text, end) != b'|' || byte(text, end + 1) == b'|' {
            return end;
        }
        let printer = spelled.iter().position(|&word| word == b"echo" || word == b"printf");
        let is_data = |word: &&Range<usize>| {
            text[word.start] != b'-' && !text[(*word).clone()].windows(2).any(|two| two == b"%s")
        };
        printed = printer.map_or(Vec::new(), |index| {
            words[index + 1..].iter().filter(is_data).cloned().collect()
        });
        start = end_of(text, end + 1, |b| b.is_ascii_whitespace() || b == b'\\');
    }
}

fn reads_secret(words: &[&[u8]]) -> bool {
    let mut sudo_options = words
        .iter()
        .skip_while(|&&word| word != b"sudo")
        .skip(1)
        .take_while(|word| word.starts_with(b"-"));
    sudo_options.any(|&option| {
        option == b"--stdin" || (!option.starts_with(b"--") && option.contains(&b'S'))
    }) || words.iter().any(|&word| READERS.iter().any(|reader| reader.as_bytes() == word))
}

fn redact_arguments(text: &[u8], words: &[Range<usize>], depth: usize, found: &mut Findings) {
    let spelled: Vec<_> = words.iter().map(|word| &text[word.clone()]).collect();
    for (index, offset) in passwords(&spelled) {
        let word = &words[index];
        let value = match value::quoted(text, word.start) {
            Some(inside) if offset > 0 => word.start + offset..inside.end,
            _ => value::read(text, word.start + offset),
        };
        redact(text, value, found);
    }
    // A quoted word may be a command of its own, as in `sudo sh -c "mysql -px"`.
    for word in
        words.iter().filter(|word| depth < MAX_DEPTH && text[(*word).clone()].contains(&b' '))
    {
        let inner = &text[..word.end];
        let mut at = word.start;
        while at < word.end {
            at = end_of(inner, at, |b| !is_word(b));
            at = redact_pipeline(inner, at, depth + 1, found).max(at) + 1;
        }
    }
}

fn redact(text: &[u8], value: Range<usize>, found: &mut Findings) {
    if text.get(value.clone()).is_some_and(|value| !value::is_placeholder(value)) {
        found.redact(value, marker::PASSWORD);
    }
}

/// Which words of a command hold a password, and from which byte on.
pub(super) fn passwords(words: &[&[u8]]) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    let mut seen = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Some(row) = program_row(word).filter(|row| !seen.contains(row)) else { continue };
        seen.push(row);
        let arguments = &words[index + 1..];
        for takes in PROGRAMS[row].1 {
            places.extend(
                takes.places(arguments).into_iter().map(|(at, offset)| (index + 1 + at, offset)),
            );
        }
    }
    places.retain(|&(index, offset)| {
        let word = words[index];
        offset < word.len() && !is_port_mapping(&word[offset..]) && !is_one_of(word, FIND_OPTIONS)
    });
    places
}

/// The row of `PROGRAMS` that a word names, with or without a directory.
fn program_row(word: &[u8]) -> Option<usize> {
    static ROWS: LazyLock<HashMap<&[u8], usize>> = LazyLock::new(|| {
        let rows = PROGRAMS.iter().enumerate();
        rows.flat_map(|(row, (names, _))| names.iter().map(move |name| (name.as_bytes(), row)))
            .collect()
    });
    let word = word.strip_suffix(b".exe").unwrap_or(word);
    let file = start_of(word, word.len(), |b| is_word(b) || b == b'-');
    let is_program = b"\n/\\(".contains(&byte_before(word, file)) && is_word(byte(word, file));
    is_program.then(|| ROWS.get(&word[file..]).copied())?
}

/// `docker run --name mongo -p 27017:27017` names a program without running it.
fn is_port_mapping(value: &[u8]) -> bool {
    value.contains(&b':') && value.iter().all(|b| b.is_ascii_digit() || b".:".contains(b))
}

impl Takes {
    fn places(&self, arguments: &[&[u8]]) -> Vec<(usize, usize)> {
        let indexed = || arguments.iter().copied().enumerate();
        let is_operand = |index: &usize| {
            arguments.get(*index).is_some_and(|word| !b"-<>".contains(&byte(word, 0)))
        };
        match *self {
            Self::Attached(flag) => indexed()
                .filter(|(_, word)| word.starts_with(flag.as_bytes()))
                .map(|(index, _)| (index, flag.len()))
                .collect(),
            Self::Option(flag) => option_values(arguments, flag).collect(),
            Self::OwnOption(flag) => {
                let is_own = |&(index, _): &(usize, usize)| {
                    arguments[..index].iter().all(|word| word.starts_with(b"-"))
                };
                option_values(arguments, flag).take(1).filter(is_own).collect()
            }
            Self::AfterUser(flag, separator) => option_values(arguments, flag)
                .filter_map(|(index, offset)| {
                    let login = &arguments[index][offset..];
                    // A marker has a colon of its own.
                    let is_split = |&at: &usize| {
                        login[at] == separator
                            && !login[..=at].ends_with(marker::OPENING.as_bytes())
                    };
                    let split = (0..login.len()).find(is_split)?;
                    // With no password, the user name is an API key.
                    let is_key = login[split + 1..].iter().all(|&b| is_quote(b)) && split >= 16;
                    Some((index, if is_key { offset } else { offset + split + 1 }))
                })
                .collect(),
            Self::OracleLogin => (0..arguments.len())
                .find(is_operand)
                .and_then(|index| Some((index, memchr::memchr(b'/', arguments[index])? + 1)))
                .into_iter()
                .collect(),
            Self::Prefixed(prefix) => indexed()
                .map(|(index, word)| (index, quote_length(word, 0)))
                .filter(|&(index, quote)| arguments[index][quote..].starts_with(prefix.as_bytes()))
                .map(|(index, quote)| (index, quote + prefix.len()))
                .collect(),
            Self::LastWordWith(letter) => {
                let is_given =
                    arguments.iter().any(|word| word.starts_with(b"-") && word.contains(&letter));
                let own = arguments.iter().take_while(|word| !word.contains(&b'>')).count();
                own.checked_sub(1)
                    .filter(|last| is_given && is_operand(last))
                    .map(|last| (last, 0))
                    .into_iter()
                    .collect()
            }
            Self::After(subcommand, places) => indexed()
                .filter(|&(_, word)| word == subcommand.as_bytes())
                .map(|(index, _)| index + places)
                .filter(is_operand)
                .map(|index| (index, 0))
                .collect(),
        }
    }
}

/// Where the option's values are: in `-p x`, `-px`, `--pass=x`, or a cluster such as `-su x`.
fn option_values<'a>(
    arguments: &'a [&[u8]],
    flag: &'a str,
) -> impl Iterator<Item = (usize, usize)> + 'a {
    let flag = flag.as_bytes();
    arguments.iter().enumerate().filter_map(move |(index, word)| {
        let next =
            arguments.get(index + 1).filter(|next| !next.starts_with(b"-")).map(|_| (index + 1, 0));
        match (word.strip_prefix(flag), flag, *word) {
            (Some([]), ..) => next,
            (Some([b'=', ..]), ..) => Some((index, flag.len() + 1)),
            // Some programs spell long options with one dash, as `openssl -key` does.
            (Some(_), [_, _], _) if !is_long_option(word) => Some((index, 2)),
            (None, [_, letter], [b'-', cluster @ .., last])
                if last == letter
                    && cluster.len() <= 4
                    && cluster.iter().all(u8::is_ascii_alphabetic) =>
            {
                next
            }
            _ => None,
        }
    })
}

fn is_long_option(word: &[u8]) -> bool {
    word.starts_with(b"-key") || word.starts_with(b"-kdf") || word == b"-kfile"
}

//! Passwords that a program takes by a short option or by position, with no word that says so.

use std::{collections::HashMap, sync::LazyLock};

use super::{
    marker, name, shape,
    span::{byte, byte_before, is_one_of, is_quote, is_word, start_of},
    value::{quote_length, unquoted},
    word::Place,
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
    /// The word after a secret-like name, as in `--arg password X`.
    AfterName,
    /// The value that is set at an index such as `["db"]["url"]`, in the same word or the next.
    AfterIndex,
}

#[rustfmt::skip]
static PROGRAMS: &[(&[&str], &[Takes])] = {
    use Takes::*;
    &[
        (&["mysql", "mysqldump", "mysqladmin", "mysqlimport", "mysqlcheck", "mysqlsh", "mariadb", "mariadb-dump"], &[Attached("-p"), After("password", 1)]),
        (&["redis-cli", "valkey-cli", "redis-benchmark"], &[Option("-a"), After("AUTH", 1), After("auth", 1), After("AUTH", 2), Prefixed(">")]),
        (&["sqlplus", "expdp", "impdp"], &[OracleLogin]),
        (&["mongosh", "cypher-shell", "useradd", "usermod", "signtool", "xfreerdp"], &[Option("-p"), Option("/p")]),
        (&["sshpass"], &[OwnOption("-p")]),
        (&["curl", "etcdctl"], &[AfterUser("-u", b':'), AfterUser("--user", b':'), AfterUser("-U", b':'), AfterUser("--proxy-user", b':'), Option("--oauth2-bearer"), AfterUser("-b", b'=')]),
        (&["http", "https"], &[AfterUser("-a", b':')]),
        (&["smbclient", "smbcacls", "rpcclient"], &[AfterUser("-U", b'%'), AfterUser("--user", b'%')]),
        (&["lftp"], &[AfterUser("-u", b',')]),
        (&["ldapsearch", "ldapadd", "ldapmodify", "ldapdelete", "ldapwhoami", "ldappasswd"], &[Option("-w")]),
        (&["openssl"], &[Prefixed("pass:"), Option("-k"), Option("-K")]),
        (&["ssh-keygen"], &[Option("-N"), Option("-P")]),
        (&["zip", "unzip", "security", "sqlcmd", "ipmitool"], &[Option("-P")]),
        (&["7z", "7za", "rar", "unrar"], &[Attached("-p"), Attached("-hp")]),
        (&["snmpwalk", "snmpget", "snmpset"], &[Option("-c"), Option("-A"), Option("-X")]),
        (&["htpasswd", "mosquitto_passwd"], &[LastWordWith(b'b')]),
        (&["keytool"], &[Option("-new")]),
        (&["nuget", "choco"], &[Option("-k")]),
        (&["codecov", "doctl"], &[Option("-t")]),
        (&["rabbitmqctl"], &[After("add_user", 2), After("authenticate_user", 2)]),
        (&["nmcli"], &[After("password", 1), After("wifi-sec.psk", 1)]),
        (&["net"], &[After("user", 2)]),
        (&["mc"], &[After("alias", 5)]),
        (&["jq", "yq", "crudini"], &[AfterName]),
        (&["sops"], &[AfterIndex]),
        // These log in with a token, where others name a host or a user.
        (&["vault", "bao", "cargo", "wandb"], &[After("login", 1)]),
        (&["snyk", "cf"], &[After("auth", 1), After("auth", 2)]),
    ]
};

const USER_OPTIONS: &[&str] = &["-u", "--user", "--username", "/u"];
/// Programs whose `-p` is no password.
const WITHOUT_PASSWORD: &[&str] =
    &["journalctl", "systemd-run", "sudo", "ps", "diff", "rsync", "cp", "mkdir"];
/// `find -name mysql -print` names a program without running it.
const FIND_OPTIONS: &[&str] = &["-print", "-print0", "-printf", "-prune", "-perm", "-path"];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    PROGRAMS.iter().flat_map(|(names, _)| *names).copied()
}

pub(super) fn passwords(words: &[&[u8]]) -> Vec<Place> {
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
    // After `mysql -p` comes a database, unless someone has put the password there by mistake.
    let asks = seen.iter().any(|&row| matches!(PROGRAMS[row].1, [Takes::Attached(_), ..]));
    places.extend(after_p(words, asks));
    places.retain(|&(index, offset)| {
        let word = words[index];
        // `docker run --name mysql -p3306:3306` names a program without running it.
        let is_mapping = || word.contains(&b':') && shape::is_port(&word[offset..]);
        offset < word.len() && !is_mapping() && !is_one_of(word, FIND_OPTIONS)
    });
    places.into_iter().map(|(word, from)| Place { word, from, label: marker::PASSWORD }).collect()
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

/// The `-p` of any program, if it is also told a user or the value can only be a password.
fn after_p(words: &[&[u8]], asks: bool) -> Option<(usize, usize)> {
    let is_option = |word: &[u8]| matches!(word, [b'-', ..] | [b'/', _]);
    let is_user = |pair: &[&[u8]]| {
        let is_other = is_option(pair[1]) || shape::is_path(pair[1]) || pair[1].contains(&b':');
        is_one_of(pair[0], USER_OPTIONS) && !is_other
    };
    let mut next = 0;
    // An operand may be another program, as in `docker exec -u app web mkdir -p logs`.
    words.chunk_by(|a, b| is_option(a) || is_option(b)).find_map(|options| {
        let first = next;
        next += options.len();
        let has_user = !asks && options.windows(2).any(is_user);
        let is_password = |&(index, offset): &(usize, usize)| {
            let value = unquoted(&options[index][offset..]);
            // `-port` is an option of its own.
            let is_option = offset == 2 && value.len() < 8 && shape::is_plain_word(value);
            let is_other = is_option || shape::is_port(value) || shape::is_file(value);
            has_user && !is_other || offset == 0 && shape::is_strong_password(value)
        };
        let mut places = ["-p", "-P", "/p"].into_iter().flat_map(|it| option_values(options, it));
        let (index, offset) = places.find(is_password)?;
        (!is_one_of(options[0], WITHOUT_PASSWORD)).then_some((first + index, offset))
    })
}

impl Takes {
    fn places(&self, arguments: &[&[u8]]) -> Vec<(usize, usize)> {
        let indexed = || arguments.iter().copied().enumerate();
        let is_operand = |index: &usize| {
            arguments.get(*index).is_some_and(|word| !b"-/<>".contains(&byte(word, 0)))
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
                let last = arguments.len().checked_sub(1).filter(|it| is_given && is_operand(it));
                Vec::from_iter(last.map(|last| (last, 0)))
            }
            Self::After(subcommand, places) => indexed()
                .filter(|&(_, word)| word == subcommand.as_bytes())
                .map(|(index, _)| index + places)
                .filter(is_operand)
                .map(|index| (index, 0))
                .collect(),
            Self::AfterName => (1..arguments.len())
                .filter(is_operand)
                .filter(|&index| {
                    let (name, value) =
                        (unquoted(arguments[index - 1]), unquoted(arguments[index]));
                    let is_name = byte(name, 0).is_ascii_alphabetic() && shape::is_name(name);
                    let is_filter = b".{[".contains(&byte(value, 0));
                    is_name && name::is_secret(name) && !is_filter && !shape::is_file(value)
                })
                .map(|index| (index, 0))
                .collect(),
            Self::AfterIndex => indexed()
                .filter(|(_, word)| {
                    let index = word.strip_prefix(b"--set=").unwrap_or(word);
                    unquoted(index).starts_with(b"[")
                })
                .find_map(|(index, word)| match memchr::memmem::find(word, b"] ") {
                    Some(end) => Some((index, end + 2)),
                    None => (arguments.contains(&&b"set"[..])
                        && is_operand(&(index + 1))
                        && !shape::is_file(arguments[index + 1]))
                    .then_some((index + 1, 0)),
                })
                .into_iter()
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
            (Some([b'=', ..]), ..) | (Some([b':', ..]), [b'/', _], _) => {
                Some((index, flag.len() + 1))
            }
            // Some programs spell long options with one dash, as `openssl -key` does.
            (Some(_), [b'-', _], _) if !is_long_option(word) => Some((index, 2)),
            (None, [b'-', letter], [b'-', cluster @ .., last])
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

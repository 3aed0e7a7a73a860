//! What well-known programs do. Each list is words with spaces between them.

use super::command::Command;
use crate::capture::{
    action::Role,
    words::{INTERPRETERS, is_among},
};

/// Programs whose role does not depend on their arguments.
const ROLES: &[(Role, &str)] = &[
    (
        Role::Idle,
        ": true false sleep wait exit set clear read break continue return for case trap C-c C-d C-z",
    ),
    (Role::Setup, "cd pushd popd source . export unset ulimit umask shopt alias nvm"),
    (
        Role::Read,
        "ls ll dir tree pwd cat bat tac nl head tail less more wc file stat du df free uptime grep \
         egrep fgrep zgrep zcat rg ag ack fd locate find which whereis type whoami id groups who w \
         users hostname uname date cal env printenv echo printf seq yes expr bc test [ [[ diff cmp \
         comm sort uniq cut tr rev paste join column fold fmt awk gawk sed jq yq xxd od hexdump hd \
         strings base64 md5 md5sum sha1sum sha256sum sha512sum shasum cksum basename dirname \
         realpath readlink ps pgrep pstree top lsof netstat ss ping dig nslookup host ifconfig nproc \
         lscpu lsblk ldd nm objdump readelf man help history xargs tee shuf getent journalctl dmesg \
         apt-cache dpkg-query pkg-config pg_isready nc curl numfmt iconv json.tool",
    ),
    (
        Role::Test,
        "pytest py.test unittest tox nox jest vitest mocha rspec phpunit ctest bats mypy pyright \
         flake8 pylint eslint shellcheck golangci-lint rubocop",
    ),
    (
        Role::Build,
        "make gmake ninja cmake gcc g++ cc c++ clang clang++ rustc javac tsc mvn mvnw gradle gradlew",
    ),
    (
        Role::Change,
        "rm rmdir unlink mkdir touch cp mv ln chmod chown chgrp install rsync scp tar zip unzip gzip \
         gunzip kill pkill killall fuser wget patch truncate split venv virtualenv service",
    ),
];

/// Programs whose first operand says what they do.
const WITH_SUBCOMMANDS: &str = "git gh cargo rustup go npm pnpm yarn bun pip uv poetry conda mamba micromamba apt \
    apt-get apk dnf yum brew gem bundle composer docker podman kubectl helm terraform systemctl \
    dotnet ruff ty playwright mise just task turbo nx deno";

/// Roles by subcommand, script or make target. Any other subcommand is a change.
const SUBCOMMANDS: &[(Role, &str)] = &[
    (
        Role::Read,
        "status log logs diff show blame grep ls ls-files ls-remote ls-tree rev-parse rev-list \
         describe reflog cat-file shortlog list freeze info view search tree metadata outdated why \
         ps images inspect help doc policy is-active",
    ),
    (Role::Test, "test tests nextest check clippy vet lint typecheck validate verify"),
    (Role::Build, "build compile"),
    (Role::Run, "run start exec"),
];

/// Subcommands that only read if nothing follows them: `npm version`, but not `npm version patch`.
const BARE_READS: &str = "branch remote tag version env";

/// Flags that give a program another role: programs, flags, role.
const FLAGS: &[(&str, &str, Role)] = &[
    ("find", "-delete", Role::Change),
    ("sed perl", "-i --in-place -pi -i.bak -Ei -ri", Role::Change),
    ("curl", "-o -O -LO -Lo -sLo -fsSLo --output -X -d --data --json -F -T", Role::Change),
    ("ruff eslint cargo rubocop", "--fix", Role::Change),
    ("cargo ruff black prettier", "--check", Role::Test),
    ("tsc", "--noEmit", Role::Test),
    ("awk gawk yq", "-i --inplace", Role::Change),
    ("sort", "-o", Role::Change),
    ("tar", "-tf -tvf -tzf tf tvf tzf", Role::Read),
    ("unzip dpkg", "-l", Role::Read),
    ("dpkg", "-L -s -S", Role::Read),
    ("git", "--list --get --show-current", Role::Read),
];

const INLINE_CODE_FLAGS: &str = "-c -e -p -r -ne -pe -";

/// In inline code, signs that it writes files, and signs that it changes something else.
const WRITES: &[&str] = &[".write(", "write_text(", "write_bytes(", "writeFile", ".dump("];
const CHANGES: &[&str] = &[
    "remove(",
    "unlink",
    "rmtree",
    "mkdir",
    "makedirs",
    "rename(",
    "commit(",
    "system(",
    "subprocess",
    "download",
    "create",
    "init",
    "migrate",
    "setup(",
];

/// Programs that do one another's job.
const EQUIVALENTS: &[&str] = &[
    "hexdump od xxd hd",
    "curl wget",
    "jq json.tool",
    "rg grep ag ack egrep",
    "tree fd locate find",
    "tree ls",
    "bat cat less more",
    "netstat ss lsof",
    "ifconfig ip hostname",
    "dig nslookup host getent",
    "md5 md5sum",
    "shasum sha256sum sha1sum",
    "npm yarn pnpm bun",
    "docker podman docker-compose",
    "gcc cc clang g++ c++ clang++",
    "apt apt-get apk dnf yum brew",
    "rm rmdir unlink",
    "cp rsync install",
    "rename mv",
    "bc expr awk",
];

/// Flags of runners that change what is printed, and not what is run.
const COSMETIC_FLAGS: &str = "-v -vv -vvv -q -qq -x -s -xvs -xv -vs -sv -xq -ra -rA --verbose --quiet \
    --silent --tb --color --no-color --no-header --nocapture --no-fail-fast --maxfail --reporter \
    --message-format --";

/// Programs and subcommands that check code without running it.
pub(crate) const LINTERS: &str = "lint clippy vet typecheck mypy pyright ty flake8 pylint eslint \
    shellcheck ruff golangci-lint rubocop fmt black prettier tsc";

pub(crate) fn are_equivalent(one: &str, other: &str) -> bool {
    EQUIVALENTS.iter().any(|group| is_among(one, group) && is_among(other, group))
}

pub(super) fn is_cosmetic(flag: &str) -> bool {
    is_among(flag.split('=').next().unwrap_or(flag), COSMETIC_FLAGS)
}

/// Whether a project's own `./name` would be taken for a builtin or a system program.
pub(super) fn is_shadowed(name: &str) -> bool {
    find(ROLES, name).is_some_and(|role| !role.is_test_or_build())
}

pub(super) fn has_subcommands(program: &str) -> bool {
    is_among(program, WITH_SUBCOMMANDS)
}

pub(super) fn runs_inline_code(command: &Command) -> bool {
    is_among(&command.program, INTERPRETERS)
        && command
            .arguments
            .first()
            .map_or(command.has_input, |flag| is_among(flag, INLINE_CODE_FLAGS))
}

/// The role of a script that is given inline or as a here-document.
pub(super) fn role_of_code(code: &str) -> Role {
    let code = code.replace("__init__", "");
    let has = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
    if has(WRITES) && !code.contains("stdout.write(") {
        Role::Edit
    } else if has(CHANGES) {
        Role::Run
    } else {
        Role::Read
    }
}

pub(super) fn role(command: &Command) -> Role {
    let Command { program, subcommand, arguments, .. } = command;
    let has_any = |flags| arguments.iter().any(|argument| is_among(argument, flags));
    let by_flag =
        FLAGS.iter().find(|(programs, flags, _)| is_among(program, programs) && has_any(flags));
    if program.is_empty() {
        return if command.launchers.is_empty() { Role::Idle } else { Role::Setup };
    } else if has_any("--help --dry-run")
        || arguments.last().is_some_and(|it| it == "--version")
        || is_among(program, INTERPRETERS) && arguments == &["-V"]
    {
        return Role::Read;
    } else if let Some((.., role)) = by_flag {
        return *role;
    } else if runs_inline_code(command) {
        return role_of_code(arguments.get(1).map_or("", String::as_str));
    }
    if has_subcommands(program) {
        let has_operand = command.operands().any(|it| subcommand != "env" || it.contains('='));
        let only_lists = is_among(subcommand, BARE_READS) && !has_operand
            || subcommand == "get" && is_among(program, "kubectl helm");
        return match subcommand.as_str() {
            "activate" => Role::Setup,
            _ if only_lists || subcommand.is_empty() && program != "yarn" => Role::Read,
            // `gh pr view`, `docker compose ps`
            "pr" | "issue" | "repo" | "compose" | "tool" | "stash" | "pip" | "config" => {
                match command.operands().next() {
                    Some("get") => Role::Read,
                    inner => inner.and_then(|it| find(SUBCOMMANDS, it)).unwrap_or(Role::Change),
                }
            }
            name => {
                find(SUBCOMMANDS, name.split(':').next().unwrap_or(name)).unwrap_or(Role::Change)
            }
        };
    }
    match find(ROLES, program) {
        Some(Role::Build)
            if command.operands().any(|target| find(SUBCOMMANDS, target) == Some(Role::Test))
                && !has_any("-o") =>
        {
            Role::Test
        }
        Some(_) if program == "service" && has_any("status") => Role::Read,
        Some(role) => role,
        None if command.operands().take(2).any(|word| is_among(word, "list status help"))
            || arguments == &["version"] =>
        {
            Role::Read
        }
        None => role_of_script(command),
    }
}

/// A project's own script is taken at its name: `./run_tests.sh`, `python check.py`.
fn role_of_script(command: &Command) -> Role {
    let is_interpreted = is_among(&command.program, INTERPRETERS);
    let script = command.arguments.first().filter(|_| is_interpreted).unwrap_or(&command.program);
    let file = script.rsplit('/').next().unwrap_or(script);
    let words: Vec<_> = file.split(|c: char| !c.is_ascii_alphabetic()).collect();
    let has = |list| words.iter().any(|word| is_among(word, list));
    if file == "setup.py" && command.operands().any(|it| it.starts_with("build")) {
        Role::Build
    } else if has("setup gen generate make create seed init prepare") {
        Role::Run
    } else if has("test tests runtests check verify lint") {
        Role::Test
    } else if has("build") {
        Role::Build
    } else {
        Role::Run
    }
}

fn find(table: &[(Role, &str)], word: &str) -> Option<Role> {
    table.iter().find(|(_, words)| is_among(word, words)).map(|(role, _)| *role)
}

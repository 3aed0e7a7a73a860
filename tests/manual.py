"""Runs the shell, JSON and TOML snippets of the README and the docs, each page in a throwaway home.

    tests/manual.py SEASONED

SEASONED is the command. SEASONED_TEST_POSTGRES is a superuser's URL, for the pages on Postgres.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
# They build, measure or need a Docker engine. tests/packaging installs the command, and a test of
# seasoned-bench parses the benchmarks' commands.
NOT_RUN = re.compile(
    r"(cargo|pip|python|docker|bench|alias|tests/run|target/|ollama|llama-)"
)
# One has only measurements. The Python package's tests run the other, which needs the wheel.
NOT_RUN_PAGES = {"results.md", "tutorial.md"}

# What reads each page's JSON and TOML, which is in the file `snippet`.
READERS = {
    "contract/README.md json": "seasoned learn snippet",
    "docs/coding-agents.md json": "python3 -m json.tool snippet",
    "docs/coding-agents.md toml": "cp snippet ~/.config/seasoned/repositories/*.toml\n"
    'seasoned --json hook install | grep \'"project":"billing"\'',
    "docs/configuration.md toml": "seasoned --config snippet recall Test",
    "docs/facts.md json": "seasoned facts ingest snippet",
    "docs/facts.md toml": "seasoned facts ask 'Book a flight' --fact-policy snippet",
    "docs/server.md json": "python3 -m json.tool snippet",
    "docs/stats.md toml": "seasoned harvest --code . --motifs snippet",
}

# What a page assumes that its reader has.
SETUP = r"""
set -eu
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
pytest() { echo "ModuleNotFoundError: No module named 'yaml'"; }
curl() { command curl --silent --fail --noproxy '*' --retry 120 --retry-delay 1 --retry-connrefused "$@"; }
id_of() { seasoned --json lessons list --status "$1" | sed -n "$2"'s/.*"id":"\([0-9a-f]*\)".*/\1/p'; }
git init --quiet
mkdir -p docs journal ~/work ~/.claude/projects/-srv-billing
echo 'We moved billing to Postgres.' | tee docs/old-plan.md journal/a.md
printf 'BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20260302T090000Z\nEND:VEVENT\nEND:VCALENDAR\n' >work.ics
echo "$TRANSCRIPT" >~/.claude/projects/-srv-billing/chat.json
sqlite3 theirs.db 'CREATE TABLE experience_records (tenant_id, experience_id, project_id, team_id, agent_id, user_id,
    task_id, status, payload, payload_version, supporting_validations, contradictions, created_at, updated_at, deleted_at)'
seasoned learn contract/fixtures/run/valid/recovery.json
seasoned --db lessons.db learn contract/fixtures/run/valid/recovery.json
printf '{"task": "Draft %s"}\n' a b c | seasoned learn --draft -
"""
TRANSCRIPT = [
    {"role": "user", "content": "Run the tests"},
    {
        "role": "assistant",
        "tool_calls": [
            {
                "id": "1",
                "function": {"name": "bash", "arguments": '{"command": "cargo test"}'},
            }
        ],
    },
    {"role": "tool", "tool_call_id": "1", "content": "Exit code 0"},
]
THEIR_TABLE = """CREATE SCHEMA agent_experience;
CREATE TABLE agent_experience.experience_records (tenant_id text, payload jsonb, deleted_at date)"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def psql(url: str, *commands: str) -> None:
    subprocess.run(
        ["psql", url, "-Xq", *(f"--command={it}" for it in commands)], check=True
    )


def script(page: Path, placeholders: dict[str, str]) -> str:
    fenced = r"^ *```(sh|console|json|toml)\n(.*?)^ *```"
    lines = []
    for language, text in re.findall(
        fenced, page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    ):
        if language in {"json", "toml"}:
            lines.append(f"printf %s {shlex.quote(text)} >snippet")
            lines.append(READERS[f"{page.relative_to(ROOT)} {language}"])
            continue
        for placeholder, value in placeholders.items():
            text = text.replace(placeholder, value)
        commands = [it.strip() for it in text.replace("\\\n", "").splitlines()]
        if language == "console":
            commands = [it.removeprefix("$ ") for it in commands if it.startswith("$ ")]
        lines.extend(it for it in commands if not NOT_RUN.match(it))
    return "\n".join(lines)


def passes(
    page: Path, program: Path, urls: dict[str, str], app_role: str
) -> bool | None:
    """None if the page has nothing to run."""
    address = f"127.0.0.1:{free_port()}"
    placeholders = {
        "localhost:7878": address,
        "cargo run -p seasoned-cli --": "seasoned",
        # The roles' names are fixed, so a test with a server of its own runs this script.
        'psql "$ADMIN_URL"': "true",
        "postgres://seasoned_owner:$SEASONED_OWNER_PASSWORD@$HOST/seasoned?sslrootcert=system": "$OWNER_URL",
        "postgres://seasoned_app:$SEASONED_APP_PASSWORD@$HOST/seasoned?sslrootcert=system": "$APP_URL",
        "seasoned_app": app_role,
        "37e503ef": "$(seasoned playbook list | grep Fix: | cut -d' ' -f1)",
        "3fa9 c1d2 --prune 7b40": "$(id_of draft 1,2) --prune $(id_of draft 3)",
        "revoke ID": "revoke $(seasoned keys list --tenant acme | cut -d' ' -f1)",
        # No model answers there, and the lesson stands without its prose.
        "localhost:11434": address,
    }
    if not (commands := script(page, placeholders)):
        return None
    with tempfile.TemporaryDirectory() as home:
        work = Path(home, "billing")
        shutil.copytree(ROOT / "contract/fixtures", work / "contract/fixtures")
        environment = {
            **urls,
            "HOME": home,
            "USER": "tester",
            "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
            "SEASONED_LISTEN": address,
            "TRANSCRIPT": json.dumps(TRANSCRIPT),
        }
        ran = subprocess.run(
            ["bash", "-c", f"{SETUP}\nset -x\n{commands}"],
            cwd=work,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            timeout=300,
            check=False,
        )
    print(
        f"{page.relative_to(ROOT)}: {'FAILED' + os.linesep + ran.stderr if ran.returncode else 'ok'}"
    )
    return ran.returncode == 0


def main() -> None:
    program, server = Path(sys.argv[1]).resolve(), os.environ["SEASONED_TEST_POSTGRES"]
    name = f"manual_{uuid.uuid4().hex}"
    variables = ["POSTGRES_URL", "THEIR_URL", "OWNER_URL", "NEW_OWNER_URL"]
    databases = {variable: f"{name}_{variable.lower()}" for variable in variables}
    host = urlsplit(server).netloc.rpartition("@")[2]
    urls = {it: f"postgres://{name}:{name}@{host}/{databases[it]}" for it in variables}
    urls["APP_URL"] = urls["OWNER_URL"].replace(f"{name}:", f"{name}_app:")
    psql(
        server,
        *(f"CREATE ROLE {it} LOGIN PASSWORD '{name}'" for it in [name, f"{name}_app"]),
        *(
            f"CREATE DATABASE {database} OWNER {name}"
            for database in databases.values()
        ),
    )
    try:
        psql(urls["THEIR_URL"], THEIR_TABLE)
        for url in urls["POSTGRES_URL"], urls["NEW_OWNER_URL"]:
            subprocess.run(
                [program, "--db", url, "db", "migrate"], check=True, capture_output=True
            )
        pages = [
            ROOT / "README.md",
            ROOT / "contract/README.md",
            *sorted(ROOT.glob("docs/*.md")),
        ]
        pages = [page for page in pages if page.name not in NOT_RUN_PAGES]
        results = [passes(page, program, urls, f"{name}_app") for page in pages]
    finally:
        drops = (
            f"DROP DATABASE {database} WITH (FORCE)" for database in databases.values()
        )
        psql(server, *drops, f"DROP ROLE {name}, {name}_app")
    sys.exit(False in results or True not in results)


if __name__ == "__main__":
    main()

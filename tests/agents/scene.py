"""A throwaway home and repository with the hooks installed, and a real client working in them."""

import contextlib
import ctypes
import fcntl
import os
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
from pathlib import Path

from hosts import PATIENCE_SECONDS, Host, write
from model import Model
from script import Conversation, Script

# The tests need a file that git ignores, and a catalogue that is as new as the translations.
FILES = {
    ".gitignore": "/build\n",
    "Makefile": """\
test:
\t@cat build/settings.ini >/dev/null
\t@cat locale/*.po | cmp - catalogue.txt
\t@echo '2 passed'

settings:
\t@mkdir -p build && touch build/settings.ini

catalogue:
\t@cat locale/*.po >catalogue.txt
""",
    "catalogue.txt": 'msgstr "de"\nmsgstr "es"\nmsgstr "fr"\n',
    "locale/de.po": 'msgstr "de"\n',
    "locale/es.po": 'msgstr "es"\n',
    "locale/fr.po": 'msgstr "fr"\n',
    "src/limits.py": "RETRIES = 3\n",
}


def start_loopback() -> None:
    """Brings loopback up in a new network namespace, and refuses to go on anywhere else."""
    get_flags, set_flags, up, layout = 0x8913, 0x8914, 1, "16sH22x"
    with socket.socket() as handle:
        for _, name in socket.if_nameindex():
            answer = fcntl.ioctl(
                handle, get_flags, struct.pack(layout, name.encode(), 0)
            )
            if struct.unpack(layout, answer)[1] & up:
                raise RuntimeError(f"{name} is up: run these tests with `check test`")
        fcntl.ioctl(handle, set_flags, struct.pack(layout, b"lo", up))
    # A user other than root was lent capabilities for that. Codex's sandbox refuses to inherit them.
    ambient_capabilities, clear_all = 47, 4
    ctypes.CDLL(None).prctl(ambient_capabilities, clear_all, 0, 0, 0)


class Scene:
    """Nothing of the machine's reaches a client but its system programs."""

    def __init__(self, host: Host) -> None:
        if host.machine_settings.exists():
            raise RuntimeError(f"the client would read {host.machine_settings}")
        self.host = host
        self.folder = Path(tempfile.mkdtemp(prefix="seasoned-agents-")).resolve()
        self.live = self.folder / "live"
        self.repository = self.live / "shop"
        home, temporary = self.live / "home", self.folder / "tmp"
        home.mkdir(parents=True)
        temporary.mkdir()
        self.model = Model(host, self.repository)
        self.environment = host.configure(home, self.model.url) | {
            "HOME": str(home),
            "PATH": "/usr/bin:/bin",
            "SEASONED_HOOK_DEADLINE": "60s",
            "SHELL": "/bin/bash",
            "TMPDIR": str(temporary),
            "USER": "tester",
            "XDG_RUNTIME_DIR": str(temporary),
        }
        write(
            home / ".gitconfig", "[user]\nname = Tester\nemail = tester@example.com\n"
        )
        for path, text in FILES.items():
            write(self.repository / path, text)
        self.run("git", "init", "--quiet")
        self.commit()

    def close(self) -> None:
        self.model.close()
        shutil.rmtree(self.folder)

    def run(self, *command: str) -> str:
        """Runs a command in the repository, ends whatever it left running, and gives its output."""
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            process = subprocess.Popen(
                command,
                cwd=self.repository,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(PATIENCE_SECONDS)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            status = process.wait()
            log.seek(0)
            output = log.read()
        if status != 0:
            raise AssertionError(f"{command} ended with {status}:\n{output}")
        return output

    def seasoned(self, *arguments: str) -> str:
        return self.run(os.environ["SEASONED_BIN"], *arguments)

    def session(self, scripts: dict[str, Script]) -> list[Conversation]:
        """Gives the first task to a new session. Any other is one that it hands to a subagent."""
        self.model.expect(scripts)
        output = self.run(*self.host.command(next(iter(scripts))))
        if self.model.unfinished:
            raise AssertionError(f"did not finish {self.model.unfinished}:\n{output}")
        return [self.model.conversations[task] for task in scripts]

    def commit(self) -> None:
        """Commits the work and removes what git ignores, which leaves a fresh checkout."""
        self.run("git", "add", "--all")
        self.run("git", "commit", "--quiet", "--message", "Work")
        self.run("git", "clean", "-dfqx")

    def save(self) -> None:
        shutil.copytree(self.live, self.folder / "saved", symlinks=True)

    def restore(self) -> None:
        """Goes back to what was saved, in the same place, since a project is known by its path."""
        shutil.rmtree(self.live)
        shutil.copytree(self.folder / "saved", self.live, symlinks=True)

"""The `seasoned` command that the wheel installs."""

import re
import subprocess
import sysconfig
from pathlib import Path

COMMAND = Path(sysconfig.get_path("scripts")) / "seasoned"


def test_the_command_runs_with_nothing_on_the_path() -> None:
    said = subprocess.check_output([COMMAND, "--version"], env={"PATH": ""}, text=True)
    assert re.match(r"seasoned \d+\.\d+\.\d+", said)


def test_the_command_is_the_program_itself_and_no_script() -> None:
    with COMMAND.open("rb") as program:
        assert program.read(2) != b"#!"

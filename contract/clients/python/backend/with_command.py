"""A build backend that is maturin's, and also puts the `seasoned` program in the wheel.

Installers copy a wheel's scripts to `bin` as they are, so a hook starts no Python.
SEASONED_BIN names a program that is already built. Otherwise cargo builds a release one.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin

Settings = Mapping[str, Any] | None
# `tool.maturin.data` in pyproject.toml.
DATA = Path("wheel-data")


def build_program() -> Path:
    command = ["cargo", "build", "--locked", "--release", "--package", "seasoned-cli"]
    messages = subprocess.check_output([*command, "--message-format", "json-render-diagnostics"])
    [program] = filter(None, (json.loads(line).get("executable") for line in messages.splitlines()))
    return Path(program)


@contextmanager
def staged_program() -> Iterator[None]:
    program = Path(os.environ.get("SEASONED_BIN") or build_program())
    scripts = DATA / "scripts"
    scripts.mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(program, scripts / ("seasoned.exe" if os.name == "nt" else "seasoned"))
        yield
    finally:
        shutil.rmtree(DATA)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with staged_program():
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with staged_program():
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)


class UnsupportedOperation(Exception):
    """Tells an installer, as PEP 517 provides, to build the wheel directly."""


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    raise UnsupportedOperation("the command needs the whole checkout: build a wheel from that")

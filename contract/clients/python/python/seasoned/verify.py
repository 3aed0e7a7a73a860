"""The checks that decide whether a run worked. The model's own word is never one.

Any callable that takes an `Evidence` and returns a bool is a verifier, async or not. One that
raises, times out or returns something else gives no verdict, and the run is quarantined.
"""

import functools
import inspect
import os
import uuid
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from seasoned._calls import ToolCall

__all__ = [
    "Evidence",
    "Verifier",
    "all_of",
    "any_of",
    "command",
    "function",
    "junit",
    "sign_off",
    "tool",
]

_TIME_LIMIT = 300.0


@dataclass(frozen=True)
class Evidence:
    """What a verifier may look at. It is not sanitized, and the answer is never stored."""

    run_id: str
    task: str
    answer: str | None
    calls: tuple[ToolCall, ...] = ()
    """This run's calls, in the order in which they ended. The latest 32 MiB of output are kept."""


_Callable: TypeAlias = Callable[[Evidence], bool | Awaitable[bool]]


@dataclass(frozen=True, repr=False)
class _Described:
    """A verifier as the engine reads it, and the callables that it names, with their limits."""

    description: Mapping[str, object]
    functions: Mapping[str, tuple[_Callable, float]] = field(default_factory=dict)


Verifier: TypeAlias = _Described | _Callable


def command(
    line: str,
    *,
    name: str | None = None,
    cwd: str | os.PathLike[str] = ".",
    env: Mapping[str, str] | None = None,
    timeout: float = _TIME_LIMIT,
) -> Verifier:
    """Passes if the shell `line` exits with 0. After `timeout` seconds its processes are killed."""
    if not isinstance(line, str):
        raise TypeError("a command is one line for the shell, such as 'pytest -q'")
    given = {"line": line, "name": name or line, "cwd": os.fspath(cwd), "env": env or {}}
    return _Described({"kind": "command", "timeout": _positive(timeout), **given})


def function(
    check: _Callable, *, name: str | None = None, timeout: float = _TIME_LIMIT
) -> Verifier:
    """A callable with a name or a time limit of your choice. A sync one is never interrupted."""
    try:
        inspect.signature(check).bind(None)
    except TypeError:
        raise TypeError(
            "a verifier is a callable that takes one Evidence, or comes from seasoned.verify"
        ) from None
    own_name = getattr(check, "__name__", "")
    name = name or (own_name if own_name.isidentifier() else "check")
    key = uuid.uuid4().hex
    description = {"kind": "function", "key": key, "name": name, "timeout": _positive(timeout)}
    return _Described(description, {key: (check, timeout)})


def tool(name: str) -> Verifier:
    """Passes if the last call of this tool succeeded, and no file was edited afterwards.

    The model chooses a tool's arguments, so name one that runs a fixed check, not a shell.
    """
    return _Described({"kind": "tool", "name": name})


def junit(path: str | os.PathLike[str]) -> Verifier:
    """Passes if this JUnit XML report was written during the run, and its tests passed."""
    return _Described({"kind": "junit", "path": os.fspath(path)})


def sign_off(name: str) -> Verifier:
    """Leaves the check `name` pending, until `Experience.sign_off` settles it."""
    return _Described({"kind": "sign_off", "name": name})


def all_of(first: Verifier, *others: Verifier) -> Verifier:
    """Passes if all do. They run in order, and it stops at the first that fails."""
    return _joined("all", first, others)


def any_of(first: Verifier, *others: Verifier) -> Verifier:
    """Passes if one does. They run in order, and it stops at the first that passes."""
    return _joined("any", first, others)


def _joined(kind: str, first: Verifier, others: tuple[Verifier, ...]) -> _Described:
    def join(left: _Described, right: _Described) -> _Described:
        description = {"kind": kind, "first": left.description, "second": right.description}
        return _Described(description, {**left.functions, **right.functions})

    return functools.reduce(join, map(_described, others), _described(first))


def _described(verifier: Verifier) -> _Described:
    return verifier if isinstance(verifier, _Described) else _described(function(verifier))


def _positive(timeout: float) -> float:
    if not 0 < timeout < 1e9:
        raise ValueError("a timeout is a number of seconds above 0")
    return timeout

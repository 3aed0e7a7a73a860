"""Tools, their calls, and the caller's own ways to tell that a call failed."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from seasoned._text import text_of


@dataclass(frozen=True)
class Tool:
    """A tool's definition. A value from an `enum`, a `const` or a boolean in it is remembered."""

    name: str
    parameters: Mapping[str, Any] | None = None
    """The JSON Schema of its arguments."""
    read_only: bool | None = None
    """Whether it changes nothing, as MCP's `readOnlyHint` says. Otherwise its name is the clue."""


@dataclass(frozen=True, repr=False)
class ToolCall:
    """A call that has ended. It is not sanitized."""

    tool: str
    arguments: Any = None
    exit_code: int | None = None
    output: str | None = None
    error: str | None = None

    @property
    def failed(self) -> bool:
        """Whether it has an error or an exit code other than 0.

        In a verifier's `Evidence`, a failure that only the output showed has been given one.
        """
        return bool(self.exit_code or (self.error or "").strip())

    def __repr__(self) -> str:
        return f"ToolCall({self.tool!r}, failed={self.failed})"


@dataclass(frozen=True, repr=False)
class Turn:
    """An earlier turn of a chat: what the user said, and the calls that followed."""

    message: str
    calls: Sequence[ToolCall] = ()


Classifier: TypeAlias = Callable[[ToolCall], bool | int | None]
"""Returns True for a failure, False for a success, an exit code, or None to leave it open."""


def call_of(fields: Mapping[str, Any]) -> ToolCall:
    """Reads a call in the contract's form."""
    rest = map(fields.get, ("arguments", "exit_code", "output", "error"))
    return ToolCall(fields["tool"], *rest)


def as_failure(call: ToolCall) -> ToolCall:
    """`call`, with its output as its error. A blank error would read as a success."""
    error = (call.output or "").strip() or "the tool failed"
    return dataclasses.replace(call, output=None, error=error)


def classified(call: ToolCall, classifiers: Iterable[Classifier]) -> ToolCall:
    """`call` as the first classifier with an answer reads it. The engine reads the rest."""
    output = None if call.output is None else text_of(call.output)
    error = None if call.error is None else text_of(call.error)
    call = dataclasses.replace(call, output=output, error=error)
    if call.exit_code is not None or call.failed:
        return call
    for classifier in classifiers:
        ending = classifier(call)
        if ending is True:
            return as_failure(call)
        if isinstance(ending, int):
            return dataclasses.replace(call, exit_code=int(ending))
        if ending is not None:
            kind = type(ending).__name__
            raise TypeError(f"a classifier returned a {kind}, not a bool, an int or None")
    return call


def classified_document(document: object, classifiers: Sequence[Classifier]) -> object:
    """A run document with its calls classified. The engine names whatever is malformed."""

    def within(value: object, field: str, change: Callable[[object], object]) -> object:
        if isinstance(value, Mapping) and isinstance(value.get(field), list | tuple):
            return {**value, field: [change(it) for it in value[field]]}
        return value

    def call(fields: object) -> object:
        if not (isinstance(fields, Mapping) and isinstance(fields.get("tool"), str)):
            return fields
        return {**fields, **vars(classified(call_of(fields), classifiers))}

    if not classifiers:
        return document
    return within(document, "attempts", lambda attempt: within(attempt, "calls", call))

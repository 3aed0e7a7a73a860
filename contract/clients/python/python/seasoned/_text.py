"""Turns Python's values into text that Rust can hold."""

import dataclasses
import json
from collections.abc import Mapping, Set
from datetime import date


def encode(value: object) -> str:
    """JSON for any value. What JSON has no form for, NaN included, becomes a string."""
    try:
        return whole(_dumps(value, allow_nan=False))
    except ValueError:
        return whole(_dumps(json.loads(_dumps(value), parse_constant=str)))


def text_of(value: object) -> str:
    """A tool's result or error, as a model would be shown it."""
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"
    plain = json.loads(_dumps(value)) if not isinstance(value, str) else value
    return plain if isinstance(plain, str) else _dumps(plain)


def decoded(arguments: object) -> object:
    """A call's arguments as a value, where a model gave them as JSON text."""
    try:
        return json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return arguments


def whole(text: str) -> str:
    """`text`, with U+FFFD for each lone surrogate, as in a file's name or a clipped emoji."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _dumps(value: object, allow_nan: bool = True) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=allow_nan, skipkeys=True, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return list(value)
    if isinstance(value, date):
        return value.isoformat()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if callable(model_dump := getattr(value, "model_dump", None)):
        return model_dump()
    return str(value)

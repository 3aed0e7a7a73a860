"""What a project's runs agree on, and what people have taught it."""

import builtins
from collections.abc import Callable
from typing import Any, Literal, TypedDict

from seasoned._steps import Steps, awaitable, blocking


class _EntryOptions(TypedDict, total=False):
    purpose: str
    subject: str
    symptom: dict[str, Any]
    systems: list[str]
    approved: bool
    edited: bool
    pinned: bool
    author: str


class Entry(_EntryOptions):
    """An entry of the playbook, as `entry.v1.json` describes it."""

    version: int
    id: str
    kind: Literal["recipe", "fix", "taught"]
    status: Literal["active", "proposed", "retired", "revoked"]
    scope: dict[str, str]
    text: str
    advice: str
    symptoms: list[str]
    runs: int
    failed: int
    met: int


class EntryDetails(Entry):
    """An entry with the latest runs behind it, and for a fix the mistakes before and since."""

    cited: list[dict[str, Any]]
    mistakes: dict[str, int] | None


class Playbook:
    """A project's playbook, from `Experience.playbook`.

    Wherever an id is taken, its first digits will do. `actor` goes in the audit log.
    """

    def __init__(self, call: Callable[[object], Steps[Any]]) -> None:
        self._call = call

    @blocking
    def list(self) -> Steps[builtins.list[Entry]]:
        """Every entry: the active ones first, and the most useful first."""
        return self._call("list")

    @blocking
    def show(self, id: str) -> Steps[EntryDetails]:
        """One entry, with the runs behind it."""
        return self._call({"show": id})

    @blocking
    def add(self, text: str, *, actor: str) -> Steps[Entry]:
        """Teaches `text`, of at most 400 characters. It is sanitized, and active at once."""
        return self._call({"add": {"text": text, "actor": actor}})

    @blocking
    def edit(self, id: str, text: str, *, actor: str) -> Steps[Entry]:
        """Rewords an entry's advice."""
        return self._call({"edit": {"id": id, "text": text, "actor": actor}})

    @blocking
    def pin(self, id: str, *, actor: str) -> Steps[Entry]:
        """Gives an entry room in the briefing before any other."""
        return self._call({"pin": {"id": id, "actor": actor}})

    @blocking
    def unpin(self, id: str, *, actor: str) -> Steps[Entry]:
        """Takes a pin back."""
        return self._call({"unpin": {"id": id, "actor": actor}})

    @blocking
    def approve(self, id: str, *, actor: str) -> Steps[Entry]:
        """Makes a proposed or retired entry active."""
        return self._call({"approve": {"id": id, "actor": actor}})

    @blocking
    def revoke(self, id: str, *, actor: str, reason: str | None = None) -> Steps[Entry]:
        """Withdraws an entry's advice for good, from lessons too."""
        return self._call({"revoke": {"id": id, "actor": actor, "reason": reason}})

    alist = awaitable(list)
    ashow = awaitable(show)
    aadd = awaitable(add)
    aedit = awaitable(edit)
    apin = awaitable(pin)
    aunpin = awaitable(unpin)
    aapprove = awaitable(approve)
    arevoke = awaitable(revoke)

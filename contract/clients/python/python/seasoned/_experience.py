"""The handle to a store, and the calls that are not part of a live run."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from seasoned import _native
from seasoned._facts import Facts
from seasoned._playbook import Playbook
from seasoned._records import (
    BriefingLine,
    Degradation,
    Identity,
    Learned,
    Lesson,
    Recall,
    Recalled,
    Status,
)
from seasoned._run import Run
from seasoned._steps import Steps, awaitable, blocking, drive, result_of
from seasoned._store import Reporter, Store
from seasoned._text import encode, whole
from seasoned.verify import Verifier


class Experience:
    """A store of lessons: a SQLite file or a `postgres://` URL, opened when it is first needed.

    Each method that waits has an async twin, whose name begins with `a`. Unlike a run's methods,
    they raise a `SeasonedError` when they fail. Make one and share it among threads and tasks.

    Args:
        db: The default is `SEASONED_DB`, or else `lessons.db` in the user's data directory.
        identity: Whose memory it is, or a function that is asked each time, where None means no
            memory. The default is the tenant `local` on SQLite, and the URL's `?tenant=`.
        audience: Who is shown the lessons that runs write.
        secrets: Values to redact wherever they appear.
        rules: More patterns to redact, by label.
        keep_arguments: Arguments whose values are kept, besides commands and edited files' paths.
        environment: What holds for every run and recall. `os` is this machine's by default.
        max_records: The most records in a block.
        max_bytes: The most bytes in a block.
        recall_deadline: The seconds that a recall may take.
        store_deadline: The seconds that a finishing run waits to be durable.
        facts: Whether each run learns facts from its task, and is shown those that matter.
        holdout: The share of runs that are shown nothing, so that the benefit can be measured.
        encryption_keys: A folder of encryption keys, one a tenant.
        on_degradation: Called for each failure that the agent is spared.
    """

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        identity: Identity | Callable[[], Identity | None] | None = None,
        audience: Literal["project", "team", "agent", "user"] = "project",
        secrets: Iterable[str] = (),
        rules: Mapping[str, str] | None = None,
        keep_arguments: Iterable[str] = (),
        environment: Mapping[str, str] | None = None,
        max_records: int = 5,
        max_bytes: int = 8000,
        recall_deadline: float = 0.5,
        store_deadline: float = 5.0,
        facts: bool = False,
        holdout: float = 0.0,
        encryption_keys: str | os.PathLike[str] | None = None,
        on_degradation: Callable[[Degradation], object] | None = None,
    ) -> None:
        location = (os.environ.get("SEASONED_DB") or None) if db is None else os.fspath(db)
        if location in ("", ":memory:"):
            raise ValueError("db is a file's path or a postgres:// URL")
        if not (identity is None or isinstance(identity, Identity) or callable(identity)):
            raise TypeError("identity is an Identity, or a function that returns one")
        if not 0 <= holdout <= 1:
            raise ValueError("holdout is a share from 0 to 1")
        redactions = _redactions(secrets, rules)
        settings = redactions | {
            "audience": audience,
            "keep_arguments": _several("keep_arguments", keep_arguments),
            "environment": _spelled(environment),
            "max_records": max_records,
            "max_bytes": max_bytes,
            "recall_deadline": recall_deadline,
            "store_deadline": store_deadline,
            "facts": facts,
            "holdout": holdout,
            "encryption_keys": encryption_keys and os.path.abspath(encryption_keys),
        }
        self._store = Store(location, settings, Reporter(encode(redactions), on_degradation))
        self._identity = identity

    def acting_as(self, identity: Identity) -> "Experience":
        """The same store and settings, for another caller."""
        other = copy.copy(self)
        other._identity = lambda: identity
        return other

    @property
    def playbook(self) -> Playbook:
        """What the caller's project has learned and been taught."""
        return Playbook(lambda request: self._call("playbook", request))

    @property
    def facts(self) -> Facts:
        """What is known about the caller's user. Only SQLite's tenant `local` need name none."""
        return Facts(lambda request: self._call("facts", request))

    def run(
        self,
        task: str,
        verifier: Verifier,
        *,
        run_id: str | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> Run:
        """A run of `task`, for a `with` or an `async with`. It is a lesson if `verifier` passes."""
        if not isinstance(task, str):
            raise TypeError(f"the task is of type {type(task).__name__}, not str")
        return Run(self._store, self._who, task, verifier, run_id, _spelled(environment))

    @blocking
    def recall(
        self,
        task: str = "",
        *,
        error: str | None = None,
        environment: Mapping[str, str] | None = None,
        limit: int | None = None,
        run_id: str | None = None,
        briefing: bool = True,
    ) -> Steps[Recall]:
        """The block for a task, an error or both, within the recall deadline. It writes nothing.

        Give every recall of a run the same `run_id`, so that a holdout treats them alike. Turn
        `briefing` off for a context that has had it.
        """
        query = {"task": task, "error": error, "environment": _spelled(environment), "limit": limit}
        answer = yield from self._call("recall", query | {"run_id": run_id, "briefing": briefing})
        lessons = tuple(Recalled(**lesson) for lesson in answer.pop("lessons"))
        lines = tuple(BriefingLine(**line) for line in answer.pop("briefing"))
        return Recall(lessons=lessons, briefing=lines, **answer)

    @blocking
    def learn(self, run: Mapping[str, Any]) -> Steps[Learned]:
        """Learns from a run document (`run.v1.json`). It is durable when this returns."""
        return Learned(**(yield from self._call("learn", run)))

    @blocking
    def learn_all(self, runs: Iterable[Mapping[str, Any]]) -> Steps[list[Learned]]:
        """Learns from all of the documents or none, in one transaction."""
        return [Learned(**it) for it in (yield from self._call("learn_all", list(runs)))]

    @blocking
    def lessons(
        self, *, status: Status | None = None, after: Lesson | None = None, limit: int = 100
    ) -> Steps[list[Lesson]]:
        """A page of lessons, newest first. `after` is the last of the page before."""
        return self._call("lessons", {"status": status, "after": after, "limit": limit})

    @blocking
    def lesson(self, id: str) -> Steps[Lesson]:
        """One lesson. Wherever an id is taken, its first digits will do."""
        return self._call("lesson", id)

    @blocking
    def sign_off(self, run_id: str, check: str, *, passed: bool, actor: str) -> Steps[Learned]:
        """Gives the result of a stored run's pending check. `actor` goes in the audit log."""
        given = {"run_id": run_id, "check": check, "passed": passed, "actor": actor}
        return Learned(**(yield from self._call("sign_off", given)))

    @blocking
    def approve(self, id: str, *, actor: str) -> Steps[Learned]:
        """Makes a draft injectable."""
        return Learned(**(yield from self._call("approve", {"id": id, "actor": actor})))

    @blocking
    def revoke(self, id: str, *, actor: str, reason: str | None = None) -> Steps[Lesson]:
        """Withdraws a lesson for good: no later run brings it back."""
        return self._call("revoke", {"id": id, "actor": actor, "reason": reason})

    @blocking
    def delete(self, id: str, *, actor: str) -> Steps[Lesson]:
        """Deletes a lesson, and returns it as it was. It can be learned again."""
        return self._call("delete", {"id": id, "actor": actor})

    @blocking
    def flush(self, timeout: float = 60.0) -> Steps[None]:
        """Waits until every ended run is durable. The interpreter's exit does this too."""
        return self._store.call("nobody", {"flush": timeout})

    arecall = awaitable(recall)
    alearn = awaitable(learn)
    alearn_all = awaitable(learn_all)
    alessons = awaitable(lessons)
    alesson = awaitable(lesson)
    asign_off = awaitable(sign_off)
    aapprove = awaitable(approve)
    arevoke = awaitable(revoke)
    adelete = awaitable(delete)
    aflush = awaitable(flush)

    def _call(self, name: str, given: object) -> Steps[Any]:
        return self._store.call(self._who(), {name: given})

    def _who(self) -> object:
        if self._identity is None:
            return "assumed"
        identity = self._identity() if callable(self._identity) else self._identity
        if not (identity is None or isinstance(identity, Identity)):
            raise TypeError(f"the identity is of type {type(identity).__name__}, not Identity")
        return identity or "nobody"


def sanitize(
    text: str, *, secrets: Iterable[str] = (), rules: Mapping[str, str] | None = None
) -> str:
    """`text` without its secrets, personal data and invisible characters, as it would be stored."""
    return _native.sanitize(whole(text), encode(_redactions(secrets, rules)))


def migrate(db: str) -> list[str]:
    """Brings a Postgres database's schema up to date, and names the migrations that it applied."""
    applied: list[str] = drive(result_of(_native.migrate(db)))
    return applied


def _redactions(secrets: Iterable[str], rules: Mapping[str, str] | None) -> dict[str, Any]:
    return {"secrets": _several("secrets", secrets), "rules": rules or {}}


def _several(name: str, values: Iterable[str]) -> list[str]:
    """Rust's complaint about a wrong type would quote the value, which may be a secret."""
    if not isinstance(values, str):
        values = list(values)
        if all(isinstance(value, str) for value in values):
            return values
    raise TypeError(f"{name} is a list of strings")


def _spelled(environment: Mapping[str, str] | None) -> dict[str, str]:
    return {name: str(value) for name, value in (environment or {}).items()}

"""The handle to a store, and the calls that are not part of a live run."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any, Literal

from seasoned import _native
from seasoned._calls import Classifier, Tool, Turn, classified_document
from seasoned._embedder import Embedder
from seasoned._facts import Facts
from seasoned._playbook import Playbook
from seasoned._records import (
    BriefingLine,
    Degradation,
    Identity,
    Imported,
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
        config: A TOML file of settings. The default is `SEASONED_CONFIG`. Where an argument here
            sets the same thing, the argument wins. A wrong line is a `ValueError` that names it.
        audience: Who is shown the lessons that runs write. The default is the whole project.
        embedder: Lets recall match by meaning as well as by words.
        classifiers: Functions that tell from a `ToolCall`'s output whether it failed. They are
            asked in order, before the built-in rules, about a call with no exit code and no error.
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
        config: str | os.PathLike[str] | None = None,
        audience: Literal["project", "team", "agent", "user"] | None = None,
        embedder: Embedder | None = None,
        classifiers: Iterable[Classifier] = (),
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
        if not (embedder is None or isinstance(embedder, Embedder)):
            raise TypeError("embedder is an Embedder, such as Embedder('my-model', embed)")
        self._classifiers = tuple(classifiers)
        if not all(map(callable, self._classifiers)):
            raise TypeError("classifiers is a list of functions")
        redactions = _redactions(secrets, rules, config)
        settings = redactions | {
            "audience": audience,
            "embedder": embedder and vars(embedder) | {"embed": None},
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
        reporter = Reporter(_native.Sanitizer(encode(redactions)), on_degradation)
        self._store = Store(location, settings, embedder, reporter)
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
        intent: str | None = None,
        tools: Iterable[Tool | Mapping[str, Any]] = (),
        earlier: Iterable[Turn] = (),
    ) -> Run:
        """A run of `task`, for a `with` or an `async with`. It is a lesson if `verifier` passes.

        Args:
            intent: A short label for the task that other users may be shown: `stuck refund`.
            tools: The definitions of the agent's tools, which say what values may be kept.
            earlier: The chat's earlier turns, in order. A task such as "yes please" then stands
                for the last request, and this run can overcome one of their failures.
        """
        if not isinstance(task, str):
            raise TypeError(f"the task is of type {type(task).__name__}, not str")
        if not (intent is None or isinstance(intent, str)):
            raise TypeError(f"the intent is of type {type(intent).__name__}, not str")
        tools, earlier = list(tools), list(earlier)
        if not all(map(_is_tool, tools)):
            raise TypeError("each tool is a Tool, or a dictionary with a name and parameters")
        if not all(isinstance(it, Turn) and isinstance(it.message, str) for it in earlier):
            raise TypeError("each earlier turn is a Turn, whose message is a string")
        given = {
            "task": task,
            "intent": intent,
            "tools": tools,
            "environment": _spelled(environment),
        }
        return Run(self._store, self._who, self._classifiers, verifier, run_id, earlier, given)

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
        document = classified_document(run, self._classifiers)
        return Learned(**(yield from self._call("learn", document)))

    @blocking
    def learn_all(self, runs: Iterable[Mapping[str, Any]]) -> Steps[list[Learned]]:
        """Learns from all of the documents or none, in one transaction."""
        documents = [classified_document(run, self._classifiers) for run in runs]
        return [Learned(**it) for it in (yield from self._call("learn_all", documents))]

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
    def stats(self, *, since: date | None = None, limit: int = 20) -> Steps[dict[str, Any]]:
        """What the caller's runs add up to, as `seasoned stats --json` prints it.

        `since` is the first day to count, in UTC, and `limit` the most entries in each list.
        """
        return self._call("stats", {"since": since, "limit": limit})

    @blocking
    def export(
        self, extent: Literal["caller", "project", "tenant"] = "caller"
    ) -> Steps[list[dict[str, Any]]]:
        """Every lesson, playbook entry, fact and episode, as the contract's records.

        `caller` is the caller's own scopes. `project` adds what is private to the project's other
        teams, agents and users, and `tenant` adds the other projects.
        """
        return self._call("export", extent)

    @blocking
    def import_records(
        self, records: Iterable[Mapping[str, Any]], *, actor: str, trust: bool = False
    ) -> Steps[list[Imported]]:
        """Stores exported records in the caller's tenant. Without `trust`, lessons are drafts."""
        given = {"records": list(records), "actor": actor, "trust": trust}
        return [Imported(**it) for it in (yield from self._call("import", given))]

    @blocking
    def reindex(self) -> Steps[int]:
        """Embeds what the caller's tenant stored without this embedder, and tells how many.

        The vectors of any other model are dropped.
        """
        return self._store.call(self._who(), "reindex")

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
    astats = awaitable(stats)
    aexport = awaitable(export)
    aimport_records = awaitable(import_records)
    areindex = awaitable(reindex)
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
    text: str,
    *,
    secrets: Iterable[str] = (),
    rules: Mapping[str, str] | None = None,
    config: str | os.PathLike[str] | None = None,
) -> str:
    """`text` without its secrets, personal data and invisible characters, as it would be stored."""
    return _native.Sanitizer(encode(_redactions(secrets, rules, config))).text(whole(text))


def migrate(db: str) -> list[str]:
    """Brings a Postgres database's schema up to date, and names the migrations that it applied."""
    applied: list[str] = drive(result_of(_native.migrate(db)))
    return applied


def _redactions(
    secrets: Iterable[str], rules: Mapping[str, str] | None, config: str | os.PathLike[str] | None
) -> dict[str, Any]:
    file = (os.environ.get("SEASONED_CONFIG") or None) if config is None else os.fspath(config)
    return {"secrets": _several("secrets", secrets), "rules": rules or {}, "config": file}


def _several(name: str, values: Iterable[str]) -> list[str]:
    """Rust's complaint about a wrong type would quote the value, which may be a secret."""
    if not isinstance(values, str):
        values = list(values)
        if all(isinstance(value, str) for value in values):
            return values
    raise TypeError(f"{name} is a list of strings")


def _is_tool(tool: object) -> bool:
    fields = vars(tool) if isinstance(tool, Tool) else tool
    if not isinstance(fields, Mapping):
        return False
    return isinstance(fields.get("name"), str) and isinstance(fields.get("read_only"), bool | None)


def _spelled(environment: Mapping[str, str] | None) -> dict[str, str]:
    return {name: str(value) for name, value in (environment or {}).items()}

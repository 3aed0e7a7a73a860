"""Keeps one engine for each process, and gets its runs stored before the process ends."""

import logging
import os
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from seasoned import _native
from seasoned._embedder import Embedder, serve
from seasoned._errors import SeasonedError, StoreError
from seasoned._records import Degradation
from seasoned._steps import Steps, drive, result_of
from seasoned._text import encode, whole

logger = logging.getLogger("seasoned")

FORKED = "this process was forked while the SQLite file was in use: fork between runs, or spawn"

# Held while an engine is handed work, and across a fork.
_lock = threading.RLock()
_stores: "weakref.WeakSet[Store]" = weakref.WeakSet()
# SQLite would take a parent's locks on these files for this process's own.
_inherited: set[str | None] = set()


@dataclass(frozen=True)
class Reporter:
    """Tells the operator what the agent is not told."""

    sanitizer: _native.Sanitizer
    callback: Callable[[Degradation], object] | None

    def degraded(self, stage: str, cause: str) -> None:
        cause = self.sanitizer.text(whole(cause))
        logger.warning("memory degraded: %s: %s", stage, cause)
        try:
            if self.callback:
                self.callback(Degradation(stage, cause))
        except Exception:
            logger.exception("on_degradation failed")

    def drain(self, engine: _native.Engine) -> None:
        for stage, cause in engine.degradations():
            self.degraded(stage, cause)


class Store:
    def __init__(
        self,
        db: str | None,
        settings: dict[str, Any],
        embedder: Embedder | None,
        reporter: Reporter,
    ) -> None:
        self.reporter, self._embedder = reporter, embedder
        self.deadline: float = settings["store_deadline"]
        self._is_file = db is None or "://" not in db
        # The file is opened later, perhaps from another working directory.
        self._db = os.path.realpath(db) if db and self._is_file else db
        self._settings = _native.Settings(encode(settings))
        self._engine: _native.Engine | None = None
        self._at_exit: weakref.finalize[Any, Store] | None = None
        with _lock:
            _stores.add(self)

    def check_usable(self) -> None:
        if self._db in _inherited:
            raise StoreError(FORKED)

    def call(self, who: object, request: object) -> Steps[Any]:
        self.check_usable()
        encoded = encode(who), encode(request)
        with _lock:
            job = self._opened().call(*encoded)
        try:
            return (yield from result_of(job))
        finally:
            self.report()

    def run(self) -> _native.Run:
        with _lock:
            return self._opened().run()

    def report(self) -> None:
        if engine := self._engine:
            self.reporter.drain(engine)

    def _opened(self) -> _native.Engine:
        if self._engine is None:
            self._engine = _native.Engine(self._db, self._settings)
            if self._embedder and (batches := self._engine.batches()):
                serve(self._embedder, batches)
            self._at_exit = weakref.finalize(
                self, _last_flush, self._engine, self.deadline, self.reporter
            )
        return self._engine

    def _release(self) -> None:
        if self._at_exit:
            self._at_exit.detach()
        self._engine = self._at_exit = None

    def before_fork(self) -> None:
        """Closes an idle file, so that parent and child each open it anew."""
        if self._is_file and self._engine and self._engine.idle():
            with suppress(SeasonedError):
                _flush(self._engine, self.deadline, self.reporter)
                self._release()

    def after_fork_in_child(self) -> None:
        if self._is_file and self._engine:
            _inherited.add(self._db)
        self._release()


def _flush(engine: _native.Engine, seconds: float, reporter: Reporter) -> None:
    try:
        drive(result_of(engine.call(encode("nobody"), encode({"flush": seconds}))))
    finally:
        reporter.drain(engine)


def _last_flush(engine: _native.Engine, seconds: float, reporter: Reporter) -> None:
    try:
        _flush(engine, seconds, reporter)
    except SeasonedError as error:
        reporter.degraded("store", f"runs that were waiting for the store are lost: {error}")


def _before_fork() -> None:
    _lock.acquire()
    for store in list(_stores):
        store.before_fork()


def _after_fork_in_child() -> None:
    for store in list(_stores):
        store.after_fork_in_child()
    _lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_lock.release, after_in_child=_after_fork_in_child
    )

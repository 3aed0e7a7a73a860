"""A run in progress: it is shown a block, reports its calls, and is verified and stored."""

import time
import uuid
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime, timezone
from typing import Any

from seasoned import _native
from seasoned._asking import Asking
from seasoned._calls import Classifier, Tool, ToolCall, Turn, call_of, classified
from seasoned._records import Check, Finished, Learned
from seasoned._steps import Steps, adrive, awaitable, blocking, drive, result_of, steps_of
from seasoned._store import Store
from seasoned._text import encode, text_of
from seasoned.verify import Evidence, Verifier, _described


class Run:
    """Made by `Experience.run`, for a `with` or an `async with`.

    No method fails: trouble goes to the `seasoned` logger and to `on_degradation`. A run that an
    exception ends, or that is dropped unfinished, is quarantined. Threads and tasks may share one.
    """

    id: str
    """The name by which the run can be signed off."""
    block: str | None
    """The lessons for the task. Give it to the model as a user message, never as a system one."""
    answer: str | None
    """Set it to give the verifier the agent's final answer."""
    finished: Finished | None
    """How the run ended, once it has."""

    def __init__(
        self,
        store: Store,
        who: Callable[[], object],
        classifiers: Sequence[Classifier],
        verifier: Verifier,
        run_id: str | None,
        earlier: Sequence[Turn],
        given: Mapping[str, object],
    ) -> None:
        self.id = str(run_id or uuid.uuid4())
        self.block = self.answer = self.finished = None
        self._store, self._who, self._verifier = store, who, _described(verifier)
        self._classifiers, self._earlier, self._given = classifiers, earlier, given
        self._live: _native.Run | None = None
        self._missed_a_call = False

    def __enter__(self) -> "Run":
        self.begin()
        return self

    async def __aenter__(self) -> "Run":
        await self.abegin()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        drive(self._leave(error))

    async def __aexit__(
        self, _kind: object, error: BaseException | None, _traceback: object
    ) -> None:
        await adrive(self._leave(error))

    @blocking
    def begin(self) -> Steps[None]:
        """Recalls the block, within the recall deadline. `with` does this."""
        if self._live or self.finished:
            return
        try:
            self._store.check_usable()
            who = self._who()
        except Exception as error:
            self._store.reporter.degraded("identity", text_of(error))
            who = "nobody"
        self._live = self._store.run()
        weakref.finalize(self, _close, self._live, self._store)
        given = {**self._given, "who": who, "run_id": self.id, "earlier": self._earlier_turns()}
        given["verifier"] = self._verifier.description
        self.block = yield from self._call("identity", lambda: {"begin": given})

    @blocking
    def report(
        self,
        tool: str,
        arguments: object = None,
        *,
        exit_code: int | None = None,
        output: object = None,
        error: str | BaseException | None = None,
        started_at: float | None = None,
        ended_at: float | None = None,
    ) -> Steps[str | None]:
        """Reports a call that has ended. If it failed in a known way, returns a hint for the model.

        Give `error` only what the model was shown. The times are those of `time.time()`: with
        `started_at`, calls that overlap are not taken for each other's remedy.
        """
        fields = {"exit_code": exit_code, "output": output, "error": error}
        call = call_of({"tool": tool, "arguments": arguments, **fields})
        return self._report(call, started_at, ended_at)

    @blocking
    def define(self, tools: Iterable[Tool | Mapping[str, Any]]) -> Steps[None]:
        """Gives the definitions of tools that were not known when the run began."""
        yield from self._call("capture", lambda: {"tools": list(tools)})

    @blocking
    def check(self) -> Steps[bool]:
        """Runs the verifier without ending the run. If it fails, a new attempt begins."""
        return bool((yield from self._call("verify", lambda: {"check": self._answer()})))

    @blocking
    def finish(self) -> Steps[Finished]:
        """Verifies the run and stores it. `with` does this."""
        if self._missed_a_call:  # Any lesson could be wrong.
            return self._end(lambda: "abandon")
        return self._end(lambda: {"finish": self._answer()})

    @blocking
    def abandon(self) -> Steps[Finished]:
        """Stores the run as unverified, for an agent that failed."""
        return self._end(lambda: "abandon")

    abegin = awaitable(begin)
    areport = awaitable(report)
    adefine = awaitable(define)
    acheck = awaitable(check)
    afinish = awaitable(finish)
    aabandon = awaitable(abandon)

    def _earlier_turns(self) -> list[Turn]:
        try:
            return [
                Turn(turn.message, [classified(call, self._classifiers) for call in turn.calls])
                for turn in self._earlier
            ]
        except Exception as error:
            self._store.reporter.degraded("capture", text_of(error))
            return [Turn(turn.message) for turn in self._earlier]

    def _report(
        self, call: ToolCall, started_at: float | None, ended_at: float | None
    ) -> Steps[str | None]:
        def request() -> object:
            fields = dict(vars(classified(call, self._classifiers)))
            if started_at is not None:
                fields["started_at"] = datetime.fromtimestamp(started_at, timezone.utc)
                fields["duration_ms"] = max(0, (ended_at or time.time()) - started_at) * 1e3
            return {"report": fields}

        return self._call("capture", request)

    def _leave(self, error: BaseException | None) -> Steps[None]:
        if error is None:
            yield from steps_of(Run.finish)(self)
        elif isinstance(error, Exception):
            yield from steps_of(Run.abandon)(self)
        else:
            self._drop()  # Ctrl-C and cancellation do not wait for the store.

    def _end(self, request: Callable[[], object]) -> Steps[Finished]:
        try:
            if ended := (yield from self._call("store", request)):
                checks = tuple(Check(it["name"], it["passed"]) for it in ended["checks"])
                learned = ended["learned"] and Learned(**ended["learned"])
                self.finished = Finished(self.id, ended["verified"], checks, learned)
        finally:
            finished = self._drop()
        return finished

    def _drop(self) -> Finished:
        """Lets go of the run. If it is not stored yet, it is quarantined in the background."""
        if self._live:
            self._live.close()
        self.finished = self.finished or Finished(self.id)
        return self.finished

    def _answer(self) -> str | None:
        return None if self.answer is None else text_of(self.answer)

    def _call(self, stage: str, request: Callable[[], object]) -> Steps[Any]:
        if self.finished:
            return None
        try:
            if self._live is None:
                raise RuntimeError("the run has not begun: use it in a `with`, or call begin()")
            return (yield from result_of(self._live.call(encode(request())), self._ask))
        except Exception as error:
            self._store.reporter.degraded(stage, text_of(error))
            self._missed_a_call |= stage == "capture"
            return None
        finally:
            self._store.report()

    def _ask(self, job: _native.Job, key: str, evidence: dict[str, Any]) -> Steps[None]:
        check, timeout = self._verifier.functions[key]
        calls = tuple(map(call_of, evidence.pop("calls")))
        return Asking(check, timeout, Evidence(**evidence, calls=calls)).reply_to(job)


def _close(live: _native.Run, _store: Store) -> None:
    """Holding the store puts its last flush after this."""
    live.close()

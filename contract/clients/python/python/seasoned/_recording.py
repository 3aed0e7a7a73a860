"""What the frameworks' adapters share: one agent run, read from the messages that its model sees.

An adapter translates its framework's messages into `Said`, `Asked` and `Answered` parts.
"""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from seasoned._calls import Tool, ToolCall, Turn, as_failure
from seasoned._experience import Experience
from seasoned._records import Finished
from seasoned._run import Run
from seasoned._steps import Steps, steps_of
from seasoned._store import logger
from seasoned._text import decoded, text_of
from seasoned.verify import Verifier, _described

Message = TypeVar("Message")

Intent: TypeAlias = str | Callable[[str], str | None] | None


@dataclass(frozen=True, repr=False)
class Said:
    """A user's message. `at` is its index, and `key` its id if the framework gives it one."""

    at: int
    text: str
    key: str | None = None


@dataclass(frozen=True, repr=False)
class Asked:
    """A tool call that the model made."""

    id: str
    tool: str
    arguments: object


@dataclass(frozen=True, repr=False)
class Answered:
    """The result of the call `id`, as the model was shown it."""

    at: int
    id: str
    text: str
    failed: bool = False
    exit_code: int | None = None
    ran: bool = True
    """A call that was refused or skipped says nothing about its tool."""
    key: str | None = None


Part: TypeAlias = Said | Asked | Answered


@dataclass(repr=False)
class Execution:
    """What the messages do not say about a call."""

    asked: Asked
    started_at: float = field(default_factory=time.time)
    ended_at: float | None = None


class Memory:
    """An adapter's settings, which all of its runs share."""

    def __init__(
        self,
        experience: Experience,
        verifier: Verifier,
        intent: Intent,
        on_finish: Callable[[Finished], object] | None,
    ) -> None:
        if not (intent is None or isinstance(intent, str) or callable(intent)):
            raise TypeError("intent is a string, or a function from the task to one")
        self.experience, self.verifier = experience, _described(verifier)
        self.intent, self.on_finish = intent, on_finish

    @contextmanager
    def sparing(self) -> Iterator[None]:
        """Reports an exception as a degradation, so that the agent goes on."""
        try:
            yield
        except Exception as error:
            self.experience._store.reporter.degraded("capture", text_of(error))


class Recording:
    """One run. It begins at the first request, when the chat's earlier turns are known.

    With no `task`, the last user message is the task.
    """

    def __init__(self, memory: Memory, task: Said | None = None, run_id: str | None = None) -> None:
        self.executions: dict[str, Execution] = {}
        self.ended = False
        self._memory, self._task, self._run_id = memory, task, run_id
        self._run: Run | None = None
        self._defined: set[str] = set()
        self._new_tools: list[Tool] = []
        self._reported: set[Hashable] = set()
        # Each hint, by the key of the result that it follows.
        self._hints: dict[Hashable, list[str]] = {}

    @property
    def begun(self) -> bool:
        return self._run is not None

    def define(self, name: str, definition: Callable[[], Tool]) -> None:
        """Notes a tool. A schema can be slow to make, so `definition` is called once a run."""
        if name not in self._defined:
            self._defined.add(name)
            with self._memory.sparing():
                self._new_tools.append(definition())

    @contextmanager
    def executing(self, asked: Asked) -> Iterator[None]:
        execution = self.executions[asked.id] = Execution(asked)
        try:
            yield
        finally:
            execution.ended_at = time.time()

    def catch_up(self, parts: Iterable[Part]) -> Steps[None]:
        """Begins the run if need be, and reports the calls that are new in `parts`."""
        read = self._read(parts)
        if self._run is None and not self.ended:
            yield from self._begin(read)
        if self._run is None or self.ended:
            return
        if tools := self._new_tools:
            self._new_tools = []
            yield from steps_of(Run.define)(self._run, tools)
        for batch in _batches(read):
            yield from self._report(self._run, batch)

    def woven(
        self, messages: Sequence[Message], parts: Iterable[Part], as_user: Callable[[str], Message]
    ) -> list[Message]:
        """`messages`, with the block before the task and each hint after the results it answers.

        They keep their places, so each request begins with the one before it.
        """
        read, places = self._read(parts), []
        if self._run and self._run.block and (at := self._block_at(read)) is not None:
            places.append((at, self._run.block))
        for batch in _batches(read):
            hints = [hint for it in batch for hint in self._hints.get(it.key, ())]
            places += [(batch[-1].answered.at + 1, hint) for hint in hints]
        woven = list(messages)
        for at, text in reversed(sorted(places, key=lambda place: place[0])):
            woven.insert(at, as_user(text))
        return woven

    def finish(self, answer: object) -> Steps[None]:
        if self._run is None or self.ended:
            return
        self.ended = True
        with self._memory.sparing():
            self._run.answer = None if answer is None else text_of(answer)
        finished = yield from steps_of(Run.finish)(self._run)
        try:
            if self._memory.on_finish:
                self._memory.on_finish(finished)
        except Exception:
            logger.exception("on_finish failed")

    def abandon(self) -> Steps[None]:
        self.ended = True
        if self._run:
            yield from steps_of(Run.abandon)(self._run)

    def drop(self) -> None:
        """Quarantines the run in the background, unless it is stored already."""
        self.ended = True
        if self._run:
            self._run._drop()

    @contextmanager
    def quarantining(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.drop()
            raise

    def _read(self, parts: Iterable[Part]) -> list[Part]:
        with self._memory.sparing():
            return list(parts)
        self.drop()  # With a call missing, any lesson could be wrong.
        return []

    def _begin(self, parts: list[Part]) -> Steps[None]:
        said = (it for it in reversed(parts) if isinstance(it, Said))
        task = self._task = self._task or next(said, None)
        if task is None or not task.text.strip():
            self.ended = True
            return
        before = parts[: self._task_index(parts)]
        self._reported.update(it.key for batch in _batches(before) for it in batch)
        memory, intent = self._memory, None
        with memory.sparing():
            intent = memory.intent(task.text) if callable(memory.intent) else memory.intent
        self._run = memory.experience.run(
            task.text,
            memory.verifier,
            run_id=self._run_id,
            intent=None if intent is None else str(intent),
            earlier=_turns(before),
        )
        yield from steps_of(Run.begin)(self._run)

    def _task_index(self, parts: list[Part]) -> int | None:
        name = (self._task.key or self._task.text) if self._task else None
        found = (at for at, it in enumerate(parts) if _is_named(it, name))
        return max(found, default=None)

    def _block_at(self, parts: list[Part]) -> int | None:
        if (index := self._task_index(parts)) is not None and isinstance(it := parts[index], Said):
            return it.at
        # A provider that keeps the conversation is sent only the new results, and has the block.
        # Otherwise a summary has taken the task's place.
        return None if all(isinstance(it, Answered) for it in parts) else 0

    def _report(self, run: Run, batch: "list[_Result]") -> Steps[None]:
        """Reports the new calls of one model turn, in the order in which they ended."""
        new = [it for it in batch if it.key not in self._reported]
        self._reported.update(it.key for it in new)
        timed = [(it, self.executions.pop(it.answered.id, None)) for it in new]
        for result, execution in sorted(timed, key=lambda it: (it[1] and it[1].ended_at) or 0):
            if call := result.call(execution):
                times = (execution.started_at, execution.ended_at) if execution else (None, None)
                if hint := (yield from run._report(call, *times)):
                    self._hints.setdefault(result.key, []).append(hint)


@dataclass(frozen=True, repr=False)
class _Result:
    key: Hashable
    asked: Asked | None
    answered: Answered

    def call(self, execution: Execution | None = None) -> ToolCall | None:
        asked, answered = self.asked or (execution and execution.asked), self.answered
        if not (asked and answered.ran):
            return None
        call = ToolCall(asked.tool, decoded(asked.arguments), answered.exit_code, answered.text)
        return as_failure(call) if answered.failed else call


def _is_named(part: Part, name: str | None) -> bool:
    return isinstance(part, Said) and (part.key or part.text) == name


def _batches(parts: Iterable[Part]) -> list[list[_Result]]:
    """The results of each model turn, with their calls. Some providers give all calls one id."""
    asked: dict[str, Asked] = {}
    uses = Counter[str]()
    batches: list[list[_Result]] = [[]]
    for part in parts:
        if isinstance(part, Answered):
            uses[part.id] += 1
            key = part.key or (part.id, uses[part.id])
            batches[-1].append(_Result(key, asked.get(part.id), part))
        elif isinstance(part, Asked):
            asked[part.id] = part
            batches.append([])
    return [batch for batch in batches if batch]


def _turns(parts: Iterable[Part]) -> list[Turn]:
    turns: list[tuple[str, list[Part]]] = []
    for part in parts:
        if isinstance(part, Said) and part.text.strip():
            turns.append((part.text, []))
        elif turns:
            turns[-1][1].append(part)
    return [
        Turn(message, [call for batch in _batches(rest) for it in batch if (call := it.call())])
        for message, rest in turns
    ]

"""Middleware for Microsoft Agent Framework's `Agent`."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

try:
    from agent_framework import (
        AgentContext,
        AgentMiddleware,
        AgentResponse,
        ChatContext,
        ChatMiddleware,
        ContextProvider,
        FunctionInvocationContext,
        FunctionMiddleware,
        FunctionTool,
        HistoryProvider,
        Message,
        ResponseStream,
        SessionContext,
    )
except ImportError as error:
    raise ImportError(
        "seasoned.agent_framework needs: pip install 'seasoned[agent-framework]'"
    ) from error

from seasoned._calls import Tool
from seasoned._experience import Experience
from seasoned._recording import Answered, Asked, Intent, Memory, Part, Recording, Said
from seasoned._records import Finished
from seasoned._steps import adrive
from seasoned._text import text_of
from seasoned.verify import Verifier

__all__ = ["ExperienceMiddleware"]

_Next = Callable[[], Awaitable[None]]
_SOURCE = "seasoned"
_REFUSED = "Error: Tool call invocation was rejected by user."


class ExperienceMiddleware(AgentMiddleware):
    """Shows the agent what earlier runs taught, and learns from each run that `verifier` passes.

    The task is the last user message. `intent` is a label for it that other users may be shown, or
    a function from the task to one. `on_finish` is told how each completed run ended.
    """

    def __init__(
        self,
        experience: Experience,
        verifier: Verifier,
        *,
        intent: Intent = None,
        on_finish: Callable[[Finished], object] | None = None,
    ) -> None:
        self._memory = Memory(experience, verifier, intent, on_finish)

    async def process(self, context: AgentContext, call_next: _Next) -> None:
        task = next((it.text for it in reversed(context.messages) if it.role == "user"), "")
        if not task.strip():
            return await call_next()
        recording = _Recording(self._memory, Said(0, task))
        # These belong to this run alone, which keeps concurrent runs apart.
        own = [_Showing(recording, later=_loads_history_later(context.agent)), _Timing(recording)]
        context.client_kwargs["middleware"] = [*context.client_kwargs.get("middleware", ()), *own]
        with recording.quarantining():
            await call_next()
            if isinstance(context.result, ResponseStream):
                recording.follow(context.result)
            else:
                await recording.settle(context.result)


class _Recording(Recording):
    async def show(self, context: ChatContext) -> None:
        for tool in (context.options or {}).get("tools") or ():
            if isinstance(tool, FunctionTool):
                self.define(tool.name, partial(_definition, tool))
        await adrive(self.catch_up(self._parts(context.messages)))
        context.messages = self.woven(context.messages, self._parts(context.messages), _as_user)

    async def settle(self, response: AgentResponse[Any] | None) -> None:
        if response and self.begun:
            await adrive(self.catch_up(self._parts(response.messages)))
        if response is None or response.user_input_requests or response.continuation_token:
            await adrive(self.abandon())
        else:
            await adrive(self.finish(response.text))

    def follow(self, stream: ResponseStream[Any, AgentResponse[Any]]) -> None:
        """A stream's hooks run whether it ends or is closed early, and in either order."""
        exhausted = False

        @contextmanager
        def pulling() -> Iterator[None]:
            nonlocal exhausted
            try:
                yield
            except StopAsyncIteration:
                exhausted = True
                raise

        def clean_up() -> None:
            if not exhausted:
                self.drop()

        async def settle(response: AgentResponse[Any]) -> None:
            await self.settle(response if exhausted else None)

        stream.with_pull_context_manager(pulling).with_cleanup_hook(clean_up)
        stream.with_result_hook(settle)

    def _parts(self, messages: Sequence[Message]) -> Iterator[Part]:
        for at, message in enumerate(messages):
            if message.role == "user":
                yield Said(at, message.text)
            for it in message.contents:
                id = str(it.call_id)
                if it.type == "function_call":
                    yield Asked(id, str(it.name), it.arguments)
                elif it.type == "function_result":
                    text = text_of(it.result or "")
                    yield Answered(at, id, text, it.exception is not None, ran=text != _REFUSED)


@dataclass
class _Showing(ChatMiddleware):
    recording: _Recording
    later: bool

    async def process(self, context: ChatContext, call_next: _Next) -> None:
        if self.later:
            context.metadata.setdefault(_SOURCE, []).append(self.recording)
        else:
            await self.recording.show(context)
        await call_next()


class _ShowingLater(ChatMiddleware):
    async def process(self, context: ChatContext, call_next: _Next) -> None:
        for recording in context.metadata.pop(_SOURCE, ()):
            await recording.show(context)
        await call_next()


class _AfterHistory(ContextProvider):
    async def before_run(self, *, context: SessionContext, **_: Any) -> None:
        context.extend_middleware(self.source_id, [_ShowingLater()])


def _loads_history_later(agent: Any) -> bool:
    """Whether the agent loads its history anew for each request, after a run's own middleware.

    Only a context provider's middleware sees the whole request then, so the agent is given one.
    """
    if not getattr(agent, "require_per_service_call_history_persistence", False):
        return False
    if not any(isinstance(it, HistoryProvider) for it in agent.context_providers):
        return False
    if not any(isinstance(it, _AfterHistory) for it in agent.context_providers):
        agent.context_providers = [*agent.context_providers, _AfterHistory(_SOURCE)]
    return True


@dataclass
class _Timing(FunctionMiddleware):
    recording: _Recording

    async def process(self, context: FunctionInvocationContext, call_next: _Next) -> None:
        asked = Asked(context.metadata["call_id"], context.function.name, context.arguments)
        with self.recording.executing(asked):
            await call_next()


def _definition(tool: FunctionTool) -> Tool:
    return Tool(tool.name, tool.parameters())


def _as_user(text: str) -> Message:
    """History providers take an attributed message for context, and do not save it."""
    attribution = {"_attribution": {"source_id": _SOURCE}}
    return Message("user", [text], additional_properties=attribution)

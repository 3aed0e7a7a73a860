"""A capability for Pydantic AI's `Agent`."""

import copy
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timezone
from functools import partial
from typing import Any

try:
    from pydantic_ai import AgentRunResult, DeferredToolRequests, RunContext, ToolDefinition
    from pydantic_ai.capabilities import AbstractCapability, WrapRunHandler, WrapToolExecuteHandler
    from pydantic_ai.messages import (
        ModelMessage,
        ModelRequest,
        ModelRequestPart,
        ModelResponse,
        TextContent,
        ToolCallPart,
        ToolReturnPart,
        UserContent,
        UserPromptPart,
    )
    from pydantic_ai.models import ModelRequestContext
except ImportError as error:
    raise ImportError("seasoned.pydantic_ai needs: pip install 'seasoned[pydantic-ai]'") from error

from seasoned._calls import Tool
from seasoned._experience import Experience
from seasoned._recording import Answered, Asked, Intent, Memory, Part, Recording, Said
from seasoned._records import Finished
from seasoned._steps import adrive
from seasoned.verify import Verifier

__all__ = ["ExperienceCapability"]

_Row = ModelMessage | ModelRequestPart


class ExperienceCapability(AbstractCapability[Any]):
    """Shows the agent what earlier runs taught, and learns from each run that `verifier` passes.

    The task is the run's prompt. `intent` is a label for it that other users may be shown, or a
    function from the task to one. `on_finish` is told how each completed run ended.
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
        self._reset()

    def _reset(self, task: Said | None = None) -> None:
        self._recording = Recording(self._memory, task)
        self._output_tools: set[str] = set()
        self._as_user = partial(UserPromptPart, timestamp=datetime.now(timezone.utc))

    @classmethod
    def get_serialization_name(cls) -> None:
        """A store and a verifier cannot be written in an agent's spec."""

    async def for_run(self, ctx: RunContext[Any]) -> "ExperienceCapability":
        own = copy.copy(self)
        own._reset(None if ctx.prompt is None else Said(0, _words(ctx.prompt)))
        return own

    async def wrap_run(
        self, ctx: RunContext[Any], *, handler: WrapRunHandler
    ) -> AgentRunResult[Any]:
        with self._recording.quarantining():
            result = await handler()
            await adrive(self._recording.catch_up(self._parts(_rows(result.all_messages()))))
            if result.output is None or isinstance(result.output, DeferredToolRequests):
                await adrive(self._recording.abandon())
            else:
                await adrive(self._recording.finish(result.output))
            return result

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        parameters, rows = request_context.model_request_parameters, _rows(request_context.messages)
        self._output_tools.update(it.name for it in parameters.output_tools)
        for tool in parameters.function_tools:
            self._recording.define(tool.name, partial(_definition, tool))
        await adrive(self._recording.catch_up(self._parts(_rows(ctx.messages))))
        woven = self._recording.woven(rows, self._parts(rows), self._as_user)
        if len(woven) > len(rows):
            request_context.messages = _messages(woven)
        return request_context

    async def wrap_tool_execute(
        self,
        ctx: RunContext[Any],
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        handler: WrapToolExecuteHandler,
    ) -> Any:
        with self._recording.executing(_asked(call)):
            return await handler(args)

    def _parts(self, rows: Sequence[_Row]) -> Iterator[Part]:
        for at, row in enumerate(rows):
            if isinstance(row, ModelResponse):
                yield from map(_asked, row.tool_calls)
            elif isinstance(row, UserPromptPart):
                yield Said(at, _words(row.content))
            elif isinstance(row, ToolReturnPart):
                failed = row.outcome in ("failed", "retried")
                ran = (
                    failed or row.outcome == "success"
                ) and row.tool_name not in self._output_tools
                text = row.model_response_str(wrap_if_error=False)
                yield Answered(at, row.tool_call_id, text, failed, ran=ran)


def _rows(messages: Sequence[ModelMessage]) -> list[_Row]:
    """Each message, and after a request its parts, so that a part can be put between two others."""
    rows: list[_Row] = []
    for message in messages:
        rows += [message, *(message.parts if isinstance(message, ModelRequest) else ())]
    return rows


def _messages(rows: Sequence[_Row]) -> list[ModelMessage]:
    messages: list[ModelMessage] = []
    parts: list[ModelRequestPart] = []
    for row in reversed(rows):
        if isinstance(row, ModelResponse):
            messages.append(row)
        elif isinstance(row, ModelRequest):
            messages.append(dataclasses.replace(row, parts=parts))
            parts = []
        else:
            parts.insert(0, row)
    return ([ModelRequest(parts)] if parts else []) + messages[::-1]


def _asked(call: ToolCallPart) -> Asked:
    return Asked(call.tool_call_id, call.tool_name, call.args)


def _words(content: str | Sequence[UserContent]) -> str:
    items = [content] if isinstance(content, str) else content
    texts = (it.content if isinstance(it, TextContent) else it for it in items)
    return "\n".join(it for it in texts if isinstance(it, str))


def _definition(tool: ToolDefinition) -> Tool:
    read_only = tool.annotations.read_only if tool.annotations else None
    return Tool(tool.name, tool.parameters_json_schema, read_only)

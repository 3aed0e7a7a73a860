"""A runner for the OpenAI Agents SDK."""

import ast
import dataclasses
import inspect
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakSet

try:
    from agents import (
        Agent,
        AgentHookContext,
        FunctionTool,
        RunConfig,
        RunContextWrapper,
        RunHooks,
        Runner,
        RunResult,
        RunResultStreaming,
        RunState,
        StreamEvent,
        TResponseInputItem,
    )
    from agents import Tool as AgentTool
    from agents.mcp import MCPToolCustomDataContext, MCPToolCustomDataExtractor
    from agents.run import CallModelData, ModelInputData
    from agents.tool import DEFAULT_APPROVAL_REJECTION_MESSAGE
    from agents.tool_context import ToolContext
except ImportError as error:
    raise ImportError(
        "seasoned.openai_agents needs: pip install 'seasoned[openai-agents]'"
    ) from error

from seasoned._calls import Tool
from seasoned._experience import Experience
from seasoned._recording import Answered, Asked, Execution, Intent, Memory, Part, Recording, Said
from seasoned._records import Finished
from seasoned._steps import Steps, adrive, drive
from seasoned._text import text_of
from seasoned.verify import Verifier

__all__ = ["ExperienceRunner"]

_Input = str | list[TResponseInputItem] | RunState[Any]
_CALL_ITEMS = ("tool_call_item", "tool_call_output_item")
# The contexts of the calls whose MCP result had `isError`.
_mcp_failures = WeakSet[RunContextWrapper[Any]]()


class ExperienceRunner:
    """Stands in for `Runner`: it shows the agent what earlier runs taught, and learns from each run
    that `verifier` passes. Its methods take `Runner`'s arguments, with the optional ones by name.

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

    async def run(self, starting_agent: Agent[Any], input: _Input, **options: Any) -> RunResult:
        hooks = _Hooks(self._memory, input, options)
        with hooks.recording.quarantining():
            result = await Runner.run(starting_agent, input, **hooks.options)
            await adrive(hooks.settle(result))
        return result

    def run_sync(self, starting_agent: Agent[Any], input: _Input, **options: Any) -> RunResult:
        hooks = _Hooks(self._memory, input, options)
        with hooks.recording.quarantining():
            result = Runner.run_sync(starting_agent, input, **hooks.options)
            drive(hooks.settle(result))
        return result

    def run_streamed(
        self, starting_agent: Agent[Any], input: _Input, **options: Any
    ) -> RunResultStreaming:
        """The run is verified when `stream_events()` has been read to its end."""
        hooks = _Hooks(self._memory, input, options)
        result = Runner.run_streamed(starting_agent, input, **hooks.options)
        own_events = result.stream_events

        async def stream_events() -> AsyncIterator[StreamEvent]:
            events = own_events()
            with hooks.recording.quarantining():
                try:
                    async for event in events:
                        yield event
                finally:
                    if inspect.isasyncgen(events):
                        await events.aclose()
                await adrive(hooks.settle(result))

        # The SDK has no hook that follows the output guardrails.
        result.stream_events = stream_events  # type: ignore[method-assign]
        return result


class _Hooks(RunHooks[Any]):
    """One run's hooks and input filter, which also call the caller's own."""

    def __init__(self, memory: Memory, input: _Input, options: Mapping[str, Any]) -> None:
        self.recording = Recording(memory)
        self._agent: Agent[Any] | None = None
        # What each function tool returned, by its call's id. None until it has.
        self._returned: dict[str, object] = {}
        self._failed: set[str] = set()
        self._own: RunHooks[Any] = options.get("hooks") or RunHooks()
        for name in dir(RunHooks[Any]()):
            if name.startswith("on_") and name not in vars(_Hooks):
                setattr(self, name, getattr(self._own, name))
        config = options.get("run_config") or {}
        config = config if isinstance(config, RunConfig) else RunConfig(**config)
        self._own_filter = config.call_model_input_filter
        config = dataclasses.replace(config, call_model_input_filter=self._filter)
        self.options = {**options, "hooks": self, "run_config": config}
        if isinstance(input, RunState):
            # Its items do not say which calls a person refused.
            self.recording.drop()
            self.options = dict(options)

    async def on_agent_start(self, context: AgentHookContext[Any], agent: Agent[Any]) -> None:
        await self._own.on_agent_start(context, agent)
        self._agent = agent
        for tool in agent.tools:
            self._define(tool)
        for server in agent.mcp_servers:
            if not isinstance(own := getattr(server, "custom_data_extractor", None), _NotingErrors):
                server.custom_data_extractor = _NotingErrors(own)

    async def on_tool_start(
        self, context: RunContextWrapper[Any], agent: Agent[Any], tool: AgentTool
    ) -> None:
        await self._own.on_tool_start(context, agent, tool)
        self._define(tool)  # An MCP server's tools are not among the agent's.
        if isinstance(context, ToolContext):
            asked = Asked(context.tool_call_id, context.tool_name, context.tool_arguments)
            self.recording.executions[asked.id] = Execution(asked)
            self._returned[asked.id] = None

    async def on_tool_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], tool: AgentTool, result: object
    ) -> None:
        if isinstance(context, ToolContext):
            self._returned[context.tool_call_id] = result
            if context in _mcp_failures:
                self._failed.add(context.tool_call_id)
            if execution := self.recording.executions.get(context.tool_call_id):
                execution.ended_at = time.time()
        await self._own.on_tool_end(context, agent, tool, result)

    def settle(self, result: RunResult | RunResultStreaming) -> Steps[None]:
        if self.recording.begun:
            items = (it.to_input_item() for it in result.new_items if it.type in _CALL_ITEMS)
            yield from self.recording.catch_up(self._parts(items))
        if result.interruptions or result.final_output is None:
            yield from self.recording.abandon()
        else:
            yield from self.recording.finish(result.final_output)

    async def _filter(self, data: CallModelData[Any]) -> ModelInputData:
        # An agent that is called as a tool inherits the filter, but not the hooks.
        is_ours = data.agent is self._agent
        if is_ours:
            await adrive(self.recording.catch_up(self._parts(data.model_data.input)))
        request = self._own_filter(data) if self._own_filter else data.model_data
        request = await request if inspect.isawaitable(request) else request
        if not (is_ours and isinstance(request, ModelInputData)):
            return request
        woven = self.recording.woven(request.input, self._parts(request.input), _as_user)
        return dataclasses.replace(request, input=woven)

    def _define(self, tool: AgentTool) -> None:
        if isinstance(tool, FunctionTool):
            self.recording.define(tool.name, partial(_definition, tool))

    def _parts(self, items: Iterable[Any]) -> Iterator[Part]:
        is_history = not self.recording.begun
        for at, item in enumerate(items):
            kind, id = item.get("type"), item.get("call_id")
            if item.get("role") == "user":
                yield Said(at, _words(item["content"]))
            elif kind == "function_call":
                yield Asked(id, item["name"], item["arguments"])
            elif kind == "function_call_output":
                text = self._result(id, _words(item["output"]))
                # A handoff, and a call that a guardrail stopped, have a result and did not run.
                was_refused = text == DEFAULT_APPROVAL_REJECTION_MESSAGE
                ran = not was_refused if is_history else id in self._returned
                yield Answered(at, id, text, id in self._failed, ran=ran)
            elif kind == "shell_call":
                yield Asked(id, "shell", {"command": "\n".join(item["action"]["commands"])})
            elif kind == "shell_call_output":
                yield _shell_result(at, id, item["output"])
            elif kind == "apply_patch_call":
                yield Asked(id, "edit_file", {"path": item["operation"]["path"]})
            elif kind == "apply_patch_call_output":
                yield Answered(at, id, item.get("output") or "", item["status"] == "failed")

    def _result(self, id: str, shown: str) -> str:
        """The SDK shows the model `str()` of a tool's value, and the engine reads JSON."""
        returned = self._returned.get(id)
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            if returned is not None and str(returned) == shown:
                return text_of(returned)
            if shown.startswith("{'"):
                return text_of(ast.literal_eval(shown))
        return shown


@dataclasses.dataclass
class _NotingErrors:
    """An MCP server's data extractor, which is the one place where the SDK shows `isError`."""

    own: MCPToolCustomDataExtractor | None

    def __call__(self, result: MCPToolCustomDataContext) -> Any:
        if result.is_error:
            _mcp_failures.add(result.run_context)
        return self.own(result) if self.own else None


def _shell_result(at: int, id: str, outputs: Sequence[Mapping[str, Any]]) -> Answered:
    text = "\n".join(filter(None, (it.get(to) for it in outputs for to in ("stdout", "stderr"))))
    outcomes = [it["outcome"] for it in outputs]
    exit_code = next(filter(None, (it.get("exit_code") for it in outcomes)), 0)
    timed_out = any(it["type"] == "timeout" for it in outcomes)
    return Answered(at, id, text, timed_out, None if timed_out else exit_code)


def _words(content: str | Sequence[Mapping[str, Any]]) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(it["text"] for it in content if "text" in it)


def _as_user(text: str) -> TResponseInputItem:
    return {"role": "user", "content": text}


def _definition(tool: FunctionTool) -> Tool:
    annotations = tool.mcp_annotations
    read_only = annotations.model_dump(by_alias=True).get("readOnlyHint") if annotations else None
    return Tool(tool.name, tool.params_json_schema, read_only)

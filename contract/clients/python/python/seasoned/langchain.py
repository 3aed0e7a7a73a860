"""Middleware for LangChain's `create_agent`."""

import uuid
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any
from weakref import WeakValueDictionary

try:
    from langchain.agents.middleware import (
        AgentMiddleware,
        AgentState,
        ExtendedModelResponse,
        ModelRequest,
        ModelResponse,
        ToolCallRequest,
    )
    from langchain.agents.middleware.types import PrivateStateAttr
    from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolCall, ToolMessage
    from langchain_core.tools import BaseTool
    from langchain_core.utils.function_calling import convert_to_openai_tool
    from langgraph.channels import UntrackedValue
    from langgraph.types import Command
    from typing_extensions import NotRequired
except ImportError as error:
    raise ImportError("seasoned.langchain needs: pip install 'seasoned[langchain]'") from error

from seasoned._calls import Tool
from seasoned._experience import Experience
from seasoned._recording import Answered, Asked, Intent, Memory, Part, Recording, Said
from seasoned._records import Finished
from seasoned._steps import Steps, adrive, drive
from seasoned.verify import Verifier

__all__ = ["ExperienceMiddleware"]


class _Recording(Recording):
    # Those of the last request, for a run that begins again after it.
    tools: Sequence[BaseTool | dict[str, Any]] = ()


class _Handle(str):
    """Holds a recording in the state. To whatever streams or traces that, it is the run's id."""

    recording: _Recording

    def __deepcopy__(self, _memo: object) -> "_Handle":
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class _State(AgentState[Any]):
    # Saved in checkpoints: the ids of the run and of its task's message, and no text.
    seasoned_run: NotRequired[Annotated[dict[str, str] | None, PrivateStateAttr]]
    # Never saved. When the graph lets go of one that is unfinished, its run is quarantined.
    seasoned_recording: NotRequired[Annotated[str, UntrackedValue, PrivateStateAttr]]


class ExperienceMiddleware(AgentMiddleware[_State, Any]):
    """Shows the agent what earlier runs taught, and learns from each run that `verifier` passes.

    The task is the last user message. `intent` is a label for it that other users may be shown, or
    a function from the task to one. `on_finish` is told how each completed run ended.
    """

    state_schema = _State

    def __init__(
        self,
        experience: Experience,
        verifier: Verifier,
        *,
        intent: Intent = None,
        on_finish: Callable[[Finished], object] | None = None,
    ) -> None:
        super().__init__()
        self._memory = Memory(experience, verifier, intent, on_finish)
        self._live = WeakValueDictionary[str, _Recording]()

    def before_agent(self, state: _State, runtime: object) -> dict[str, Any]:
        spoken = [it for it in state["messages"] if isinstance(it, HumanMessage | AIMessage)]
        if spoken and isinstance(task := spoken[-1], HumanMessage) and task.text.strip():
            return {"seasoned_run": {"id": str(uuid.uuid4()), "task_id": str(task.id)}}
        return {"seasoned_run": None}

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse]
    ) -> ModelResponse | ExtendedModelResponse:
        if not (recording := drive(self._caught_up(request.state, request.tools))):
            return handler(request)
        with recording.quarantining():
            return _keeping(recording, request, handler(_shown(recording, request)))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse]],
    ) -> ModelResponse | ExtendedModelResponse:
        if not (recording := await adrive(self._caught_up(request.state, request.tools))):
            return await handler(request)
        with recording.quarantining():
            return _keeping(recording, request, await handler(_shown(recording, request)))

    def wrap_tool_call(
        self,
        request: ToolCallRequest,
        handler: Callable[[ToolCallRequest], ToolMessage | Command[Any]],
    ) -> ToolMessage | Command[Any]:
        with _executing(request):
            return handler(request)

    async def awrap_tool_call(
        self,
        request: ToolCallRequest,
        handler: Callable[[ToolCallRequest], Awaitable[ToolMessage | Command[Any]]],
    ) -> ToolMessage | Command[Any]:
        with _executing(request):
            return await handler(request)

    def after_agent(self, state: _State, runtime: object) -> None:
        drive(self._finish(state))

    async def aafter_agent(self, state: _State, runtime: object) -> None:
        await adrive(self._finish(state))

    def _caught_up(
        self, state: Mapping[str, Any], tools: Sequence[BaseTool | dict[str, Any]] = ()
    ) -> Steps[_Recording | None]:
        """The run, with every call so far reported.

        One that an interrupt or an error ended, and that goes on after all, begins again under the
        same id. Its calls are read anew, and it takes the place of its quarantined self.
        """
        recording = _recording_in(state)
        messages, names = state["messages"], state.get("seasoned_run")
        if recording is None or recording.ended:
            task = names and next((it for it in messages if it.id == names["task_id"]), None)
            if not (names and task):
                return None
            recording = _Recording(self._memory, Said(0, str(task.text), task.id), names["id"])
            earlier, self._live[names["id"]] = self._live.get(names["id"]), recording
            if earlier:
                # Left to the garbage collector, it could be stored after the run that replaces it.
                earlier.drop()
                recording.executions, recording.tools = earlier.executions, earlier.tools
        recording.tools = tools or recording.tools
        for tool in recording.tools:
            if isinstance(tool, BaseTool):
                recording.define(tool.name, partial(_definition, tool))
        with recording.quarantining():
            yield from recording.catch_up(_parts(messages))
        return recording

    def _finish(self, state: _State) -> Steps[None]:
        if recording := (yield from self._caught_up(state)):
            yield from recording.finish(str(state["messages"][-1].text))


def _parts(messages: Sequence[AnyMessage]) -> Iterator[Part]:
    """Calls are read from the messages, which hold what the model saw after all middleware."""
    for at, message in enumerate(messages):
        if isinstance(message, HumanMessage):
            yield Said(at, str(message.text), message.id)
        elif isinstance(message, AIMessage):
            yield from map(_asked, message.tool_calls)
        elif isinstance(message, ToolMessage):
            failed = message.status == "error"
            yield Answered(at, message.tool_call_id, str(message.text), failed, key=message.id)


def _asked(call: ToolCall) -> Asked:
    return Asked(str(call["id"]), call["name"], call["args"])


def _definition(tool: BaseTool) -> Tool:
    parameters = convert_to_openai_tool(tool)["function"].get("parameters")
    read_only = (tool.metadata or {}).get("readOnlyHint")
    return Tool(tool.name, parameters, read_only if isinstance(read_only, bool) else None)


def _shown(recording: Recording, request: ModelRequest[Any]) -> ModelRequest[Any]:
    messages = request.messages
    return request.override(messages=recording.woven(messages, _parts(messages), HumanMessage))


def _recording_in(state: Mapping[str, Any]) -> _Recording | None:
    handle = state.get("seasoned_recording")
    return handle.recording if isinstance(handle, _Handle) else None


def _keeping(
    recording: _Recording, request: ModelRequest[Any], response: ModelResponse
) -> ModelResponse | ExtendedModelResponse:
    state: Mapping[str, Any] = request.state
    if _recording_in(state) is recording:
        return response
    handle = _Handle(state["seasoned_run"]["id"])
    handle.recording = recording
    return ExtendedModelResponse(response, Command(update={"seasoned_recording": handle}))


@contextmanager
def _executing(request: ToolCallRequest) -> Iterator[None]:
    """LangChain has no hook for a run's error, so each call that can raise one is watched."""
    if recording := _recording_in(request.state):
        with recording.quarantining(), recording.executing(_asked(request.tool_call)):
            yield
    else:
        yield

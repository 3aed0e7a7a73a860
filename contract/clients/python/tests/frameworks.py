"""Each framework's agent behind one face: a chat with a scripted model, whose requests are kept.

A request is a list of `(role, text)`, with the roles `user`, `call`, `result` and `assistant`.
"""

import itertools
import json
from typing import NamedTuple

import agent_framework as af
import agents
import pydantic_ai
from agents.testing import ModelStep, assistant_message, function_call
from agents.testing import ScriptedModel as OpenAIScript
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver
from pydantic_ai.models.function import DeltaToolCall, FunctionModel

from seasoned import agent_framework, langchain
from seasoned.openai_agents import ExperienceRunner
from seasoned.pydantic_ai import ExperienceCapability

pydantic_ai.models.ALLOW_MODEL_REQUESTS = False


class Call(NamedTuple):
    tool: str
    arguments: dict


class Chat:
    """`steps` are the model's replies: a `Call`, a list of them, an exception, or text.

    A function among them is given the request, and returns one of those.
    """

    def __init__(self, streamed):
        self.streamed, self.requests, self.steps = streamed, [], []
        self._ids = (f"call-{number}" for number in itertools.count())

    async def say(self, message, *steps):
        self.steps = list(steps)
        return await self._send(message)

    def _reply(self, request):
        """The model's text, or its calls with their ids."""
        self.requests.append(request)
        step = self.steps.pop(0) if self.steps else "Done."
        step = step(request) if callable(step) else step
        if isinstance(step, Exception):
            raise step
        if isinstance(step, str):
            return step
        return [(next(self._ids), *it) for it in (step if isinstance(step, list) else [step])]


class LangChain(Chat):
    def __init__(self, streamed, tools, *memory, **settings):
        super().__init__(streamed)
        chat = self

        class Model(BaseChatModel):
            _llm_type = "scripted"

            def bind_tools(self, tools, **_):
                return self

            def _generate(self, messages, *_, **__):
                reply = chat._reply([it for message in messages for it in chat._read(message)])
                if isinstance(reply, str):
                    return ChatResult(generations=[ChatGeneration(message=AIMessage(reply))])
                calls = [{"id": id, "name": tool, "args": given} for id, tool, given in reply]
                message = AIMessage("", tool_calls=calls)
                return ChatResult(generations=[ChatGeneration(message=message)])

        middleware = [langchain.ExperienceMiddleware(*memory, **settings)]
        self.agent = create_agent(
            Model(), tools, middleware=middleware, checkpointer=InMemorySaver()
        )
        self.thread = {"configurable": {"thread_id": "1"}}

    def _read(self, message):
        if calls := getattr(message, "tool_calls", None):
            return [("call", json.dumps(it["args"])) for it in calls]
        return [
            ({"human": "user", "tool": "result", "ai": "assistant"}[message.type], message.text)
        ]

    async def _send(self, message):
        if self.streamed:
            async for _ in self.agent.astream({"messages": message}, self.thread):
                pass
        else:
            await self.agent.ainvoke({"messages": message}, self.thread)
        return self.agent.get_state(self.thread).values["messages"][-1].text

    async def saved(self):
        return str(self.agent.get_state(self.thread).values)


class AgentFramework(Chat):
    each_call = False

    def __init__(self, streamed, tools, *memory, **settings):
        super().__init__(streamed)
        chat = self

        class Client(af.FunctionInvocationLayer, af.ChatMiddlewareLayer, af.BaseChatClient):
            def _inner_get_response(self, *, messages, stream, **_):
                async def whole():
                    return af.ChatResponse(messages=[af.Message("assistant", chat._said(messages))])

                async def parts():
                    yield af.ChatResponseUpdate(role="assistant", contents=chat._said(messages))

                if stream:
                    return af.ResponseStream(parts(), finalizer=af.ChatResponse.from_updates)
                return whole()

        self.agent = af.Agent(
            Client(),
            tools=tools,
            middleware=[agent_framework.ExperienceMiddleware(*memory, **settings)],
            context_providers=[af.InMemoryHistoryProvider()],
            require_per_service_call_history_persistence=self.each_call,
        )
        self.session = self.agent.create_session()

    def _said(self, messages):
        reply = self._reply([self._read(each, it) for each in messages for it in each.contents])
        if isinstance(reply, str):
            return [af.Content.from_text(reply)]
        return [af.Content.from_function_call(id, tool, arguments=it) for id, tool, it in reply]

    def _read(self, message, content):
        if content.type == "function_call":
            return "call", json.dumps(content.arguments)
        if content.type == "function_result":
            return "result", content.result
        return message.role, content.text

    async def _send(self, message):
        run = self.agent.run(message, session=self.session, stream=self.streamed)
        return "".join([it.text async for it in run]) if self.streamed else (await run).text

    async def saved(self):
        return str(self.session.to_dict())


class AgentFrameworkSavingEachCall(AgentFramework):
    each_call = True


class OpenAIAgents(Chat):
    def __init__(self, streamed, tools, *memory, **settings):
        super().__init__(streamed)
        self.model = OpenAIScript([ModelStep.respond(self._respond)] * 50)
        tools = [agents.function_tool(it) if callable(it) else it for it in tools]
        self.agent = agents.Agent("support", model=self.model, tools=tools)
        self.runner = ExperienceRunner(*memory, **settings)
        self.options = {"session": agents.SQLiteSession("1")}

    def _respond(self, call):
        reply = self._reply([self._read(it) for it in call.input])
        if isinstance(reply, str):
            return [assistant_message(reply, item_id=next(self._ids))]
        return [function_call(tool, given, call_id=id) for id, tool, given in reply]

    def _read(self, item):
        if "role" in item:
            content = item["content"]
            return item["role"], content if isinstance(content, str) else content[0]["text"]
        return ("result", item["output"]) if "output" in item else ("call", item.get("arguments"))

    async def _send(self, message):
        if self.streamed:
            self.result = self.runner.run_streamed(self.agent, message, **self.options)
            async for _ in self.result.stream_events():
                pass
        else:
            self.result = await self.runner.run(self.agent, message, **self.options)
        return self.result.final_output

    async def saved(self):
        return str([await self.options["session"].get_items(), self.result.to_input_list()])


class PydanticAI(Chat):
    def __init__(self, streamed, tools, *memory, agent=None, **settings):
        super().__init__(streamed)
        model = FunctionModel(self._whole, stream_function=self._parts)
        capabilities = [ExperienceCapability(*memory, **settings)]
        self.agent = pydantic_ai.Agent(model, tools=tools, capabilities=capabilities, **agent or {})
        self.history, self.options = [], {}

    async def _whole(self, messages, _info):
        reply = self._reply([self._read(it) for each in messages for it in each.parts])
        if isinstance(reply, str):
            return pydantic_ai.ModelResponse([pydantic_ai.TextPart(reply)])
        calls = [pydantic_ai.ToolCallPart(tool, json.dumps(it), id) for id, tool, it in reply]
        return pydantic_ai.ModelResponse(calls)

    async def _parts(self, messages, info):
        for at, it in enumerate((await self._whole(messages, info)).parts):
            if it.part_kind == "text":
                yield it.content
            else:
                yield {at: DeltaToolCall(it.tool_name, it.args, tool_call_id=it.tool_call_id)}

    def _read(self, part):
        if part.part_kind == "tool-call":
            return "call", part.args
        if part.part_kind == "tool-return":
            return "result", part.model_response_str()
        roles = {"user-prompt": "user", "text": "assistant", "system-prompt": "system"}
        return roles[part.part_kind], part.content

    async def _send(self, message):
        options = {"message_history": self.history, **self.options}
        if self.streamed:
            async with self.agent.run_stream(message, **options) as result:
                output = await result.get_output()
        else:
            result = await self.agent.run(message, **options)
            output = result.output
        self.history = result.all_messages()
        return output

    async def saved(self):
        return str(self.history)


FRAMEWORKS = [LangChain, AgentFramework, AgentFrameworkSavingEachCall, OpenAIAgents, PydanticAI]

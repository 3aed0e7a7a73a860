"""What is particular to Pydantic AI. `test_frameworks.py` has the rest."""

import asyncio
from typing import Literal

import pytest
from pydantic import BaseModel
from pydantic_ai import (
    Agent,
    DeferredToolRequests,
    DeferredToolResults,
    ModelResponse,
    ModelRetry,
    TextPart,
    Tool,
    ToolCallPart,
)
from pydantic_ai.models.function import FunctionModel

from frameworks import Call, PydanticAI
from scene import passes, statuses
from seasoned.pydantic_ai import ExperienceCapability
from support import FIX, LOCKED, MARIA, TOMAS, Desk, hurried, patient, shape


@pytest.fixture(params=["whole", "streamed"])
def chat(request, experience):
    def chat(verifier=passes, tools=None, **agent):
        streamed = request.param == "streamed"
        return PydanticAI(streamed, tools or Desk().tools, experience, verifier, agent=agent)

    return chat


async def test_a_retry_is_a_failure_and_the_block_follows_the_system_prompt(chat):
    def refund(order: str, strategy: Literal["retry-immediately", "wait-for-lock"]) -> str:
        if strategy != "wait-for-lock":
            raise ModelRetry(LOCKED)
        return "Refunded."

    await chat(tools=[refund]).say(MARIA, hurried("A-1"), patient("A-1"))
    second = chat(tools=[refund], system_prompt="Be brief.")
    await second.say(TOMAS)
    assert shape(second.requests[0]) == ["system", "memory", "user"]
    assert FIX in second.requests[0][1][1]


async def test_a_structured_output_is_the_answer_and_no_call(chat):
    class Receipt(BaseModel):
        order: str

    seen = []
    talk = chat(lambda it: seen.append(it) is None, output_type=Receipt)
    await talk.say(TOMAS, patient("B-1"), Call("final_result", {"order": "B-1"}))
    assert (seen[0].answer, [it.tool for it in seen[0].calls]) == ('{"order": "B-1"}', ["refund"])


@pytest.mark.parametrize(("approved", "calls"), [(True, ["refund"]), (False, [])])
async def test_a_run_is_verified_once_it_goes_on_after_an_approval(chat, approved, calls):
    seen = []
    tools = [Tool(Desk().tools[0], requires_approval=True)]
    talk = chat(lambda it: seen.append(it) is None, tools, output_type=[str, DeferredToolRequests])
    waiting = await talk.say(TOMAS, patient("B-1"))
    assert seen == []

    approvals = {it.tool_call_id: approved for it in waiting.approvals}
    talk.options = {"deferred_tool_results": DeferredToolResults(approvals=approvals)}
    await talk.say(None)
    assert [(it.task, [call.tool for call in it.calls]) for it in seen] == [(TOMAS, calls)]


def refunding(messages, _info):
    if len(messages) > 1:
        return ModelResponse([TextPart("Done.")])
    return ModelResponse([ToolCallPart(*patient(messages[0].parts[-1].content[-1]))])


def test_run_sync_learns_with_a_capability_given_for_one_run(experience):
    agent = Agent(FunctionModel(refunding), tools=Desk().tools)
    agent.run_sync(TOMAS, capabilities=[ExperienceCapability(experience, passes)])
    assert statuses(experience) == ["validated"]


async def test_concurrent_runs_on_one_agent_stay_apart(experience):
    seen = {}
    memory = ExperienceCapability(experience, lambda it: bool(seen.setdefault(it.task, it.calls)))
    agent = Agent(FunctionModel(refunding), tools=Desk().tools, capabilities=[memory])
    await asyncio.gather(*(agent.run(f"Refund order {it}") for it in "abcdefgh"))
    orders = {task: [it.arguments["order"] for it in calls] for task, calls in seen.items()}
    assert orders == {f"Refund order {it}": [it] for it in "abcdefgh"}

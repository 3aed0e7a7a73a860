import asyncio
import gc
import json
import pickle
from copy import deepcopy

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    ModelRetryMiddleware,
    ToolRetryMiddleware,
)
from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.config import get_config
from langgraph.errors import GraphRecursionError
from langgraph.types import Command

from scene import (
    FENCE,
    PATIENT,
    RECOVERY,
    REMEDY,
    SIMILAR,
    TASK,
    UNRELATED,
    document,
    passes,
    remedies,
    statuses,
)
from scripted_langchain import ScriptedModel
from seasoned import Experience, Identity
from seasoned.langchain import ExperienceMiddleware

THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def build(experience, shell):
    def build(scripts, memory=None, outer=(), **settings):
        def run(command: str) -> str:
            """Runs a command."""
            return shell(command)

        model = ScriptedModel(scripts=scripts)
        tools = settings.pop("tools", [StructuredTool.from_function(run, name="shell")])
        middleware = [*outer, memory or ExperienceMiddleware(experience, passes)]
        return create_agent(model, tools, middleware=middleware, **settings), model.prompts

    return build


def ask(task):
    return {"messages": [{"role": "user", "content": task}]}


def shape(prompt):
    return ["memory" if FENCE in it.text and it.type == "human" else it.type for it in prompt]


async def drain(stream):
    return [part async for part in stream]


@pytest.mark.parametrize(
    "call",
    [
        lambda agent, task: agent.invoke(ask(task)),
        lambda agent, task: list(agent.stream(ask(task))),
        lambda agent, task: asyncio.run(agent.ainvoke(ask(task))),
        lambda agent, task: asyncio.run(drain(agent.astream(ask(task), stream_mode="messages"))),
    ],
)
def test_a_verified_run_is_shown_to_the_next_on_every_turn(build, experience, call):
    ended = []
    memory = ExperienceMiddleware(
        experience, lambda it: it.answer == "Done.", on_finish=ended.append
    )
    agent, prompts = build({TASK: RECOVERY, SIMILAR: ["pytest"]}, memory, system_prompt="Be brief.")
    call(agent, TASK)
    assert remedies(experience.lesson(ended[0].learned.id)) == [REMEDY]

    call(agent, SIMILAR)
    assert shape(prompts[-2]) == ["system", "memory", "human"]
    assert shape(prompts[-1]) == ["system", "memory", "human", "ai", "tool"]
    assert REMEDY in prompts[-1][1].text


def test_a_hint_follows_its_failure_and_nothing_enters_the_saved_history(build, experience):
    experience.learn(document())
    saver = InMemorySaver()
    agent, prompts = build({UNRELATED: RECOVERY, SIMILAR: []}, checkpointer=saver)
    assert list(agent.invoke(ask(UNRELATED), THREAD)) == ["messages"]
    assert shape(prompts[2]) == ["memory", "human", "ai", "tool", "memory", "ai", "tool"]

    agent.invoke(ask(SIMILAR), THREAD)
    assert shape(prompts[-1])[-3:] == ["ai", "memory", "human"]
    assert FENCE not in repr([saver.storage, saver.writes, saver.blobs])
    assert experience.lessons()[0]["steps"] == []


def test_a_streamed_state_can_still_be_copied_and_serialized(build, experience):
    for state in build({TASK: RECOVERY})[0].stream(ask(TASK), stream_mode="values"):
        rest = {**state, "messages": []}
        assert json.loads(json.dumps(rest)) == pickle.loads(pickle.dumps(rest)) == deepcopy(rest)
    assert statuses(experience) == ["validated"]


@pytest.mark.parametrize("script", [["pytest", RuntimeError("overloaded")], ["pytest", "explode"]])
def test_an_error_of_the_model_or_a_tool_quarantines_the_run(build, experience, script):
    agent, _ = build({TASK: script})
    with pytest.raises(RuntimeError) as _still_held:
        agent.invoke(ask(TASK))
    assert statuses(experience) == ["quarantined"]


def test_a_run_that_the_graph_gives_up_on_is_quarantined(build, experience):
    agent, _ = build({TASK: RECOVERY})
    with pytest.raises(GraphRecursionError):
        agent.invoke(ask(TASK), {"recursion_limit": 4})
    gc.collect()
    assert statuses(experience) == ["quarantined"]


async def test_a_cancelled_run_is_quarantined(build, experience):
    working = asyncio.Event()

    async def hang(command: str) -> str:
        """Never ends."""
        working.set()
        await asyncio.Event().wait()

    tools = [StructuredTool.from_function(coroutine=hang, name="shell")]
    task = asyncio.create_task(build({TASK: RECOVERY}, tools=tools)[0].ainvoke(ask(TASK)))
    await working.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert statuses(experience) == ["quarantined"]


def test_a_run_that_other_middleware_rescues_is_still_learned(build, experience):
    outer = [ModelRetryMiddleware(initial_delay=0), ToolRetryMiddleware(max_retries=0)]
    script = ["explode", "pytest", ConnectionError("overloaded"), REMEDY, "pytest"]
    build({TASK: script}, outer=outer)[0].invoke(ask(TASK))
    assert statuses(experience) == ["validated"]
    assert remedies(experience.lessons()[0]) == [REMEDY]


def test_a_run_that_waits_for_a_person_is_one_lesson_without_the_refused_call(build, experience):
    outer = [HumanInTheLoopMiddleware({"shell": True})]
    agent, _ = build({TASK: ["git push", *RECOVERY]}, outer=outer, checkpointer=InMemorySaver())
    agent.invoke(ask(TASK), THREAD)
    for decision in ["reject", "approve", "approve", "approve"]:
        agent.invoke(Command(resume={"decisions": [{"type": decision}]}), THREAD)
    gc.collect()
    assert statuses(experience) == ["validated"]
    [lesson] = experience.lessons()
    assert (remedies(lesson), len(lesson["fixes"])) == ([REMEDY], 1)


async def test_concurrent_runs_on_one_middleware_stay_apart(build):
    def identity():
        return Identity(get_config()["configurable"]["tenant"])

    experience = Experience("lessons.db", identity=identity, **PATIENT)
    scripts = {f"Build part {it}": [f"make part-{it}", f"make install-{it}"] for it in "abcdefgh"}
    agent, _ = build(scripts, ExperienceMiddleware(experience, passes))
    await asyncio.gather(
        *(agent.ainvoke(ask(it), {"configurable": {"tenant": it}}) for it in scripts)
    )
    for task, script in scripts.items():
        [lesson] = await experience.acting_as(Identity(task)).alessons()
        assert (lesson["task"], [step["text"] for step in lesson["steps"]]) == (task, script)


def test_the_agent_answers_while_the_store_is_broken(build, broken, degradations):
    agent, _ = build({TASK: RECOVERY}, ExperienceMiddleware(broken, passes))
    assert agent.invoke(ask(TASK))["messages"][-1].text == "Done."
    assert degradations[0].stage == "recall"

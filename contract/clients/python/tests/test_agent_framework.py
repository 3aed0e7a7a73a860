import asyncio

import pytest
from agent_framework import Agent, InMemoryHistoryProvider, tool

from scene import (
    FENCE,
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
from scripted_agent_framework import ScriptedClient
from seasoned.agent_framework import ExperienceMiddleware


@pytest.fixture
def build(experience, shell):
    def build(scripts, memory=None, approval="never_require", **settings):
        @tool(name="shell", approval_mode=approval)
        def run(command: str) -> str:
            """Runs a command."""
            return shell(command)

        client = ScriptedClient(scripts)
        middleware = [memory or ExperienceMiddleware(experience, passes)]
        settings.setdefault("tools", [run])
        return Agent(client, middleware=middleware, **settings), client.prompts

    return build


@pytest.fixture(params=["whole", "streamed"])
def call(request):
    async def streamed(agent, task, **settings):
        return "".join([part.text async for part in agent.run(task, stream=True, **settings)])

    async def whole(agent, task, **settings):
        return (await agent.run(task, **settings)).text

    return whole if request.param == "whole" else streamed


def shape(prompt):
    return ["memory" if FENCE in it.text and it.role == "user" else it.role for it in prompt]


async def test_a_verified_run_is_shown_to_the_next_on_every_turn(build, experience, call):
    ended = []
    memory = ExperienceMiddleware(
        experience, lambda it: it.answer == "Done.", on_finish=ended.append
    )
    agent, prompts = build({TASK: RECOVERY, SIMILAR: ["pytest"]}, memory)
    await call(agent, TASK)
    [finished] = ended
    assert finished.verified
    assert remedies(experience.lesson(finished.learned.id)) == [REMEDY]

    await call(agent, SIMILAR)
    assert shape(prompts[-2]) == ["memory", "user"]
    assert shape(prompts[-1]) == ["memory", "user", "assistant", "tool"]
    assert REMEDY in prompts[-1][0].text


async def test_a_hint_follows_its_failure(build, experience, call):
    experience.learn(document())
    agent, prompts = build({UNRELATED: RECOVERY})
    await call(agent, UNRELATED)
    turn = ["assistant", "tool"]
    assert shape(prompts[2]) == ["memory", "user", *turn, "memory", *turn]


@pytest.mark.parametrize("each_call", [False, True])
@pytest.mark.parametrize(("task", "turns_shown"), [(SIMILAR, 4), (UNRELATED, 7)])
async def test_nothing_enters_the_saved_history(
    build, experience, call, each_call, task, turns_shown
):
    experience.learn(document())
    agent, prompts = build(
        {task: RECOVERY},
        context_providers=[InMemoryHistoryProvider()],
        require_per_service_call_history_persistence=each_call,
    )
    session = agent.create_session()
    await call(agent, task, session=session)
    assert sum(shape(prompt).count("memory") for prompt in prompts) == turns_shown
    saved = str(session.to_dict())
    assert REMEDY in saved
    assert FENCE not in saved


async def test_an_exception_that_the_model_never_saw_is_not_kept(build, experience, call):
    await call(build({TASK: ["explode", *RECOVERY]})[0], TASK)
    [lesson] = experience.lessons()
    assert "explode" in str(lesson["fixes"])
    assert "on fire" not in str(lesson)


async def test_an_error_of_the_model_quarantines_the_run(build, experience, call):
    agent, _ = build({TASK: ["pytest", RuntimeError("overloaded")]})
    with pytest.raises(RuntimeError) as _still_held:
        await call(agent, TASK)
    assert statuses(experience) == ["quarantined"]


async def test_a_cancelled_run_is_quarantined(build, experience, call):
    working = asyncio.Event()

    async def shell(command: str) -> str:
        working.set()
        await asyncio.Event().wait()

    task = asyncio.create_task(call(build({TASK: RECOVERY}, tools=[shell])[0], TASK))
    await working.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert statuses(experience) == ["quarantined"]


async def test_a_stream_that_is_closed_early_is_quarantined(build, experience):
    async with build({TASK: RECOVERY})[0].run(TASK, stream=True) as stream:
        await anext(stream)
    assert statuses(experience) == ["quarantined"]


async def test_a_run_that_stops_for_an_approval_is_not_verified(build, experience, call):
    await call(build({TASK: RECOVERY}, approval="always_require")[0], TASK)
    assert statuses(experience) == ["quarantined"]


async def test_concurrent_runs_on_one_middleware_stay_apart(build, experience, call):
    scripts = {f"Build part {it}": [f"make part-{it}", f"make install-{it}"] for it in "abcdefgh"}
    agent, _ = build(scripts)
    await asyncio.gather(*(call(agent, task) for task in scripts))
    learned = {it["task"]: [step["text"] for step in it["steps"]] for it in experience.lessons()}
    assert learned == scripts


async def test_the_agent_answers_while_the_store_is_broken(build, broken, degradations, call):
    agent, _ = build({TASK: RECOVERY}, ExperienceMiddleware(broken, passes))
    assert await call(agent, TASK) == "Done."
    assert degradations[0].stage == "recall"

"""What every adapter does, against the real framework, whole and streamed."""

import asyncio
from enum import Enum
from functools import partial
from itertools import pairwise

import pytest
from pydantic import BaseModel

from frameworks import FRAMEWORKS, Call
from scene import FENCE, passes, statuses
from support import FIX, MARIA, MARIAS_WORDS, TOMAS, Desk, hurried, memory_in, patient, shape


@pytest.fixture(params=FRAMEWORKS)
def framework(request):
    return request.param


@pytest.fixture(params=["whole", "streamed"])
def chat(request, framework, experience):
    """Opens a chat at a new desk, whose ledger is the verifier."""

    def chat(verifier=None, experience=experience, tools=(), **settings):
        desk, opened = Desk(), partial(framework, request.param == "streamed")
        return opened([*desk.tools, *tools], experience, verifier or desk.has_refunded, **settings)

    return chat


async def test_the_next_customer_gets_the_fix_and_nothing_of_the_last(chat, degradations):
    ended = []
    first, second = chat(on_finish=ended.append), chat(on_finish=ended.append)
    await first.say(MARIA, hurried("A-88231"), patient("A-88231"))

    def as_told(request):
        return (patient if FIX in memory_in(request) else hurried)("B-10457")

    assert await second.say(TOMAS, as_told) == "Done."
    assert [shape(it) for it in second.requests] == [
        ["memory", "user"],
        ["memory", "user", "call", "result"],
    ]
    assert "ledger row is locked" in memory_in(second.requests[0])
    assert [it for it in MARIAS_WORDS if it in str(second.requests)] == []
    assert [it.verified for it in ended] == [True, True]
    assert degradations == []


class Speed(str, Enum):
    EXPRESS = "express"
    GROUND = "ground"


class Parcel(BaseModel):
    recipient: str
    speed: Speed


async def test_a_nested_choice_is_remembered_and_the_free_text_beside_it_is_not(chat, experience):
    def ship(parcel: Parcel, reference: str = "") -> str:
        """Ships a parcel."""
        is_ground = Parcel.model_validate(parcel).speed is Speed.GROUND
        return "Sent." if is_ground else "Error: no courier is free"

    parcels = [{"recipient": "Maria Gonzalez", "speed": it.value} for it in Speed]
    await chat(passes, tools=[ship]).say(
        "Ship it", *(Call("ship", {"parcel": it}) for it in parcels)
    )
    assert "speed=ground" in experience.recall("Ship it").block
    assert "Maria" not in str(experience.export())


async def test_a_verifier_sees_the_calls_and_that_is_error_is_a_failure(chat):
    seen = []
    await chat(lambda it: seen.append(it) is None).say(TOMAS, hurried("B-1"), patient("B-1"))
    [evidence] = seen
    assert (evidence.task, evidence.answer) == (TOMAS, "Done.")
    assert [(it.tool, it.arguments, it.failed) for it in evidence.calls] == [
        (*hurried("B-1"), True),
        (*patient("B-1"), False),
    ]


async def test_a_hint_is_appended_after_its_turns_results_and_is_never_saved(chat):
    await chat().say(MARIA, hurried("A-88231"), patient("A-88231"))
    second, note = chat(), Call("note", {"text": "Looking into it."})
    await second.say(TOMAS, note, [hurried("B-1"), note], patient("B-1"), note)

    for earlier, later in pairwise(second.requests):
        assert later[: len(earlier)] == earlier
    assert shape(second.requests[2])[-5:] == ["call", "call", "result", "result", "memory"]
    assert FIX in second.requests[2][-1][1]
    assert [it for it in MARIAS_WORDS if it in str(second.requests)] == []
    assert "wait-for-lock" in await second.saved()
    assert FENCE not in await second.saved()


async def test_a_failure_is_overcome_in_a_later_turn_under_the_request(chat, experience):
    first = chat()
    await first.say(MARIA, hurried("A-88231"), "The ledger is locked. Shall I wait for it?")
    await first.say("yes please", patient("A-88231"))
    [lesson] = experience.lessons(status="validated")
    assert "refund" in lesson["task"]
    assert "wait-for-lock" in str(lesson["fixes"])

    second = chat()
    await second.say(TOMAS)
    assert FIX in memory_in(second.requests[0])
    assert [it for it in MARIAS_WORDS if it in str(second.requests)] == []


async def test_an_earlier_turns_calls_are_not_this_runs(chat):
    seen = []
    talk = chat(lambda it: seen.append([call.tool for call in it.calls]) is None)
    await talk.say(TOMAS, patient("B-1"))
    await talk.say("Add a note that I called", Call("note", {"text": "Called."}))
    assert seen == [["refund"], ["note"]]


@pytest.mark.parametrize("intent", ["stuck refund", lambda task: f"stuck {task.split()[4]}"])
async def test_an_intent_labels_the_lesson(chat, experience, intent):
    await chat(intent=intent).say(TOMAS, patient("B-1"))
    assert [it["intent"] for it in experience.lessons()] == ["stuck refund"]


async def test_an_intent_that_raises_costs_only_the_label(chat, experience, degradations):
    assert await chat(intent=lambda _: 1 / 0).say(TOMAS, patient("B-1")) == "Done."
    assert statuses(experience) == ["validated"]
    assert "ZeroDivisionError" in degradations[0].cause


async def test_an_error_of_the_model_reaches_the_caller_and_quarantines_the_run(chat, experience):
    with pytest.raises(RuntimeError, match="overloaded") as _still_held:
        await chat().say(TOMAS, patient("B-1"), RuntimeError("overloaded"))
    assert statuses(experience) == ["quarantined"]


async def test_a_cancelled_run_is_quarantined(chat, experience):
    working = asyncio.Event()

    async def hang() -> str:
        """Never ends."""
        working.set()
        await asyncio.Event().wait()

    task = asyncio.create_task(chat(passes, tools=[hang]).say(TOMAS, Call("hang", {})))
    await working.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert statuses(experience) == ["quarantined"]


async def test_the_agent_answers_while_the_store_is_broken(chat, broken, degradations):
    assert await chat(experience=broken).say(TOMAS, hurried("B-1"), patient("B-1")) == "Done."
    assert degradations[0].stage == "recall"

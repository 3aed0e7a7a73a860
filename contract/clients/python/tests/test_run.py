import asyncio
import contextvars
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scene import (
    MISSING,
    PATIENT,
    REMEDY,
    SIMILAR,
    TASK,
    UNRELATED,
    document,
    passes,
    recover,
    remedies,
    statuses,
)
from seasoned import Check, Experience, Identity, StoreError, verify


def test_a_verified_run_gives_the_next_a_briefing_and_a_hint(db):
    experience = Experience(db, **PATIENT)
    with experience.run(TASK, passes) as run:
        assert (run.block, recover(run)) == (None, [None] * 3)
    assert run.finished.checks == (Check("passes", True),)
    assert experience.lesson(run.finished.learned.id)["basis"] == "checked"

    with experience.run(SIMILAR, passes) as similar, experience.run(UNRELATED, passes) as other:
        assert REMEDY in similar.block
        assert REMEDY in other.block
        assert REMEDY in recover(other)[0]


def test_an_exception_reaches_the_caller_and_quarantines_the_run(experience):
    with pytest.raises(ZeroDivisionError), experience.run(TASK, passes) as run:
        recover(run)
        raise ZeroDivisionError
    assert run.finished.learned.status == "quarantined"


def test_a_dropped_run_is_quarantined(experience):
    experience.run(TASK, passes).begin()
    assert statuses(experience) == ["quarantined"]


async def test_cancelling_a_run_cancels_its_verifier_and_quarantines_it(experience):
    verifying = asyncio.Event()

    async def never(_evidence):
        verifying.set()
        await asyncio.Event().wait()

    async def agent():
        async with experience.run(TASK, never) as run:
            await run.areport("shell", {"command": "pytest"}, exit_code=0)

    task = asyncio.create_task(agent())
    await verifying.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert statuses(experience) == ["quarantined"]


caller = contextvars.ContextVar("caller")


def sync_check(evidence):
    return (evidence.task, evidence.answer, caller.get()) == (TASK, "42", "me")


async def async_check(evidence):
    await asyncio.sleep(0)
    return sync_check(evidence)


@pytest.mark.parametrize("check", [sync_check, async_check, lambda it: async_check(it)])
def test_any_callable_verifies_any_run_in_its_callers_context(experience, check):
    def sync_run():
        with experience.run(TASK, check) as run:
            run.answer = "42"
        return run.finished.verified

    async def both():
        async with experience.run(TASK, check) as run:
            run.answer = "41"
            assert not await run.acheck()
            run.answer = "42"
        return run.finished.verified and sync_run()

    caller.set("me")
    assert sync_run()
    assert asyncio.run(both())


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        (lambda _: 1, "type int"),
        (lambda _: None, "type NoneType"),
        (lambda _: {}["password=hunter2hunter2"], "KeyError"),
        (verify.function(lambda _: asyncio.sleep(600), timeout=0.01), ""),
        (verify.command("no-such-program"), "could not be found"),
        (verify.command("sleep 600", timeout=0.01), "took over"),
    ],
)
def test_no_verdict_quarantines_the_run_and_tells_why(experience, degradations, check, cause):
    with experience.run(TASK, check) as run:
        recover(run)
    assert run.finished.learned.status == "quarantined"
    [degradation] = degradations
    assert degradation.stage == "verify"
    assert cause in degradation.cause
    assert "hunter2" not in degradation.cause


def test_verifiers_combine_in_order(experience):
    Path("reports").mkdir()
    report = "<testsuite><testcase name='adds'/></testsuite>"
    write = verify.command('echo "$R" > junit.xml', name="tests", cwd="reports", env={"R": report})
    either = verify.any_of(lambda _: False, verify.tool("shell"))
    with experience.run(
        TASK, verify.all_of(write, verify.junit("reports/junit.xml"), either)
    ) as run:
        recover(run)
    assert run.finished.verified
    assert len(run.finished.checks) == 3

    with experience.run(TASK, verify.all_of(verify.command("false"), passes)) as run:
        pass
    assert run.finished.checks == (Check("false", False),)


@pytest.mark.parametrize("wrong", ["pytest -q", lambda: True, None])
def test_what_cannot_be_a_verifier_is_refused_before_the_run(experience, wrong):
    with pytest.raises(TypeError, match="verifier"):
        experience.run(TASK, wrong)


def test_any_value_can_be_reported(experience, degradations):
    odd = {"path": Path("x"), "ratio": float("nan"), "tags": {1}, (1, 2): 3, "name": "\udc80"}
    with experience.run(TASK, passes) as run:
        run.report("shell", {"command": "pytest", **odd}, exit_code=1, output=MISSING.encode())
        run.report("shell", {"command": REMEDY}, output={"exit_code": 0, "took": float("inf")})
        run.report("shell", {"command": "pytest"}, output=object(), started_at=None)
    assert degradations == []
    assert remedies(experience.lessons()[0]) == [REMEDY]


def test_a_call_that_cannot_be_read_costs_the_lesson_and_not_the_check(experience, degradations):
    circular = {}
    circular["self"] = circular
    with experience.run(TASK, passes) as run:
        assert run.report("shell", circular) is None
        assert run.check()
    assert statuses(experience) == ["quarantined"]
    assert [it.stage for it in degradations] == ["capture"]


def test_a_broken_store_spares_a_run_and_fails_a_direct_call(broken, degradations, caplog):
    with broken.run(TASK, passes) as run:
        recover(run)
    assert (run.finished.verified, run.finished.learned) == (True, None)
    assert degradations[0].stage == "recall"
    assert "broken.db" in caplog.text
    with pytest.raises(StoreError):
        broken.flush()

    Path("broken.db").unlink()
    assert statuses(broken) == ["validated"]


def test_a_silent_server_costs_one_deadline(degradations):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://app:hunter2@127.0.0.1:{silent.getsockname()[1]}/db?tenant=acme"
        waits = {"recall_deadline": 0.05, "store_deadline": 0.05}
        with Experience(url, on_degradation=degradations.append, **waits).run(TASK, passes) as run:
            recover(run)
    assert [it.cause for it in degradations if it.stage == "recall"] == ["no answer within 50ms"]


def test_no_identity_means_no_memory(experience, degradations):
    experience.learn(document())
    for resolver in (lambda: None), (lambda: 1 / 0):
        nameless = Experience("lessons.db", identity=resolver, on_degradation=degradations.append)
        with nameless.run(TASK, passes) as run:
            assert [run.block, *recover(run)] == [None] * 4
    assert [it["occurrences"] for it in experience.lessons()] == [1]
    assert [it.stage for it in degradations] == ["identity"]


def test_threads_share_a_store_each_as_its_own_tenant():
    experience = Experience("lessons.db", identity=lambda: Identity(caller.get()), **PATIENT)

    def work(tenant):
        caller.set(tenant)
        with experience.run(f"{TASK} for {tenant}", passes) as run:
            recover(run)
        return [lesson["task"] for lesson in experience.lessons()]

    tenants = [f"tenant-{number}" for number in range(16)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(work, tenants)) == [[f"{TASK} for {it}"] for it in tenants]

"""The configuration file, tools' definitions, classifiers and embedders."""

import gc
import threading
import time
from pathlib import Path

import pytest

from scene import PATIENT, REMEDY, TASK, document, passes, recover, statuses
from seasoned import Embedder, Experience, Identity, SeasonedError, Tool, ToolCall, Turn, sanitize

LOCKED = "refund is blocked: ledger row is locked"
REFUND = Tool("refund", {"properties": {"strategy": {"enum": ["now", "wait-for-lock"]}}})


def refund(run, output=LOCKED, field="error"):
    run.report("refund", {"order": "A-1", "strategy": "now"}, **{field: output})
    run.report("refund", {"order": "A-1", "strategy": "wait-for-lock"}, output="Refunded.")


@pytest.mark.parametrize("by", ["argument", "variable"])
def test_a_configuration_file_is_read_once(by, monkeypatch):
    Path("seasoned.toml").write_text(
        'audience = "user"\n'
        'secret_variables = ["PAYMENTS_KEY"]\n'
        'tools.refund.parameters.properties.strategy.enum = ["now", "wait-for-lock"]\n'
    )
    monkeypatch.setenv("PAYMENTS_KEY", "plum-orchard")
    monkeypatch.setenv("SEASONED_CONFIG", "seasoned.toml" if by == "variable" else "missing.toml")
    config = Path("seasoned.toml") if by == "argument" else None
    experience = Experience(
        "lessons.db", config=config, identity=Identity("a", user="u"), **PATIENT
    )
    Path("seasoned.toml").unlink()

    with experience.run("Refund with plum-orchard", passes) as run:
        refund(run)
    assert "strategy=wait-for-lock" in experience.recall("Refund").block
    assert "plum" not in str(experience.export())
    assert experience.acting_as(Identity("a", user="other")).recall("Refund").block is None


def test_the_files_and_the_environments_secrets_leave_text_and_degradations(monkeypatch):
    Path("seasoned.toml").write_text('secret_variables = ["DOOR"]\n')
    monkeypatch.setenv("DOOR", "marmalade")
    monkeypatch.setenv("GATE_TOKEN", "plum-orchard")
    text, clean = "marmalade, plum-orchard", "[REDACTED:secret], [REDACTED:secret]"
    assert sanitize(text) == "marmalade, [REDACTED:secret]"
    assert sanitize(text, config="seasoned.toml") == clean
    monkeypatch.setenv("SEASONED_CONFIG", "seasoned.toml")
    assert sanitize(text) == clean

    def resolver():
        raise LookupError(text)

    degradations = []
    experience = Experience("lessons.db", identity=resolver, on_degradation=degradations.append)
    with experience.run(TASK, passes):
        pass
    assert clean in degradations[0].cause


def test_an_argument_wins_over_the_file():
    Path("seasoned.toml").write_text('audience = "user"\n')
    settings = {"config": "seasoned.toml", "identity": Identity("a", user="u"), **PATIENT}
    experience = Experience("lessons.db", audience="project", **settings)
    experience.learn(document())
    assert REMEDY in experience.acting_as(Identity("a", user="other")).recall(TASK).block


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('audience = "user"\naudiance = "team"\n', r"^seasoned\.toml:2: .*audiance"),
        ('\n\naudience = "world"\n', r"^seasoned\.toml:3: .*project"),
        (None, r"^seasoned\.toml: No such file"),
    ],
)
def test_a_wrong_file_is_refused_at_once_by_its_line(text, message):
    if text:
        Path("seasoned.toml").write_text(text)
    with pytest.raises(ValueError, match=message):
        Experience("lessons.db", config="seasoned.toml")


@pytest.mark.parametrize(
    ("at_first", "later"), [([REFUND], []), ([vars(REFUND)], []), ([], [REFUND])]
)
def test_a_tools_definition_lets_its_fix_be_named(experience, at_first, later):
    with experience.run("Refund A-1", passes, tools=at_first, intent="stuck refund") as run:
        run.define(later)
        refund(run)
    assert "strategy=wait-for-lock" in experience.recall(error=LOCKED).block
    assert experience.lessons()[0]["intent"] == "stuck refund"


def test_a_reply_takes_up_an_earlier_turn(experience):
    failed = ToolCall("refund", {"order": "A-1", "strategy": "now"}, output={"error": LOCKED})
    earlier = [Turn("Refund my order", [failed])]
    with experience.run("yes please", passes, tools=[REFUND], earlier=earlier) as run:
        run.report("refund", {"order": "A-1", "strategy": "wait-for-lock"}, output="Refunded.")
    assert experience.lessons()[0]["task"] == "Refund my order"
    assert "strategy=wait-for-lock" in experience.recall(error=LOCKED).block


@pytest.mark.parametrize("wrong", [{"intent": 1}, {"tools": [print]}, {"earlier": ["Hello"]}])
def test_what_a_run_cannot_use_is_refused_before_it_begins(experience, wrong):
    with pytest.raises(TypeError, match=next(iter(wrong)).rstrip("s")):
        experience.run(TASK, passes, **wrong)


def says_no(call):
    return call.output.startswith("NO ") or None


def test_a_classifier_reads_live_calls_and_documents():
    experience = Experience("lessons.db", classifiers=[says_no], **PATIENT)
    with experience.run("Refund A-1", lambda it: it.calls[0].failed, tools=[REFUND]) as run:
        refund(run, f"NO {LOCKED}", "output")
    assert "strategy=wait-for-lock" in experience.recall("Refund").block

    calls = [{"tool": "ship", "output": "NO courier is free"}, {"tool": "ship", "output": "Sent."}]
    experience.learn({"task": "Ship it", "attempts": [{"calls": calls}]})
    assert experience.stats()["total"]["failed_calls"] == 2


@pytest.mark.parametrize(
    ("ending", "failed"), [(False, False), (0, False), (3, True), (None, True)]
)
def test_a_classifier_is_asked_before_the_built_in_rules(ending, failed):
    experience = Experience("lessons.db", classifiers=[lambda _: ending], **PATIENT)
    with experience.run(TASK, lambda it: it.calls[0].failed == failed) as run:
        run.report("search", {"text": "oops"}, output="Error: is the title of one page")
    assert run.finished.verified


@pytest.mark.parametrize("classifier", [lambda _: 1 / 0, lambda _: "failed"])
def test_a_broken_classifier_costs_the_lesson_and_not_the_run(classifier, degradations):
    settings = {"classifiers": [classifier], "on_degradation": degradations.append, **PATIENT}
    experience = Experience("lessons.db", **settings)
    with experience.run(TASK, passes) as run:
        assert recover(run) == [None] * 3
    assert statuses(experience) == ["quarantined"]
    assert {it.stage for it in degradations} == {"capture"}


PARAPHRASE = "Exercise invoicing"


def by_topic(texts):
    return [[1.0, 0.0] if "billing" in it or "invoicing" in it else [0.0, 1.0] for it in texts]


def test_an_embedder_matches_by_meaning_and_is_given_only_sanitized_text():
    given = []
    embedder = Embedder("topics", lambda texts: given.extend(texts) or by_topic(texts))
    experience = Experience("lessons.db", embedder=embedder, secrets=["plum-orchard"], **PATIENT)
    with experience.run(f"{TASK} with plum-orchard", passes) as run:
        recover(run)
    experience.flush()
    assert [it.id for it in experience.recall(PARAPHRASE).lessons] == [run.finished.learned.id]
    assert not Experience("lessons.db", **PATIENT).recall(PARAPHRASE).lessons
    assert "billing" in str(given)
    assert "plum" not in str(given)


def test_reindex_embeds_what_was_stored_before(experience):
    experience.learn(document())
    embedded = Experience("lessons.db", embedder=Embedder("topics", by_topic), **PATIENT)
    assert not embedded.recall(PARAPHRASE).lessons
    assert (embedded.reindex(), embedded.reindex()) == (1, 0)
    assert embedded.recall(PARAPHRASE).lessons


@pytest.mark.parametrize("embed", [lambda _: 1 / 0, lambda _: [], lambda _: ["no"], lambda _: None])
def test_words_serve_alone_when_the_embedder_fails_unless_it_is_required(embed, degradations):
    Experience("lessons.db", embedder=Embedder("topics", by_topic)).learn(document())
    settings = {"on_degradation": degradations.append, **PATIENT}
    recall = Experience("lessons.db", embedder=Embedder("topics", embed), **settings).recall(TASK)
    assert (recall.fell_back, REMEDY in recall.block) == (True, True)
    assert [it.stage for it in degradations] == ["embed"]
    required = Embedder("topics", embed, required=True)
    with pytest.raises(SeasonedError, match="embedder"):
        Experience("lessons.db", embedder=required, **PATIENT).recall(TASK)


def test_an_embedder_that_hangs_costs_one_bounded_wait():
    Experience("lessons.db", embedder=Embedder("topics", by_topic)).learn(document())
    released = threading.Event()
    embedder = Embedder("topics", lambda _: released.wait())
    recall = Experience("lessons.db", embedder=embedder, recall_deadline=4).recall(TASK)
    released.set()
    assert (recall.fell_back, REMEDY in recall.block) == (True, True)


def test_an_embedders_threads_end_with_its_store():
    before = set(threading.enumerate())
    experience = Experience("lessons.db", embedder=Embedder("topics", by_topic))
    experience.learn(document())
    threads, deadline = set(threading.enumerate()) - before, time.monotonic() + 60
    del experience
    gc.collect()
    for thread in threads:
        thread.join(deadline - time.monotonic())
    assert [it.is_alive() for it in threads] == [False] * 4


def test_the_last_run_is_embedded_before_the_interpreter_exits(python):
    program = f"""
from seasoned import Embedder, Experience
embedder = Embedder("topics", lambda texts: [[1, 0] for _ in texts])
experience = Experience("lessons.db", embedder=embedder, store_deadline=60)
with experience.run({TASK!r}, lambda _: True) as run:
    run.report("shell", {{"command": "pytest"}}, exit_code=0)
"""
    assert python("-c", program).stderr == ""
    assert Experience("lessons.db", embedder=Embedder("topics", by_topic)).reindex() == 0

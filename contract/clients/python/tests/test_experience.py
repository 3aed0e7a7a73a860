import pickle
from datetime import date
from pathlib import Path

import pytest

import seasoned
from scene import MISSING, PATIENT, REMEDY, SIMILAR, TASK, UNRELATED, document, recover
from seasoned import Experience, Identity, verify


def test_a_document_is_learned_once_and_recalled_by_task_or_by_error(db):
    experience = Experience(db, **PATIENT)
    learned = experience.learn(document())
    assert (learned.status, learned.outcome) == ("validated", "created")
    assert experience.learn(document()).outcome == "duplicate"

    for recall in experience.recall(SIMILAR), experience.recall(error=MISSING):
        assert REMEDY in recall.block
        assert [(it.id, it.task) for it in recall.lessons] == [(learned.id, TASK)]
    assert not experience.recall(UNRELATED).lessons


async def test_a_delivery_that_is_followed_supports_its_lesson(experience):
    learned = await experience.alearn(document())
    recall = await experience.arecall(SIMILAR)
    await experience.alearn(document(SIMILAR, delivery=recall.delivery))
    assert (await experience.alesson(learned.id[:8]))["evidence"]["supports"] == 2


def test_a_run_in_the_holdout_gets_a_token_and_no_block():
    experience = Experience("lessons.db", holdout=1, **PATIENT)
    experience.learn(document())
    recall = experience.recall(TASK, run_id="ci-1")
    assert (recall.block, recall.withheld, bool(recall.delivery)) == (None, True, True)


def test_a_bad_document_is_named_by_its_pointer_and_its_batch_stores_nothing(experience):
    bad = {"task": "Ship", "attempts": [{"calls": [{"tool": "sh", "exit_code": "1"}]}]}
    with pytest.raises(seasoned.InvalidInputError) as raised:
        experience.learn_all([document(), bad])
    assert pickle.loads(pickle.dumps(raised.value)).pointer == "/1/attempts/0/calls/0/exit_code"
    assert experience.lessons() == []


def test_a_bad_argument_is_named(experience):
    with pytest.raises(seasoned.SeasonedError, match=r"^recall\.limit: "):
        experience.recall(TASK, limit=-1)


def test_lessons_come_in_pages_and_can_be_revoked_and_deleted(experience):
    tasks = [TASK, UNRELATED, "Rotate the proxy's logs"]
    first, second, _ = experience.learn_all(map(document, tasks))
    page = experience.lessons(limit=2)
    assert sorted(it["task"] for it in page + experience.lessons(after=page[-1])) == sorted(tasks)

    assert experience.revoke(first.id, actor="ops", reason="wrong")["status"] == "revoked"
    assert [it["id"] for it in experience.lessons(status="revoked")] == [first.id]
    assert not experience.recall(TASK).lessons
    with pytest.raises(seasoned.SeasonedError, match="only a draft"):
        experience.approve(second.id, actor="ops")
    experience.delete(second.id, actor="ops")
    with pytest.raises(seasoned.NotFoundError):
        experience.lesson(second.id)


def test_a_sign_off_validates_a_waiting_run(experience):
    with experience.run(TASK, verify.sign_off("review")) as run:
        recover(run)
    assert experience.recall(TASK).block is None
    assert experience.sign_off(run.id, "review", passed=True, actor="ops").status == "validated"
    assert REMEDY in experience.recall(TASK).block


def test_tenants_projects_and_users_stay_apart(db):
    mine = Identity("acme", "billing", user="u-1")
    experience = Experience(db, identity=mine, audience="user", **PATIENT)
    experience.learn(document())
    assert experience.recall(TASK).block
    for other in [("other", "billing", "u-1"), ("acme", "web", "u-1"), ("acme", "billing", "u-2")]:
        assert experience.acting_as(Identity(*other)).recall(TASK).block is None


def test_postgres_is_neither_migrated_nor_given_a_tenant_unasked(empty_postgres, degradations):
    with pytest.raises(seasoned.StoreError, match="migrate"):
        Experience(empty_postgres, identity=Identity("acme")).lessons()
    assert seasoned.migrate(empty_postgres)
    assert seasoned.migrate(empty_postgres) == []

    nameless = Experience(empty_postgres, on_degradation=degradations.append)
    with pytest.raises(seasoned.SeasonedError, match="no tenant"):
        nameless.lessons()
    with nameless.run(TASK, verify.command("true")) as run:
        assert run.check()
    assert run.finished.learned is None
    assert [it.stage for it in degradations] == ["identity"]


def test_the_default_store_is_named_by_the_environment(monkeypatch):
    Experience().learn(document())
    assert Path("data/seasoned/lessons.db").exists()
    monkeypatch.setenv("SEASONED_DB", "named.db")
    Experience().learn(document())
    assert Path("named.db").exists()


def test_an_encrypted_tenant_needs_its_key():
    Path("keys").mkdir()
    Experience("lessons.db", encryption_keys="keys").learn(document())
    assert REMEDY in Experience("lessons.db", encryption_keys="keys", **PATIENT).recall(TASK).block
    with pytest.raises(seasoned.StoreError, match="key"):
        Experience("lessons.db").lessons()


def test_registered_secrets_and_rules_are_redacted():
    redactions = {"secrets": ["plum-orchard"], "rules": {"customer": r"CUST-\d+"}}
    text = "Bill CUST-123456 with plum-orchard, then run mysql -phunter2"
    clean = seasoned.sanitize(text, **redactions)
    assert not any(secret in clean for secret in ["123456", "plum", "hunter2"])
    experience = Experience("lessons.db", **redactions)
    assert experience.lesson(experience.learn(document(text)).id)["task"] == clean


def test_a_lone_surrogate_is_mended_in_text_and_refused_in_a_name(experience):
    assert seasoned.sanitize("a\udc80b \ud83d\ude00") == "a\ufffdb 😀"
    experience.learn(document(f"{TASK} \ud83d"))
    assert experience.recall(f"{TASK} \udc80").lessons[0].task == f"{TASK} \ufffd"
    with pytest.raises(ValueError, match="user name"):
        Identity("acme", user="u\udc80")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"db": ":memory:"}, "path"),
        ({"identity": "acme"}, "Identity"),
        ({"secrets": "one-secret"}, "list of strings"),
        ({"rules": {"broken": "("}}, "broken"),
        ({"audience": "world"}, "audience"),
        ({"max_records": "3"}, "max_records: "),
        ({"embedder": len}, "Embedder"),
        ({"classifiers": ["exit_code"]}, "functions"),
        ({"holdout": 10}, "share"),
        ({"recall_deadline": -1}, "0 seconds"),
    ],
)
def test_a_bad_setting_is_refused_at_once(setting, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Experience(**setting)


def test_a_taught_entry_is_briefed_until_it_is_revoked(tmp_path):
    experience = Experience(tmp_path / "lessons.db")
    playbook = experience.playbook
    entry = playbook.add("Use cents.", actor="ops")
    playbook.edit(entry["id"][:8], "Use whole cents.", actor="ops")
    assert playbook.pin(entry["id"], actor="ops")["pinned"]
    assert "\nTaught: Use whole cents.\n" in experience.recall("Anything").block
    assert len(experience.recall("Anything").briefing) == 1
    assert experience.recall("Anything", briefing=False).block is None

    playbook.revoke(entry["id"], actor="ops", reason="outdated")
    assert [it["status"] for it in playbook.list()] == ["revoked"]
    assert playbook.show(entry["id"])["cited"] == []
    assert experience.recall("Anything").block is None


async def test_stats_count_the_runs_since_a_day(experience):
    failed = [{"name": "tests", "passed": False}]
    experience.learn_all([document(), document(UNRELATED, checks=failed)])
    total = (await experience.astats(since=date(2020, 1, 1)))["total"]
    assert (total["runs"], total["pass_rate"], total["failed_calls"]) == (2, 0.5, 2)
    assert experience.stats(since=date(9000, 1, 1))["total"]["runs"] == 0
    with pytest.raises(seasoned.SeasonedError, match="since"):
        experience.stats(since="last week")


def test_an_export_has_the_extent_asked_for_and_can_be_imported(db):
    experience = Experience(db, identity=Identity("acme", "billing"), **PATIENT)
    experience.learn(document())
    experience.acting_as(Identity("acme", "web")).learn(document(UNRELATED))
    for extent, tasks in [("caller", {TASK}), ("tenant", {TASK, UNRELATED})]:
        assert {it["task"] for it in experience.export(extent) if "task" in it} == tasks

    for trust, status in [(False, "draft"), (True, "validated")]:
        other = Experience(f"{status}.db", identity=Identity("other", "billing"), **PATIENT)
        assert (
            other.import_records(experience.export(), actor="ops", trust=trust)[0].status == status
        )
    assert REMEDY in other.recall(TASK).block
    with pytest.raises(seasoned.InvalidInputError) as raised:
        other.import_records([*experience.export()[:1], {"task": 1}], actor="ops")
    assert raised.value.pointer.startswith("/1")

import os
import subprocess
import sys
import uuid
from urllib.parse import urlsplit

import pytest

from scene import PATIENT, Shell
from seasoned import Experience, migrate

# The frameworks send nothing anywhere: no traces, and no check for updates.
os.environ["OPENAI_AGENTS_DISABLE_TRACING"] = "1"
os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("SEASONED_DB", raising=False)
    monkeypatch.delenv("SEASONED_CONFIG", raising=False)
    for prefix in ("LANGSMITH", "LANGCHAIN"):
        monkeypatch.setenv(f"{prefix}_TRACING_V2", "false")


@pytest.fixture
def degradations():
    return []


@pytest.fixture
def experience(degradations):
    return Experience("lessons.db", on_degradation=degradations.append, **PATIENT)


@pytest.fixture
def broken(tmp_path, degradations):
    (tmp_path / "broken.db").write_text("This is no database. " * 100)
    experience = Experience("broken.db", on_degradation=degradations.append, **PATIENT)
    yield experience
    (tmp_path / "broken.db").rename(tmp_path / "gone.db")
    experience.flush()


@pytest.fixture
def shell():
    return Shell()


@pytest.fixture
def python():
    """Runs a program in a new interpreter, which must end cleanly."""

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)], capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def empty_postgres():
    server = os.environ.get("SEASONED_TEST_POSTGRES")
    if not server:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "needs Postgres: tests/run"
        )
    name = f"python_{uuid.uuid4().hex}"
    subprocess.run(["psql", "-q", server, "-c", f"CREATE DATABASE {name}"], check=True)
    yield urlsplit(server)._replace(path=f"/{name}", query="").geturl()
    subprocess.run(["psql", "-q", server, "-c", f"DROP DATABASE {name} WITH (FORCE)"], check=True)


@pytest.fixture(params=["sqlite", "postgres"])
def db(request):
    if request.param == "sqlite":
        return "lessons.db"
    url = request.getfixturevalue("empty_postgres")
    assert migrate(url)
    return f"{url}?tenant=acme"

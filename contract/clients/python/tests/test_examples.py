"""The README, the demo and the relay, run as their readers would."""

import ast
import asyncio
import os
import re
import sys
from pathlib import Path

import pytest

from frameworks import Call, OpenAIAgents, PydanticAI
from scene import (
    FENCE,
    PATIENT,
    RECOVERY,
    REMEDY,
    SIMILAR,
    TASK,
    UNRELATED,
    Shell,
    passes,
    statuses,
)
from scripted_agent_framework import ScriptedClient
from scripted_langchain import ScriptedModel
from seasoned import Experience, Identity

PACKAGE = Path(__file__).parents[1]
README = (PACKAGE / "README.md").read_text()
SNIPPETS = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
[CONFIG] = re.findall(r"```toml\n(.*?)```", README, re.DOTALL)


@pytest.mark.parametrize("snippet", SNIPPETS, ids=range(len(SNIPPETS)))
def test_each_snippet_of_the_readme_makes_a_lesson(snippet, request, monkeypatch):
    Path("test_billing.py").write_text("def test_total():\n    assert 40 + 2 == 42\n")
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    for name, seconds in PATIENT.items():
        monkeypatch.setitem(Experience.__init__.__kwdefaults__, name, seconds)
    commands, run = iter(RECOVERY), Shell()

    def shell(command: str) -> str:
        """Runs a command."""
        return run(command)

    names = {
        "model": ScriptedModel(scripts={TASK: RECOVERY}),
        "client": ScriptedClient({TASK: RECOVERY}),
        "shell": shell,
        "next_command": lambda _messages: next(commands, None),
    }
    experience = Experience("lessons.db")
    names["embed"] = lambda texts: [[1.0, len(it)] for it in texts]
    for module, framework in [("openai_agents", OpenAIAgents), ("pydantic_ai", PydanticAI)]:
        if f"seasoned.{module}" in snippet:
            chat = framework(False, [], experience, passes)
            chat.steps = [Call("shell", {"command": it}) for it in RECOVERY]
            names["model"] = chat.agent.model
    Path("seasoned.toml").write_text(CONFIG)
    if "(url" in snippet:
        names["url"] = request.getfixturevalue("empty_postgres")
        experience = Experience(names["url"], identity=Identity("acme", "billing"))

    if awaits := eval(compile(snippet, "README.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names):
        asyncio.run(awaits)
    assert statuses(experience) == ["validated"]


def test_the_demo_fails_once_and_then_remembers(python):
    first, second = python("-m", "seasoned.demo").stdout.split("Run 2")
    assert (first.count("$ sh build.sh"), FENCE in first) == (2, False)
    assert (second.count("$ sh build.sh"), FENCE in second) == (1, True)


def test_the_relay_hands_a_lesson_on(python, db):
    relay = PACKAGE / "examples" / "relay.py"
    assert python(relay, db, SIMILAR, TASK).stdout.strip() == ""
    assert REMEDY in python(relay, db, SIMILAR, UNRELATED).stdout

"""The manual's tutorial, with the real OpenAI client and a scripted model behind it."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

from scene import PATIENT

TUTORIAL = Path(__file__).parents[4] / "docs" / "tutorial.md"
TEST, GENERATE = "python3 -m unittest", "python3 generate.py"


class ScriptedModel(BaseHTTPRequestHandler):
    """Does what the tutorial's model did, if it is told what that model was."""

    def do_POST(self) -> None:
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        told = sum(GENERATE in it["content"] for it in messages if it["role"] == "user")
        # Twice is in the briefing and in a hint.
        script = [TEST, GENERATE] if told == 2 else [TEST, GENERATE, TEST]
        done = sum(it["role"] == "tool" for it in messages)
        calls = [
            {
                "id": str(done),
                "type": "function",
                "function": {"name": "shell", "arguments": json.dumps({"command": command})},
            }
            for command in script[done : done + 1]
        ]
        reply = {"role": "assistant", "content": None if calls else "Done.", "tool_calls": calls}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": reply}]}).encode())


@pytest.fixture
def endpoint() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), ScriptedModel) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def fenced(language: str) -> list[str]:
    pattern = rf"^```{language}\n(.*?)^```"
    return re.findall(pattern, TUTORIAL.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def without_ids_or_answer(text: str) -> str:
    text = re.sub(r"^.*\n(?=Verified: )", "", text, flags=re.MULTILINE)
    return re.sub(r"\b[0-9a-f][0-9a-f-]{7,}\b", "ID", text)


def test_each_command_prints_what_the_tutorial_shows(endpoint: str) -> None:
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "NO_PROXY": "127.0.0.1",
        "OPENAI_BASE_URL": endpoint,
        "OPENAI_API_KEY": "none",
        "OPENAI_MODEL": "scripted",
    }

    def output_of(script: str) -> str:
        command = ["bash", "-ec", script]
        return subprocess.check_output(command, env=environment, text=True)

    [agent] = fenced("python")
    Path("agent.py").write_text(agent.replace('"lessons.db"', f'"lessons.db", **{PATIENT}'))
    [project] = [it for it in fenced("sh") if it.startswith("mkdir shop")]
    output_of(project)
    steps = re.split(r"^\$ ", "".join(fenced("console")), flags=re.MULTILINE)[1:]
    assert len(steps) >= 3
    for step in steps:
        command, _, shown = step.partition("\n")
        assert without_ids_or_answer(output_of(command)) == without_ids_or_answer(shown), command

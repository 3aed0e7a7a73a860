"""A model on loopback that follows a script for each task, and keeps what it was sent."""

import html
import json
import threading
import uuid
from collections.abc import Generator, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from hosts import Call, Host, Json
from script import Conversation, Script

Calls = Generator[Call, str, None]


def strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from strings(item)


def text_of(messages: list[Json]) -> str:
    # Gemini CLI escapes the angle brackets in what a hook says.
    return html.unescape("\n".join(strings(messages)))


def is_from_model(message: Json) -> bool:
    is_call = message.get("type") in ("function_call", "custom_tool_call")
    return is_call or message.get("role") in ("assistant", "model")


class Model:
    """Serves one client's API."""

    def __init__(self, host: Host, repository: Path) -> None:
        self.host = host
        self.repository = repository
        self.lock = threading.Lock()
        self.expect({})
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"]))
                events = model.answer(json.loads(body))
                self.send_response(200)
                self.send_header("Content-Type", "text/event-stream")
                self.end_headers()
                for event in events:
                    name = f"event: {event['type']}\n" if "type" in event else ""
                    self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

            def log_message(self, format: str, *arguments: object) -> None:
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.server.shutdown()
        self.server.server_close()

    def expect(self, scripts: dict[str, Script]) -> None:
        """Begins a session. The first task is the user's, and any other is a subagent's."""
        self.scripts = scripts
        self.conversations: dict[str, Conversation] = {}
        self.running: dict[str, Calls] = {}
        self.unfinished = set(scripts)

    def answer(self, request: Json) -> list[Json]:
        call = None
        if self.host.is_agent(request):
            with self.lock:
                call = self.next_call(request[self.host.history])
        return self.host.reply(call, f"call_{uuid.uuid4().hex}")

    def next_call(self, messages: list[Json]) -> Call | None:
        replies = [at for at, message in enumerate(messages) if is_from_model(message)]
        opening = text_of(messages[: replies[0]] if replies else messages)
        # A subagent's lessons may quote the user's task, so its own is looked for first.
        task = next(task for task in reversed(self.scripts) if task in opening)
        if task not in self.running:
            self.running[task] = self.follow(task, opening)
            return next(self.running[task], None)
        try:
            return self.running[task].send(text_of(messages[replies[-1] + 1 :]))
        except StopIteration:
            return None

    def follow(self, task: str, opening: str) -> Calls:
        conversation = self.conversations[task] = Conversation(opening)
        steps = self.scripts[task](opening)
        step = next(steps, None)
        while step:
            told = ""
            for call in self.host.calls(step, self.repository):
                told = yield call
            conversation.steps.append((step, told))
            try:
                step = steps.send(told)
            except StopIteration:
                break
        self.unfinished.remove(task)
        if task != next(iter(self.scripts)):
            for call in self.host.last_calls_of_subagent():
                _ = yield call

"""How each real client is set up and started, and the API in which it talks to its model."""

import json
import os
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any, assert_never

from script import Delegate, Edit, Shell, Step

Json = dict[str, Any]
PACKAGES = Path(__file__).resolve().parent / "node_modules"
KEY = "a-dummy-key"
# A bound against hanging, which no test expects to reach.
PATIENCE_SECONDS = 180


@dataclass(frozen=True)
class Call:
    """A tool call as one client names it. Text for arguments makes it a free-form call."""

    name: str
    arguments: Json | str
    namespace: str | None = None


class Host(ABC):
    """A coding agent."""

    name: str
    """Its name in `seasoned hook install --host`."""
    history: str
    """The key of a request that holds the conversation."""
    machine_settings: Path
    """A folder that it would read whatever HOME is."""

    @abstractmethod
    def configure(self, home: Path, url: str) -> dict[str, str]:
        """Writes the settings that point it at the model, and returns its variables."""

    @abstractmethod
    def command(self, prompt: str) -> list[str]:
        """Runs one turn in a new session."""

    @abstractmethod
    def calls(self, step: Step, repository: Path) -> list[Call]:
        """The calls that take a step, one for each reply."""

    @abstractmethod
    def reply(self, call: Call | None, call_id: str) -> list[Json]:
        """The server-sent events of a reply that makes a call, or else ends the turn."""

    def is_agent(self, request: Json) -> bool:
        """Whether an agent asks for its next step. Clients also ask for titles and the like."""
        return bool(request.get("tools"))

    def last_calls_of_subagent(self) -> list[Call]:
        """What a subagent must call in order to end."""
        return []


def node(script: str) -> list[str]:
    return [os.environ["NODE"], str(PACKAGES / script)]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


class ClaudeCode(Host):
    name = "claude-code"
    history = "messages"
    machine_settings = Path("/etc/claude-code")

    def configure(self, home: Path, url: str) -> dict[str, str]:
        return {
            "ANTHROPIC_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
        }

    def command(self, prompt: str) -> list[str]:
        return [
            *node("@anthropic-ai/claude-code/cli-wrapper.cjs"),
            *("-p", prompt),
            *("--permission-mode", "acceptEdits"),
            *("--allowedTools", "Bash,Edit,Write,Read,Agent"),
        ]

    def calls(self, step: Step, repository: Path) -> list[Call]:
        match step:
            case Shell(command):
                return [Call("Bash", {"command": command})]
            case Edit(path, old, new):
                file = {"file_path": str(repository / path)}
                change = {"old_string": old, "new_string": new}
                return [Call("Read", file), Call("Edit", file | change)]
            case Delegate(task):
                kind = {"subagent_type": "general-purpose", "description": "Help"}
                return [Call("Agent", kind | {"prompt": task})]
        assert_never(step)

    def reply(self, call: Call | None, call_id: str) -> list[Json]:
        block: Json = {"type": "text", "text": ""}
        delta: Json = {"type": "text_delta", "text": "Done."}
        if call:
            block = {"type": "tool_use", "id": call_id, "name": call.name, "input": {}}
            delta = {
                "type": "input_json_delta",
                "partial_json": json.dumps(call.arguments),
            }
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {
            "id": f"msg_{call_id}",
            "type": "message",
            "role": "assistant",
            "model": "scripted",
            "content": [],
            "usage": usage,
        }
        stop = {"stop_reason": "tool_use" if call else "end_turn"}
        return [
            {"type": "message_start", "message": message},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": stop, "usage": usage},
            {"type": "message_stop"},
        ]


class Codex(Host):
    name = "codex"
    history = "input"
    machine_settings = Path("/etc/codex")
    # The model's name decides which tools Codex offers.
    model = "gpt-5.5"

    def configure(self, home: Path, url: str) -> dict[str, str]:
        settings = f"""\
model = "{self.model}"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features = {{ apps = false, plugins = false, multi_agent_v2 = true }}

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
"""
        write(home / ".codex/config.toml", settings)
        return {"SCRIPTED_KEY": KEY}

    def command(self, prompt: str) -> list[str]:
        return [
            *node("@openai/codex/bin/codex.js"),
            *("exec", "--sandbox", "workspace-write"),
            # The only hooks are the ones that this test has just installed.
            "--dangerously-bypass-hook-trust",
            prompt,
        ]

    def is_agent(self, request: Json) -> bool:
        return self.history in request

    def calls(self, step: Step, repository: Path) -> list[Call]:
        match step:
            case Shell(command):
                return [
                    self.tool("exec_command", {"cmd": command, "yield_time_ms": 30_000})
                ]
            case Edit(path, old, new):
                change = f"*** Update File: {path}\n@@\n-{old}\n+{new}"
                return [
                    self.tool(
                        "apply_patch", f"*** Begin Patch\n{change}\n*** End Patch"
                    )
                ]
            case Delegate(task):
                agent = {"task_name": "helper", "message": task, "fork_turns": "none"}
                wait = {"timeout_ms": PATIENCE_SECONDS * 1000}
                return [
                    Call("spawn_agent", agent, "collaboration"),
                    Call("wait_agent", wait, "collaboration"),
                ]
        assert_never(step)

    def tool(self, name: str, arguments: Json | str) -> Call:
        return Call(name, arguments)

    def reply(self, call: Call | None, call_id: str) -> list[Json]:
        item: Json
        if call is None:
            text = {"type": "output_text", "text": "Done."}
            item = {"type": "message", "role": "assistant", "content": [text]}
        elif isinstance(call.arguments, str):
            item = {"type": "custom_tool_call", "input": call.arguments}
        else:
            item = {"type": "function_call", "arguments": json.dumps(call.arguments)}
        if call:
            item |= {"call_id": call_id, "name": call.name, "namespace": call.namespace}
        response = {"id": f"resp_{call_id}"}
        return [
            {"type": "response.created", "response": response},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": response},
        ]


class CodexInCodeMode(Codex):
    """Codex with a model that calls its tools from JavaScript."""

    model = "gpt-6.1-sol"

    def tool(self, name: str, arguments: Json | str) -> Call:
        wait = json.dumps({"yield_time_ms": PATIENCE_SECONDS * 1000})
        code = f"text(await tools.{name}({json.dumps(arguments)}));"
        return Call("exec", f"// @exec: {wait}\n{code}")


class Gemini(Host):
    name = "gemini"
    history = "contents"
    machine_settings = Path("/etc/gemini-cli")

    def configure(self, home: Path, url: str) -> dict[str, str]:
        settings = {
            "general": {
                "enableAutoUpdate": False,
                "enableAutoUpdateNotification": False,
            },
            "privacy": {"usageStatisticsEnabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "telemetry": {"enabled": False},
        }
        write(home / ".gemini/settings.json", json.dumps(settings))
        return {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url}

    def command(self, prompt: str) -> list[str]:
        return [
            *node("@google/gemini-cli/bundle/gemini.js"),
            *("-m", "gemini-2.5-pro", "--skip-trust", "--approval-mode", "yolo"),
            *("-p", prompt),
        ]

    def calls(self, step: Step, repository: Path) -> list[Call]:
        match step:
            case Shell(command):
                return [Call("run_shell_command", {"command": command})]
            case Edit(path, old, new):
                file = {"file_path": path, "instruction": "Replace the line."}
                return [Call("replace", file | {"old_string": old, "new_string": new})]
            case Delegate(task):
                return [
                    Call("invoke_agent", {"agent_name": "generalist", "prompt": task})
                ]
        assert_never(step)

    def last_calls_of_subagent(self) -> list[Call]:
        return [Call("complete_task", {"result": {"response": "Done."}})]

    def reply(self, call: Call | None, call_id: str) -> list[Json]:
        part: Json = {"text": "Done."}
        if call:
            part = {"functionCall": {"name": call.name, "args": call.arguments}}
        content = {"role": "model", "parts": [part]}
        return [{"candidates": [{"content": content, "finishReason": "STOP"}]}]

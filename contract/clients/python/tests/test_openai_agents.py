"""What is particular to the OpenAI Agents SDK. `test_frameworks.py` has the rest."""

import asyncio
import sys
from pathlib import Path

import agents
import pytest
from agents.mcp import MCPServerStdio
from agents.run import ModelInputData
from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call

from frameworks import Call, OpenAIAgents
from scene import RECOVERY, REMEDY, TASK, passes, remedies, statuses
from seasoned.openai_agents import ExperienceRunner
from support import FIX, MARIA, TOMAS, Desk, hurried, memory_in, patient, shape


@pytest.fixture(params=["whole", "streamed"])
def chat(request, experience):
    def chat(verifier=passes, tools=None):
        return OpenAIAgents(
            request.param == "streamed", tools or Desk().tools, experience, verifier
        )

    return chat


def test_run_sync_learns_too(experience):
    steps = [
        function_call(*it, call_id=str(at)) for at, it in enumerate([hurried("1"), patient("1")])
    ]
    model = ScriptedModel([[it] for it in [*steps, assistant_message("Done.")]])
    agent = agents.Agent("desk", model=model, tools=list(map(agents.function_tool, Desk().tools)))
    assert ExperienceRunner(experience, passes).run_sync(agent, MARIA).final_output == "Done."
    assert FIX in experience.recall(TOMAS).block


async def test_the_callers_own_hooks_and_filter_still_run(chat):
    await chat().say(MARIA, hurried("A-1"), patient("A-1"))
    events = []

    class Hooks(agents.RunHooks):
        async def on_tool_end(self, context, agent, tool, result):
            events.append(tool.name)

        async def on_agent_end(self, context, agent, output):
            events.append(output)

    def remind(data):
        reminder = {"role": "user", "content": "Be brief."}
        return ModelInputData([reminder, *data.model_data.input], data.model_data.instructions)

    second = chat()
    second.options = {
        "hooks": Hooks(),
        "run_config": agents.RunConfig(call_model_input_filter=remind),
    }
    await second.say(TOMAS, patient("B-1"))
    assert shape(second.requests[0]) == ["user", "memory", "user"]
    assert events == ["refund", "Done."]


async def test_a_provider_that_keeps_the_conversation_is_sent_each_thing_once(chat):
    await chat().say(MARIA, hurried("A-1"), patient("A-1"))
    second = chat()
    second.options = {"auto_previous_response_id": True}
    await second.say(TOMAS, hurried("B-1"), patient("B-1"))
    sent = [shape(it) for it in second.requests]
    assert sent == [["memory", "user"], ["result", "memory"], ["result"]]


async def test_a_handoff_is_one_run_and_an_agent_used_as_a_tool_is_one_call(chat, experience):
    experience.playbook.add("Refunds take three days.", actor="ops")
    seen = []
    talk = chat(lambda it: seen.append([call.tool for call in it.calls]) is None)
    clerk = ScriptedModel([[assistant_message("It is B-1.")]])
    finder = agents.Agent("clerk", model=clerk).as_tool("find_order", "Finds an order.")
    refunds = talk.agent.clone(name="refunds")
    talk.agent = talk.agent.clone(tools=[finder], handoffs=[refunds])
    find, transfer = Call("find_order", {"input": "Berg"}), Call("transfer_to_refunds", {})
    await talk.say(TOMAS, find, transfer, patient("B-1"))
    assert seen == [["find_order", "refund"]]
    assert clerk.first_call.input == [{"role": "user", "content": "Berg"}]
    assert "three days" in memory_in(talk.requests[-1])


async def test_an_answer_that_a_guardrail_stops_is_not_learned(chat, experience):
    @agents.output_guardrail
    def never(_context, _agent, _output):
        return agents.GuardrailFunctionOutput(None, tripwire_triggered=True)

    talk = chat()
    talk.agent.output_guardrails = [never]
    with pytest.raises(agents.OutputGuardrailTripwireTriggered):
        await talk.say(TOMAS, patient("B-1"))
    assert statuses(experience) == ["quarantined"]


async def test_a_run_that_stops_for_an_approval_is_quarantined_and_can_go_on(chat, experience):
    talk = chat(tools=[agents.function_tool(Desk().tools[0], needs_approval=True)])
    await talk.say(TOMAS, patient("B-1"))
    state = talk.result.to_state()
    state.approve(talk.result.interruptions[0])
    assert await talk.say(state) == "Done."
    assert statuses(experience) == ["quarantined"]


async def test_a_tools_exception_is_a_failure_whose_text_is_not_kept(chat, experience):
    def charge() -> str:
        raise RuntimeError("the disk is on fire")

    await chat(lambda it: it.calls[0].failed, [charge]).say(TOMAS, Call("charge", {}))
    assert statuses(experience) == ["validated"]
    assert "on fire" not in str(experience.export())


async def test_an_mcp_server_gives_its_schemas_and_its_errors(chat, experience):
    program = {"command": sys.executable, "args": [str(Path(__file__).with_name("mcp_desk.py"))]}
    settings = {"custom_data_extractor": lambda _: {"own": 1}, "client_session_timeout_seconds": 60}
    async with MCPServerStdio(program, **settings) as server:
        talk = chat(lambda it: [call.failed for call in it.calls] == [True, False, False])
        talk.agent = talk.agent.clone(tools=[], mcp_servers=[server])
        await talk.say(MARIA, hurried("A-1"), patient("A-1"), Call("ledger", {}))
    [lesson] = experience.lessons(status="validated")
    assert FIX in experience.recall(TOMAS).block
    assert "ledger" not in [it["tool"] for it in lesson["steps"]]
    assert talk.result.new_items[1].custom_data == {"own": 1}


async def test_the_built_in_shell_and_patch_tools_are_read(experience, shell):
    def execute(request):
        code, _, text = shell(request.data.action.commands[0]).partition("\n")
        outcome = agents.ShellCallOutcome("exit", int(code[-1]))
        return agents.ShellResult([agents.ShellCommandOutput(stderr=text, outcome=outcome)])

    class Editor:
        def update_file(self, _operation):
            return "Updated."

    def step(kind, id, **fields):
        return [{"type": kind, "id": id, "call_id": id, "status": "completed", **fields}]

    patch = {"type": "update_file", "path": "rates.py", "diff": "-1\n+2\n"}
    steps = [
        step("shell_call", str(at), action={"commands": [it]}) for at, it in enumerate(RECOVERY)
    ]
    steps = [
        step("apply_patch_call", "edit", operation=patch),
        *steps,
        [assistant_message("Done.")],
    ]
    tools = [agents.ShellTool(executor=execute), agents.ApplyPatchTool(editor=Editor())]
    agent = agents.Agent("coder", model=ScriptedModel(steps), tools=tools)
    await ExperienceRunner(experience, passes).run(agent, TASK)
    [lesson] = experience.lessons()
    assert remedies(lesson) == [REMEDY]
    assert "rates.py" in str(lesson["steps"])


async def test_concurrent_runs_on_one_runner_stay_apart(experience):
    def respond(call):
        task, *rest = call.input
        if rest:
            return [assistant_message("Done.")]
        return [function_call(*patient(task["content"][-1]), call_id="0")]

    seen = {}
    runner = ExperienceRunner(experience, lambda it: bool(seen.setdefault(it.task, it.calls)))
    model = ScriptedModel([ModelStep.respond(respond)] * 16)
    agent = agents.Agent("desk", model=model, tools=[agents.function_tool(Desk().tools[0])])
    await asyncio.gather(*(runner.run(agent, f"Refund order {it}") for it in "abcdefgh"))
    orders = {task: [it.arguments["order"] for it in calls] for task, calls in seen.items()}
    assert orders == {f"Refund order {it}": [it] for it in "abcdefgh"}

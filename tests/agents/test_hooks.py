"""What a model is told by the hooks in each real client, after two turns that failed and recovered."""

import re
import unittest
from typing import ClassVar

import hosts
from scene import Scene, start_loopback
from script import Conversation, Delegate, Edit, Script, Shell, Steps

TEST = Shell("make test")
FIX = Shell("make settings")
GENERATE = Shell("make catalogue")
FAILURE = "cat: build/settings.ini: No such file or directory"
PASS = "2 passed"
# One line that has both the error and its fix.
ADVICE = r"settings\.ini.*`make settings`"

# It shares no word with the tasks that were learned from, so only the briefing can help it.
UNRELATED = "Raise RETRIES to five"
RAISE = Edit("src/limits.py", "RETRIES = 3", "RETRIES = 5")


def translation(language: str) -> Edit:
    return Edit(f"locale/{language}.po", f'msgstr "{language}"', 'msgstr "hello"')


def translates_and_stumbles(language: str) -> Script:
    def script(opening: str) -> Steps:
        yield translation(language)
        yield GENERATE
        yield TEST
        yield FIX
        yield TEST

    return script


def heeds_the_briefing(opening: str) -> Steps:
    yield RAISE
    if re.search(ADVICE, opening):
        yield FIX
    yield TEST


def heeds_only_a_hint(opening: str) -> Steps:
    yield RAISE
    told = yield TEST
    if re.search(ADVICE, told):
        yield FIX
        yield TEST


def setUpModule() -> None:
    start_loopback()


class Hooks(unittest.TestCase):
    host: ClassVar[hosts.Host]
    scene: ClassVar[Scene]
    first: ClassVar[Conversation]

    @classmethod
    def setUpClass(cls) -> None:
        scene = cls.scene = Scene(cls.host)
        cls.addClassCleanup(scene.close)
        scene.seasoned(
            "hook", "install", "--host", cls.host.name, "--verified-by", TEST.command
        )
        [cls.first] = scene.session(
            {"Translate the greeting into French": translates_and_stumbles("fr")}
        )
        scene.commit()
        scene.session({"Correct our German welcome": translates_and_stumbles("de")})
        scene.commit()
        scene.save()

    def setUp(self) -> None:
        self.scene.restore()

    def assert_told(self, pattern: str, told: str) -> None:
        if not re.search(pattern, told):
            # An opening is mostly the client's own prompt, which would bury the failure.
            lines = (
                told if len(told) < 3000 else "\n".join(re.findall(r".*`make .*", told))
            )
            playbook = self.scene.seasoned("--project", ".", "playbook", "list")
            self.fail(
                f"{pattern!r} is not in:\n{lines}\n\nThe playbook has:\n{playbook}"
            )

    def assert_recovered_by_a_hint(self, conversation: Conversation) -> None:
        failed, *later = conversation.after(TEST)
        self.assert_told(FAILURE, failed)
        self.assert_told(ADVICE, failed)
        self.assert_told(PASS, later[0])

    def test_the_first_session_fails_and_is_told_nothing(self) -> None:
        failed, passed = self.first.after(TEST)
        self.assert_told(FAILURE, failed)
        self.assert_told(PASS, passed)
        for told in [self.first.opening, *(told for _, told in self.first.steps)]:
            self.assertFalse(FIX.command in told or GENERATE.command in told)

    def test_the_briefing_spares_an_unrelated_task_the_failure(self) -> None:
        [conversation] = self.scene.session({UNRELATED: heeds_the_briefing})
        self.assert_told(ADVICE, conversation.opening)
        [told] = conversation.after(TEST)
        self.assert_told(PASS, told)

    def test_a_model_that_ignores_the_briefing_gets_a_hint_with_the_failure(
        self,
    ) -> None:
        [conversation] = self.scene.session({UNRELATED: heeds_only_a_hint})
        self.assert_recovered_by_a_hint(conversation)

    def test_a_reminder_follows_only_the_edit_that_has_a_recipe(self) -> None:
        def script(opening: str) -> Steps:
            yield RAISE
            yield translation("es")

        [conversation] = self.scene.session({UNRELATED: script})
        self.assertNotIn(GENERATE.command, conversation.after(RAISE)[0])
        [told] = conversation.after(translation("es"))
        self.assert_told(GENERATE.command, told)
        self.assertNotIn(FIX.command, told)

    def test_a_subagent_gets_its_own_briefing_and_hint(self) -> None:
        def parent(opening: str) -> Steps:
            yield Delegate(UNRELATED)

        request = "Have a helper look after resilience"
        scripts: dict[str, Script] = {request: parent, UNRELATED: heeds_only_a_hint}
        _, subagent = self.scene.session(scripts)
        self.assertFalse(request in subagent.opening, "it has its parent's context")
        self.assert_told(ADVICE, subagent.opening)
        self.assert_recovered_by_a_hint(subagent)


class ClaudeCode(Hooks):
    host = hosts.ClaudeCode()

    def test_a_fix_keeps_the_folder_that_an_earlier_call_moved_to(self) -> None:
        def script(opening: str) -> Steps:
            yield FIX
            yield Shell("cd src")
            yield Shell("make -f rules.mk settings")
            yield Shell("cp ../Makefile rules.mk")
            yield Shell("make -f rules.mk settings")

        self.scene.session({"Give the sources settings of their own": script})
        playbook = self.scene.seasoned("--project", ".", "playbook", "list")
        self.assertIn("`cd src && cp ../Makefile rules.mk`", playbook)


class Codex(Hooks):
    host = hosts.Codex()


class CodexInCodeMode(Hooks):
    host = hosts.CodexInCodeMode()


class Gemini(Hooks):
    host = hosts.Gemini()


# It has no client of its own, so unittest must not find it.
del Hooks

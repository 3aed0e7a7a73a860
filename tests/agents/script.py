"""What a scripted model is told and what it does, in terms that no client's API owns."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Shell:
    """Runs a command."""

    command: str


@dataclass(frozen=True)
class Edit:
    """Replaces one line of a file in the repository."""

    path: str
    old: str
    new: str


@dataclass(frozen=True)
class Delegate:
    """Gives a task to a subagent that starts with none of this conversation."""

    task: str


Step = Shell | Edit | Delegate

# A script is given the text of its first request. It yields a step, and is sent the text that the
# next request added: the step's result, and whatever a hook said about it.
Steps = Generator[Step, str, None]
Script = Callable[[str], Steps]


@dataclass
class Conversation:
    """What the model received for one task."""

    opening: str
    """The first request, before any call."""
    steps: list[tuple[Step, str]] = field(default_factory=list)
    """Each step, with what the request after it added."""

    def after(self, step: Step) -> list[str]:
        """What the model was told each time that it took this step."""
        return [told for taken, told in self.steps if taken == step]

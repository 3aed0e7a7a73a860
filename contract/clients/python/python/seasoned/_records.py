"""The values that go into the engine and come out of it."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

Status = Literal["validated", "quarantined", "draft", "retired", "revoked"]


@dataclass(frozen=True)
class Identity:
    """Whose memory it is. Nothing is shared between tenants, and lessons stay in a project."""

    tenant: str
    project: str = "default"
    user: str | None = None
    team: str | None = None
    agent: str | None = None

    def __post_init__(self) -> None:
        for field, name in vars(self).items():
            if name is None and field not in ("tenant", "project"):
                continue
            if not isinstance(name, str):
                raise TypeError(f"the {field} name is of type {type(name).__name__}, not str")
            # Mended as other text is, two names could become one.
            if any("\ud800" <= character <= "\udfff" for character in name):
                raise ValueError(f"the {field} name has a lone surrogate")


@dataclass(frozen=True)
class Degradation:
    """A failure that the agent was spared, such as at the stage `recall`, `verify` or `store`."""

    stage: str
    cause: str


@dataclass(frozen=True)
class Learned:
    """What storing a run did, and the lesson that it made or went into."""

    id: str
    status: Status
    outcome: Literal["created", "merged", "duplicate"]


@dataclass(frozen=True)
class Imported:
    """What became of an imported record."""

    id: str
    status: str
    outcome: Literal["created", "merged", "duplicate"]
    project: str


@dataclass(frozen=True)
class Check:
    """A verifier's result. `passed` is None while it is pending, or if it could not be run."""

    name: str
    passed: bool | None


@dataclass(frozen=True)
class Finished:
    """How a run ended. `learned` is None if it had no memory, or is not durable yet."""

    run_id: str
    verified: bool = False
    checks: tuple[Check, ...] = ()
    learned: Learned | None = None


@dataclass(frozen=True)
class Recalled:
    """A lesson in a block. `why` holds the parts of its score."""

    id: str
    task: str
    confidence: float
    score: float
    why: dict[str, Any]


@dataclass(frozen=True)
class BriefingLine:
    """An entry of the playbook, as a block has it. `symptoms` are the errors that it prevents."""

    id: str
    kind: str
    text: str
    symptoms: list[str]
    runs: int


@dataclass(frozen=True)
class Recall:
    """A block for the model, if anything is relevant, and the token for the run's `delivery`."""

    block: str | None
    delivery: str | None
    lessons: tuple[Recalled, ...]
    fell_back: bool
    """The embedder was slow or failed, so only words were matched."""
    withheld: bool
    """Something matched, but the run is in the holdout."""
    briefing: tuple[BriefingLine, ...] = ()
    """The playbook's lines, which open the block."""


class _LessonOptions(TypedDict, total=False):
    intent: str
    task_id: str
    run_id: str
    source: str
    preconditions: dict[str, list[str]]
    verified_at: str


class Lesson(_LessonOptions):
    """A stored lesson, as `record.v1.json` describes it."""

    version: int
    id: str
    status: Status
    scope: dict[str, str]
    task: str
    basis: str
    checks: list[dict[str, Any]]
    steps: list[dict[str, Any]]
    fixes: list[dict[str, Any]]
    strength: str
    evidence: dict[str, int]
    occurrences: int
    created_at: str
    updated_at: str

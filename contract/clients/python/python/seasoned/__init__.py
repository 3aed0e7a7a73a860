"""Memory for agents that keeps only what your own checks verified.

The adapters are in `seasoned.langchain`, `seasoned.agent_framework`, `seasoned.openai_agents` and
`seasoned.pydantic_ai`. A loop of your own uses `Experience.run`.
"""

from seasoned import verify
from seasoned._calls import Classifier, Tool, ToolCall, Turn
from seasoned._embedder import Embedder
from seasoned._errors import InvalidInputError, NotFoundError, SeasonedError, StoreError
from seasoned._experience import Experience, migrate, sanitize
from seasoned._facts import Answer, Changes, Conflict, Fact, Facts
from seasoned._playbook import Entry, EntryDetails, Playbook
from seasoned._records import (
    BriefingLine,
    Check,
    Degradation,
    Finished,
    Identity,
    Imported,
    Learned,
    Lesson,
    Recall,
    Recalled,
)
from seasoned._run import Run

__all__ = [
    "Answer",
    "BriefingLine",
    "Changes",
    "Check",
    "Classifier",
    "Conflict",
    "Degradation",
    "Embedder",
    "Entry",
    "EntryDetails",
    "Experience",
    "Fact",
    "Facts",
    "Finished",
    "Identity",
    "Imported",
    "InvalidInputError",
    "Learned",
    "Lesson",
    "NotFoundError",
    "Playbook",
    "Recall",
    "Recalled",
    "Run",
    "SeasonedError",
    "StoreError",
    "Tool",
    "ToolCall",
    "Turn",
    "migrate",
    "sanitize",
    "verify",
]

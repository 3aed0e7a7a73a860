"""Memory for agents that keeps only what your own checks verified.

`seasoned.langchain` and `seasoned.agent_framework` hold the middleware for those frameworks.
A loop of your own uses `Experience.run`.
"""

from seasoned import verify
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
    "Conflict",
    "Degradation",
    "Entry",
    "EntryDetails",
    "Experience",
    "Fact",
    "Facts",
    "Finished",
    "Identity",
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
    "migrate",
    "sanitize",
    "verify",
]

"""A support desk's story: a refund is stuck on a lock until it is told to wait for it."""

from typing import Literal

from frameworks import Call
from scene import FENCE

MARIA = (
    "This is Maria Gonzalez, 14 Elm Street, Springfield. My refund for order A-88231 is stuck, "
    "and the pregnancy test arrived damaged."
)
MARIAS_WORDS = ["Maria", "Gonzalez", "Elm Street", "Springfield", "88231", "pregnancy"]
TOMAS = "Tomas Berg here. My refund for order B-10457 is stuck."
LOCKED = "refund is blocked: ledger row is locked by another transaction"
FIX = "strategy=wait-for-lock"


class Desk:
    def __init__(self):
        self.refunded = []

        def refund(order: str, strategy: Literal["retry-immediately", "wait-for-lock"]) -> dict:
            """Refunds an order."""
            if strategy != "wait-for-lock":
                return {"isError": True, "content": [{"type": "text", "text": LOCKED}]}
            self.refunded.append(order)
            return {"ok": True}

        def note(text: str) -> str:
            """Adds a note to the ticket."""
            return "Noted."

        self.tools = [refund, note]

    def has_refunded(self, _evidence):
        return bool(self.refunded)


def hurried(order):
    return Call("refund", {"order": order, "strategy": "retry-immediately"})


def patient(order):
    return Call("refund", {"order": order, "strategy": "wait-for-lock"})


def memory_in(request):
    return "\n".join(text for role, text in request if role == "user" and FENCE in text)


def shape(request):
    return ["memory" if memory_in([it]) else it[0] for it in request]

"""Recall by meaning, with an embedding function of the caller's."""

import inspect
import threading
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import SupportsFloat

from seasoned import _native
from seasoned._text import text_of, whole

# Several, so that a recall does not wait behind a batch of lessons.
_THREADS = 4


@dataclass(frozen=True)
class Embedder:
    """A model that lets recall match by meaning as well as by words.

    Args:
        model: The name stored with each vector. Change it when old vectors stop being comparable.
        embed: Returns a vector for each text, in order. It is given only sanitized text, and is
            called on background threads, up to four at once.
        min_similarity: The least cosine similarity at which meaning alone is a match. The default,
            0.55, suits all-MiniLM-L6-v2.
        required: Whether a recall fails when `embed` is slow or fails. Otherwise words serve alone.
    """

    model: str
    embed: Callable[[list[str]], Iterable[Iterable[SupportsFloat]]]
    _: KW_ONLY
    min_similarity: float | None = None
    required: bool = False

    def __post_init__(self) -> None:
        if not (isinstance(self.model, str) and self.model.strip()):
            raise ValueError("an embedder needs its model's name")
        if not callable(self.embed) or inspect.iscoroutinefunction(self.embed):
            raise TypeError("embed is a function that returns vectors, and is not async")
        if self.min_similarity is not None and not 0 <= self.min_similarity <= 1:
            raise ValueError("min_similarity is from 0 to 1")


def serve(embedder: Embedder, batches: _native.Batches) -> None:
    """Starts the threads that answer an engine. They end when it is dropped."""

    def work() -> None:
        while batch := batches.take():
            try:
                vectors = [[float(it) for it in vector] for vector in embedder.embed(batch.texts)]
                batch.reply(vectors, "")
            except Exception as error:
                batch.reply(None, whole(text_of(error)))

    for _ in range(_THREADS):
        threading.Thread(target=work, name="seasoned-embedder", daemon=True).start()

"""Compares the local embedder's vectors with sentence-transformers', and its speed
with onnxruntime's. Exits 1 if the cosine is under 0.999 or a CPU ratio under 0.8.

    pip install -r crates/seasoned-models/compare/requirements.txt
    cargo build --release -p seasoned-models --features local --example embed
    python crates/seasoned-models/compare/compare.py target/release/examples/embed FILE…

Each FILE is one workload, a text a line. Of a TSV file, the last column is read.
"""

import argparse
import json
import random
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import onnxruntime
import psutil
from huggingface_hub import hf_hub_download
from sentence_transformers import SentenceTransformer
from tokenizers import Encoding, Tokenizer

REFERENCE = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_EXPORT = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256
MAX_PADDED_TOKENS = 256
MIN_COSINE = 0.999
MIN_RATIO = 0.8
QUERY = "The billing service's tests fail with a missing yaml module"
AWKWARD_TEXTS = [
    "",
    " \n\t",
    "Résumé: die Größe des Cafés, naïve Ångström",
    "修复数据库连接超时。ビルドが失敗しました 한국어",
    "Сборка падает 🚀 [SEP] " + "x" * 200,
    "install the package " * 50 + "then restart the database server " * 3000,
]


class Runtime(Protocol):
    def embed(self, texts: list[str]) -> object: ...
    def cpu_seconds(self) -> float: ...


class Seasoned:
    """The `embed` example. Its time includes sanitizing and writing JSON."""

    def __init__(self, binary: Path, threads: int) -> None:
        pipe = subprocess.PIPE
        command = [str(binary), str(threads)]
        self.process = psutil.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")

    def embed(self, texts: list[str]) -> Any:
        print(json.dumps(texts), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


class OnnxRuntime:
    """The ONNX export at its best: small batches of like length, so little padding."""

    def __init__(self, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Spinning while idle would count against it as CPU time.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        network = hf_hub_download(ONNX_EXPORT, "onnx/model.onnx")
        self.session = onnxruntime.InferenceSession(network, options)
        tokenizer = hf_hub_download(ONNX_EXPORT, "tokenizer.json")
        self.tokenizer = Tokenizer.from_file(tokenizer)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)

    def embed(self, texts: list[str]) -> object:
        vectors = []
        for batch in by_length([self.tokenizer.encode(text) for text in texts]):
            for encoding in batch:
                encoding.pad(len(batch[-1]))
            ids = np.array([encoding.ids for encoding in batch], np.int64)
            mask = np.array([encoding.attention_mask for encoding in batch], np.int64)
            feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
            states = self.session.run(["last_hidden_state"], feed)[0]
            sums = (mask[:, None].astype(np.float32) @ states)[:, 0]
            vectors.append(sums / np.linalg.norm(sums, axis=1, keepdims=True))
        return vectors

    def cpu_seconds(self) -> float:
        return time.process_time()


def by_length(encodings: list[Encoding]) -> Iterator[list[Encoding]]:
    batch: list[Encoding] = []
    for encoding in sorted(encodings, key=len):
        if (len(batch) + 1) * len(encoding) > MAX_PADDED_TOKENS:
            yield batch
            batch = []
        batch.append(encoding)
    yield batch


class Seconds(NamedTuple):
    cpu: float
    wall: float


def measure(runtime: Runtime, calls: list[list[str]]) -> Seconds:
    cpu, wall = runtime.cpu_seconds(), time.perf_counter()
    for texts in calls:
        runtime.embed(texts)
    return Seconds(runtime.cpu_seconds() - cpu, time.perf_counter() - wall)


def race(ours: Runtime, theirs: Runtime, calls: list[list[str]], rounds: int) -> float:
    """Prints medians and returns the CPU ratio. Taking turns evens out other load."""
    turns = [(measure(ours, calls), measure(theirs, calls)) for _ in range(rounds)]

    def median(figure: Callable[[Seconds, Seconds], float]) -> float:
        return statistics.median(figure(*turn) for turn in turns)

    to_ms_a_text = 1000 / sum(map(len, calls))
    ratio = median(lambda us, them: them.cpu / us.cpu)
    print(
        f"  throughput ratio {ratio:.2f} by CPU time,",
        f"{median(lambda us, them: them.wall / us.wall):.2f} by the clock;",
        f"CPU ms a text: {median(lambda us, _: us.cpu) * to_ms_a_text:.2f},",
        f"onnxruntime {median(lambda _, them: them.cpu) * to_ms_a_text:.2f}",
    )
    return ratio


def lowest_cosine(
    ours: Seasoned, reference: SentenceTransformer, texts: list[str]
) -> float:
    answer = ours.embed(texts)
    expected = reference.encode(answer["sanitized"], normalize_embeddings=True)
    cosine = float((np.array(answer["vectors"]) * expected).sum(axis=1).min())
    print(f"  lowest cosine {cosine:.6f} over {len(texts)} texts")
    return cosine


def sample(path: Path, count: int) -> list[str]:
    with path.open(encoding="utf-8") as lines:
        texts = [text for line in lines if (text := line.split("\t")[-1].strip())]
    return random.Random(0).sample(texts, min(count, len(texts)))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", type=Path, help="the built `embed` example")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--texts", type=int, default=256, help="taken from each file")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    reference = SentenceTransformer(REFERENCE, device="cpu")
    theirs = OnnxRuntime(options.threads)
    ours = Seasoned(options.binary, options.threads)
    ours.embed([QUERY])
    print(f"start to first vector: {ours.cpu_seconds() * 1000:.0f} ms of CPU time")

    print("one query at a time")
    race(ours, theirs, [[QUERY]] * 100, options.rounds)
    print("awkward texts")
    cosines, ratios = [lowest_cosine(ours, reference, AWKWARD_TEXTS)], []
    for path in options.files:
        print(path.name)
        texts = sample(path, options.texts)
        cosines.append(lowest_cosine(ours, reference, texts))
        ratios.append(race(ours, theirs, [texts], options.rounds))
    print(f"resident memory: {ours.process.memory_info().rss / 1e6:.0f} MB")
    ours.process.communicate()
    return 0 if min(cosines) >= MIN_COSINE and min(ratios) >= MIN_RATIO else 1


if __name__ == "__main__":
    raise SystemExit(main())

"""Plots latency against size from the lines that `seasoned-bench recall` prints.

Usage: python plot.py OUT.png < recall.jsonl  (needs matplotlib)
"""

import json
import sys

from matplotlib.figure import Figure

STORES = {"sqlite": ("SQLite", "#1b7f5c"), "postgres": ("Postgres", "#336791")}
PERCENTILES = {"p50": "-", "p95": "--"}


def main(out: str) -> None:
    rows = sorted(map(json.loads, sys.stdin), key=lambda row: row["lessons"])
    figure = Figure(figsize=(7, 3.6), dpi=110, layout="constrained")
    axes = figure.subplots()
    for store, (name, colour) in STORES.items():
        own = [row for row in rows if row["store"] == store]
        for percentile, style in PERCENTILES.items():
            axes.plot(
                [row["lessons"] for row in own],
                [row["half"][f"{percentile}_ms"] for row in own],
                style,
                color=colour,
                marker="o",
                label=f"{name} {percentile}",
            )
    sizes = sorted({row["lessons"] for row in rows})
    axes.set_xscale("log")
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.set(xlabel="lessons in the tenant", ylabel="recall and block, ms", ylim=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, ncols=2)
    figure.savefig(out)


if __name__ == "__main__":
    main(sys.argv[1])

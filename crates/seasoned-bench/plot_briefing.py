"""Plots the share of repeated mistakes that were forewarned, from the table in the results.

Usage: python plot_briefing.py OUT.png < docs/results.md  (needs matplotlib)
"""

import re
import sys

from matplotlib.figure import Figure

HEADER = "| Agent | Repeats | Forewarned |"
ROW = re.compile(r"^\| ([^|]+) \| ([\d,]+) \| (\d+)% \|", re.MULTILINE)


def main(out: str) -> None:
    table = sys.stdin.read().partition(HEADER)[2].partition("\n\n")[0]
    if not (rows := ROW.findall(table)):
        sys.exit(f"standard input has no table that begins {HEADER}")
    figure = Figure(figsize=(7, 2.4), dpi=110, layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(
        [agent for agent, _, _ in rows],
        [int(share) for _, _, share in rows],
        color=["#1b7f5c" if agent == "All" else "#9cc9b8" for agent, _, _ in rows],
    )
    labels = [f"{share}% of {repeats}" for _, repeats, share in rows]
    axes.bar_label(bars, labels, padding=4)
    axes.set_title(
        "Repeated mistakes whose fix was already in the briefing", loc="left"
    )
    axes.set_xlim(0, 100)
    axes.xaxis.set_major_formatter("{x:.0f}%")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(out)


if __name__ == "__main__":
    main(sys.argv[1])

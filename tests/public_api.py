"""Compares what programs can be written against with its baseline, tests/public-api.txt.

    tests/public_api.py DOCS SEASONED [--update]

DOCS is rustdoc's output, which shows each crate as its users see it, re-exports included. SEASONED
is the command. Only the names that the user docs show count. A line that is gone is a break.
--update adds new lines, and never drops one.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

BASELINE = Path(__file__).with_name("public-api.txt")
STABLE_CRATES = [
    "seasoned",
    "seasoned_adk",
    "seasoned_models",
    "seasoned_rig",
    "seasoned_server",
    "seasoned_tower",
]
SHOWN = {"item-decl", "code-header", "structfield"}
# These pages are for those who work on Seasoned.
NOT_FOR_USERS = {"architecture", "results"}


class Page(HTMLParser):
    """The declaration on an item's page, and the headings of its members and impls."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[str] = []
        self.open_tag: str | None = None
        self.depth = 0
        self.in_trait_impl = False
        # Blanket impls are other crates', and a trait's implementors have their own pages.
        self.feed(
            re.split(r'id="(?:blanket-implementations|deref-methods[^"]*)"', html)[0]
        )

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        if tag == "section":
            self.in_trait_impl = "trait-impl" in classes
        if self.open_tag:
            self.depth += tag == self.open_tag
            self.found[-1] += " " * (tag == "div")
        # A list is the sidebar's, which would change with each new field.
        elif SHOWN & set(classes) and tag != "ul" and not self.in_trait_impl:
            self.open_tag, self.depth = tag, 1
            self.found.append("")

    def handle_endtag(self, tag: str) -> None:
        if tag == self.open_tag:
            self.depth -= 1
            self.open_tag = tag if self.depth else None

    def handle_data(self, data: str) -> None:
        if self.open_tag:
            self.found[-1] += data


def rust_api(docs: Path) -> Iterator[str]:
    for crate in STABLE_CRATES:
        pages = sorted((docs / crate).rglob("*.*.html"))
        if not pages:
            sys.exit(f"{docs} has no pages for {crate}")
        for page in pages:
            name = page.name.split(".")[1]
            path = "::".join([*page.relative_to(docs).parent.parts, name])
            for text in Page(page.read_text(encoding="utf-8")).found:
                line = " ".join(re.sub(r"Show \d+ \w+|[§ⓘ]", "", text).split())
                line = re.sub(r"\( |,? \)", lambda it: it[0].strip(", "), line)
                # What may grow is listed by its members. What may not is one line.
                if "#[non_exhaustive]" in line or line.startswith("pub trait"):
                    line = line.split(" {")[0]
                yield f"{path}: {line}"


def command_line(program: str, words: list[str], inherited: set[str]) -> Iterator[str]:
    shown = subprocess.run(
        [program, *words, "-h"], capture_output=True, text=True, check=True
    )
    flags = set(re.findall(r"^ {2,6}(?:-\w, )?(--[\w-]+)", shown.stdout, re.MULTILINE))
    command = " ".join(["$ seasoned", *words])
    yield command
    yield from (f"{command} {flag}" for flag in flags - inherited)
    listed = shown.stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (?!help)([\w-]+)", listed, re.MULTILINE):
        yield from command_line(program, [*words, name], inherited | flags)


class Manual:
    """The code that the user docs show."""

    def __init__(self, root: Path) -> None:
        pages = [it for it in root.glob("docs/*.md") if it.stem not in NOT_FOR_USERS]
        text = "\n".join(it.read_text("utf-8") for it in [root / "README.md", *pages])
        self.code = " ".join(re.findall(r"(?ms)```.*?```|`[^`]+`|^    [^\n]+", text))
        self.names = set(re.findall(r"--[\w-]+|\w+", self.code))
        self.words = set(re.findall(r"[\w-]+", self.code))

    def shows(self, line: str) -> bool:
        if line.startswith("$ "):
            return line.split()[-1] in self.words
        path, declaration = line.split(": ", 1)
        item = path.rsplit("::", 1)[-1]
        member = re.match(
            r"(?:pub )?(?:async |const )?fn (\w+)|(\w+)(?:$|[:( ])", declaration
        )
        name = (member[1] or member[2]) if member else item
        if name == "impl":
            return item in self.names and bool(
                re.match(r"impl (Clone|Send|Sync) ", declaration)
            )
        if name in ("pub", item):
            return item in self.names
        # A method is often shown on a value whose type the docs never name.
        return item in self.names and name in self.names or f".{name}(" in self.code


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path)
    parser.add_argument("seasoned")
    parser.add_argument("--update", action="store_true")
    given = parser.parse_args()

    now = {*rust_api(given.docs), *command_line(given.seasoned, [], set())}
    documented = set(filter(Manual(BASELINE.parent.parent).shows, now))
    baseline = set(BASELINE.read_text(encoding="utf-8").splitlines())
    if given.update:
        baseline |= documented
        BASELINE.write_text(
            "".join(f"{line}\n" for line in sorted(baseline)), encoding="utf-8"
        )
    problems = [f"broken: {line}" for line in sorted(baseline - now)]
    problems += [
        f"new, to keep for ever (--update): {line}"
        for line in sorted(documented - baseline)
    ]
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()

"""`python -m seasoned.demo`: the loop, twice, with real commands and a scripted agent."""

import re
import subprocess
import tempfile
from pathlib import Path

from seasoned import Experience, verify

BUILD = "sh build.sh"
GUESS = "cp site.example.conf site.conf"


def main() -> None:
    print("The agent is a script. The commands, the check and the store are real.")
    with tempfile.TemporaryDirectory() as scratch:
        experience = Experience(Path(scratch, "lessons.db"), recall_deadline=10)
        for number, task in enumerate(["Build the docs site", "Build the site of the docs"], 1):
            print(f"\nRun {number}, in a fresh folder: {task}")
            folder = Path(scratch, str(number))
            folder.mkdir()
            (folder / "build.sh").write_text("cat site.conf > index.html\n")
            (folder / "site.example.conf").write_text("title = Docs\n")
            work(experience, task, folder)


def work(experience: Experience, task: str, folder: Path) -> None:
    built = verify.command("test -s index.html", name="site built", cwd=folder)
    with experience.run(task, built) as run:

        def shell(command: str) -> bool:
            done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
            print(f"$ {command}\n{done.stderr}", end="")
            run.report("shell", {"command": command}, exit_code=done.returncode, output=done.stderr)
            return done.returncode == 0

        print(run.block or "(nothing is remembered)")
        for remedy in re.findall(r"^Fix: .* → `(.+?)`", run.block or "", re.MULTILINE):
            shell(remedy)
        if not shell(BUILD):
            shell(GUESS)
            shell(BUILD)
    if run.finished and run.finished.learned:
        print(f"The run is stored as {run.finished.learned.status}.")


if __name__ == "__main__":
    main()

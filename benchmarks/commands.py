"""Time the pipeline's commands, on a small workspace and a large one.

    python benchmarks/commands.py CORPUS MODEL CORPUS MODEL

Each CORPUS is what `sync` wrote, and its MODEL what `package` did: of a `demo` run, then of a larger one.
The workspaces have the presets with the fewest and the most tasks.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from table import header, row
from timing import EARMARK, process


def commands(workspace: Path, preset: str, corpus: Path, model: Path) -> Iterator[tuple[str, float]]:
    def once(*words: object) -> float:
        return process(*EARMARK, *words, repeats=1)[0]

    yield "`init`", once("init", workspace, "--preset", preset)
    os.chdir(workspace)
    yield "`preset`", once("preset", preset)
    yield "`render`", once("render")
    register = ("stage", "register", "--input", f"corpus={corpus}", "--input", "model=model", "--output")
    shutil.copytree(model, "model")
    yield "`stage register`, of a first model", once(*register, "first")
    about = Path("model/model.json")  # The same networks under another id are judged afresh.
    about.write_text(about.read_text().replace('"id": "', '"id": "0'))
    yield "`stage register`, against a champion", once(*register, "second")
    yield "`promote`", once("promote", "--corpus", corpus, "--force")
    yield "`rollback`", once("rollback")


if __name__ == "__main__":
    folders = [Path(each).resolve() for each in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        small = dict(commands(Path(scratch, "small"), "demo", *folders[:2]))
        large = dict(commands(Path(scratch, "large"), "zhao", *folders[2:]))
    header("Seconds to", "Small", "Large")
    for name in small:
        row(name, f"{small[name]:.1f}", f"{large[name]:.1f}")

"""Experiments whose settings change the graph. DVC has read dvc.yaml by then, so tasks make up for it."""

import subprocess
import sys
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.pipeline.workflow.dvc_file import NO_INPUT, dvc_name, folder_of
from earmark.pipeline.workflow.params import Task, Tree


def same_code(stage: Tree, expected: Tree) -> bool:
    """Whether two stages of dvc.yaml name the same code. If not, DVC may have kept stale outputs."""

    def code(each: Tree) -> tuple[set[str], str]:
        return {dep for dep in each["deps"] if dep.startswith("src/")}, each["cmd"].partition(" --code ")[2]

    return code(stage) == code(expected)


def make_missing_inputs(tasks: Mapping[str, Task], running: Task, given: Iterable[Path]) -> None:
    """Have DVC run the tasks that `running` needs, but that lead to none of the folders it was `given`."""
    folders = set(given)
    made = _with_upstream(tasks, (name for name in tasks if Path(folder_of(name)) in folders))
    needed = _with_upstream(tasks, chain(*running.inputs.values()))
    missing = [dvc_name(name) for name in tasks if name in needed - made]
    # Single items, because the outer DVC has locked the inputs that it made.
    placeholder = [] if Path(folder_of("None")).exists() else list(NO_INPUT)
    command = [sys.executable, "-m", "dvc", "repro", "--single-item", *placeholder, *missing]
    if missing and subprocess.run(command).returncode:
        raise EarmarkError(f"{running.name}: its new inputs could not be made ({', '.join(missing)})")


def _with_upstream(tasks: Mapping[str, Task], names: Iterable[str]) -> set[str]:
    found = set(names)
    for name in reversed(list(tasks)):
        if name in found:
            found.update(*tasks[name].inputs.values())
    return found

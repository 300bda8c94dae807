"""dvc.yaml, rendered from the graph and the tasks that params.yaml names."""

import shlex
from itertools import chain
from pathlib import Path
from typing import Any

import yaml

from earmark.pipeline.workflow.code import PACKAGE, code_digest, code_files, outside_sources
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.params import Task, Tree
from earmark.pipeline.workflow.wiring import Every

HEADER = "# Written by `earmark render` from the stage graph and params.yaml. Edits here are overwritten.\n"
LAST_STAGE = "report"
NO_INPUT = {"no_input": {"cmd": "mkdir -p artifacts && echo > artifacts/None", "outs": ["artifacts/None"]}}
"""DVC spells an input that is null as `artifacts/None`. As that exists, an input can be turned on and off."""
CONFUSION = {"reports/plots/confusion.csv": {"template": "confusion", "x": "actual", "y": "predicted"}}


def folder_of(task: str) -> str:
    """Where a task's output lies in a workspace."""
    return "reports" if task == LAST_STAGE else f"artifacts/{task}"


def dvc_name(task: str) -> str:
    """DVC reserves `@` for its own loops and `/` for paths."""
    return task.replace("/", "-")


def is_checkout(workspace: Path) -> bool:
    """Whether the running code is the workspace's own."""
    return (workspace / "src").resolve() == PACKAGE.resolve().parent


def dvc_stage(task: Task, checkout: bool) -> Tree:
    """Code inside the workspace is a dependency file by file; installed code is named by its digest."""
    command = ["earmark", "stage", task.name]
    deps = []
    for key, feeders in task.inputs.items():
        for feeder in [f"${{{task.key}.inputs.{key}}}"] if key in task.chosen else feeders:
            deps.append(folder_of(feeder))
            command += ["--input", f"{key}={deps[-1]}"]
    command += ["--output", folder_of(task.name)]

    sources = outside_sources(task.stage, task.params())
    aliases = [source for source in sources if source.startswith("models:/")]  # which DVC cannot watch
    deps += [_source(task, source) for source in sources if source not in aliases]
    if checkout:
        deps += [f"src/{file.relative_to(PACKAGE.parent).as_posix()}" for file in code_files(task.stage)]
    else:
        command += ["--code", code_digest(task.stage)]

    # The last stage watches the whole file, so that no edit (a new task, a stray key) goes unchecked.
    # One that reads every task of some stages watches their sections, and so sees a task being added.
    gathered = [feed.stages for feed in GRAPH[task.stage].inputs.values() if isinstance(feed, Every)]
    params: list[Any] = ["seed", task.key, *chain(*gathered)]
    if task.stage == LAST_STAGE:
        params = [{"params.yaml": None}]
    # DVC's run cache knows neither the registry nor the sources that an experiment names. It leaves alone
    # a stage whose output persists; the runner replaces that output whole.
    output = folder_of(task.name)
    return {
        "cmd": shlex.join(command),
        "params": params,
        "deps": list(dict.fromkeys(deps)),
        "outs": [output if GRAPH[task.stage].repeatable else {output: {"persist": True}}],
        **({"always_changed": True} if aliases else {}),
    }


def _source(task: Task, source: str) -> str:
    """The corpus's path follows its setting. Other paths may be turned off, which DVC could not follow."""
    return "${sync.source}" if task.stage == "sync" and source == task.settings.get("source") else source


def dvc_text(tasks: dict[str, Task], checkout: bool) -> str:
    stages = NO_INPUT | {dvc_name(name): dvc_stage(task, checkout) for name, task in tasks.items()}
    curves = [
        {f"{folder_of(name)}/curves.csv": {"x": "step", "y": "loss", "title": name}}
        for name in tasks[LAST_STAGE].inputs["trained"]
    ]
    document = {"stages": stages, "metrics": ["reports/metrics.json"], "plots": [*curves, CONFUSION]}
    return HEADER + yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=110)

"""A folder in which `dvc repro` runs the pipeline."""

import os
import shutil
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import yaml

from earmark.digests import digest_path
from earmark.errors import EarmarkError
from earmark.files import atomic
from earmark.pipeline.workflow import upgrade
from earmark.pipeline.workflow.dvc_file import (
    HEADER,
    NO_INPUT,
    dvc_name,
    dvc_stage,
    dvc_text,
    folder_of,
    is_checkout,
)
from earmark.pipeline.workflow.experiments import make_missing_inputs, same_code
from earmark.pipeline.workflow.params import Task, read_tasks, read_tree, tasks_of, unknown
from earmark.pipeline.workflow.presets import params_text, preset_with
from earmark.pipeline.workflow.runner import Folders, run_task
from earmark.pipeline.workflow.tracking import PipelineRun, dvc_experiment

SCRATCH = Path(".earmark")
IGNORED = [
    "/.earmark/",
    "/artifacts/",
    "/reports/",
    "/mlflow.db*",
    "/mlruns/",
    "/params.yaml.old",
    "/dvc_plots/",
]


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="\n")


def init(folder: Path, preset: str, changes: Iterable[str]) -> None:
    """Make a DVC project, and a git repository unless the folder lies in one: experiments need it."""
    from dvc.repo import Repo
    from scmrepo.exceptions import SCMError
    from scmrepo.git import Git

    for name in ("params.yaml", "dvc.yaml"):
        if (folder / name).exists():
            raise EarmarkError(f"{folder / name}: already exists; `earmark preset` changes a workspace")
    text = params_text(preset_with(preset, changes), preset)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        git = Git(folder)
    except SCMError:
        git = Git.init(str(folder))
    with git:
        nested = Path(git.root_dir).resolve() != folder.resolve()
    _add_lines(folder / ".gitignore", IGNORED)
    if not (folder / ".dvc").exists():
        os.environ["DVC_NO_ANALYTICS"] = "1"
        with Repo.init(str(folder), subdir=nested) as repo, repo.config.edit() as config:
            config["core"].update(analytics=False, check_update=False)
    write_text(folder / "params.yaml", text)
    render(folder)


def switch_preset(folder: Path, preset: str, changes: Iterable[str]) -> None:
    """Rewrite params.yaml and dvc.yaml. The earlier settings stay in params.yaml.old."""
    if not (folder / ".dvc").is_dir():
        raise EarmarkError(f"{folder.resolve()}: not a workspace; `earmark init` makes one")
    text = params_text(preset_with(preset, changes), preset)
    _require_ours(folder / "dvc.yaml")
    _replace_params(folder, text)
    render(folder)


def upgrade_params(folder: Path) -> str | None:
    """Upgrade a params.yaml from an earlier release. Return the preset that its new settings come from."""
    if not upgrade.is_old(folder / "params.yaml"):
        return None
    text, preset = upgrade.upgraded(folder / "params.yaml")
    _require_ours(folder / "dvc.yaml")
    _replace_params(folder, text)
    return preset


def _replace_params(folder: Path, text: str) -> None:
    path = folder / "params.yaml"
    if upgrade.is_old(path):
        upgrade.keep_partition(folder)
    if path.exists() and path.read_bytes() != text.encode():
        shutil.copyfile(path, folder / "params.yaml.old")
    write_text(path, text)


def render(folder: Path) -> None:
    text = dvc_text(read_tasks(folder / "params.yaml"), is_checkout(folder))
    _require_ours(folder / "dvc.yaml")
    write_text(folder / "dvc.yaml", text)


def run(name: str, params: Path, inputs: Folders, output: Path) -> None:
    """Run one task of a params.yaml."""
    tree = read_tree(params)
    tasks = tasks_of(tree, str(params))
    in_dvc = "DVC_STAGE" in os.environ
    if name not in tasks:
        if in_dvc and dvc_experiment():  # It has skipped this task, but DVC expects a folder.
            output.mkdir(parents=True, exist_ok=True)
            return
        advice = "; run `earmark render` after removing a task" if in_dvc else ""
        raise EarmarkError(f"{params}: the task {name} is {unknown(name, tasks)}{advice}")
    if in_dvc:
        check(params.parent, tasks, tasks[name])
        make_missing_inputs(tasks, tasks[name], chain(*inputs.values()))
        # DVC's command also names inputs that are null, and any that an experiment has taken from a list.
        inputs = {key: [Path(folder_of(each)) for each in own] for key, own in tasks[name].inputs.items()}
    home = Path(os.environ.get("DVC_ROOT", params.parent))  # `dvc exp run --temp` works in a copy
    run_task(tasks[name], inputs, output, SCRATCH, PipelineRun(tree), memory=home)


def check(folder: Path, tasks: dict[str, Task], running: Task) -> None:
    """Refuse to work for a dvc.yaml that no longer matches, or ahead of a mistake further down.

    Checking every task imports every stage, so only the first task to run after an edit does it.
    """
    stamp = folder / SCRATCH / "checked"
    edit = digest_path(folder / "params.yaml") + digest_path(folder / "dvc.yaml")
    checked = stamp.exists() and stamp.read_text() == edit
    unchecked = [running] if checked else tasks.values()
    expected = {dvc_name(task.name): dvc_stage(task, is_checkout(folder)) for task in unchecked}
    stages = yaml.safe_load((folder / "dvc.yaml").read_bytes())["stages"]
    stale = [name for name, stage in expected.items() if stages.get(name) != stage]
    stale += sorted(stages.keys() - {*NO_INPUT, *map(dvc_name, tasks)})
    current_code = all(same_code(stages[name], expected[name]) for name in stages.keys() & expected.keys())
    if stale and current_code and dvc_experiment():
        render(folder)  # so that later runs know the experiment's graph
        return
    if stale:
        raise EarmarkError(f"dvc.yaml: out of date for {stale[0]}; run `earmark render`, then repeat this")
    write_text(stamp, edit)


def _require_ours(path: Path) -> None:
    if path.exists() and HEADER.strip().encode() not in path.read_bytes():
        raise EarmarkError(f"{path}: earmark did not write this file, and will not overwrite it")


def _add_lines(path: Path, lines: list[str]) -> None:
    present = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    write_text(path, "\n".join(present + [line for line in lines if line not in present]) + "\n")

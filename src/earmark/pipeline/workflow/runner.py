"""Runs one task: validation, seeding, resuming, tracking, and an output that is whole or absent."""

import json
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from pydantic import BaseModel

from earmark.digests import digest, digest_path
from earmark.errors import EarmarkError
from earmark.files import atomic
from earmark.pipeline.job import Job, Upstream
from earmark.pipeline.workflow.code import code_digest, load_stage, outside_sources
from earmark.pipeline.workflow.cores import ThreadLimiter
from earmark.pipeline.workflow.devices import is_first_process, spread_over_gpus
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.params import Task, Tree, unknown
from earmark.pipeline.workflow.tracking import PipelineRun, track, without_secrets
from earmark.pipeline.workflow.wiring import Every

RECORD = "task.json"
Folders = Mapping[str, list[Path]]


def run_task(
    task: Task,
    inputs: Folders,
    output: Path,
    scratch: Path,
    pipeline: PipelineRun,
    memory: Path | None = None,
) -> None:
    """Fill `output`.

    The work happens in a folder of `scratch` named for everything that decides the result. A later
    attempt finds its checkpoints there, or the finished output if only MLflow failed.
    """
    limiter = ThreadLimiter(task.name)
    spread_over_gpus(task.stage)
    params = task.params()
    _check_folders(task, inputs, output)
    attempt = attempt_folder(task, inputs, scratch)
    staged = attempt / "output"
    finished = GRAPH[task.stage].repeatable and (staged / RECORD).exists()
    if not is_first_process():
        if not finished:
            with tempfile.TemporaryDirectory() as discarded:
                _execute(task, inputs, Path(discarded), Job(task.seed, attempt / "checkpoints"))
        return
    attempt.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(attempt.with_suffix(".lock")):
        attempt.mkdir(exist_ok=True)
        with track(task, params, pipeline, attempt) as run:

            def log(metrics: Mapping[str, float], step: int) -> None:
                run.log(metrics, step)
                limiter.adjust()

            if not (finished and staged.exists()):
                started = time.monotonic()
                limiter.adjust()
                job = Job(task.seed, attempt / "checkpoints", log, memory=memory)
                metrics = _execute(task, inputs, staged, job)
                _write_record(task, params, metrics, staged)
                print(f"{task.name}: finished in {time.monotonic() - started:.0f} s", file=sys.stderr)
            corpus = staged if task.stage == "sync" else next(iter(inputs.get("corpus", [])), None)
            run.finish(read_record(staged)["metrics"], staged, corpus)
        _publish(staged, output)
        shutil.rmtree(attempt)


def _execute(task: Task, inputs: Folders, output: Path, job: Job) -> dict[str, float]:
    """Seed, then call the stage on an empty folder."""
    stage = load_stage(task.stage)
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir(parents=True)
    job.checkpoints.mkdir(parents=True, exist_ok=True)
    random.seed(task.seed)
    np.random.seed(task.seed)
    if stage.RESOURCES.torch:
        import torch

        torch.manual_seed(task.seed)
    job = replace(job, upstream=upstream_of(chain(*inputs.values())))
    return stage.run(task.params(), _stage_inputs(task, inputs), stage.Outputs(output), job)


def run_share(task: Task, inputs: Folders, scratch: Path, share: int, shares: int, memory: Path) -> None:
    """Make some of a task's pieces, and leave them where `run_task` will look."""
    checkpoints = attempt_folder(task, inputs, scratch) / "checkpoints"
    job = Job(task.seed, checkpoints, share=share, shares=shares, memory=memory)
    job = replace(job, upstream=upstream_of(chain(*inputs.values())))
    load_stage(task.stage).make_pieces(task.params(), _stage_inputs(task, inputs), job)


def _stage_inputs(task: Task, inputs: Folders) -> Any:
    given: dict[str, Any] = {}
    for key, feed in GRAPH[task.stage].inputs.items():
        folders = inputs.get(key, [])
        given[key] = folders if isinstance(feed, Every) else next(iter(folders), None)
    return load_stage(task.stage).Inputs(**given)


def attempt_folder(task: Task, inputs: Folders, scratch: Path) -> Path:
    """Shared only by attempts with the same parameters, seed, code and data."""
    params = task.params()
    data = {key: [_input_digest(folder) for folder in folders] for key, folders in inputs.items() if folders}
    if GRAPH[task.stage].repeatable:
        data[""] = [digest_path(Path(source)) for source in outside_sources(task.stage, params)]
    causes = [params.model_dump(mode="json"), task.seed, code_digest(task.stage), data]
    return scratch.absolute() / task.name / digest(causes)


def read_record(folder: Path) -> Tree:
    return json.loads((folder / RECORD).read_bytes())


def upstream_of(folders: Iterable[Path]) -> dict[Path, Upstream]:
    upstream = {folder: Upstream(folder.name) for folder in folders}
    for folder in upstream:
        if (folder / RECORD).exists():
            record = read_record(folder)
            upstream[folder] = Upstream(record["task"], record["seed"], record["params"], record["metrics"])
    return upstream


def _input_digest(folder: Path) -> str:
    if not (folder / RECORD).exists():
        return f"{folder.name}:{digest_path(folder)}"
    return "{task}:{digest}".format_map(read_record(folder))


def _write_record(task: Task, params: BaseModel, metrics: dict[str, float], folder: Path) -> None:
    """Written last, so it also marks the folder as finished. The same work gives the same bytes."""
    record = {
        "stage": task.stage,
        "task": task.name,
        "seed": task.seed,
        "params": without_secrets(params.model_dump(mode="json")),
        "metrics": {name: float(value) for name, value in metrics.items()},
        "digest": digest_path(folder),
    }
    with atomic(folder / RECORD) as temporary:
        temporary.write_text(json.dumps(record, indent=1) + "\n")


def _check_folders(task: Task, inputs: Folders, output: Path) -> None:
    feeds = GRAPH[task.stage].inputs
    for key in inputs.keys() - feeds.keys():
        raise EarmarkError(f"{task.name}: the input {key} is {unknown(key, feeds)}")
    for key, feed in feeds.items():
        folders = inputs.get(key, [])
        if not isinstance(feed, Every) and not (0 if feed.optional else 1) <= len(folders) <= 1:
            raise EarmarkError(f"{task.name}: give one folder as --input {key}=FOLDER")
        for folder in folders:
            if not folder.is_dir():
                raise EarmarkError(f"{folder}: no such folder, for the input {key} of {task.name}")
            if folder.resolve().is_relative_to(output.resolve()):
                raise EarmarkError(f"{output}: the output would overwrite the input {key}")
    with suppress(FileNotFoundError):
        if any(output.iterdir()) and not (
            (output / RECORD).exists() and read_record(output)["task"] == task.name
        ):
            raise EarmarkError(f"{output}: holds files that {task.name} did not write; choose another folder")


def _publish(staged: Path, output: Path) -> None:
    """Arrive beside the output first: from another file system that is a copy, and may be cut short."""
    arriving = output.absolute().with_name(f".{output.absolute().name}.arriving")
    arriving.parent.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(arriving, ignore_errors=True)
    shutil.move(staged, arriving)
    shutil.rmtree(output, ignore_errors=True)
    arriving.rename(output)

"""MLflow: a parent run for each run of the pipeline, and a child for each attempt at a task."""

import json
import os
import re
import shlex
import shutil
import subprocess
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psutil
from pydantic import BaseModel

from earmark.digests import files_under
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.params import Task, Tree, flat
from earmark.registry.store import connect

if TYPE_CHECKING:
    from mlflow import MlflowClient

SECONDS_BETWEEN_SENDS = 15
LARGEST_ARTIFACT = 5_000_000
LOGGED_SUFFIXES = {".csv", ".html", ".json", ".md", ".png", ".svg"}


def _run_name() -> str:
    """The tasks of one `dvc repro` share the name of its process, the nearest ancestor outside the stage."""
    if name := os.environ.get("EARMARK_RUN"):
        return name
    if stage := os.environ.get("DVC_STAGE"):
        with suppress(psutil.Error):
            for parent in psutil.Process().parents():
                if parent.environ().get("DVC_STAGE") != stage:
                    return f"dvc-{parent.create_time():.0f}-{parent.pid}"
    return f"stage-{time.time_ns()}"


@dataclass(frozen=True)
class PipelineRun:
    tree: Tree
    id: str = field(default_factory=_run_name)
    """Tasks that give the same id share a parent run."""
    closed_by_tasks: bool = True
    """DVC has no last step that always runs, so each task leaves its own status on the parent."""


def without_secrets(value: Any) -> Any:
    """Strip the user, password and query from every URL in a value."""
    if isinstance(value, dict):
        return {key: without_secrets(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [without_secrets(inner) for inner in value]
    if isinstance(value, str):
        return re.sub(r"(\w://)(?:[^/\s]*@)?([^\s?]*)(?:\?\S*)?", r"\1\2", value)
    return value


@contextmanager
def reaching_mlflow(consequence: str) -> Iterator[None]:
    """MLflow's failures come as the exceptions of whichever database, HTTP or S3 client lies behind it."""
    try:
        yield
    except EarmarkError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:300]
        where = os.environ.get("MLFLOW_TRACKING_URI")
        raise EarmarkError(without_secrets(f"MLflow at {where} failed; {consequence}: {cause}")) from error


def experiment_id(client: "MlflowClient") -> str:
    """The environment then leads a stage's own calls to the same experiment."""
    from mlflow.exceptions import MlflowException

    name = os.environ.setdefault("MLFLOW_EXPERIMENT_NAME", "earmark")
    if (experiment := client.get_experiment_by_name(name)) is None:
        try:
            return client.create_experiment(name)
        except MlflowException:  # another task may have made it meanwhile
            if (experiment := client.get_experiment_by_name(name)) is None:
                raise
    if experiment.lifecycle_stage == "deleted":
        restore = f"mlflow experiments restore --experiment-id {experiment.experiment_id}"
        raise EarmarkError(
            f"the MLflow experiment {name!r} was deleted; restore it with "
            f"`MLFLOW_TRACKING_URI={shlex.quote(without_secrets(client.tracking_uri))} {restore}`, "
            "or set MLFLOW_EXPERIMENT_NAME to another"
        )
    return experiment.experiment_id


def parent_run(client: "MlflowClient", experiment: str, pipeline: PipelineRun) -> str:
    """Find the pipeline's run, or start it."""
    query = f"tags.earmark.pipeline_run = {json.dumps(pipeline.id)}"
    if found := client.search_runs([experiment], query, max_results=1):
        return found[0].info.run_id
    tags = {"earmark.pipeline_run": pipeline.id, **_source_tags()}
    run = client.create_run(experiment, tags=tags, run_name=dvc_experiment() or pipeline.id).info.run_id
    client.log_batch(run, params=_params(pipeline.tree))
    return run


class TaskRun:
    """A child run. Curves go to a journal first, so that an attempt that resumes has them whole."""

    def __init__(self, task: Task, params: BaseModel, pipeline: PipelineRun, attempt: Path) -> None:
        self.task, self.pipeline, self.journal = task, pipeline, attempt / "curves.jsonl"
        self.sent: set[tuple[str, int]] = set()
        self.next_send = time.monotonic() + SECONDS_BETWEEN_SENDS
        self.client = connect(create=True)
        experiment = experiment_id(self.client)
        self.parent = parent_run(self.client, experiment, pipeline)
        tags = {"mlflow.parentRunId": self.parent, "earmark.stage": task.stage, **_source_tags()}
        self.id = self.client.create_run(experiment, tags=tags, run_name=task.name).info.run_id
        settings = {**params.model_dump(mode="json"), "seed": task.seed, "inputs": task.inputs}
        self.client.log_batch(self.id, params=_params(settings))
        self._replace_attempt(attempt / "run.json")
        if pipeline.closed_by_tasks:
            self.client.update_run(self.parent, status="RUNNING")

    def log(self, metrics: Mapping[str, float], step: int) -> None:
        with self.journal.open("a") as journal:
            journal.write("\n" + json.dumps([step, {name: float(value) for name, value in metrics.items()}]))
        if time.monotonic() >= self.next_send:
            try:
                with reaching_mlflow("training goes on, and its curves are sent at the end"):
                    self._send_curves()
                self.next_send = time.monotonic() + SECONDS_BETWEEN_SENDS
            except EarmarkError as error:
                warnings.warn(str(error), EarmarkWarning, stacklevel=2)
                self.next_send = float("inf")

    def finish(self, metrics: dict[str, float], output: Path, corpus: Path | None) -> None:
        data_hash = _data_hash(corpus) if corpus else None
        with reaching_mlflow(f"the finished work of {self.task.name} is kept, so run it again to log it"):
            last = self._send_curves()
            results = _metrics({(name, last): value for name, value in metrics.items()})
            self.client.log_batch(self.id, metrics=results)
            if self.task.stage == list(GRAPH)[-1]:
                self.client.log_batch(self.parent, metrics=results)
            for run in (self.id, self.parent) if data_hash else ():
                self.client.set_tag(run, "earmark.data_hash", data_hash)
            for file in files_under(output):
                if file.suffix in LOGGED_SUFFIXES and file.stat().st_size <= LARGEST_ARTIFACT:
                    folder = file.parent.relative_to(output)
                    self.client.log_artifact(self.id, str(file), folder.as_posix() if folder.parts else None)
            self.close("FINISHED")

    def close(self, status: str) -> None:
        self.client.set_terminated(self.id, status)
        if self.pipeline.closed_by_tasks:
            self.client.set_terminated(self.parent, status)

    def _send_curves(self) -> int:
        """Send the points that this run lacks, and return the last step."""
        points: dict[tuple[str, int], float] = {}
        for line in self.journal.read_text().splitlines() if self.journal.exists() else []:
            with suppress(json.JSONDecodeError):  # a line that a crash cut short
                step, values = json.loads(line)
                points.update({(name, step): value for name, value in values.items()})
        unsent = {point: value for point, value in points.items() if point not in self.sent}
        self.client.log_batch(self.id, metrics=_metrics(unsent))
        self.sent.update(unsent)
        return max((step for _, step in points), default=0)

    def _replace_attempt(self, note: Path) -> None:
        """An attempt that was killed could not close its runs."""
        from mlflow.exceptions import MlflowException

        with suppress(FileNotFoundError, json.JSONDecodeError, MlflowException):  # or it used another server
            for run in set(json.loads(note.read_text())) - {self.parent}:
                if self.client.get_run(run).info.status == "RUNNING":
                    self.client.set_terminated(run, "KILLED")
        note.write_text(json.dumps([self.id, self.parent] if self.pipeline.closed_by_tasks else [self.id]))


@contextmanager
def track(task: Task, params: BaseModel, pipeline: PipelineRun, attempt: Path) -> Iterator[TaskRun]:
    with reaching_mlflow(f"{task.name} did not start"):
        run = TaskRun(task, params, pipeline, attempt)
    os.environ["MLFLOW_RUN_ID"] = run.id
    try:
        yield run
    except BaseException as error:
        with suppress(Exception):  # the first failure is the one to report
            run.close("KILLED" if isinstance(error, KeyboardInterrupt) else "FAILED")
        raise
    finally:
        os.environ.pop("MLFLOW_RUN_ID", None)


def _data_hash(corpus: Path) -> str:
    from earmark.pipeline.corpora.corpus import Corpus

    return Corpus(corpus).hash


def git_commit() -> str:
    """With `-dirty` if there are edits. An image has no repository, and is told its commit when built."""
    if commit := os.environ.get("EARMARK_COMMIT"):
        return commit
    if not shutil.which("git"):
        return ""
    command = ["git", "describe", "--always", "--abbrev=40", "--exclude=*", "--dirty"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def dvc_experiment() -> str:
    """The name of the `dvc exp run` that this task is part of, if any."""
    return os.environ.get("DVC_EXP_NAME", "")


def _source_tags() -> dict[str, str]:
    tags = {"dvc.experiment": dvc_experiment()} if dvc_experiment() else {}
    if not (commit := git_commit()):
        return tags
    clean = commit.removesuffix("-dirty")
    return tags | {"mlflow.source.git.commit": clean, "mlflow.source.git.dirty": str(clean != commit).lower()}


def _name(text: str) -> str:
    return re.sub(r"[^\w\-. /]", "_", text)


def _params(tree: Tree) -> list[Any]:
    from mlflow.entities import Param

    return [Param(_name(key), str(value)[:6000]) for key, value in flat(without_secrets(tree))]


def _metrics(points: dict[tuple[str, int], float]) -> list[Any]:
    from mlflow.entities import Metric

    now = int(time.time() * 1000)
    return [Metric(_name(name), value, now, step) for (name, step), value in points.items()]

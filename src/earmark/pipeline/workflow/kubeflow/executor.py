"""Inside a container: Kubeflow's description of a step, and running a task from it.

A container component gets its parameters and artifacts as one JSON document, and must answer with another,
or its artifacts are dropped. Nothing here imports kfp, which the images do not hold.
"""

import json
import math
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from earmark.digests import digest
from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.devices import is_first_process, require_gpus
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.params import Tree, parse_yaml, task_of
from earmark.pipeline.workflow.runner import RECORD, read_record, run_share, run_task
from earmark.pipeline.workflow.tracking import PipelineRun

SCRATCH = "/scratch"
S3_VARIABLES = {
    name: f"EARMARK_{name}"
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_ENDPOINT_URL", "AWS_DEFAULT_REGION")
}
"""Their names in the pod. Under the usual ones, Kubeflow's launcher would use them for its own store."""


class Step:
    def __init__(self, executor_input: str) -> None:
        document = json.loads(executor_input)
        self.parameters: Tree = document.get("inputs", {}).get("parameterValues", {})
        self._inputs: Tree = document.get("inputs", {}).get("artifacts", {})
        self._outputs: Tree = document["outputs"]
        _restore_s3_variables()

    def input(self, name: str) -> Path:
        return _mounted(self._inputs[name]["artifacts"][0])

    def tasks(self, inputs: Iterable[str] = GRAPH) -> dict[str, Path]:
        """The folders in those inputs, by the task that made each. An artifact is one, or holds several."""
        folders: list[Path] = []
        for name in inputs:
            for path in map(_mounted, self._inputs.get(name, {}).get("artifacts", [])):
                folders += [path] if (path / RECORD).exists() else sorted(path.iterdir())
        return {read_record(folder)["task"]: folder for folder in folders}

    def output(self, name: str, **metadata: Any) -> Path:
        """Where an output artifact belongs. The UI shows its metadata."""
        artifact = self._outputs["artifacts"][name]["artifacts"][0]
        artifact.setdefault("metadata", {}).update(metadata)
        _mounted(artifact).parent.mkdir(parents=True, exist_ok=True)
        return _mounted(artifact)

    def pipeline_run(self, tree: Tree) -> PipelineRun:
        """Point MLflow at the form's server. The run's id comes in EARMARK_RUN, outside the cache key."""
        if uri := self.parameters.get("tracking_uri"):
            os.environ["MLFLOW_TRACKING_URI"] = uri
        return PipelineRun(tree, closed_by_tasks=False)

    def answer(self, **parameters: Any) -> None:
        for name, value in parameters.items():
            text = value if isinstance(value, str) else json.dumps(value)
            _write(self._outputs["parameters"][name]["outputFile"], text)
        artifacts = {
            name: {"artifacts": [{key: artifact.get(key) for key in ("name", "uri", "metadata")}]}
            for name, group in self._outputs.get("artifacts", {}).items()
            for artifact in group["artifacts"]
        }
        _write(self._outputs["outputFile"], json.dumps({"artifacts": artifacts}))


def output_name(stage: str) -> str:
    return load_stage(stage).Outputs._fields[0]


def run_stage(stage: str, step: Step) -> None:
    """Run the task that the `task` parameter describes, on the artifacts that its wiring picks."""
    order = parse_yaml(step.parameters.get("task", ""), "task") or {}
    name = f"{stage}/{order.get('name', 'main')}" if GRAPH[stage].fans_out else stage
    _use_request(step.parameters)
    upstream = step.tasks()
    task = task_of(name, order.get("seed", 0), order.get("settings", {}), upstream, "task")
    output = step.output(output_name(stage), task=name)
    inputs = {key: [upstream[feeder] for feeder in feeders] for key, feeders in task.inputs.items()}
    scratch = Path(os.environ.get("EARMARK_SCRATCH", SCRATCH))
    memory = scratch / "sources" / digest(task.settings.get("source"))  # the volume serves every corpus
    if "share" in order:
        share, shares = order["share"]
        run_share(task, inputs, scratch, share, shares, memory)
        output.mkdir(exist_ok=True)
        step.answer()
        return
    run_task(task, inputs, output, scratch, step.pipeline_run({}), memory)
    if not is_first_process():
        return
    metrics = read_record(output)["metrics"]
    step.output("metrics", **{key: value for key, value in metrics.items() if math.isfinite(value)})
    if stage == "report":
        shutil.copyfile(output / "index.html", step.output("page"))
        step.output("confusion", confusionMatrix=_confusion(output / "confusion.json"))
    step.answer()


def _use_request(parameters: Tree) -> None:
    """Libraries count the node's cores, not the pod's. torch reads the variable when it is first imported."""
    gpus = int(parameters.get("gpus") or 0)
    os.environ["EARMARK_GPUS"] = str(gpus)
    if cpus := parameters.get("cpus"):
        threads = max(1, int(cpus) // max(1, gpus))  # there is a process for each GPU
        os.environ["OMP_NUM_THREADS"] = str(threads)
        threadpool_limits(threads)
    if gpus:
        require_gpus(gpus)


def _restore_s3_variables() -> None:
    given = {name: os.environ[alias] for name, alias in S3_VARIABLES.items() if alias in os.environ}
    if "AWS_ACCESS_KEY_ID" in given:
        os.environ.pop("AWS_SESSION_TOKEN", None)  # it belongs to the launcher's keys
    os.environ.update(given)


def _confusion(path: Path) -> Tree:
    table = json.loads(path.read_bytes())
    return {
        "annotationSpecs": [{"displayName": label} for label in table["labels"]],
        "rows": [{"row": row} for row in table["matrix"]],
    }


def _mounted(artifact: Tree) -> Path:
    """Kubeflow's launcher copies object storage to and from these folders."""
    return Path(re.sub(r"^(minio|s3)://", r"/\1/", re.sub(r"^gs://", "/gcs/", artifact["uri"])))


def _write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)

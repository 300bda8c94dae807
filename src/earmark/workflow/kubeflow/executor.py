"""Inside a container: Kubeflow's description of a step, and running a task from it.

A container component gets its parameters and artifacts as one JSON document, and must answer with another,
or its artifacts are dropped. Nothing here imports kfp, which the images do not hold.
"""

import json
import math
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from earmark.workflow.code import load_stage
from earmark.workflow.devices import is_first_process
from earmark.workflow.graph import GRAPH
from earmark.workflow.params import Tree, parse_yaml, task_of
from earmark.workflow.runner import read_record, run_share, run_task
from earmark.workflow.tracking import PipelineRun

SCRATCH = "/scratch"


class Step:
    def __init__(self, executor_input: str) -> None:
        document = json.loads(executor_input)
        self.parameters: Tree = document["inputs"].get("parameterValues", {})
        self._inputs: Tree = document["inputs"].get("artifacts", {})
        self._outputs: Tree = document["outputs"]

    def input(self, name: str) -> Path:
        return _mounted(self._inputs[name]["artifacts"][0])

    def upstream(self) -> dict[str, Path]:
        """The input artifacts, by the name of the task that made each."""
        groups = [group for name, group in self._inputs.items() if name in GRAPH]
        artifacts = [artifact for group in groups for artifact in group.get("artifacts", [])]
        return {read_record(folder)["task"]: folder for folder in map(_mounted, artifacts)}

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
    upstream = step.upstream()
    task = task_of(name, order.get("seed", 0), order.get("settings", {}), upstream, "task")
    os.environ["EARMARK_GPUS"] = str(int(step.parameters.get("gpus", 0)))
    output = step.output(output_name(stage), task=name)
    with tempfile.TemporaryDirectory() as links:
        for feeder, folder in upstream.items():  # stages know their inputs by folder name
            Path(links, feeder).parent.mkdir(exist_ok=True)
            Path(links, feeder).symlink_to(folder)
        inputs = {key: [Path(links, feeder) for feeder in feeders] for key, feeders in task.inputs.items()}
        scratch = Path(os.environ.get("EARMARK_SCRATCH", SCRATCH))
        if "share" in order:
            run_share(task, inputs, scratch, *order["share"])
            output.mkdir(exist_ok=True)
            step.answer()
            return
        run_task(task, inputs, output, scratch, step.pipeline_run({}))
    if not is_first_process():
        return
    metrics = read_record(output)["metrics"]
    step.output("metrics", **{key: value for key, value in metrics.items() if math.isfinite(value)})
    if stage == "report":
        shutil.copyfile(output / "index.html", step.output("page"))
        step.output("confusion", confusionMatrix=_confusion(output / "confusion.json"))
    step.answer()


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

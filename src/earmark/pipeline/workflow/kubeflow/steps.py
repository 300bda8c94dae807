"""The steps that a cluster run has beside the stages."""

import json
import shutil
from collections.abc import Mapping
from importlib.util import find_spec
from itertools import chain
from typing import Any

from earmark.digests import digest
from earmark.errors import EarmarkError
from earmark.pipeline.workflow.devices import require_cuda_build
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.kubeflow.executor import Step
from earmark.pipeline.workflow.kubeflow.form import FORM, Form
from earmark.pipeline.workflow.kubeflow.versions import version_of
from earmark.pipeline.workflow.params import Task, Tree, tasks_of, validated
from earmark.pipeline.workflow.presets import params_text
from earmark.pipeline.workflow.tracking import experiment_id, parent_run, reaching_mlflow
from earmark.pipeline.workflow.wiring import Every, stage_of
from earmark.registry.store import connect

UNRECORDED = "the run's status was not recorded"


def plan(step: Step) -> None:
    """Check the form, look at the data, start the MLflow run, and give each task its orders."""
    form = validated(Form, step.parameters, f"{FORM}: ")
    tree = form.tree()
    if form.gpus:
        require_cuda_build(form.gpus)
    if tree["distill_embedding"]["speech_teacher"] and not find_spec("transformers"):
        raise EarmarkError(  # the stage itself would say so only after every tagger had trained
            f"{FORM}: a speech teacher needs transformers, which the images do not hold;"
            " add distill_embedding.speech_teacher=null to overrides"
        )
    orders: dict[str, Any] = {"all_gpus": str(form.gpus), "one_gpu": str(min(form.gpus, 1))}
    for stage, request in form.requests().items():
        orders |= {f"{stage}_{name}": quantity for name, quantity in request.quantities().items()}
    for task, order in orders_for(tasks_of(tree, FORM)).items():
        stage = stage_of(task)
        if GRAPH[stage].fans_out:
            orders.setdefault(stage, []).append(json.dumps(order))
        else:
            orders[stage] = json.dumps(order)
        if GRAPH[stage].splits:
            shares = [order | {"share": [share, form.shares]} for share in range(form.shares)]
            orders[f"{stage}_shares"] = list(map(json.dumps, shares))
    step.output("params").write_text(params_text(tree, form.preset), encoding="utf-8")
    pipeline = step.pipeline_run(tree)
    with reaching_mlflow("the run did not start"):
        client = connect(create=True)
        parent_run(client, experiment_id(client), pipeline)
    step.answer(**orders)


def orders_for(tasks: Mapping[str, Task]) -> dict[str, Tree]:
    """All that decides each task's result, and nothing else: it is a cache key.

    That includes the orders of the tasks that feed it, since a back end may key an artifact by name alone.
    """
    orders: dict[str, Tree] = {}
    for name, task in tasks.items():
        upstream = digest([orders[feeder] for feeder in chain(*task.inputs.values())])
        orders[name] = _order(task) | {"upstream": upstream}
    return orders


def _order(task: Task) -> Tree:
    feeds = GRAPH[task.stage].inputs
    inputs = {
        key: feeders if isinstance(feeds[key], Every) else next(iter(feeders), None)
        for key, feeders in task.inputs.items()
    }
    settings = {**task.settings, "inputs": inputs}
    name = task.name.rpartition("/")[2]
    return {"name": name, "seed": task.seed, "version": version_of(task), "settings": settings}


def gather(step: Step) -> None:
    """Put the outputs of a stage's tasks in one folder. A list of artifacts cannot enter a later loop."""
    gathered = step.output("gathered")
    for task, folder in step.tasks(["parts"]).items():
        shutil.copytree(folder, gathered / task.rpartition("/")[2])
    step.answer()


def publish(step: Step) -> None:
    """Push every output and its lock file to a DVC remote, if one is named, and mark the run finished."""
    pipeline, location = step.pipeline_run({}), ""
    if remote := step.parameters.get("publish_to"):
        from earmark.pipeline.workflow.publish import publish_run

        location = publish_run(step.input("params"), step.tasks(), remote, pipeline.id)
    with reaching_mlflow(UNRECORDED):
        client = connect(create=True)
        client.set_terminated(parent_run(client, experiment_id(client), pipeline), "FINISHED")
    step.answer(location=location)


def finish(step: Step) -> None:
    """Close what is left open in MLflow. The run has failed unless publish marked it finished."""
    pipeline = step.pipeline_run({})
    with reaching_mlflow(UNRECORDED):
        client = connect(create=True)
        experiment = experiment_id(client)
        parent = parent_run(client, experiment, pipeline)
        left_open = f"tags.mlflow.parentRunId = '{parent}' and attributes.status = 'RUNNING'"
        for child in client.search_runs([experiment], left_open):
            client.set_terminated(child.info.run_id, "KILLED")
        if client.get_run(parent).info.status != "FINISHED":
            client.set_terminated(parent, "FAILED")
    step.answer()


STEPS = {"plan": plan, "gather": gather, "publish": publish, "finish": finish}

"""The three steps that a cluster run has beside the stages."""

import json
from typing import Any

from earmark.workflow.graph import GRAPH
from earmark.workflow.kubeflow.executor import Step
from earmark.workflow.kubeflow.form import FORM, Form
from earmark.workflow.kubeflow.versions import version_of
from earmark.workflow.params import Task, tasks_of, validated
from earmark.workflow.presets import params_text
from earmark.workflow.tracking import connect, parent_run, reaching_mlflow
from earmark.workflow.wiring import Every


def plan(step: Step) -> None:
    """Check the form, look at the data, start the MLflow run, and give each task its orders."""
    form = validated(Form, step.parameters, f"{FORM}: ")
    tree = form.tree()
    orders: dict[str, Any] = {}
    for task in tasks_of(tree, FORM).values():
        if GRAPH[task.stage].fans_out:
            orders.setdefault(task.stage, []).append(order_for(task))
        else:
            orders[task.stage] = order_for(task)
        if GRAPH[task.stage].splits:
            order = json.loads(orders[task.stage])
            shares = [order | {"share": [share, form.shares]} for share in range(form.shares)]
            orders[f"{task.stage}_shares"] = list(map(json.dumps, shares))
    step.output("params").write_text(params_text(tree, form.preset), encoding="utf-8")
    pipeline = step.pipeline_run(tree)
    with reaching_mlflow("the run did not start"):
        parent_run(*connect(), pipeline)
    step.answer(**orders, one_gpu=min(form.gpus, 1))


def order_for(task: Task) -> str:
    """All that decides the task's result besides its input artifacts, and nothing else: it is a cache key."""
    feeds = GRAPH[task.stage].inputs
    inputs = {
        key: feeders if isinstance(feeds[key], Every) else next(iter(feeders), None)
        for key, feeders in task.inputs.items()
    }
    settings = {**task.settings, "inputs": inputs}
    name = task.name.rpartition("/")[2]
    return json.dumps({"name": name, "seed": task.seed, "version": version_of(task), "settings": settings})


def publish(step: Step) -> None:
    """Push every output to a DVC remote, with the lock file that names them."""
    from earmark.workflow.publish import publish_run

    run = step.pipeline_run({}).id
    location = publish_run(step.input("params"), step.upstream(), step.parameters["publish_to"], run)
    step.answer(location=location)


def finish(step: Step) -> None:
    """Close the run in MLflow, however it ended. A pod that was killed could not close its own."""
    succeeded = step.parameters["status"]["state"] in ("SUCCEEDED", "COMPLETE")
    pipeline = step.pipeline_run({})
    with reaching_mlflow("the run's status was not recorded"):
        client, experiment = connect()
        parent = parent_run(client, experiment, pipeline)
        left_open = f"tags.mlflow.parentRunId = '{parent}' and attributes.status = 'RUNNING'"
        for child in client.search_runs([experiment], left_open):
            client.set_terminated(child.info.run_id, "KILLED")
        client.set_terminated(parent, "FINISHED" if succeeded else "FAILED")
    step.answer()


STEPS = {"plan": plan, "publish": publish, "finish": finish}

"""The Kubeflow DAG. `plan` decides at run time which tasks there are, so one upload serves every preset.

It keeps to containers, loops and one exit handler: no condition, sub-pipeline or final status.
tests/pipeline/workflow/test_back_end.py has the rules of KFP's back end that give it this shape.
"""

from collections.abc import Mapping
from typing import Any

from kfp import dsl, kubernetes

from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.devices import uses_several_gpus
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.kubeflow.components import FORM_PORTS, component, described
from earmark.pipeline.workflow.kubeflow.executor import S3_VARIABLES, SCRATCH, output_name
from earmark.pipeline.workflow.kubeflow.resources import QUANTITIES, PodRequest

DESCRIPTION = "Train, evaluate and register a model that learns a sound from a few examples."
SECRET = "earmark"
SECRET_KEYS = S3_VARIABLES | {key: key for key in ("MLFLOW_TRACKING_USERNAME", "MLFLOW_TRACKING_PASSWORD")}
VOLUME = "earmark-scratch"
TASKS_AT_ONCE = 4
NEVER_CACHED = ("plan", "register", "report", "publish", "finish")
RETRY_WINDOW = "30d"
"""Counted from a task's first attempt. A retry that is running when it closes is killed."""
STEP_REQUEST = PodRequest(cpus=1, memory_gb=2)


def pipeline(images: Mapping[str, str]) -> Any:
    def dag(**form: Any) -> None:
        tracking = {"tracking_uri": form["tracking_uri"]}
        plan = _add("plan", images, **form).outputs
        with dsl.ExitHandler(_add("finish", images, **tracking)):
            made: dict[str, Any] = {}
            metrics: dict[str, Any] = {}
            for stage, node in GRAPH.items():
                arguments = tracking | _request(stage, plan) | {name: made[name] for name in node.upstream}
                if node.fans_out:
                    earlier = next(metrics[name] for name in node.upstream if name in metrics)
                    made[stage] = _fan_out(stage, images, plan[stage], earlier, arguments)
                    continue
                task = _add(stage, images, task=plan[stage], **arguments)
                made[stage], metrics[stage] = task.outputs[output_name(stage)], task.outputs["metrics"]
                if node.splits:  # shares leave their pieces on the volume, and the stage joins them
                    with dsl.ParallelFor(plan[f"{stage}_shares"]) as order:
                        share = _add(stage, images, f"share_of_{stage}", task=order, **arguments)
                    task.after(share)
            _add("publish", images, params=plan["params"], publish_to=form["publish_to"], **tracking, **made)

    return dsl.pipeline(described("earmark", DESCRIPTION, FORM_PORTS, dag))


def _request(stage: str, plan: Mapping[str, Any]) -> dict[str, Any]:
    """These are arguments of the task too, or kfp's compiler does not bring them into a loop."""
    request = {quantity: plan[f"{stage}_{quantity}"] for quantity in QUANTITIES}
    if load_stage(stage).RESOURCES.gpu:
        request["gpus"] = plan["all_gpus" if uses_several_gpus(stage) else "one_gpu"]
    return request


def _fan_out(stage: str, images: Mapping[str, str], orders: Any, earlier: Any, arguments: Any) -> Any:
    """Run a task for each order, and return one artifact that holds all their outputs.

    The launcher can fetch a cached artifact only if the first artifact of some input is cached too.
    `earlier` is upstream of the tasks, so it is cached whenever one of them is.
    """
    with dsl.ParallelFor(orders, parallelism=TASKS_AT_ONCE) as order:
        task = _add(stage, images, task=order, **arguments)
    parts = dsl.Collected(task.outputs[output_name(stage)])
    gather = _add("gather", images, f"gather_{stage}", parts=parts, earlier=earlier, orders=orders)
    return gather.outputs["gathered"]


def _add(name: str, images: Mapping[str, str], title: str = "", /, **arguments: Any) -> dsl.PipelineTask:
    """Add a component to the pipeline being built, with what it needs of a cluster."""
    task = component(name, images[name], title)(**arguments)
    request = arguments if name in GRAPH else STEP_REQUEST.quantities()
    task.set_cpu_request(request["cpus"])
    task.set_memory_request(request["memory"]).set_memory_limit(request["max_memory"])
    task.set_caching_options(name not in NEVER_CACHED)
    retries = 0 if name == "register" else 2  # a second try could register twice
    task.set_retry(retries, backoff_duration="30s", backoff_max_duration=RETRY_WINDOW)
    kubernetes.use_secret_as_env(task, SECRET, SECRET_KEYS, optional=True)
    kubernetes.use_field_path_as_env(task, "EARMARK_RUN", "metadata.labels['pipeline/runid']")
    if name in GRAPH:
        kubernetes.mount_pvc(task, VOLUME, SCRATCH)  # a retry is a new pod, and finds its checkpoints here
    if "gpus" in request:
        task.set_accelerator_type("nvidia.com/gpu").set_accelerator_limit(request["gpus"])
        kubernetes.empty_dir_mount(task, "shared-memory", "/dev/shm", medium="Memory", size_limit="4Gi")
    return task

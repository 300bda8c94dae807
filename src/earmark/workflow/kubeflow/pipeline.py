"""The Kubeflow DAG. `plan` decides at run time which tasks there are, so one upload serves every preset."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from kfp import dsl, kubernetes

from earmark.stages.contract import Resources
from earmark.workflow.code import load_stage
from earmark.workflow.devices import trains
from earmark.workflow.graph import GRAPH
from earmark.workflow.kubeflow.components import FORM_PORTS, component, described
from earmark.workflow.kubeflow.executor import SCRATCH, output_name

DESCRIPTION = "Train, evaluate and register a model that learns a sound from a few examples."
SECRET = "earmark"
SECRET_KEYS = [
    "AWS_ACCESS_KEY_ID",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_ENDPOINT_URL",
    "AWS_DEFAULT_REGION",
    "MLFLOW_TRACKING_USERNAME",
    "MLFLOW_TRACKING_PASSWORD",
]
VOLUME = "earmark-scratch"
USER = 10001
TASKS_AT_ONCE = 4
NEVER_CACHED = ("plan", "register", "publish", "finish")


def pipeline(images: Mapping[str, str]) -> Any:
    def add(name: str, **arguments: Any) -> dsl.PipelineTask:
        return _on_cluster(name, component(name, images[name])(**arguments))

    def dag(**form: Any) -> None:
        tracking_uri = form["tracking_uri"]
        plan = add("plan", **form)
        with dsl.ExitHandler(add("finish", tracking_uri=tracking_uri), name="stages"):
            made: dict[str, Any] = {}
            for stage, node in GRAPH.items():
                orders = plan.outputs[stage]
                arguments = {feeder: made[feeder] for feeder in node.upstream}
                if trains(stage):
                    arguments["gpus"] = form["gpus"]
                each = dsl.ParallelFor(orders, stage, TASKS_AT_ONCE) if node.fans_out else nullcontext(orders)
                with each as order:
                    task = add(stage, task=order, tracking_uri=tracking_uri, **arguments)
                    if load_stage(stage).RESOURCES.gpu:
                        _with_gpus(task, form["gpus"] if trains(stage) else plan.outputs["one_gpu"])
                output = task.outputs[output_name(stage)]
                made[stage] = dsl.Collected(output) if node.fans_out else output
            with dsl.If(form["publish_to"] != "", name="publishing"):
                add("publish", params=plan.outputs["params"], publish_to=form["publish_to"], **made)

    return dsl.pipeline(described("earmark", DESCRIPTION, FORM_PORTS, dag))


def _on_cluster(name: str, task: dsl.PipelineTask) -> dsl.PipelineTask:
    needs = load_stage(name).RESOURCES if name in GRAPH else Resources(cpus=1, memory_gb=2)
    task.set_cpu_request(str(needs.cpus))
    task.set_memory_request(f"{needs.memory_gb}Gi").set_memory_limit(f"{2 * needs.memory_gb}Gi")
    task.set_caching_options(name not in NEVER_CACHED)
    task.set_retry(
        0 if name == "register" else 2, backoff_duration="30s"
    )  # a second try could register twice
    kubernetes.set_security_context(task, run_as_user=USER, run_as_group=USER, run_as_non_root=True)
    kubernetes.use_secret_as_env(task, SECRET, {key: key for key in SECRET_KEYS}, optional=True)
    kubernetes.use_field_path_as_env(task, "EARMARK_RUN", "metadata.labels['pipeline/runid']")
    if name in GRAPH:
        kubernetes.mount_pvc(task, VOLUME, SCRATCH)  # a retry is a new pod, and finds its checkpoints here
    return task


def _with_gpus(task: dsl.PipelineTask, count: Any) -> None:
    task.set_accelerator_type("nvidia.com/gpu").set_accelerator_limit(count)
    kubernetes.empty_dir_mount(task, "shared-memory", "/dev/shm", medium="Memory", size_limit="4Gi")

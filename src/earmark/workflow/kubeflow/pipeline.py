"""The Kubeflow DAG. `plan` decides at run time which tasks there are, so one upload serves every preset."""

from collections.abc import Mapping
from typing import Any

from kfp import dsl, kubernetes

from earmark.stages.contract import Resources
from earmark.workflow.code import load_stage
from earmark.workflow.devices import trains
from earmark.workflow.graph import GRAPH, SPLIT_STAGES
from earmark.workflow.kubeflow.components import (
    FORM_PORTS,
    Port,
    artifacts_of,
    component,
    described,
    description,
    input_ports,
    list_of,
)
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
    loops = {stage: _fan_out(stage, images) for stage, node in GRAPH.items() if node.fans_out}
    splits = {stage: _split(stage, images) for stage in SPLIT_STAGES}

    def dag(**form: Any) -> None:
        tracking = {"tracking_uri": form["tracking_uri"]}
        plan = _add("plan", images, **form)
        with dsl.ExitHandler(_add("finish", images, **tracking), name="stages"):
            made: dict[str, Any] = {}
            for stage, node in GRAPH.items():
                arguments = tracking | {feeder: made[feeder] for feeder in node.upstream}
                if load_stage(stage).RESOURCES.gpu:
                    arguments["gpus"] = form["gpus"] if trains(stage) else plan.outputs["one_gpu"]
                if node.fans_out:
                    made[stage] = loops[stage](tasks=plan.outputs[stage], **arguments).output
                else:
                    task = _add(stage, images, task=plan.outputs[stage], **arguments)
                    made[stage] = task.outputs[output_name(stage)]
                if node.splits:
                    orders = plan.outputs[f"{stage}_shares"]
                    task.after(splits[stage](tasks=orders, shares=form["shares"], **arguments))
            with dsl.If(form["publish_to"] != "", name="publishing"):
                _add("publish", images, params=plan.outputs["params"], publish_to=form["publish_to"], **made)

    return dsl.pipeline(described("earmark", DESCRIPTION, FORM_PORTS, dag))


def _fan_out(stage: str, images: Mapping[str, str]) -> Any:
    """A pipeline of its own, as kfp cannot pass collected artifacts from one loop straight into another."""

    def loop(tasks: Any, **arguments: Any) -> Any:
        with dsl.ParallelFor(tasks, parallelism=TASKS_AT_ONCE) as order:
            task = _add(stage, images, task=order, **arguments)
        return dsl.Collected(task.outputs[output_name(stage)])

    ports = _loop_ports(stage)
    return dsl.pipeline(described(f"each_{stage}", description(stage), ports, loop, artifacts_of(stage)))


def _split(stage: str, images: Mapping[str, str]) -> Any:
    """Tasks that leave the stage's pieces on the volume. The stage itself makes any that are missing."""

    def loop(tasks: Any, shares: Any, **arguments: Any) -> None:
        with dsl.If(shares > 1), dsl.ParallelFor(tasks) as order:
            _add(stage, images, task=order, **arguments)

    ports = [Port("shares", int, "How many tasks there are."), *_loop_ports(stage)]
    return dsl.pipeline(described(f"shares_of_{stage}", description(stage), ports, loop))


def _loop_ports(stage: str) -> list[Port]:
    shared = [port for port in input_ports(stage) if port.name != "task"]
    return [Port("tasks", list_of(str), "Orders for each task."), *shared]


def _add(name: str, images: Mapping[str, str], **arguments: Any) -> dsl.PipelineTask:
    """Add a component to the pipeline being built, with what it needs of a cluster."""
    task = component(name, images[name])(**arguments)
    needs = load_stage(name).RESOURCES if name in GRAPH else Resources(cpus=1, memory_gb=2)
    task.set_cpu_request(str(needs.cpus))
    task.set_memory_request(f"{needs.memory_gb}Gi").set_memory_limit(f"{2 * needs.memory_gb}Gi")
    task.set_caching_options(name not in NEVER_CACHED)
    retries = 0 if name == "register" else 2  # a second try could register twice
    task.set_retry(retries, backoff_duration="30s")
    kubernetes.set_security_context(task, run_as_user=USER, run_as_group=USER, run_as_non_root=True)
    kubernetes.use_secret_as_env(task, SECRET, {key: key for key in SECRET_KEYS}, optional=True)
    kubernetes.use_field_path_as_env(task, "EARMARK_RUN", "metadata.labels['pipeline/runid']")
    if name in GRAPH:
        kubernetes.mount_pvc(task, VOLUME, SCRATCH)  # a retry is a new pod, and finds its checkpoints here
    if needs.gpu:
        task.set_accelerator_type("nvidia.com/gpu").set_accelerator_limit(arguments["gpus"])
        kubernetes.empty_dir_mount(task, "shared-memory", "/dev/shm", medium="Memory", size_limit="4Gi")
    return task

"""A container component for each stage, and for the steps around them."""

import inspect
import typing
from collections.abc import Callable
from typing import Any, NamedTuple

from kfp import dsl

from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.graph import GRAPH, SPLIT_STAGES
from earmark.pipeline.workflow.kubeflow.executor import output_name
from earmark.pipeline.workflow.kubeflow.form import Form
from earmark.pipeline.workflow.kubeflow.resources import QUANTITIES
from earmark.pipeline.workflow.kubeflow.steps import STEPS
from earmark.pipeline.workflow.presets import summary

EMPTY = inspect.Parameter.empty
NAMES = [*GRAPH, *STEPS]
ARTIFACT_TYPES = {"corpus": dsl.Dataset, "speech": dsl.Dataset, "labels": dsl.Dataset, "model": dsl.Model}


class Port(NamedTuple):
    name: str
    annotation: Any
    description: str
    default: Any = EMPTY


FORM_PORTS = [
    Port(name, field.annotation, str(field.description), field.default)
    for name, field in Form.model_fields.items()
]
SHARES = "Orders for each share of the stage."
EARLIER = "The metrics of a stage that the tasks read. It lets Kubeflow fetch those that were cached."
TRACKING = Port("tracking_uri", str, "The MLflow server. Empty: MLFLOW_TRACKING_URI.", "")


def described(name: str, text: str, ports: list[Port], body: Callable[..., Any]) -> Callable[..., Any]:
    """A function as kfp wants one: it reads an interface from a signature and a docstring."""

    def function(*values: Any) -> Any:
        return body(**{port.name: value for port, value in zip(ports, values, strict=True)})

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter(p.name, kind, annotation=p.annotation, default=p.default) for p in ports]
    function.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    function.__name__ = name
    function.__doc__ = f"{text}\n\nArgs:\n" + "".join(f"    {p.name}: {p.description}\n" for p in ports)
    return function


def component(name: str, image: str, title: str = "") -> Any:
    """`title` names its tasks, where a pipeline uses it in several places."""
    command = ["earmark", "stage", name, "--kubeflow"] if name in GRAPH else ["earmark", "step", name]
    spec = dsl.ContainerSpec(image, command, [dsl.PIPELINE_TASK_EXECUTOR_INPUT_PLACEHOLDER])
    function = described(title or name, description(name), ports_of(name), lambda **_: spec)
    return dsl.container_component(function)


def description(name: str) -> str:
    return summary(name) if name in GRAPH else str(STEPS[name].__doc__)


def needs_torch(name: str) -> bool:
    """Checking parameters imports every stage."""
    return load_stage(name).RESOURCES.torch if name in GRAPH else name in ("plan", "publish")


def ports_of(name: str) -> list[Port]:
    match name:
        case "plan":
            orders = [
                Port(stage, dsl.OutputPath(list_of(str) if node.fans_out else str), "Orders for the stage.")
                for stage, node in GRAPH.items()
            ]
            return [
                Port("params", dsl.Output[dsl.Artifact], "The run's params.yaml."),
                Port("all_gpus", dsl.OutputPath(str), "GPUs for a stage that trains."),
                Port("one_gpu", dsl.OutputPath(str), "GPUs for a stage that can use only one."),
                *orders,
                *(
                    Port(f"{stage}_{quantity}", dsl.OutputPath(str), meaning)
                    for stage in GRAPH
                    for quantity, meaning in QUANTITIES.items()
                ),
                *(Port(f"{stage}_shares", dsl.OutputPath(list_of(str)), SHARES) for stage in SPLIT_STAGES),
                *FORM_PORTS,
            ]
        case "gather":
            return [
                Port("parts", dsl.Input[list_of(dsl.Artifact)], "The folders of the stage's tasks."),
                Port("earlier", dsl.Input[dsl.Metrics], EARLIER),
                Port("gathered", dsl.Output[dsl.Artifact], "A folder that holds them, by task name."),
                Port("orders", list_of(str), "The tasks' orders. They serve only as the cache key."),
            ]
        case "publish":
            return [
                Port("params", dsl.Input[dsl.Artifact], "The run's params.yaml."),
                *map(_made_by, GRAPH),
                Port("location", dsl.OutputPath(str), "The folder on the remote that holds the lock files."),
                Port("publish_to", str, "The DVC remote's URL. Empty: none.", ""),
                TRACKING,
            ]
        case "finish":
            return [TRACKING]
    return [*_output_ports(name), *_input_ports(name)]


def _input_ports(stage: str) -> list[Port]:
    task = "YAML or JSON with any of name, seed and settings (the task's section of params.yaml)."
    ports = [*map(_made_by, GRAPH[stage].upstream), Port("task", str, task, "{}"), TRACKING]
    ports += [Port(quantity, str, meaning, "") for quantity, meaning in QUANTITIES.items()]
    return (
        [*ports, Port("gpus", str, "GPUs for the task.", "0")] if load_stage(stage).RESOURCES.gpu else ports
    )


def list_of(kind: Any) -> Any:
    return typing.List[kind]  # noqa: UP006 (kfp does not know lists of artifacts as `list`)


def _output_ports(stage: str) -> list[Port]:
    ports = [
        Port(output_name(stage), dsl.Output[_artifact_type(stage)], "The task's folder."),
        Port("metrics", dsl.Output[dsl.Metrics], "What it measured."),
    ]
    if stage == "report":
        ports.append(Port("page", dsl.Output[dsl.HTML], "The report."))
        ports.append(Port("confusion", dsl.Output[dsl.ClassificationMetrics], "The confusion matrix."))
    return ports


def _made_by(stage: str) -> Port:
    several = ": one task's folder, or a folder of them" if GRAPH[stage].fans_out else ""
    return Port(stage, dsl.Input[_artifact_type(stage)], f"What {stage} made{several}.")


def _artifact_type(stage: str) -> Any:
    return ARTIFACT_TYPES.get(output_name(stage), dsl.Artifact)

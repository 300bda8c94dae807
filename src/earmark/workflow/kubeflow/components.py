"""A container component for each stage, and for the steps around them."""

import inspect
import typing
from collections.abc import Callable
from typing import Any, NamedTuple

from kfp import dsl

from earmark.workflow.code import load_stage
from earmark.workflow.graph import GRAPH, SPLIT_STAGES
from earmark.workflow.kubeflow.executor import output_name
from earmark.workflow.kubeflow.form import Form
from earmark.workflow.kubeflow.steps import STEPS
from earmark.workflow.presets import summary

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
TRACKING = Port("tracking_uri", str, "The MLflow server. Empty: MLFLOW_TRACKING_URI.", "")


def described(
    name: str, text: str, ports: list[Port], body: Callable[..., Any], returns: Any = EMPTY
) -> Callable[..., Any]:
    """A function as kfp wants one: it reads an interface from a signature and a docstring."""

    def function(*values: Any) -> Any:
        return body(**{port.name: value for port, value in zip(ports, values, strict=True)})

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter(p.name, kind, annotation=p.annotation, default=p.default) for p in ports]
    function.__signature__ = inspect.Signature(parameters, return_annotation=returns)  # type: ignore[attr-defined]
    function.__name__ = name
    function.__doc__ = f"{text}\n\nArgs:\n" + "".join(f"    {p.name}: {p.description}\n" for p in ports)
    return function


def component(name: str, image: str) -> Any:
    command = ["earmark", "stage", name, "--kubeflow"] if name in GRAPH else ["earmark", "step", name]
    spec = dsl.ContainerSpec(image, command, [dsl.PIPELINE_TASK_EXECUTOR_INPUT_PLACEHOLDER])
    return dsl.container_component(described(name, description(name), ports_of(name), lambda **_: spec))


def description(name: str) -> str:
    return summary(name) if name in GRAPH else str(STEPS[name].__doc__)


def needs_torch(name: str) -> bool:
    """Checking parameters imports every stage."""
    return load_stage(name).RESOURCES.torch if name in GRAPH else name != "finish"


def ports_of(name: str) -> list[Port]:
    match name:
        case "plan":
            orders = [
                Port(stage, dsl.OutputPath(list_of(str) if node.fans_out else str), "Orders for the stage.")
                for stage, node in GRAPH.items()
            ]
            return [
                Port("params", dsl.Output[dsl.Artifact], "The run's params.yaml."),
                Port("one_gpu", dsl.OutputPath(int), "GPUs for a stage that can use only one."),
                *orders,
                *(Port(f"{stage}_shares", dsl.OutputPath(list_of(str)), SHARES) for stage in SPLIT_STAGES),
                *FORM_PORTS,
            ]
        case "publish":
            return [
                Port("params", dsl.Input[dsl.Artifact], "The run's params.yaml."),
                *map(_made_by, GRAPH),
                Port("publish_to", str, "The DVC remote's URL."),
                Port("location", dsl.OutputPath(str), "The folder on the remote that holds the lock files."),
            ]
        case "finish":
            return [Port("status", dsl.PipelineTaskFinalStatus, "How the run ended."), TRACKING]
    return [*_output_ports(name), *input_ports(name)]


def input_ports(stage: str) -> list[Port]:
    task = "YAML or JSON with any of name, seed and settings (the task's section of params.yaml)."
    ports = [*map(_made_by, GRAPH[stage].upstream), Port("task", str, task, "{}"), TRACKING]
    return [*ports, Port("gpus", int, "GPUs for the task.", 0)] if load_stage(stage).RESOURCES.gpu else ports


def artifacts_of(stage: str) -> Any:
    """The type of what the whole stage makes."""
    return list_of(_artifact_type(stage)) if GRAPH[stage].fans_out else _artifact_type(stage)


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
    return Port(stage, dsl.Input[artifacts_of(stage)], f"What {stage} made.")


def _artifact_type(stage: str) -> Any:
    return ARTIFACT_TYPES.get(output_name(stage), dsl.Artifact)

"""What each stage's pods request: its own RESOURCES, then the preset's changes, then the form's."""

from collections.abc import Iterable

from pydantic import PositiveInt

from earmark.errors import EarmarkError
from earmark.pipeline.settings import Settings
from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.params import unknown, validated
from earmark.pipeline.workflow.presets import override, preset_section

RESOURCES = "resources"
QUANTITIES = {
    "cpus": "The pod's CPU request, which sets the number of threads.",
    "memory": "The pod's memory request.",
    "max_memory": "The pod's memory limit.",
}


class PodRequest(Settings):
    cpus: PositiveInt
    memory_gb: PositiveInt

    def quantities(self) -> dict[str, str]:
        """As Kubernetes writes them. Kubeflow reads a resource only from a string."""
        values = [str(self.cpus), f"{self.memory_gb}Gi", f"{2 * self.memory_gb}Gi"]
        return dict(zip(QUANTITIES, values, strict=True))


def requests_of(preset: str, changes: Iterable[str], origin: str) -> dict[str, PodRequest]:
    """`changes` are such as `resources.distill.cpus=8` or `resources.*.memory_gb=6`."""
    declared = {
        stage: {key: getattr(load_stage(stage).RESOURCES, key) for key in PodRequest.model_fields}
        for stage in GRAPH
    }
    by_preset = [
        f"{RESOURCES}.{stage}.{key}={value}"
        for stage, values in preset_section(preset, RESOURCES).items()
        for key, value in values.items()
    ]
    stages = override({RESOURCES: declared}, [*by_preset, *changes])[RESOURCES]
    for stage in stages.keys() - GRAPH.keys():
        raise EarmarkError(f"{origin}: {RESOURCES}.{stage}: {unknown(stage, GRAPH)}")
    return {stage: validated(PodRequest, stages[stage], f"{origin}: {RESOURCES}.{stage}.") for stage in GRAPH}

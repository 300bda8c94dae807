"""The files that describe the pipeline to Kubeflow and to a container engine."""

import tempfile
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml
from kfp import compiler

from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.kubeflow.components import NAMES, component, description, needs_torch, ports_of
from earmark.pipeline.workflow.kubeflow.pipeline import pipeline

DOCKERFILE = Path("docker/Dockerfile")
COMPILED = Path("pipelines/earmark.yaml")
TARGETS_MARK = "# One target a component. `earmark render` writes all that follows.\n"


def rendered_files(root: Path) -> dict[Path, str]:
    """Each file's text, by its path in the checkout at `root`."""
    images = {name: f"earmark/{name}:{version('earmark')}" for name in NAMES}
    files = {COMPILED: compiled(pipeline(images)), DOCKERFILE: _dockerfile(root / DOCKERFILE)}
    for name in NAMES:
        text = compiled(component(name, images[name]))
        files[Path("components", name, "component.yaml")] = text
        files[Path("components", name, "README.md")] = _readme(name, yaml.safe_load(text)["root"])
    return files


def compiled(definition: Any) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "compiled.yaml")
        compiler.Compiler().compile(definition, str(path))
        return path.read_text()


def _dockerfile(path: Path) -> str:
    targets = [
        f"\nFROM {'with-torch' if needs_torch(name) else 'without-torch'} AS {name}\n"
        f'CMD ["earmark", "{"stage" if name in GRAPH else "step"}", "{name}", "--help"]\n'
        for name in NAMES
    ]
    return path.read_text().partition(TARGETS_MARK)[0] + TARGETS_MARK + "".join(targets)


def _readme(name: str, interface: Mapping[str, Any]) -> str:
    rows = []
    for port in ports_of(name):
        for side in ("input", "output"):
            definitions = interface.get(f"{side}Definitions", {})
            if parameter := definitions.get("parameters", {}).get(port.name):
                kind = parameter["parameterType"].removeprefix("NUMBER_").lower()
            elif artifact := definitions.get("artifacts", {}).get(port.name):
                kind = artifact["artifactType"]["schemaTitle"].removeprefix("system.")
                kind = f"list of {kind}" if artifact.get("isArtifactList") else kind
            else:
                continue
            rows.append(f"| `{port.name}` | {side} | {kind} | {port.description.replace('*', '&ast;')} |")
    return "\n".join(
        [
            f"# {name}\n\n{description(name)}\n",
            "| Name | Direction | Type | Meaning |\n| --- | --- | --- | --- |",
            *rows,
            f"\nIts image is the `{name}` target of `docker/Dockerfile`. `earmark render` writes these;",
            "[the Kubeflow page](../../docs/kubeflow.md#one-component-alone) shows how to load it.\n",
        ]
    )

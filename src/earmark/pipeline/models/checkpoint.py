"""The folder of a trained network: weights.safetensors, model.json (config and lineage) and curves.csv."""

import csv
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import safetensors.torch
import torch
from torch import Tensor, nn

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.models.tagger import Tagger, TaggerConfig
from earmark.pipeline.settings import Settings

FORMAT = 1

Config = TypeVar("Config", bound=Settings)
Network = TypeVar("Network", bound=nn.Module)


def save(
    folder: Path,
    module: nn.Module,
    config: Settings,
    lineage: Lineage,
    curves: Sequence[Mapping[str, float]] = (),
) -> None:
    """Keep a network with the config that rebuilds it, and the rows that `fit` returned."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "weights.safetensors").write_bytes(serialise(module.state_dict()))
    description = {
        "format": FORMAT,
        "kind": type(module).__name__,
        "config": config.model_dump(mode="json"),
        "lineage": lineage.model_dump(mode="json"),
    }
    (folder / "model.json").write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")
    with (folder / "curves.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["step", *sorted({name for row in curves for name in row} - {"step"})])
        writer.writeheader()
        writer.writerows(curves)


def serialise(tensors: Mapping[str, Tensor], metadata: dict[str, str] | None = None) -> bytes:
    """Safetensors takes neither channels-last nor shared memory, so each tensor is copied."""
    plain = {
        name: tensor.detach().to("cpu", memory_format=torch.contiguous_format, copy=True)
        for name, tensor in tensors.items()
    }
    return safetensors.torch.save(plain, metadata)


def describe(folder: Path) -> dict[str, Any]:
    """The folder's model.json: `kind` (the network's class name), `config` and `lineage`."""
    path = folder / "model.json"
    try:
        description: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise EarmarkError(f"{path}: not a trained model: {error}") from error
    if description.get("format") != FORMAT:
        raise EarmarkError(f"{path}: written by another version of earmark; train it again")
    return description


def load(folder: Path, schema: type[Config], build: Callable[[Config], Network]) -> tuple[Network, Lineage]:
    """Rebuild a saved network, on the CPU and in evaluation mode: `load(folder, TaggerConfig, Tagger)`."""
    description = describe(folder)
    try:
        config = schema.model_validate(description["config"])
    except ValueError as error:
        raise EarmarkError(f"{folder}: holds a {description['kind']}, which cannot be used here") from error
    module, weights = build(config), folder / "weights.safetensors"
    try:
        module.load_state_dict(safetensors.torch.load_file(weights))
    except (OSError, RuntimeError, safetensors.SafetensorError) as error:
        raise EarmarkError(f"{weights}: missing, damaged or not the weights of this model.json") from error
    return module.eval(), Lineage.model_validate(description["lineage"])


def load_tagger(folder: Path) -> tuple[Tagger, Lineage]:
    return load(folder, TaggerConfig, Tagger)

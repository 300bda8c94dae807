"""The checkpoint from which an interrupted training goes on: one safetensors file, replaced atomically."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from torch import nn
from torch.optim import Optimizer

from earmark.errors import EarmarkError
from earmark.files import atomic
from earmark.pipeline.models.checkpoint import serialise

Curves = list[dict[str, float]]
"""One row for each logged step: "step", and the curves measured there."""


def store(path: Path, module: nn.Module, optimisers: Sequence[Optimizer], curves: Curves) -> None:
    tensors = {f"weights/{name}": tensor for name, tensor in module.state_dict().items()}
    names: dict[torch.Tensor, str] = {parameter: name for name, parameter in module.named_parameters()}
    for optimiser in optimisers:
        for parameter, state in optimiser.state.items():
            tensors |= {f"{moment}/{names[parameter]}": value for moment, value in state.items()}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic(path) as temporary:
            temporary.write_bytes(serialise(tensors, {"curves": json.dumps(curves)}))
    except OSError as error:
        raise EarmarkError(
            f"{path}: could not write a checkpoint ({error.strerror}); run again to go on from the last one"
        ) from error


def restore(path: Path, module: nn.Module, optimisers: Sequence[Optimizer]) -> Curves:
    """Put back what `store` kept, if anything, and return the curves so far."""
    if not path.exists():
        return []
    try:
        with safe_open(path, "pt") as file:
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            curves: Curves = json.loads(file.metadata()["curves"])
        module.load_state_dict({name: tensors[f"weights/{name}"] for name in module.state_dict()})
    except (SafetensorError, KeyError, RuntimeError) as error:
        raise EarmarkError(f"{path}: a damaged checkpoint; delete it to train from the start") from error
    parameters = dict(module.named_parameters())
    owners = {
        each: optimiser
        for optimiser in optimisers
        for group in optimiser.param_groups
        for each in group["params"]
    }
    for key, value in tensors.items():
        moment, _, name = key.partition("/")
        if moment != "weights":
            parameter = parameters[name]
            # Fused AdamW walks raw memory, so the moments must be laid out as their parameter is.
            like = value if moment == "step" else parameter
            state = owners[parameter].state[parameter]
            state[moment] = torch.empty_like(like, device=parameter.device).copy_(value)
    return curves

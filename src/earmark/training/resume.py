"""The checkpoint from which an interrupted training goes on: one safetensors file, replaced atomically."""

import json
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from torch import nn

from earmark.errors import EarmarkError
from earmark.files import atomic
from earmark.models.checkpoint import serialise

Curves = list[dict[str, float]]
"""One row for each logged step: "step", and the curves measured there."""


def store(path: Path, module: nn.Module, adamw: torch.optim.Optimizer, curves: Curves) -> None:
    tensors = {f"weights/{name}": tensor for name, tensor in module.state_dict().items()}
    for name, parameter in module.named_parameters():
        tensors |= {f"{moment}/{name}": value for moment, value in adamw.state.get(parameter, {}).items()}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic(path) as temporary:
            temporary.write_bytes(serialise(tensors, {"curves": json.dumps(curves)}))
    except OSError as error:
        raise EarmarkError(
            f"{path}: could not write a checkpoint ({error.strerror}); run again to go on from the last one"
        ) from error


def restore(path: Path, module: nn.Module, adamw: torch.optim.Optimizer) -> Curves:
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
    for name, parameter in module.named_parameters():
        if f"step/{name}" in tensors:
            # Fused AdamW walks raw memory, so the moments must be laid out as their parameter is.
            adamw.state[parameter] = {
                moment: torch.empty_like(parameter).copy_(tensors[f"{moment}/{name}"])
                for moment in ("exp_avg", "exp_avg_sq")
            } | {"step": tensors[f"step/{name}"].to(parameter.device, copy=True)}
    return curves

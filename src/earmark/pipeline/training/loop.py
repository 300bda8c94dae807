"""The one training loop: a one-cycle schedule, resumable to the bit, on one device or many."""

import math
import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from earmark.errors import EarmarkError
from earmark.pipeline.job import Job
from earmark.pipeline.settings import Settings
from earmark.pipeline.training.hardware import device, keep_freed_memory, mixed_precision, rank, world_size
from earmark.pipeline.training.muon import Muon, suits_muon
from earmark.pipeline.training.resume import Curves, restore, store
from earmark.progress import track

if TYPE_CHECKING:
    from lightning_fabric import Fabric

__all__ = ["Curves", "Optimiser", "device", "fit", "keep_share"]

CHECKPOINT_SECONDS = 60.0
CURVE_POINTS = 50
LONGEST_STRETCH = 200
"""The most steps between two readings of the loss. Only a reading makes the host wait for a GPU."""


class Optimiser(Settings):
    learning_rate: float = Field(1e-3, gt=0)
    """The peak of the one-cycle schedule."""
    final_learning_rate: float = Field(1e-5, ge=0)
    """Where the schedule ends."""
    warm_up: float = Field(0.1, ge=0, lt=1)
    """The share of the steps spent rising to the peak."""
    weight_decay: float = Field(0.01, ge=0)
    """On all but biases and normalisation."""
    max_gradient_norm: float = Field(5.0, gt=0)
    """Longer gradients are scaled down to this."""
    muon: bool = False
    """Optimise the larger weights with Muon. From scratch, it matches AdamW in far fewer steps."""

    def build(self, trainable: Sequence[Tensor]) -> list[torch.optim.Optimizer]:
        large = [each for each in trainable if self.muon and suits_muon(each)]
        rest = [each for each in trainable if not (self.muon and suits_muon(each))]
        groups = [
            {"params": [each for each in rest if each.ndim > 1], "weight_decay": self.weight_decay},
            {"params": [each for each in rest if each.ndim <= 1], "weight_decay": 0.0},
        ]
        return [torch.optim.AdamW(groups, fused=True), Muon(large, self.weight_decay)]

    def rate_at(self, step: int, steps: int) -> float:
        """A straight rise to the peak, then half a cosine down to the final rate at the last step."""
        rising = int(self.warm_up * steps)
        if step < rising:
            return self.learning_rate * (step + 1) / (rising + 1)
        height = (1 + math.cos(math.pi * (step - rising) / max(1, steps - 1 - rising))) / 2
        return self.final_learning_rate + height * (self.learning_rate - self.final_learning_rate)


def fit(
    objective: nn.Module,
    batch_at: Callable[[int], Any],
    *,
    steps: int,
    optimiser: Optimiser,
    job: Job,
    name: str,
    validate: Callable[[], dict[str, float]] | None = None,
    validations: int = 4,
) -> Curves:
    """Minimise `objective(batch_at(step))["loss"]`, and leave `objective` on `device()` in evaluation mode.

    Every scalar that the objective returns becomes a curve, as does whatever `validate` returns on each
    of its `validations` calls, the last after the final step. Parts of the objective with no trainable
    parameter stay in evaluation mode. `batch_at` may return tensors on any device, and must depend only
    on the step and on torch's generators, which are seeded from (seed, step, rank).
    """
    fabric = _launch()
    objective.to(fabric.device)
    trainable = [parameter for parameter in objective.parameters() if parameter.requires_grad]
    optimisers = optimiser.build(trainable)
    checkpoint = job.checkpoints / name / "last.safetensors"
    curves = restore(checkpoint, objective, optimisers)
    done = int(curves[-1]["step"]) if curves else 0
    if fabric.all_gather(torch.tensor(done)).ne(done).any():  # type: ignore[union-attr]
        raise EarmarkError(f"{job.checkpoints}: every node must see this same folder in order to resume")
    for row in curves:
        _log(job, row)

    model, precision = fabric.setup_module(objective, move_to_device=False), mixed_precision()
    stretch = min(math.ceil(steps / CURVE_POINTS), LONGEST_STRETCH)
    validated = {math.ceil(steps * (turn + 1) / validations) for turn in range(validations)}
    recent: list[dict[str, Tensor]] = []
    stored_at = time.monotonic()
    _set_training_mode(objective)
    for step in track(range(done, steps), f"Training {name}", total=steps - done):
        _seed(job.seed, step)
        batch = fabric.to_device(batch_at(step))
        with precision:
            measures = model(batch)
        objective.zero_grad()
        fabric.backward(measures["loss"])
        gradient = nn.utils.clip_grad_norm_(trainable, optimiser.max_gradient_norm, foreach=True)
        for each in optimisers:
            for group in each.param_groups:
                group["lr"] = optimiser.rate_at(step, steps)
            each.step()
        recent.append({key: value.detach() for key, value in measures.items()} | {"gradient_norm": gradient})

        done = step + 1
        if done % stretch and done not in validated:
            continue
        row = {"step": done, **_means(recent, fabric)}
        recent.clear()
        if not math.isfinite(row["loss"] + row["gradient_norm"]):
            raise EarmarkError(f"{name}: the loss is not finite by step {done}; lower the learning rate")
        if validate and done in validated:
            objective.eval()
            with torch.no_grad():
                row |= validate()
            _set_training_mode(objective)
        curves.append(row)
        if rank() == 0 and (done == steps or time.monotonic() - stored_at >= CHECKPOINT_SECONDS):
            store(checkpoint, objective, optimisers, curves)
            stored_at = time.monotonic()
        _log(job, row)
    objective.zero_grad()
    objective.eval()
    return curves


def keep_share(network: nn.Module, start: nn.Module, share: float) -> None:
    """Move the weights back towards their start, keeping `share` of the change (Wortsman et al. 2022)."""
    for weight, first in zip(network.state_dict().values(), start.state_dict().values(), strict=True):
        if weight.is_floating_point():
            weight.lerp_(first.to(weight.device), 1 - share)


def _launch() -> "Fabric":
    """Fabric stays in float32, because its mixed precision would round the audio and the targets too."""
    from lightning_fabric import Fabric  # `lightning.fabric` is the same code, but imports the whole Trainer.
    from lightning_fabric.plugins.environments import LightningEnvironment, TorchElasticEnvironment
    from lightning_fabric.strategies import DDPStrategy

    keep_freed_memory()
    torch.backends.cudnn.benchmark = True
    here = int(os.environ.get("LOCAL_WORLD_SIZE", "1"))
    fabric = Fabric(
        accelerator=device().type,
        devices=here,
        num_nodes=world_size() // here,
        strategy=DDPStrategy(find_unused_parameters=True) if world_size() > 1 else "auto",
        # Left to guess, Fabric starts MPI wherever mpi4py is installed, which can hang.
        plugins=TorchElasticEnvironment() if world_size() > 1 else LightningEnvironment(),
    )
    fabric.launch()
    return fabric


def _set_training_mode(objective: nn.Module) -> None:
    objective.train()
    for module in objective.modules():
        learning = [parameter.requires_grad for parameter in module.parameters()]
        if learning and not any(learning):
            module.eval()


def _seed(seed: int, step: int) -> None:
    mixed = int(np.random.SeedSequence([seed, step, rank()]).generate_state(1)[0])
    torch.default_generator.manual_seed(mixed)
    if torch.cuda.is_initialized():
        torch.cuda.manual_seed(mixed)


def _means(recent: list[dict[str, Tensor]], fabric: "Fabric") -> dict[str, float]:
    """Each measure's mean over the recent steps of all processes."""
    means = torch.stack([torch.stack([each[key] for each in recent]).float().mean() for key in recent[0]])
    return dict(zip(recent[0], fabric.strategy.all_reduce(means).tolist(), strict=True))


def _log(job: Job, row: dict[str, float]) -> None:
    if rank() == 0:
        job.log({key: value for key, value in row.items() if key != "step"}, int(row["step"]))

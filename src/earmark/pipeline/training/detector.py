"""The losses of the detector and of the locator."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.listening.runtime.timing import STRIDE
from earmark.pipeline.models.detector import DetectorNetwork, anchors
from earmark.pipeline.models.locator import LocatorNetwork
from earmark.pipeline.training.episodes import FRAMES, Episodes, Unmarked

CORE, RING = 1 / 6, 0.35
"""Frames within CORE of an event's length from its anchor are positive. Others within RING are ignored."""


class DetectorObjective(nn.Module):
    """Cross-entropy on events' anchors, and the log of the IoU between predicted and true spans."""

    def __init__(self, network: DetectorNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, episodes: Episodes) -> dict[str, Tensor]:
        logits, distances, preliminary, _ = self.network(*episodes.inputs)
        time = torch.arange(FRAMES, device=logits.device) + 0.5
        onset, offset = episodes.truth[..., :1], episodes.truth[..., 1:]
        length, apart = offset - onset, (time - anchors(episodes.truth)[..., None]).abs()
        whole = (length > 0) & (offset < FRAMES)
        core = whole & (apart <= (CORE * length).clamp(0.51, 2.5))
        ring = (length > 0) & (
            apart <= torch.where(whole, (RING * length).clamp(max=7), length).clamp(min=1.01)
        )
        wanted = core.any(1)
        within = ((onset <= time) & (time < offset)).any(1)
        weight = 5 * (wanted | ~ring.any(1)) * torch.where(within, 1, episodes.rarity)

        def detection(each: Tensor) -> Tensor:
            return F.binary_cross_entropy_with_logits(each, wanted.float(), weight)

        true = torch.stack([time - onset, offset - time], -1).clamp(min=0.3)
        overlap = true.minimum(distances[:, None]).sum(-1) / true.maximum(distances[:, None]).sum(-1)
        share = F.normalize((ring & whole).float(), 1, -1)
        losses = {
            "detection": detection(logits),
            "spans": -(overlap.log() * share).sum() / share.sum().clamp(min=1),
        }
        return {"loss": losses["detection"] + 0.3 * detection(preliminary) + 1.2 * losses["spans"], **losses}


class LocatorObjective(nn.Module):
    def __init__(self, network: LocatorNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Unmarked) -> dict[str, Tensor]:
        logits, alone = self.network(batch.levels, batch.embedding.float())
        truth, recorded = batch.truth.float(), batch.levels[..., -1]
        weight = recorded / (truth.sum(-1, keepdim=True) + 20)
        weight = weight / weight.mean()
        coarse = (each.unflatten(-1, (-1, STRIDE)).amax(-1) for each in (truth, weight))
        together = F.binary_cross_entropy_with_logits(logits, truth, weight)
        found = (logits > 0) * recorded
        overlap = (found * truth).sum(-1) / found.maximum(truth).sum(-1).clamp(min=1)
        return {
            "loss": together + 0.3 * F.binary_cross_entropy_with_logits(alone, *coarse),
            "located": overlap.sum() / truth.amax(-1).sum(),
        }

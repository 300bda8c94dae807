"""Self-distillation: a noisy clip's embedding is trained to match a frozen copy's of the clean clip.

No labels are used, so the network keeps what its pretraining knew of sounds that the corpus lacks.
"""

import copy
import math

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.listening.audio.mel import HOP, RATE
from earmark.listening.runtime.timing import PATCH
from earmark.pipeline.models.semantic import Semantic, root
from earmark.pipeline.synthesis.draw import chance, uniform
from earmark.pipeline.synthesis.scenes import Conditions, draw_events, mix_dry
from earmark.pipeline.training.soundscapes import SoundscapeGenerator

SAMPLES = 8 * RATE // 5
DEGRADATION = Conditions(direct_db=(-14, 14), snr_db=(0, 28), dry=0.15)
CLEAN = 0.2
"""The share of patches that the student is given clean."""


def patch_pairs(soundscapes: SoundscapeGenerator, rows: int) -> tuple[Tensor, Tensor]:
    """Mel patches (row, band, PATCH), degraded and clean, cut about the sound as detection would cut them."""
    with soundscapes.device:
        dry_mix = mix_dry(soundscapes.bank, draw_events(soundscapes.bank, rows, 2, SAMPLES), SAMPLES)
        clean, degraded = (
            soundscapes.mel(dry_mix.dry),
            soundscapes.mel(soundscapes.record(dry_mix, DEGRADATION)),
        )
        frames = clean.shape[-1]
        sounding, time = dry_mix.slot[:, ::HOP] >= 0, torch.arange(frames - 1)
        onset = torch.where(sounding, time, frames - 2).amin(1, keepdim=True)
        offset = torch.where(sounding, time, 0).amax(1, keepdim=True).maximum(onset) + 1
        loose = chance(0.2, rows, 1) * uniform(0, PATCH / 2, 2, rows, 1)
        phase = torch.randint(frames, (rows, 1))

        def patch(mel: Tensor, early: Tensor, late: Tensor) -> Tensor:
            start, end = (onset - early).clamp(min=0).long(), (offset + late).clamp(max=frames).long()
            spare = (end - start - PATCH).clamp(min=0)
            index = torch.where(spare > 0, phase * spare // frames, phase) + torch.arange(PATCH)
            return mel.gather(2, (start + index % (end - start))[:, None].expand(-1, mel.shape[1], -1))

        target = patch(clean, *loose)
        noisy = patch(degraded, loose[0] + uniform(0, 5, rows, 1), loose[1] + uniform(0, 14, rows, 1))
        return torch.where(chance(CLEAN, rows, 1, 1), target, noisy), target


class SemanticObjective(nn.Module):
    def __init__(self, network: Semantic, learning: float) -> None:
        """Only the first share `learning` of the convolutions learns. Batch statistics stay as they are."""
        super().__init__()
        self.network, self.teacher = network.requires_grad_(False), copy.deepcopy(network)
        layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
        for layer in layers[: math.ceil(learning * len(layers))]:
            layer.requires_grad_(True)

    def forward(self, patches: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
        noisy, clean = patches
        student, teacher = self.network(noisy, PATCH)[1], self.teacher(clean, PATCH)[1]
        cosine = (self.network.normalise(student) * self.teacher.normalise(teacher)).sum(-1).mean()
        error = F.mse_loss(root(student), root(teacher)) / root(teacher).var(dim=0).mean()
        return {"loss": error + 1 - cosine, "cosine": cosine}


@torch.no_grad()
def find_centre(network: Semantic, soundscapes: SoundscapeGenerator, rows: int, batches: int = 8) -> None:
    """Set the centre that `normalise` subtracts to the mean embedding of clean sounds."""
    network.to(soundscapes.device).eval()
    embeddings = [network(patch_pairs(soundscapes, rows)[1], PATCH)[1] for _ in range(batches)]
    network.centre.copy_(root(torch.cat(embeddings)).mean(dim=0))

"""Trains the Delta-encoder on pairs of embedding frames, from clean and reverberant copies of each clip."""

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.listening.audio.mel import RATE
from earmark.listening.runtime.timing import SEMANTIC_HOP
from earmark.pipeline.corpora.clips import Clips
from earmark.pipeline.job import Job
from earmark.pipeline.models.delta import STORED_CODES, DeltaConfig, DeltaEncoder
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.models.semantic import Semantic
from earmark.pipeline.models.tagger import Tagger
from earmark.pipeline.settings import Settings
from earmark.pipeline.synthesis.rooms import reflections, responses, reverberate
from earmark.pipeline.training.loop import Curves, Optimiser, device, fit
from earmark.progress import track

FrameEmbedder = Tagger | Semantic

LONGEST = 3 * RATE
"""Samples used from the start of each clip."""
AT_ONCE = 16
PAIRS_A_STEP = 128
DIRECT_DB = (-12.0, 10.0)
"""The range of direct-to-reverberant ratios."""


class DeltaRecipe(Settings):
    clips: int = Field(512, ge=2, le=20_000)
    """Training clips, each of which gives a pair of frames every 320 ms for up to 3 s."""
    steps: PositiveInt = 1_500
    """Each on 128 pairs."""
    hidden: PositiveInt = 192
    """Units in the encoder's hidden layer, and in the decoder's."""
    optimiser: Optimiser = Optimiser(learning_rate=2e-3)
    """AdamW on a one-cycle schedule."""


class _Reconstruction(nn.Module):
    def __init__(self, network: DeltaEncoder) -> None:
        super().__init__()
        self.network = network

    def forward(self, pairs: Tensor) -> dict[str, Tensor]:
        clean, degraded = pairs.unbind(1)
        rebuilt = self.network.decode(clean, self.network.encode(degraded, clean))
        return {"loss": self.network.scale * F.l1_loss(rebuilt, degraded)}


def train_delta(
    embedding: FrameEmbedder, clips: Clips, recipe: DeltaRecipe, job: Job, name: str = "delta"
) -> tuple[DeltaEncoder, Curves]:
    """The curves compare the error on held-out pairs with that of leaving the clean frame unchanged."""
    torch.manual_seed(job.seed)
    pairs = _pairs(embedding.to(device()).eval(), clips, recipe.clips)
    held_out, pairs = pairs.tensor_split([len(pairs) // 8 + 1])
    network = DeltaEncoder(DeltaConfig(width=embedding.width, hidden=recipe.hidden))
    objective = _Reconstruction(network)
    unchanged = float(network.scale * F.l1_loss(held_out[:, 0], held_out[:, 1]))
    curves = fit(
        objective,
        lambda step: pairs[torch.randint(len(pairs), (PAIRS_A_STEP,))],
        steps=recipe.steps,
        optimiser=recipe.optimiser,
        job=job,
        name=name,
        validate=lambda: {"error": float(objective(held_out)["loss"]), "unchanged_error": unchanged},
    )
    clean, degraded = pairs[torch.linspace(0, len(pairs) - 1, STORED_CODES).long()].unbind(1)
    network.codes = network.encode(degraded, clean).detach()
    return network.cpu().requires_grad_(False), curves


@torch.no_grad()
def _pairs(embedding: FrameEmbedder, clips: Clips, count: int) -> Tensor:
    """Normalised frames at the same time, clean and reverberant, without the silent ones: (pair, 2, dim)."""
    samples, to_mel, pairs = min(LONGEST, int(clips.lengths.max())), Mel().to(device()), []
    chosen = torch.randperm(len(clips))[torch.arange(count) % len(clips)]
    for batch in track(chosen.split(AT_ONCE), "Embedding pairs"):
        clean = torch.from_numpy(clips.batch(batch.tolist(), samples))
        wet = reverberate(clean, responses(reflections(len(clean)), DIRECT_DB))
        wet *= clean.norm(dim=1, keepdim=True) / wet.norm(dim=1, keepdim=True).clamp(min=1e-9)
        mels = [to_mel(audio.to(device())) for audio in (clean, wet)]
        frames = torch.stack([F.normalize(embedding.frames(mel).mT, dim=-1) for mel in mels], dim=2)
        level = F.max_pool1d(mels[1].amax(dim=1), SEMANTIC_HOP, ceil_mode=True)
        pairs.append(frames[level >= 0.01 * level.amax(dim=1, keepdim=True)])
    return torch.cat(pairs)

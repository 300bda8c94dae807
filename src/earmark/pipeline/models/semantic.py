"""The semantic network: an embedding of the class of a sound, robust to reverberation and noise."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.errors import EarmarkError
from earmark.listening.runtime.timing import PATCH, SEMANTIC_HOP
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.models.checkpoint import load, load_tagger
from earmark.pipeline.models.tagger import Tagger, TaggerConfig
from earmark.pipeline.models.yamnet import Yamnet, read_yamnet
from earmark.pipeline.settings import Settings

PEAK = 20.0
"""Every clip is scaled so that its largest mel magnitude is this."""


class SemanticConfig(Settings):
    tagger: TaggerConfig | None
    """The trunk; YAMNet's when there is none."""


class Semantic(nn.Module):
    """Methods take mel magnitudes (clip, band, frame) of any duration and level."""

    centre: Tensor

    def __init__(self, config: SemanticConfig) -> None:
        super().__init__()
        self.config = config
        self.trunk = Tagger(config.tagger) if config.tagger else Yamnet()
        self.width = self.trunk.width
        self.register_buffer("centre", torch.zeros(self.width))

    def forward(self, mel: Tensor, hop: int = SEMANTIC_HOP) -> tuple[Tensor, Tensor]:
        """A patch's features every `hop` frames (clip, patch, channel), and their mean (clip, channel).

        A patch that passes an end of the clip wraps around, so a short sound repeats until it fills one.
        The mean favours the loud patches, and so ignores silence.
        """
        clips, bands, frames = mel.shape
        mel = mel * (PEAK / mel.amax(dim=(1, 2), keepdim=True).clamp(min=1e-9))
        starts = torch.arange(0, frames, hop, device=mel.device) - (PATCH - hop) // 2
        patches = mel[
            :, :, (starts[:, None] + torch.arange(PATCH, device=mel.device) + PATCH * frames) % frames
        ]
        features = self.trunk.frames(patches.transpose(1, 2).reshape(-1, bands, PATCH)).float().mean(dim=-1)
        features = features.view(clips, -1, self.width)
        loudness = patches.square().mean(dim=(1, 3))[..., None] ** 0.25 + 1e-9
        return features, (features * loudness).sum(dim=1) / loudness.sum(dim=1)

    def frames(self, mel: Tensor) -> Tensor:
        """(clip, channel, frame), every 320 ms."""
        return self.forward(mel)[0].transpose(1, 2)

    def embed(self, mel: Tensor) -> Tensor:
        """(clip, channel)"""
        return self.forward(mel)[1]

    def normalise(self, embedding: Tensor) -> Tensor:
        """Square root, centring and L2 normalisation, after which a dot product is a similarity."""
        return F.normalize(root(embedding) - self.centre, dim=-1)


def root(features: Tensor) -> Tensor:
    """A square root, without which a few large activations would dominate every distance."""
    return (features + 0.01).sqrt()


def start_semantic(
    yamnet: str | None, tagger: Path | None, corpus: Corpus, classes: list[str]
) -> tuple[Semantic, Lineage]:
    """A network whose trunk is YAMNet or a trained tagger, and its lineage once it has met `classes`."""
    if yamnet:
        network = Semantic(SemanticConfig(tagger=None))
        network.trunk = read_yamnet(Path(yamnet))
        return network, Lineage.of(corpus, classes, "external")
    if not tagger:
        raise EarmarkError("there is no network to start from; set yamnet, or name a tagger under inputs")
    trunk, ancestry = load_tagger(tagger)
    network = Semantic(SemanticConfig(tagger=trunk.config))
    network.trunk = trunk
    return network, Lineage.of(corpus, classes).inherit(ancestry)


def load_semantic(folder: Path) -> tuple[Semantic, Lineage]:
    return load(folder, SemanticConfig, Semantic)

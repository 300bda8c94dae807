"""The sound event classifiers of Kowtha et al., section 3.1. Their last feature maps are the embeddings."""

import math

import torch
from torch import Tensor, nn

from earmark.pipeline.models.backbones import Architecture, build_backbone
from earmark.pipeline.settings import Settings

STRIDE = 32
"""Mel frames between embedding frames (320 ms). Embedding frame `k` is centred on mel frame `k * STRIDE`."""
FLOOR = 1e-3
"""Added to mel magnitudes before the logarithm."""
TYPICAL = 0.1
"""The mel magnitude that is standardised to zero."""
SPREAD = 2.5
"""The standard deviation by which log magnitudes are divided."""


class TaggerConfig(Settings):
    architecture: Architecture
    classes: list[str]
    strong: bool = False
    """Whether it was trained to classify each frame, rather than the pooled clip."""


class Tagger(nn.Module):
    """Every method takes mel magnitudes of any duration: (clip, band, frame)."""

    def __init__(self, config: TaggerConfig) -> None:
        super().__init__()
        self.config = config
        architecture, classes = config.architecture, len(config.classes)
        self.backbone, self.width = build_backbone(architecture)
        self.hidden = nn.Sequential()
        if architecture.family == "resnet":
            self.hidden.extend([nn.Linear(self.width, architecture.channels), nn.ReLU()])
        self.classifier = nn.Linear(architecture.channels, classes)
        nn.init.constant_(self.classifier.bias, -math.log(classes))  # Start from one class a clip.
        self.to(memory_format=torch.channels_last)

    def frames(self, mel: Tensor) -> Tensor:
        """Pooled over frequency but not time: (clip, channel, frame)."""
        image = torch.log((mel[:, None] + FLOOR) / TYPICAL) / SPREAD
        maps: Tensor = self.backbone(image.contiguous(memory_format=torch.channels_last))
        return maps.mean(dim=2)

    def embed(self, mel: Tensor) -> Tensor:
        """(clip, channel)"""
        return pool(self.frames(mel))

    def classify(self, embeddings: Tensor) -> Tensor:
        """(..., channel) -> logits (..., class). On frames this is the paper's 1x1 convolution."""
        logits: Tensor = self.classifier(self.hidden(embeddings))
        return logits

    def tag(self, frames: Tensor) -> Tensor:
        """(clip, channel, frame) -> logits (clip, class). A strong model takes the maximum over frames."""
        return self.classify(frames.mT).amax(dim=1) if self.config.strong else self.classify(pool(frames))

    def forward(self, mel: Tensor) -> Tensor:
        """Logits: (clip, class)."""
        return self.tag(self.frames(mel))

    @property
    def size(self) -> int:
        """Parameters, less the classifier's, as Table 1 counts them."""
        return sum(weight.numel() for part in (self.backbone, self.hidden) for weight in part.parameters())


def pool(frames: Tensor) -> Tensor:
    """The average of mean pooling, which suits textures, and max pooling, which suits brief events.

    (clip, channel, frame) -> (clip, channel)
    """
    return (frames.mean(dim=-1) + frames.amax(dim=-1)) / 2

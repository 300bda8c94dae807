"""What meta_train trains: an encoder, the task-adaptive module if any, and a method (Zhao's figure 3a)."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.fewshot.adaptive import TaskAdaptive
from earmark.pipeline.fewshot.method import FewShotMethod, Pooling, Scorer, Shape
from earmark.pipeline.fewshot.methods.attentional import AttentionalProtoNet
from earmark.pipeline.fewshot.methods.matching import MatchingNet
from earmark.pipeline.fewshot.methods.neighbour_kmeans import NeighbourKMeans
from earmark.pipeline.fewshot.methods.protonet import ProtoNet
from earmark.pipeline.fewshot.methods.relation import RelationNet
from earmark.pipeline.fewshot.methods.similarity import SimilarityEmbeddingNet
from earmark.pipeline.fewshot.methods.soft_kmeans import SoftKMeans
from earmark.pipeline.fewshot.methods.tpn import TPN
from earmark.pipeline.fewshot.names import MethodName
from earmark.pipeline.models import checkpoint
from earmark.pipeline.models.attention import Attention
from earmark.pipeline.models.encoder import EncoderConfig
from earmark.pipeline.settings import Settings

METHODS: dict[str, type[FewShotMethod]] = {
    "MatchingNet": MatchingNet,
    "RelationNet": RelationNet,
    "SimilarityEmbeddingNet": SimilarityEmbeddingNet,
    "ProtoNet": ProtoNet,
    "ProtoNet+AS": AttentionalProtoNet,
    "TPN": TPN,
    "SoftKMeans": SoftKMeans,
    "NeighbourKMeans": NeighbourKMeans,
}
START = "start"
"""The subfolder of a learner with a copy of the pretrained model, which holds its feature extractor."""


def needs_frames(method: str) -> bool:
    parts = MethodName.parse(method)
    return parts.attention or METHODS[parts.metric].framewise


class LearnerConfig(Settings):
    method: str
    ways: int = 5
    pooling: Pooling = "max"
    encoder: str
    convnet: EncoderConfig | None = None
    inputs: tuple[int, int]
    """The shape of the features of a clip of `samples` samples."""
    samples: int
    noisy: bool = False
    without: str | None = None
    repeat: int = 0


class ClipFeatures(NamedTuple):
    """The features that depend on one clip alone, and not on the task. Both (..., channel, band, frame)."""

    maps: Tensor
    extracted: Tensor
    """For the task-adaptive module; without one, it has no channels."""

    def take(self, clips: Tensor | slice) -> "ClipFeatures":
        return ClipFeatures(self.maps[clips], self.extracted[clips])

    def as_episode(self) -> "ClipFeatures":
        return ClipFeatures(self.maps[None], self.extracted[None])


class Standardise(nn.Module):
    """Normalises a frozen embedding: signed square root, centring on the training clips, unit power."""

    centre: Tensor

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(channels, 1))

    def calibrate(self, embeddings: Tensor) -> None:
        self.centre.copy_(signed_root(embeddings).mean((0, 2))[:, None])

    def forward(self, embeddings: Tensor) -> Tensor:
        """(clip, channel, frame) -> (clip, channel, 1, frame)."""
        return unit_power((signed_root(embeddings) - self.centre)[:, :, None])


def unit_power(maps: Tensor) -> Tensor:
    """(clip, channel, band, frame)"""
    return maps * maps.square().mean((1, 2, 3), keepdim=True).clamp(min=1e-12).rsqrt()


def signed_root(values: Tensor) -> Tensor:
    return values.sign() * values.abs().sqrt()


class Learner(nn.Module):
    def __init__(self, config: LearnerConfig) -> None:
        super().__init__()
        self.config, self.parts = config, MethodName.parse(config.method)
        self.encoder: nn.Module = (
            config.convnet.convnet() if config.convnet else Standardise(config.inputs[0])
        )
        with torch.no_grad():
            encoded = Shape(*self.encoder.eval()(torch.zeros(1, *config.inputs)).shape[1:])
        gated = self.parts.attention and not config.convnet  # The ConvNet has its gates in each block.
        self.attention = Attention(encoded.channels) if gated else nn.Identity()
        self.method = METHODS[self.parts.metric](encoded, config.pooling)
        self.ways = config.ways if self.parts.module == "TA" else None
        """The one number of classes that it can tell apart, if it is tied to one."""
        self.adaptive = TaskAdaptive(self.method.shape, self.ways) if self.parts.module else None
        self.train()

    def describe(self, inputs: Tensor) -> ClipFeatures:
        """inputs: (clip, band or channel, frame), from the feature extractor."""
        maps = self.encoder(inputs)
        with torch.autocast(maps.device.type, enabled=False):
            maps = unit_power(self.method.pool(self.attention(maps.float()))).contiguous()
            return (
                ClipFeatures(*self.adaptive.describe(maps))
                if self.adaptive
                else ClipFeatures(maps, maps[:, :0])
            )

    def adapt(
        self, support: ClipFeatures, labels: Tensor, queries: ClipFeatures
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The arguments of the method, masked for this task (equation 9)."""
        if self.adaptive is None:
            return support.maps, labels, queries.maps
        mask = self.adaptive(support.extracted, labels)
        return mask * support.maps, labels, mask * queries.maps

    def forward(self, support: ClipFeatures, labels: Tensor, queries: ClipFeatures, together: bool) -> Tensor:
        """Logits: (episode, query, way)."""
        return (self.method.together if together else self.method)(*self.adapt(support, labels, queries))

    def among(self, clips: ClipFeatures) -> Scorer:
        """For many episodes of the same clips. The module masks them anew for each, so nothing is reused."""
        if self.adaptive is None:
            return self.method.among(clips.maps)
        return lambda support, labels, queries, together: self(
            clips.take(support), labels, clips.take(queries), together
        )


def load_learner(folder: Path) -> tuple[Learner, Lineage]:
    return checkpoint.load(folder, LearnerConfig, Learner)

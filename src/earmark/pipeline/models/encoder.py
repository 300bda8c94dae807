"""Encoders trained only for few-shot classification: Zhao's ConvNet, or a deeper network that is frozen."""

from typing import Annotated, Self

import torch
from pydantic import Field, PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn.functional import adaptive_avg_pool1d, adaptive_avg_pool2d, normalize

from earmark.errors import EarmarkError
from earmark.pipeline.models.convnet import ConvNet, as_images
from earmark.pipeline.models.log_mel import LogMel
from earmark.pipeline.settings import Settings

DEPTHS, FREQUENCY_REGIONS = 2, 4
"""A frozen encoder's embedding pools this many final stages, each in this many regions of frequency."""


class EncoderConfig(Settings):
    """The defaults are Zhao's."""

    backbone: str = "convnet"
    """Zhao's `convnet`, which meta_train goes on training; or a network that it freezes: `deep`, which has
    the same blocks, or one of timm's EfficientNet family, such as `mobilenetv2_100`.
    """
    channels: tuple[Annotated[int, Field(ge=2)], ...] = (128, 128, 128)
    """Of each of the ConvNet's blocks."""
    pools: Annotated[tuple[PositiveInt, ...], Field(min_length=1)] = (4, 4, 1)
    """The max pooling of each of the ConvNet's blocks."""
    attention: bool = False
    """Whether the ConvNet's blocks have temporal and channel attention."""
    fft: int = Field(2048, ge=1024)
    """Samples in a spectrogram frame."""
    hop: PositiveInt = 497
    """Samples between frames."""

    @model_validator(mode="after")
    def _has_a_pool_a_block(self) -> Self:
        if len(self.channels) != len(self.pools):
            raise ValueError("channels and pools each need one number for every block")
        return self

    def convnet(self) -> ConvNet:
        return ConvNet(self.channels, self.pools, self.attention)


class Encoder(nn.Module):
    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.config = config
        self.spectrogram = LogMel(config.fft, config.hop)
        self.body = (
            config.convnet() if config.backbone in ("convnet", "deep") else efficientnet(config.backbone)
        )

    def stages(self, spectrograms: Tensor) -> list[Tensor]:
        """(clip, band, frame) -> (clip, channel, band, frame) from each stage, the deepest last."""
        if isinstance(self.body, ConvNet):
            return self.body.stages(spectrograms)
        return self.body(as_images(spectrograms))

    def summary(self, spectrograms: Tensor) -> Tensor:
        """What the warm-up classifies: (clip, feature)."""
        maps = self.stages(spectrograms)[-1]
        if self.config.backbone == "convnet":
            return maps.amax(-1).flatten(1)
        frames = maps.mean(2)
        return frames.mean(-1) + frames.amax(-1)

    def forward(self, audio: Tensor) -> Tensor:
        """(clip, sample) -> (clip, feature). Each stage's pooled vector is L1-normalised."""
        spectrograms = self.spectrogram(audio)
        power = self.spectrogram.power(spectrograms).sum(1, keepdim=True)
        depths = [loudness_weighted_pool(maps, power) for maps in self.stages(spectrograms)[-DEPTHS:]]
        return torch.cat([normalize(vector, p=1) for vector in depths], 1)


def loudness_weighted_pool(maps: Tensor, power: Tensor) -> Tensor:
    """Each channel's root mean square in each region of frequency, with frames weighted by their loudness.

    maps: (clip, channel, band, frame). power: (clip, 1, spectrogram frame).
    """
    squares = adaptive_avg_pool2d(maps.clamp(min=0).square(), (FREQUENCY_REGIONS, maps.shape[-1])).flatten(
        1, 2
    )
    weights = normalize(adaptive_avg_pool1d(power, maps.shape[-1]) ** 0.25 + 1e-9, p=1, dim=-1)
    return (squares * weights).sum(-1).sqrt()


def efficientnet(name: str) -> nn.Module:
    import timm  # Takes seconds, and the ConvNet does without.

    if name not in timm.list_models(module="efficientnet"):
        raise EarmarkError(f"{name}: neither `convnet`, `deep` nor one of timm's EfficientNet family")
    network = timm.create_model(name, in_chans=1, features_only=True, feature_location="expansion")
    return network.to(memory_format=torch.channels_last)

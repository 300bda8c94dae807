"""A network trained for few-shot work alone: Zhao's ConvNet, or a deeper one read at several depths."""

from typing import Annotated

import torch
from pydantic import Field, PositiveInt
from torch import Tensor, nn
from torch.nn.functional import normalize

from earmark.errors import EarmarkError
from earmark.models.convnet import ConvNet
from earmark.models.log_mel import LogMel
from earmark.settings import Settings

DEPTHS = 2


class EncoderConfig(Settings):
    """The defaults are Zhao's."""

    backbone: str = "convnet"
    """Zhao's `convnet`, which meta_train trains on, or a timm ResNet (`resnet18`), which it freezes."""
    channels: PositiveInt = 128
    """Of each of the ConvNet's blocks."""
    pools: Annotated[tuple[PositiveInt, ...], Field(min_length=1)] = (4, 4, 1)
    """The max pooling of each of the ConvNet's blocks."""
    attention: bool = False
    """Whether the ConvNet's blocks have temporal and channel attention."""
    fft: int = Field(2048, ge=1024)
    """Samples in a spectrogram frame."""
    hop: PositiveInt = 497
    """Samples between frames."""

    def convnet(self) -> ConvNet:
        return ConvNet(self.channels, self.pools, self.attention)


class Encoder(nn.Module):
    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.config = config
        self.spectrogram = LogMel(config.fft, config.hop)
        self.body = config.convnet() if config.backbone == "convnet" else resnet(config.backbone)

    def depths(self, spectrograms: Tensor) -> list[Tensor]:
        """(clip, band, frame) -> a vector (clip, feature) from each of the last stages, the deepest last."""
        if self.config.backbone == "convnet":
            return [self.body(spectrograms).amax(-1).flatten(1)]
        stages = [maps.mean(2) for maps in self.body(spectrograms[..., None].permute(0, 3, 1, 2))[-DEPTHS:]]
        return [frames.mean(-1) + frames.amax(-1) for frames in stages]

    def forward(self, audio: Tensor) -> Tensor:
        """(clip, sample) -> (clip, feature), in which every depth has an equal say."""
        return torch.cat([normalize(vector, p=1) for vector in self.depths(self.spectrogram(audio))], 1)


def resnet(name: str) -> nn.Module:
    import timm  # Takes seconds, and the ConvNet does without.

    if name not in timm.list_models(module="resnet"):
        raise EarmarkError(f"{name}: neither `convnet` nor the name of a timm ResNet")
    network = timm.create_model(name, in_chans=1, features_only=True)
    return network.to(memory_format=torch.channels_last)

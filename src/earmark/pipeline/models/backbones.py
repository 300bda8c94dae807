"""The two families of ConvNet in Kowtha et al., section 3.1, and their ImageNet starts.

timm is imported where it is used: that takes seconds, and most readers of a model folder never need it.
"""

import math
from functools import partial
from typing import Literal

import torch
from pydantic import Field
from torch import Tensor, nn

from earmark.errors import EarmarkError
from earmark.pipeline.hub import fetch_weights
from earmark.pipeline.settings import Settings

RESNET_50 = ((3, 64), (4, 128), (6, 256), (3, 512))
"""Bottleneck blocks and their inner channels, for each stage."""
MOBILENET_V2 = (
    "ds_r1_k3_s1_c16",
    "ir_r2_k3_s2_e6_c24",
    "ir_r3_k3_s2_e6_c32",
    "ir_r4_k3_s2_e6_c64",
    "ir_r3_k3_s1_e6_c96",
    "ir_r3_k3_s2_e6_c160",
    "ir_r1_k3_s1_e6_c320",
)
"""Table 2 of Sandler et al. in timm's notation: repeats, kernel, stride, expansion, channels."""


class Architecture(Settings):
    """The defaults are MobileNetV2-S."""

    family: Literal["mobilenet", "resnet"] = "mobilenet"
    """MobileNetV2 or ResNet-50."""
    width: float = Field(1.0, gt=0, le=8)
    """Multiplies the channels of every layer: 1.4 in MobileNetV2-L."""
    depth: float = Field(1.0, gt=0, le=8)
    """Multiplies the blocks of every stage, rounding up."""
    channels: int = Field(512, gt=0, le=16_384)
    """Of MobileNet's last convolution (512 in S, 1500 in L), or of ResNet's hidden layer (1024)."""


def build_backbone(architecture: Architecture) -> tuple[nn.Module, int]:
    """A network (clip, 1, band, frame) -> (clip, channel, band / 32, frame / 32), and its channels."""
    from timm.models._efficientnet_builder import decode_arch_def, round_channels
    from timm.models.efficientnet import EfficientNet
    from timm.models.resnet import Bottleneck, ResNet

    scaled = partial(round_channels, multiplier=architecture.width)
    network: EfficientNet | ResNet
    if architecture.family == "resnet":
        network = ResNet(
            Bottleneck,
            layers=tuple(math.ceil(blocks * architecture.depth) for blocks, _ in RESNET_50),
            channels=tuple(scaled(channels) for _, channels in RESNET_50),
            in_chans=1,
            num_classes=0,
            global_pool="",
        )
    else:
        network = EfficientNet(
            decode_arch_def([[stage] for stage in MOBILENET_V2], depth_multiplier=architecture.depth),
            num_features=architecture.channels,
            round_chs_fn=scaled,
            act_layer=nn.ReLU6,
            in_chans=1,
            num_classes=0,
            global_pool="",
        )
    return network, network.num_features


def start_from_imagenet(backbone: nn.Module, name: str) -> None:
    """Copy in a timm model from the Hugging Face hub, its colour channels summed into one."""
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError
    from safetensors.torch import load_file

    try:
        weights = load_file(fetch_weights(name))
    except (HfHubHTTPError, HFValidationError, OSError) as error:
        cause = str(error).splitlines()[0]
        raise EarmarkError(f"{name}: could not fetch this ImageNet start: {cause}") from error
    wanted = backbone.state_dict()
    if missing := [key for key in wanted if key not in weights]:
        raise EarmarkError(f"{name}: not of this architecture's family (it has no {missing[0]})")
    stem = next(iter(wanted))
    weights[stem] = weights[stem].sum(dim=1, keepdim=True)
    for key, tensor in wanted.items():
        transplant(weights[key], tensor)


@torch.no_grad()
def transplant(source: Tensor, target: Tensor) -> None:
    """Copy the channels that two layers share: (out, in, ...).

    In a wider layer the copied outputs ignore the added inputs, so they compute what they did before,
    and the added outputs keep their random start.
    """
    shared = tuple(slice(min(sizes)) for sizes in zip(source.shape, target.shape, strict=True))
    target[shared[:1]] = 0
    target[shared] = source[shared]

"""YAMNet's architecture (a MobileNetV1 trained on AudioSet), and its weights from Google's LiteRT file."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from earmark.errors import EarmarkError

FLOOR = 1e-3
BLOCKS = [(64, 1), (128, 2), (128, 1), (256, 2), (256, 1), (512, 2), *[(512, 1)] * 5, (1024, 2), (1024, 1)]
"""Channels and stride of each depthwise-separable block."""


class Yamnet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.width = 32
        self.backbone = nn.Sequential(*_convolution(1, self.width, stride=2, groups=1))
        for channels, stride in BLOCKS:
            self.backbone.extend(_convolution(self.width, self.width, stride, groups=self.width))
            self.backbone.extend([nn.Conv2d(self.width, channels, 1), nn.ReLU6()])
            self.width = channels
        self.to(memory_format=torch.channels_last)

    def frames(self, mel: Tensor) -> Tensor:
        """Mel magnitudes (clip, band, frame) -> (clip, channel, frame // 32)."""
        maps: Tensor = self.backbone(torch.log(mel + FLOOR).transpose(1, 2)[:, None])
        return maps.mean(dim=3)


def _convolution(inputs: int, outputs: int, stride: int, groups: int) -> list[nn.Module]:
    """TensorFlow pads a strided convolution on one side only."""
    padding = nn.ZeroPad2d((0, 1, 0, 1)) if stride == 2 else nn.Identity()
    return [padding, nn.Conv2d(inputs, outputs, 3, stride, padding=2 - stride, groups=groups), nn.ReLU6()]


def read_yamnet(path: Path) -> Yamnet:
    """Undo the file's 8-bit quantisation. Batch normalisation is already folded into its weights."""
    try:
        from ai_edge_litert.interpreter import Interpreter

        file = Interpreter(str(path))
    except ImportError as error:
        raise EarmarkError(f'{path}: reading it needs pip install ".[litert]"') from error
    except ValueError as error:
        raise EarmarkError(f"{path}: not a LiteRT model: {error}") from error
    details = {tensor["index"]: tensor for tensor in file.get_tensor_details()}

    def values(index: int) -> Tensor:
        rule: dict[str, Any] = details[index]["quantization_parameters"]
        stored = np.moveaxis(file.get_tensor(index), rule["quantized_dimension"], 0)
        return torch.tensor((stored.T * rule["scales"]).T, dtype=torch.float32)

    model = Yamnet()
    layers = [layer for layer in model.backbone if isinstance(layer, nn.Conv2d)]
    stored = [op["inputs"] for op in file._get_ops_details() if op["op_name"].endswith("CONV_2D")]
    try:
        for layer, (_, weight, bias) in zip(layers, stored, strict=True):
            kernel = values(weight)
            kernel = kernel if layer.groups > 1 else kernel.permute(0, 3, 1, 2)
            layer.load_state_dict({"weight": kernel, "bias": values(bias)})
    except (ValueError, RuntimeError) as error:
        raise EarmarkError(f"{path}: not the 8-bit YAMNet") from error
    return model

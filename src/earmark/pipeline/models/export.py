"""Networks as ONNX files, checked against torch."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from torch import Tensor, nn

from earmark.errors import EarmarkError
from earmark.listening.audio.mel import BANDS
from earmark.pipeline.models.semantic import Semantic, load_semantic

TOLERANCE = 1e-3
"""The largest difference from torch, as a share of an output's largest value."""
LARGE = 4_096
"""Weights with this many values are stored at half precision."""


def export_semantic(folder: Path, out: Path) -> float:
    """Write semantic.onnx, and return how far it is from torch."""
    random = torch.Generator().manual_seed(0)
    return to_onnx(
        _ServedSemantic(load_semantic(folder)[0]),
        {"mel": torch.randn(2, 200, BANDS, generator=random).exp(), "hop": torch.tensor(32)},
        out / "semantic.onnx",
        {"mel": {0: "clip", 1: "frame"}},
        outputs=["frames", "embedding", "direction"],
        check={"mel": torch.randn(3, 70, BANDS, generator=random).exp(), "hop": torch.tensor(48)},
    )


def to_onnx(
    module: nn.Module,
    example: Mapping[str, Tensor],
    path: Path,
    dynamic: Mapping[str, Mapping[int, str]],
    outputs: Sequence[str],
    check: Mapping[str, Tensor] | None = None,
) -> float:
    """Export `module(*example.values())`, and return its error on `check`, inputs of other sizes.

    `dynamic` names the axes of each input that may vary. The module's large weights are rounded in place.
    """
    module.eval().requires_grad_(False)
    for weight in module.parameters():
        if weight.numel() >= LARGE:
            weight.copy_(weight.half())
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter takes a tenth of the time of torch.export, and the check below guards it.
        torch.onnx.export(
            module,
            tuple(example.values()),
            path,
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes=dict(dynamic),
            opset_version=19,
            dynamo=False,
        )
    onnx.save(_halved(onnx.load(path)), path)

    inputs = check or example
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    served = session.run(None, {name: tensor.numpy() for name, tensor in inputs.items()})
    expected = module(*inputs.values())
    pairs = zip(served, [expected] if isinstance(expected, Tensor) else expected, strict=True)
    error = max(
        float(abs(got - want.numpy()).max() / max(float(want.abs().max()), 1e-9)) for got, want in pairs
    )
    if not error <= TOLERANCE:
        raise EarmarkError(f"{path.name}: differs from the torch model by {error:.2g}")
    return error


def _halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store the weights that half precision holds exactly in it. They are widened again on loading."""
    for weight in model.graph.initializer:
        values, name = onnx.numpy_helper.to_array(weight), weight.name
        if (
            values.dtype == np.float32
            and values.size >= LARGE
            and (values == values.astype(np.float16)).all()
        ):
            weight.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=1))
    return model


class _ServedSemantic(nn.Module):
    def __init__(self, network: Semantic) -> None:
        super().__init__()
        self.network = network

    def forward(self, mel: Tensor, hop: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        frames, embedding = self.network(mel.transpose(1, 2), hop)
        return frames, embedding, self.network.normalise(embedding)

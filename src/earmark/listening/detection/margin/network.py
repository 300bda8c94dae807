"""The binary classifier: a linear projection, dilated causal convolutions and a linear read-out.

It is small enough to differentiate by hand, so neither learning a sound nor finding it needs torch.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from earmark.listening.runtime.vectors import Floats, unit

CHANNELS = 16
TAPS = 3


class Trace(NamedTuple):
    """One pass forward and back. Every gradient is of a window's own logit."""

    logits: Floats
    gradient_norms: list[Floats]
    """The gradient's Frobenius norm at the input and at each feature map: (window,) each."""
    layers: list[tuple[Floats, Floats]]
    """For each weight matrix, what went into it and the gradient at what came out: (window, frame, -)."""


@dataclass
class Network:
    weights: list[Floats]
    """The projection, a kernel for each dilation (1, 2, 4, ...) and the read-out; a last row is a bias."""

    @classmethod
    def start(cls, windows: Floats, convolutions: int, random: Generator) -> Self:
        """The projection starts inside the span of the data, so it ignores whatever it is never shown."""
        frames = windows.reshape(-1, windows.shape[-1])
        projection = unit(frames[random.integers(len(frames), size=(4, CHANNELS))].sum(axis=0)).T
        kernels = 0.1 * random.standard_normal((convolutions, TAPS * CHANNELS + 1, CHANNELS), np.float32)
        read_out = 0.01 * random.standard_normal((windows.shape[1] * CHANNELS + 1, 1), np.float32)
        return cls([np.ascontiguousarray(projection), *kernels, read_out])

    @property
    def frames(self) -> int:
        return len(self.weights[-1]) // CHANNELS

    def project(self, frames: Floats) -> Floats:
        """(..., dim) -> (..., channel)"""
        return _times(frames, self.weights[0])

    def logits(self, projected: Floats) -> Floats:
        """Logits of projected windows: (window, frame, channel) -> (window,)."""
        return self._forward(projected)[0]

    def trace(self, windows: Floats) -> Trace:
        projection, *kernels, read_out = self.weights
        logits, inputs, relu_gates = self._forward(self.project(windows))
        count, frames, _ = windows.shape
        gradient = np.broadcast_to(read_out[:-1].reshape(frames, CHANNELS), (count, frames, CHANNELS))
        outputs, gradient_norms = [np.ones((count, 1, 1), np.float32)], [_norm(gradient)]
        for depth in reversed(range(len(kernels))):
            outputs.append(gradient * relu_gates[depth])
            gradient = gradient + _scatter(_times(outputs[-1], kernels[depth][:-1].T), 2**depth)
            gradient_norms.append(_norm(gradient))
        outputs.append(gradient)
        # The norm at the input, without ever forming a gradient as wide as the embedding.
        gradient_norms.append(
            np.sqrt(abs((_times(gradient, projection.T @ projection) * gradient).sum(axis=(1, 2))))
        )
        return Trace(logits, gradient_norms[::-1], list(zip([windows, *inputs], outputs[::-1], strict=True)))

    def _forward(self, features: Floats) -> tuple[Floats, list[Floats], list[Floats]]:
        inputs, relu_gates = [], []
        for depth, kernel in enumerate(self.weights[1:-1]):
            inputs.append(_gather(features, 2**depth))
            change = np.maximum(_times(inputs[-1], kernel), 0)
            relu_gates.append(np.sign(change))
            features = features + change
        flat = features.reshape(len(features), 1, -1)
        inputs.append(np.concatenate([flat, np.ones_like(flat[..., :1])], axis=-1))
        return _times(inputs[-1], self.weights[-1])[:, 0, 0], inputs, relu_gates


def _gather(features: Floats, dilation: int) -> Floats:
    """Each frame beside the earlier ones that a kernel sees, and a one for the bias."""
    count, frames, _ = features.shape
    taps = np.zeros((count, frames, TAPS * CHANNELS + 1), np.float32)
    taps[..., -1] = 1
    for tap, lag in enumerate(range(0, min(frames, TAPS * dilation), dilation)):
        taps[:, lag:, tap * CHANNELS : (tap + 1) * CHANNELS] = features[:, : frames - lag]
    return taps


def _scatter(taps: Floats, dilation: int) -> Floats:
    """The transpose of `_gather`."""
    count, frames, _ = taps.shape
    features = np.zeros((count, frames, CHANNELS), np.float32)
    for tap, lag in enumerate(range(0, min(frames, TAPS * dilation), dilation)):
        features[:, : frames - lag] += taps[:, lag:, tap * CHANNELS : (tap + 1) * CHANNELS]
    return features


def _times(rows: Floats, matrix: Floats) -> Floats:
    """One large product, where `@` would make a small one for each window."""
    return (rows.reshape(-1, rows.shape[-1]) @ matrix).reshape(*rows.shape[:-1], matrix.shape[1])


def _norm(gradient: Floats) -> Floats:
    return np.sqrt(np.einsum("wfc,wfc->w", gradient, gradient))

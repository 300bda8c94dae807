"""Random tensors, from torch's global generator and on its default device."""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

Range = tuple[float, float]


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return torch.empty(shape).uniform_(low, high)


def log_uniform(low: float, high: float, *shape: int) -> Tensor:
    return uniform(math.log(low), math.log(high), *shape).exp()


def chance(probability: float, *shape: int) -> Tensor:
    return torch.rand(shape) < probability


def curve(rows: int, knots: int, length: int) -> Tensor:
    """A random piecewise-linear curve through standard normal knots: (row, length)."""
    return F.interpolate(torch.randn(rows, 1, knots), length, mode="linear", align_corners=True)[:, 0]


def amplitude(decibels: Tensor) -> Tensor:
    return torch.exp(decibels * (math.log(10) / 20))


def unit_power(sounds: Tensor) -> Tensor:
    return sounds * (sounds.square().mean(-1, keepdim=True) + 1e-12).rsqrt()

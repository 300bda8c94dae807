"""The ConvNet's first convolution, batch norm and max pooling, as one step.

Apart, they store and reread a map of every channel at full resolution, which takes longer than all the
later blocks together. But the input has one channel and needs no gradient. So the batch's statistics
follow from those of its 3 x 3 patches, and the weights' gradient from the patches that won their pools.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import conv2d, embedding_bag, max_pool2d


class FirstBlock(nn.Module):
    def __init__(self, channels: int, pool: int) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(1, channels, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(channels)
        self.pool = pool

    def forward(self, images: Tensor) -> Tensor:
        """(clip, 1, band, frame) -> (clip, channel, band / pool, frame / pool), rounding up."""
        norm, weights = self.norm, self.convolution.weight.flatten(1)
        mean, variance, patches = norm.running_mean, norm.running_var, None
        assert mean is not None and variance is not None and norm.momentum
        with torch.autocast(images.device.type, enabled=False):
            if self.training:
                patches = filtered(images, torch.eye(9, device=images.device)).flatten(2).mT.contiguous()
                centre = patches.mean((0, 1))
                covariance = (patches.mT @ patches).mean(0) / patches.shape[1] - centre.outer(centre)
                batch = weights @ centre, (weights @ covariance * weights).sum(1).clamp(min=0)
                for running, now in zip((mean, variance), batch, strict=True):
                    running.lerp_(now.detach(), norm.momentum)
                mean, variance = batch
            scale = norm.weight * (variance + norm.eps).rsqrt()
            pooled = Strongest.apply(scale[:, None] * weights, images, patches, self.pool)
            return pooled.add_((norm.bias - scale * mean)[:, None, None])


def filtered(images: Tensor, weights: Tensor) -> Tensor:
    """weights: (channel, 9). Their strides make the result channels-last."""
    return conv2d(images, weights.reshape(-1, 3, 3, 1).permute(0, 3, 1, 2), padding=1)


class Strongest(torch.autograd.Function):
    """Each filter's strongest response in each pool. It learns only if given patches: (clip, place, 9)."""

    @staticmethod
    def forward(context: Any, weights: Tensor, images: Tensor, patches: Tensor | None, pool: int) -> Tensor:
        pieces = images.split(len(images) if images.is_cuda else 2)  # Two clips' maps fit a CPU's cache.
        pooled = [
            max_pool2d(filtered(piece, weights), pool, ceil_mode=True, return_indices=True)
            for piece in pieces
        ]
        if patches is not None:
            context.save_for_backward(patches, torch.cat([winners for _, winners in pooled]))
        return torch.cat([responses for responses, _ in pooled])

    @staticmethod
    def backward(context: Any, gradients: Tensor) -> tuple[Tensor, None, None, None]:
        sums = [
            embedding_bag(winners.flatten(1), patches, mode="sum", per_sample_weights=gradient.flatten(1))
            for patches, winners, gradient in zip(*context.saved_tensors, gradients, strict=True)
        ]
        return torch.stack(sums).sum(0), None, None, None

"""Transductive propagation networks (Liu et al. 2019): labels spread over a graph of all the clips."""

import torch
from torch import Tensor, nn

from earmark.pipeline.fewshot.method import (
    FewShotMethod,
    Pooling,
    Shape,
    convolution,
    cross_entropy,
    mean_squared_difference,
    on_each,
)

NEIGHBOURS = 20
ALPHA = 0.99
FAINTEST = 1e-3
"""Added to every score, so that a class which no path reaches costs a finite loss."""
SHARPNESS = 128.0
"""The median distance between clips at initialisation. On a flatter graph, labels spread everywhere, and
the class of the best-connected example wins every query.
"""


class TPN(FewShotMethod):
    transductive = True
    usual_distance: Tensor
    """The median distance between training clips, as the encoder first gave them."""

    def __init__(self, encoded: Shape, pooling: Pooling = "max") -> None:
        super().__init__(encoded, pooling)
        last = nn.Linear(8 * self.shape.bands * self.shape.frames, 1)
        nn.init.zeros_(last.weight)
        nn.init.zeros_(last.bias)
        self.register_buffer("usual_distance", torch.ones(()))
        self.log_scale = nn.Parameter(torch.zeros(()))
        self.log_sigma = nn.Sequential(
            convolution(self.shape.channels, 8, self.shape), nn.BatchNorm2d(8), nn.ReLU(), nn.Flatten(), last
        )

    def calibrate(self, maps: Tensor) -> None:
        clips = maps.flatten(1)[None]
        self.usual_distance.copy_(mean_squared_difference(clips, clips).median().clamp(min=1e-12))

    def distances(self, support: Tensor, queries: Tensor) -> Tensor:
        """Between clips that are each divided by their own length scale: (episode, clip, clip)."""
        clips = torch.cat([support, queries], 1)
        scaled = clips.flatten(2) / on_each(self.log_sigma, clips).exp()
        return SHARPNESS / self.usual_distance * mean_squared_difference(scaled, scaled)

    def logits(self, distances: Tensor, labels: Tensor) -> Tensor:
        """Scores run from 0 to 100 as the graph falls into parts, so only their ratios are compared."""
        return self.log_scale.exp() * (spread(distances, labels).clamp(min=0) + FAINTEST).log()

    def forward(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        """One graph a query, of the support set and that query."""
        distances = self.distances(support, queries)
        examples, count = support.shape[1], queries.shape[1]
        clips = torch.arange(examples + count, device=labels.device)
        nodes = torch.cat([clips[:examples].expand(count, -1), clips[examples:, None]], 1)
        return self.logits(distances[:, nodes[:, :, None], nodes[:, None, :]], labels[:, None])[:, :, -1]

    def together(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        return self.logits(self.distances(support, queries), labels)[:, support.shape[1] :]

    def loss(self, support: Tensor, labels: Tensor, queries: Tensor, targets: Tensor) -> Tensor:
        """Over the support set as well as the queries."""
        scores = self.logits(self.distances(support, queries), labels)
        return cross_entropy(scores, torch.cat([labels, targets], 1))


def spread(distances: Tensor, labels: Tensor) -> Tensor:
    """Scores for every clip, of which the first are labelled: (..., clip, way)."""
    seeds = nn.functional.pad(labels, (0, 0, 0, distances.shape[-1] - labels.shape[-2]))
    return propagate(graph(distances, NEIGHBOURS), seeds.expand(*distances.shape[:-1], -1), ALPHA)


def graph(distances: Tensor, neighbours: int) -> Tensor:
    """Gaussian weights between near neighbours, symmetrically normalised: (..., clip, clip)."""
    clips = distances.shape[-1]
    itself = torch.eye(clips, dtype=torch.bool, device=distances.device)
    log_weights = (-distances / 2).masked_fill(itself, -torch.inf)
    nearest = log_weights.topk(min(neighbours, clips - 1), sorted=False).indices
    linked = torch.zeros_like(distances, dtype=torch.bool).scatter(-1, nearest, True)
    log_weights = log_weights.masked_fill(~(linked | linked.mT), -torch.inf)
    log_degree = log_weights.logsumexp(-1, keepdim=True)  # In logs, as a far clip's weights underflow.
    return (log_weights - log_degree / 2 - log_degree.mT / 2).exp()


def propagate(affinity: Tensor, seeds: Tensor, alpha: float) -> Tensor:
    """The closed form of label spreading. affinity: (..., clip, clip). seeds: (..., clip, way)."""
    identity = torch.eye(affinity.shape[-1], device=affinity.device)
    return torch.linalg.solve_ex(identity - alpha * affinity, seeds).result

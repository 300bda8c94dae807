"""Soft k-means on embeddings that are first smoothed over their mutual nearest neighbours.

It does not assume balanced classes: a clip with no mutual neighbour in the batch is left unchanged.
"""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from earmark.pipeline.fewshot.methods.soft_kmeans import SoftKMeans, normalised

NEIGHBOURHOOD = 0.5
"""The number of neighbours, as a share of the mean number of queries in a class."""
PULL, ROUNDS = 0.5, 2
"""The weight of each neighbour, and the rounds of smoothing."""


class NeighbourKMeans(SoftKMeans):
    def together(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        neighbours = int(NEIGHBOURHOOD * queries.shape[1] / labels.shape[2])
        clips = smooth_with_neighbours(normalised(torch.cat([support, queries], 1)), neighbours)
        return super().together(clips[:, : support.shape[1]], labels, clips[:, support.shape[1] :])


def smooth_with_neighbours(clips: Tensor, neighbours: int) -> Tensor:
    """Add to each unit vector (episode, clip, feature) its mutual nearest neighbours, and renormalise."""
    cosines = clips @ clips.mT - 3 * torch.eye(clips.shape[1], device=clips.device)
    near = torch.zeros_like(cosines).scatter(-1, cosines.topk(neighbours).indices, 1)
    for _ in range(ROUNDS):
        clips = normalize(clips + PULL * (near * near.mT) @ clips, dim=-1)
    return clips

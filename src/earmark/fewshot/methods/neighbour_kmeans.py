"""Soft k-means on clips that have each been drawn towards their mutual nearest neighbours.

Like the k-means, this assumes no balance: a clip with no like in the batch is nobody's neighbour, and stays.
"""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from earmark.fewshot.methods.soft_kmeans import SoftKMeans, normalised

NEIGHBOURHOOD = 0.5
"""Of the queries that a class has on average."""
PULL, ROUNDS = 0.5, 2


class NeighbourKMeans(SoftKMeans):
    def together(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        neighbours = int(NEIGHBOURHOOD * queries.shape[1] / labels.shape[2])
        clips = smooth_with_neighbours(normalised(torch.cat([support, queries], 1)), neighbours)
        return super().together(clips[:, : support.shape[1]], labels, clips[:, support.shape[1] :])


def smooth_with_neighbours(clips: Tensor, neighbours: int) -> Tensor:
    """Unit vectors (episode, clip, feature). Two pull on each other if each is among the other's nearest."""
    cosines = clips @ clips.mT - 3 * torch.eye(clips.shape[1], device=clips.device)
    near = torch.zeros_like(cosines).scatter(-1, cosines.topk(neighbours).indices, 1)
    for _ in range(ROUNDS):
        clips = normalize(clips + PULL * (near * near.mT) @ clips, dim=-1)
    return clips

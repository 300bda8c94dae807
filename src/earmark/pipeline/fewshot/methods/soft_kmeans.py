"""Soft k-means (after Ren et al. 2018) that assumes no balance: the head that `earmark classify` uses.

The queries join the prototypes in proportion to their probabilities, and the classes' shares of the
batch are estimated along the way. No query counts towards its own score, so one query alone gets
exactly the inductive answer.
"""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from earmark.pipeline.fewshot.method import FewShotMethod, Scorer, cross_entropy

SCALE = 12.0
"""The inverse temperature of the cosines."""
ROUNDS = 6
EXAMPLE_WEIGHT = 5.0
"""How many queries a labelled example is worth."""
PRIOR_COUNT = 5.0
"""The pseudo-count of each class in the estimate of the class proportions."""


class SoftKMeans(FewShotMethod):
    transductive = True

    def forward(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        return (
            SCALE
            * normalised(queries)
            @ normalised(labels.transpose(1, 2) @ normalised(support)).transpose(1, 2)
        )

    def together(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        logits = self(support, labels, queries)
        anchors, queries = EXAMPLE_WEIGHT * labels.transpose(1, 2) @ normalised(support), normalised(queries)
        for _ in range(ROUNDS):
            own = logits.softmax(-1)
            sums = anchors + own.transpose(1, 2) @ queries
            along = queries @ sums.transpose(1, 2)
            squared_length = sums.square().sum(-1)[:, None] - 2 * own * along + own.square()
            cosine = (along - own) * squared_length.clamp(min=1e-6).rsqrt()
            logits = SCALE * cosine + torch.log1p((own.sum(1, keepdim=True) - own) / PRIOR_COUNT)
        return logits

    def among(self, maps: Tensor) -> Scorer:
        """Only angles matter, and clips span no more dimensions than there are clips."""
        vectors = maps.flatten(1)
        return super().among(
            torch.linalg.qr(vectors.T, "r").R.T.contiguous() if len(maps) < vectors.shape[1] else maps
        )

    def loss(self, support: Tensor, labels: Tensor, queries: Tensor, targets: Tensor) -> Tensor:
        """The inductive loss, so that nothing is learned from the training episodes' balance."""
        return cross_entropy(self(support, labels, queries), targets)


def normalised(maps: Tensor) -> Tensor:
    """(episode, clip, ...) -> unit vectors (episode, clip, feature)."""
    return normalize(maps.flatten(2), dim=-1)

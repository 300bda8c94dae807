"""Similarity embedding networks (Huang, Chou and Yang 2018): a ConvNet on two clips' frame similarities."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from earmark.pipeline.fewshot.method import FewShotMethod, Pooling, Scorer, Shape, class_means, on_each

WIDTH = 16
MOST_TABLED = 1_000
"""For up to this many clips, it is quicker to score every pair once than to score each episode's."""


class SimilarityEmbeddingNet(FewShotMethod):
    framewise = True

    def __init__(self, encoded: Shape, pooling: Pooling = "max") -> None:
        super().__init__(encoded, "flatten")
        self.patterns = nn.Sequential(
            nn.Conv2d(1, WIDTH, 3, stride=2, padding=1),
            nn.BatchNorm2d(WIDTH),
            nn.ReLU(),
            nn.Conv2d(WIDTH, WIDTH, 3, padding=1),
            nn.BatchNorm2d(WIDTH),
            nn.ReLU(),
        )
        self.verdict = nn.Linear(2 * WIDTH, 1)

    def pair_logits(self, support: Tensor, queries: Tensor) -> Tensor:
        """(episode, example, query)"""
        patterns = on_each(self.patterns, frame_similarity(support, queries)[:, :, :, None]).flatten(-2)
        return self.verdict(torch.cat([patterns.mean(-1), patterns.amax(-1)], -1)).squeeze(-1)

    def forward(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        return class_means(self.pair_logits(support, queries), labels).mT

    def among(self, maps: Tensor) -> Scorer:
        if len(maps) > MOST_TABLED:
            return super().among(maps)
        table = torch.cat([self.pair_logits(some[None], maps[None])[0] for some in maps.split(16)])
        return lambda support, labels, queries, _: (
            class_means(table[support[:, :, None], queries[:, None]], labels).mT
        )


def frame_similarity(support: Tensor, queries: Tensor) -> Tensor:
    """Cosines: (episode, example, query, the example's frame, the query's frame)."""
    support, queries = (normalize(maps.flatten(2, 3), dim=2) for maps in (support, queries))
    return torch.einsum("esft,eqfu->esqtu", support, queries)

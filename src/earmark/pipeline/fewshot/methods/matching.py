"""Matching networks (Vinyals et al. 2016), without full context embeddings: the examples vote by cosine."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from earmark.pipeline.fewshot.method import FewShotMethod, Pooling, Shape


class MatchingNet(FewShotMethod):
    def __init__(self, encoded: Shape, pooling: Pooling = "max") -> None:
        super().__init__(encoded, pooling)
        self.log_scale = nn.Parameter(torch.tensor(math.log(20)))

    def forward(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        cosine = normalize(queries.flatten(2), dim=-1) @ normalize(support.flatten(2), dim=-1).transpose(1, 2)
        votes = (self.log_scale.exp() * cosine).softmax(-1) @ labels
        return votes.clamp(min=torch.finfo(votes.dtype).tiny).log()

"""Prototypical networks (Snell, Swersky and Zemel 2017): the nearest class mean."""

import math

import torch
from torch import Tensor, nn

from earmark.pipeline.fewshot.method import (
    FewShotMethod,
    Pooling,
    Shape,
    class_means,
    mean_squared_difference,
)


class ProtoNet(FewShotMethod):
    def __init__(self, encoded: Shape, pooling: Pooling = "max") -> None:
        super().__init__(encoded, pooling)
        self.log_scale = nn.Parameter(torch.tensor(math.log(10)))

    def forward(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        prototypes = class_means(support.flatten(2), labels)
        return -self.log_scale.exp() * mean_squared_difference(queries.flatten(2), prototypes)

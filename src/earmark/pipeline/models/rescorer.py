"""The rescorer: predicts, from the examples, how to combine an event's logit and its semantic similarity."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

FEATURES = 6
LEAST_WEIGHT = 1.0
"""A lower semantic weight barely moves a score. It is served as 0, so a search can skip that network."""


def describe_examples(logits: Tensor, lengths: Tensor, embedded: Tensor) -> Tensor:
    """What the rescorer knows of one task: (FEATURES,).

    logits: of each example when it is left out. lengths: in seconds at 16 kHz. Both (example,).
    embedded: 1 if events of this scale may get a semantic embedding, else 0.
    """
    count, lengths = torch.ones_like(logits).sum(), lengths.log()
    several = (count - 1).clamp(max=1)
    features = [
        several * logits.mean() / 3,
        several * logits.std(correction=0) / 2,
        lengths.mean() / 2,
        3 * lengths.std(correction=0),
        1 / count,
        embedded,
    ]
    return torch.stack(features)


class Rescorer(nn.Module):
    """Gives the coefficients of `detection.rescoring.Rescoring`.

    It is linear, because a hidden layer fits the episodes better and real recordings worse.
    """

    def __init__(self) -> None:
        super().__init__()
        self.out = nn.Linear(FEATURES, 3)
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.out.bias)

    def forward(self, features: Tensor) -> Tensor:
        """(..., FEATURES) -> the slope, the intercept and the semantic embedding's weight: (..., 3)."""
        slope, intercept, weight = self.out(features).unbind(-1)
        weight = 4 * features[..., -1] * F.softplus(2 * weight) / 2
        if not self.training:
            weight = weight * (weight > LEAST_WEIGHT)
        return torch.stack([slope.exp(), intercept, weight], -1)

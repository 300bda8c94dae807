"""The rescorer: predicts, from the examples, how to combine an event's logit and its semantic similarity."""

import torch
from pydantic import NonNegativeFloat
from torch import Tensor, nn

from earmark.pipeline.settings import Settings

FEATURES = 4
LEAST_SLOPE = 0.1
"""Keeps the detector's ranking for examples unlike any that were fitted on."""
LEAST_WEIGHT, FULL_WEIGHT = 0.75, 1.25
"""The semantic term fades in between these fitted weights. Below the first, a search skips that network."""


class RescorerConfig(Settings):
    semantic_gain: NonNegativeFloat = 3.5
    """Multiplies the fitted semantic weight, which is low as the detector knows the training sounds."""


def describe_examples(logits: Tensor, lengths: Tensor, embedded: Tensor) -> Tensor:
    """What the rescorer knows of one task: (FEATURES,).

    logits: of each example when it is left out. lengths: in any unit. Both (example,).
    embedded: 1 if events of this scale may get a semantic embedding, else 0.
    """
    count = torch.ones_like(logits).sum()
    several = (count - 1).clamp(max=1)
    # Both statistics are bounded, so that one misplaced example cannot take the fit far from its episodes.
    features = [
        several * logits.mean().clamp(-3, 4) / 3,
        (3 * lengths.log().std(correction=0)).clamp(max=1.6),
        1 / count,
        embedded,
    ]
    return torch.stack(features)


class Rescorer(nn.Module):
    """Gives the coefficients of `rescoring.Rescoring`. It starts as the identity.

    It is linear, so its fit is convex. A hidden layer fits the episodes better and real recordings worse.
    """

    def __init__(self, config: RescorerConfig) -> None:
        super().__init__()
        self.config = config
        self.out = nn.Linear(FEATURES, 3)
        nn.init.zeros_(self.out.weight)
        self.out.bias.data = torch.tensor([1.0, 0, 0])

    def forward(self, features: Tensor) -> Tensor:
        """(..., FEATURES) -> the slope, the intercept and the semantic embedding's weight: (..., 3)."""
        slope, intercept, weight = self.out(features).unbind(-1)
        weight = weight * features[..., -1]
        if not self.training:
            slope = slope.clamp(min=LEAST_SLOPE)
            share = ((weight - LEAST_WEIGHT) / (FULL_WEIGHT - LEAST_WEIGHT)).clamp(0, 1)
            weight = self.config.semantic_gain * weight * share
        return torch.stack([slope, intercept, weight], -1)

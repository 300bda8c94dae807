"""The head's answer joined with a discriminant on timbre, in proportions that the examples decide.

The embedding tells a dog from a door, but puts all speakers in one place. So the closer it puts the classes,
the more timbre counts, and within timbre, what varies among one class's examples counts less.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from earmark.listening.classification.head import probabilities
from earmark.listening.classification.timbre import SIZES
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.vectors import Floats, unit

TIMBRE_WEIGHT, MOST_WEIGHT = 2.0, 40.0
"""Timbre's weight is the first over the mean cosine distance between classes, up to the second."""
SHRINKAGE = 50.0
"""Examples' worth of identity in the within-class covariance."""
PRIOR_COUNT = 2.0
"""Examples' worth of prior in each variance."""
ROUNDS, EXAMPLE_WEIGHT = 3, 2.0
"""Of soft k-means on timbre, and how many queries an example is worth in it."""
WITHIN_SHARE = 0.4
"""Of the examples' variance, that which lies within a class before any is seen."""
OUTLYING, STEEPNESS = 1.7, 6
"""A clip at this many times its class's usual squared distance is as likely to be of no class."""


class Features(NamedTuple):
    embeddings: Floats
    timbres: Floats
    """Both (clip, feature)."""


def posteriors(
    model: Model, examples: Features, labels: Sequence[int], queries: Features, *, independent: bool = False
) -> np.ndarray:
    """(query, class), given that each query is of one of the classes. `labels` number them from 0."""
    members = np.eye(max(labels) + 1)[list(labels)]
    kinds = probabilities(model, examples.embeddings, labels, queries.embeddings, independent=independent)
    weight = TIMBRE_WEIGHT / max(_separation(examples.embeddings, members), TIMBRE_WEIGHT / MOST_WEIGHT)
    known, unknown = _whitened(examples.timbres, members, queries.timbres)
    chances = np.zeros(kinds.shape)
    for _ in range(1 if independent else 1 + ROUNDS):
        # A Student's t likelihood: a clip far from every class is not thereby sure of the nearest.
        logits = np.log(kinds + 1e-12) - weight * np.log(_distances(known, members, unknown, chances))
        chances = np.exp(logits - logits.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
    return chances


def typicality(examples: Floats, labels: Sequence[int], queries: Floats) -> np.ndarray:
    """(query, class), from embeddings: 1 within the spread of a class's examples, and 0 far outside."""
    members = np.eye(max(labels) + 1)[list(labels)]
    counts, centre = members.sum(0), unit(examples).mean(0)
    known, unknown = (unit(unit(each) - centre) for each in (examples, queries))
    means = members.T @ known / counts[:, None]
    scatter = ((known - members @ means) ** 2).sum(1) @ members
    prior = WITHIN_SHARE * known.var(0, ddof=1).sum() + 1e-9
    pooled = (scatter.sum() + PRIOR_COUNT * prior) / ((counts - 1).sum() + PRIOR_COUNT)
    usual = (scatter + PRIOR_COUNT * pooled) / (counts - 1 + PRIOR_COUNT) * (1 + 1 / counts)
    return 1 / (1 + (_squared(unknown, means) / usual / OUTLYING) ** STEEPNESS)


def _separation(embeddings: Floats, members: np.ndarray) -> float:
    """The mean cosine distance between examples of different classes."""
    sums, counts = members.T @ unit(embeddings), members.sum(0)
    return float(1 - ((sums.sum(0) ** 2).sum() - (sums**2).sum()) / (counts.sum() ** 2 - (counts**2).sum()))


def _whitened(examples: Floats, members: np.ndarray, queries: Floats) -> tuple[np.ndarray, np.ndarray]:
    """Standardised on the examples, then whitened by their shrunken within-class covariance, as in LDA."""
    variances, freedom = examples.var(0, ddof=1, dtype=float), len(examples) - 1
    typical = np.repeat([np.median(each) for each in np.split(variances, np.cumsum(SIZES)[:-1])], SIZES)
    scale = np.sqrt((freedom * variances + PRIOR_COUNT * typical) / (freedom + PRIOR_COUNT) + 0.01)
    known, unknown = ((each - examples.mean(0)) / scale for each in (examples, queries))
    residuals = known - members @ (members.T @ known / members.sum(0)[:, None])
    _, spreads, axes = np.linalg.svd(residuals, full_matrices=False)
    removed = 1 - 1 / np.sqrt(1 + spreads**2 / SHRINKAGE)
    return known - (known @ axes.T * removed) @ axes, unknown - (unknown @ axes.T * removed) @ axes


def _distances(
    known: np.ndarray, members: np.ndarray, unknown: np.ndarray, chances: np.ndarray
) -> np.ndarray:
    """(query, class): to the mean of the examples and the other queries, allowing for that mean's error."""
    counts = EXAMPLE_WEIGHT * members.sum(0) + chances.sum(0)
    means = (EXAMPLE_WEIGHT * members.T @ known + chances.T @ unknown) / counts[:, None]
    squares = EXAMPLE_WEIGHT**2 * members.sum(0) + (chances**2).sum(0) - chances**2
    return (_squared(unknown, means) + 1e-6) * counts**2 / ((counts - chances) ** 2 + squares)


def _squared(points: np.ndarray, means: np.ndarray) -> np.ndarray:
    return np.maximum(0, (points**2).sum(1)[:, None] - 2 * points @ means.T + (means**2).sum(1))

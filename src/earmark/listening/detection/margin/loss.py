"""The large-margin loss (Elsayed et al. 2018; Kowtha et al., equation 1), and its minimisation."""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from earmark.listening.detection.margin.network import Network, Trace
from earmark.listening.runtime.vectors import Floats

MARGIN = 1.0
"""The distance from the decision boundary below which a window is penalised."""
CROSS_ENTROPY = 0.1
"""The weight of the cross-entropy beside the margin loss."""
EPSILON = 1e-3
STEPS = 100
BATCH = 48
LEARNING_RATE = 0.02


def gradients(trace: Trace, signs: Floats, large_margin: bool = True) -> list[Floats]:
    """The weights' gradients of the mean, over windows, of

        mean over layers of max(0, MARGIN - distance) + CROSS_ENTROPY * log(1 + exp(-sign * logit))

    where distance = sign * logit / (gradient norm + EPSILON) is, to first order, how far a window lies from
    the decision boundary at that layer. The norm is held constant, so the loss reaches the weights through
    the logit alone, and one backward pass gives both the norms and the update.
    """
    gap = signs * trace.logits
    derivative = CROSS_ENTROPY * expit(-gap)
    if large_margin:
        gradient_norms = np.stack(trace.gradient_norms) + EPSILON
        derivative = derivative + ((gap / gradient_norms < MARGIN) / gradient_norms).mean(axis=0)
    share = (-signs * derivative / len(signs))[:, None, None]
    return [
        into.reshape(-1, into.shape[-1]).T @ (share * out).reshape(-1, out.shape[-1])
        for into, out in trace.layers
    ]


def fit(
    network: Network, positives: Floats, negatives: Floats, random: Generator, large_margin: bool
) -> None:
    """Adam on balanced batches, the rate falling to zero."""
    windows = np.concatenate([positives, negatives])
    signs = np.repeat(np.array([1, -1], np.float32), BATCH // 2)
    low, high = np.where(signs > 0, 0, len(positives)), np.where(signs > 0, len(positives), len(windows))
    moments = [(np.zeros_like(weight), np.zeros_like(weight)) for weight in network.weights]
    for step in range(1, STEPS + 1):
        found = gradients(network.trace(windows[random.integers(low, high)]), signs, large_margin)
        rate = LEARNING_RATE * (1 - (step - 1) / STEPS) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for weight, gradient, (mean, square) in zip(network.weights, found, moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            # One scale a matrix keeps the projection's steps inside the span of the data.
            weight -= rate * mean / (np.sqrt(square.mean() * len(weight) / 4) + 1e-9)

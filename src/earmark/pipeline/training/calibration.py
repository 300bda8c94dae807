"""Fits the rescorer to the detector's events, on episodes that the detector was not trained on."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from torch.nn.utils import parameters_to_vector

from earmark.listening.audio.mel import RATE
from earmark.listening.detection.peaks import Candidates, Suppression, candidates
from earmark.listening.detection.rescoring import EMBEDDED_STEPS, LOWEST_EMBEDDED, NEUTRAL_COSINE, embed
from earmark.listening.labels.event import Event
from earmark.listening.labels.matching import ranked_matching
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.vectors import Floats
from earmark.pipeline.models.detector import DetectorNetwork
from earmark.pipeline.models.rescorer import Rescorer, describe_examples
from earmark.pipeline.training.episodes import FRAMES, Episodes, Waveforms

PRIOR = 5.0
"""The precision of a Gaussian prior on each coefficient, which steadies a fit on few episodes."""
CALIBRATION_HARD_NEGATIVES = 0.33
"""The share of its episodes with a near copy of the target, which make it strict where examples agree."""
MOST_MISS_COST = 4
"""The most false alarms that one miss may be worth in the fit."""


class Detections(NamedTuple):
    """The events found in some episodes. The first three have a row for each episode."""

    task: Tensor
    """`describe_examples`"""
    truths: Tensor
    """How many true events it has."""
    rarity: Tensor
    logit: Tensor
    cosine: Tensor
    """With the examples' semantic embeddings; 0 where the event is not embedded."""
    right: Tensor
    episode: Tensor


@torch.no_grad()
def detect(
    network: DetectorNetwork, semantic: Model, batches: Iterable[tuple[Episodes, Waveforms]]
) -> Detections:
    rows = [row for batch in batches for row in _detect(network, semantic, *batch)]
    task, truths, rarity, *events = zip(*rows, strict=True)
    episode = torch.repeat_interleave(torch.tensor([len(logit) for logit in events[0]]))
    columns = [*map(torch.stack, (task, truths, rarity)), *map(torch.cat, events), episode]
    return Detections(*columns)


def _detect(
    network: DetectorNetwork, semantic: Model, episodes: Episodes, audio: Waveforms
) -> Iterator[tuple[Tensor, ...]]:
    prediction = network(*episodes.inputs)
    for row, marks in enumerate(episodes.marks.cpu()):
        frames = (each[row].cpu().numpy() for each in (prediction.logits, prediction.distances))
        found, truth = (
            Suppression(FRAMES).feed(candidates(*frames), np.inf),
            episodes.truth[row].cpu().numpy(),
        )
        truth = truth[truth[:, 1] > truth[:, 0]]
        # An event that the scene cuts off is not scored.
        end = min([FRAMES, *truth[truth[:, 1] >= FRAMES, 0]])
        found, truth = found[found[:, 0] < end], truth[truth[:, 1] < FRAMES]
        marks, logit = marks[marks[:, 1] > marks[:, 0]] * audio.step, torch.tensor(found[:, 3]).float()

        cosine = torch.zeros(len(found))
        if audio.step in EMBEDDED_STEPS:
            passed, likely = audio.passed[row], np.flatnonzero(found[:, 3] > LOWEST_EMBEDDED)
            prototype = np.mean(_embed(semantic, audio.support[row], marks.numpy(), passed), axis=0)
            events = _embed(semantic, audio.query[row], found[likely, 1:3].round() * audio.step, passed)
            cosine[likely] = torch.tensor([float(each @ prototype) for each in events])
        embedded = torch.tensor(float(audio.step in EMBEDDED_STEPS))
        task = describe_examples(
            prediction.examples[row, : len(marks)].cpu(), marks.diff()[:, 0] / RATE, embedded
        )
        yield (
            task,
            torch.tensor(len(truth)),
            episodes.rarity[row, 0].cpu(),
            logit,
            cosine,
            _hits(found, truth),
        )


def _embed(semantic: Model, audio: Tensor, spans: np.ndarray, passed: Tensor) -> list[Floats]:
    """spans: (event, 2) in samples."""
    samples, bands = audio.cpu().numpy(), passed.cpu().numpy()
    bounds = spans.astype(int).clip(0, len(samples) - 1)
    return [embed(semantic, samples[start : end + 1], bands) for start, end in bounds]


def _hits(found: Candidates, truth: np.ndarray) -> Tensor:
    detections = [Event("", onset, offset, "", logit) for _, onset, offset, logit in found.tolist()]
    hits = ranked_matching(detections, [Event("", a, b, "") for a, b in truth.tolist()])
    return torch.tensor(hits, dtype=torch.float32)


def log_odds(rescorer: Rescorer, found: Detections) -> Tensor:
    slope, intercept, weight = rescorer(found.task)[found.episode].T
    return slope * found.logit + intercept + weight * (found.cosine - NEUTRAL_COSINE)


def miss_costs(found: Detections) -> Tensor:
    """For each episode, how many false alarms lower its F1 as much as one miss: (2 - F1) / F1.

    So the threshold of a half suits hard tasks as well as easy ones. The F1 is a soft one, shrunk to 0.6.
    """
    probability = found.logit.sigmoid()
    hits, reported = (
        torch.zeros(len(found.task)).index_add(0, found.episode, each)
        for each in (probability * found.right, probability)
    )
    f1 = (2 * hits + 0.6) / (reported + found.truths + 1)
    return ((2 - f1) / f1).clamp(max=MOST_MISS_COST)


def fit_rescorer(rescorer: Rescorer, found: Detections, miss_cost: float) -> dict[str, float]:
    """Weighted logistic regression, with the rescorer's present coefficients as the prior's mean.

    Returns the pooled event AP, and the F1 at a score of a half.
    """
    misses = miss_cost * miss_costs(found) ** 2  # Recordings differ in difficulty more than episodes do.
    weights = torch.where(found.right > 0, misses[found.episode], found.rarity[found.episode])
    prior = parameters_to_vector(rescorer.train().parameters()).detach()
    optimiser = torch.optim.LBFGS(rescorer.parameters(), max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        errors = F.binary_cross_entropy_with_logits(log_odds(rescorer, found), found.right, reduction="none")
        total = (
            weights @ errors
            + PRIOR / 2 * (parameters_to_vector(rescorer.parameters()) - prior).square().sum()
        )
        total.backward()
        return total

    optimiser.step(loss)
    scores, truths = log_odds(rescorer.eval(), found).detach(), int(found.truths.sum())
    ranked, chosen = found.right[scores.argsort(descending=True)], found.right[scores > 0]
    precisions = ranked * ranked.cumsum(0) / torch.arange(1, len(ranked) + 1)
    return {
        "episode_ap": float(precisions.sum() / max(1, truths)),
        "episode_f1": float(2 * chosen.sum() / max(1, len(chosen) + truths)),
    }

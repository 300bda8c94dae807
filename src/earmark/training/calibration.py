"""Fits the rescorer to the detector's events, on episodes that the detector was not trained on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from earmark.audio.mel import HOP, RATE
from earmark.detection.peaks import Candidates, Suppression, candidates
from earmark.detection.rescoring import LOWEST_EMBEDDED, SEMANTIC_FROM
from earmark.labels.event import Event
from earmark.labels.matching import ranked_matching
from earmark.models.detector import DetectorNetwork
from earmark.models.frontend import Mel
from earmark.models.rescorer import Rescorer, describe_examples
from earmark.models.semantic import Semantic
from earmark.runtime.timing import PATCH
from earmark.training.episodes import FRAMES, Episodes, Waveforms
from earmark.training.hardware import mixed_precision

STEPS, LEARNING_RATE, WEIGHT_DECAY = 600, 0.02, 0.3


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
    network: DetectorNetwork, semantic: Semantic, batches: Iterable[tuple[Episodes, Waveforms]]
) -> Detections:
    rows = [row for batch in batches for row in _detect(network, semantic, *batch)]
    task, truths, rarity, *events = zip(*rows, strict=True)
    episode = torch.repeat_interleave(torch.tensor([len(logit) for logit in events[0]]))
    return Detections(*map(torch.stack, (task, truths, rarity)), *map(torch.cat, events), episode)


def _detect(
    network: DetectorNetwork, semantic: Semantic, episodes: Episodes, audio: Waveforms
) -> Iterator[tuple[Tensor, ...]]:
    prediction, mel = network(*episodes.inputs), Mel().to(audio.query.device)
    for row, marks in enumerate(episodes.marks.cpu()):
        frames = (each[row].cpu().numpy() for each in (prediction.logits, prediction.distances))
        found, truth = Suppression(FRAMES).feed(candidates(*frames), np.inf), episodes.truth[row].cpu().numpy()
        truth = truth[truth[:, 1] > truth[:, 0]]
        end = min([FRAMES, *truth[truth[:, 1] >= FRAMES, 0]])  # An event that the scene cuts off is not scored.
        found, truth = found[found[:, 0] < end], truth[truth[:, 1] < FRAMES]
        marks, logit = marks[marks[:, 1] > marks[:, 0]] * audio.step, torch.tensor(found[:, 3]).float()

        examples, cosine = torch.zeros(len(marks), 1), torch.zeros(len(found))
        if audio.step >= SEMANTIC_FROM:
            support, query = mel(torch.stack([audio.support[row], audio.query[row]])) * audio.passed[row, :, None]
            likely = logit > LOWEST_EMBEDDED
            spans = torch.tensor(found[:, 1:3] * audio.step)[likely]
            embedded = _embed(semantic, [*_cut(support, marks), *_cut(query, spans)])
            examples = embedded[: len(marks)]
            cosine[likely] = embedded[len(marks) :] @ examples.mean(0)
        task = describe_examples(
            prediction.examples[row, : len(marks)].cpu(),
            marks.diff()[:, 0] / RATE,
            examples,
            episodes.negative[row].amax().cpu(),
        )
        yield task, torch.tensor(len(truth)), episodes.rarity[row, 0].cpu(), logit, cosine, _hits(found, truth)


def _cut(mel: Tensor, spans: Tensor) -> list[Tensor]:
    frames = (spans / HOP).round().long().clamp(0, mel.shape[1] - 1)
    return [mel[:, first : last + 1] for first, last in frames.tolist()]


def _embed(semantic: Semantic, mels: Sequence[Tensor]) -> Tensor:
    """Sounds that fill the same number of patches are repeated to that length, and embedded together."""
    sizes = torch.tensor([-(-mel.shape[1] // PATCH) * PATCH for mel in mels])
    embedded = torch.zeros(len(mels), semantic.width)
    for size in sizes.unique().tolist():
        chosen = (sizes == size).nonzero()[:, 0]
        batch = torch.stack([mels[n][:, torch.arange(size) % mels[n].shape[1]] for n in chosen])
        with mixed_precision():
            embedded[chosen] = semantic.direction(semantic(batch, PATCH)[1]).cpu()
    return embedded


def _hits(found: Candidates, truth: np.ndarray) -> Tensor:
    detections = [Event("", onset, offset, "", logit) for _, onset, offset, logit in found.tolist()]
    hits = ranked_matching(detections, [Event("", a, b, "") for a, b in truth.tolist()])
    return torch.tensor(hits, dtype=torch.float32)


def log_odds(rescorer: Rescorer, found: Detections) -> Tensor:
    slope, intercept, weight, typical = rescorer(found.task)[found.episode].T
    return slope * found.logit + intercept + weight * (found.cosine - typical)


def fit_rescorer(found: Detections, miss_cost: float) -> tuple[Rescorer, dict[str, float]]:
    """Weighted logistic regression. Also returns the pooled event AP, and the F1 at a score of a half."""
    rescorer = Rescorer()
    optimiser = torch.optim.AdamW(rescorer.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, STEPS)
    weights = torch.where(found.right > 0, miss_cost, found.rarity[found.episode])
    for _ in range(STEPS if len(weights) else 0):
        optimiser.zero_grad()
        F.binary_cross_entropy_with_logits(log_odds(rescorer, found), found.right, weights).backward()
        optimiser.step()
        schedule.step()
    scores, truths = log_odds(rescorer, found).detach(), int(found.truths.sum())
    ranked, chosen = found.right[scores.argsort(descending=True)], found.right[scores > 0]
    precisions = ranked * ranked.cumsum(0) / torch.arange(1, len(ranked) + 1)
    return rescorer, {
        "episode_ap": float(precisions.sum() / max(1, truths)),
        "episode_f1": float(2 * chosen.sum() / max(1, len(chosen) + truths)),
    }

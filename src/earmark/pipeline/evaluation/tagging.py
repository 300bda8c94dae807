"""Kowtha et al.'s Table 1: mAP and d-prime on unseen clips of the training classes."""

from collections.abc import Callable, Iterator
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.corpus import Clips
from earmark.pipeline.models.teacher import Teacher
from earmark.progress import track

BATCH_SAMPLES = {"cpu": 60 * RATE, "cuda": 1200 * RATE}
HIGHEST_AUC = 1 - 1e-6
"""A perfect ranking's d-prime is infinite, so it stops at 6.72."""


class Ranking(NamedTuple):
    """How well each class's clips rank above the rest."""

    classes: list[str]
    average_precision: list[float]
    auc: list[float]

    @property
    def map(self) -> float:
        return float(np.mean(self.average_precision))

    @property
    def d_prime(self) -> float:
        """The gap between two unit Gaussians that would give the mean AUC."""
        auc = float(np.clip(np.mean(self.auc), 1 - HIGHEST_AUC, HIGHEST_AUC))
        return float(np.sqrt(2) * NormalDist().inv_cdf(auc))


def rank_classes(logits: NDArray[np.float32], targets: NDArray[np.float32], classes: list[str]) -> Ranking:
    """logits, targets: (clip, class). A class with no positive or no negative clip is left out."""
    from sklearn.metrics import average_precision_score, roc_auc_score

    mixed = np.flatnonzero(targets.any(axis=0) & ~targets.all(axis=0))
    return Ranking(
        [classes[label] for label in mixed],
        [float(average_precision_score(targets[:, label], logits[:, label])) for label in mixed],
        [float(roc_auc_score(targets[:, label], logits[:, label])) for label in mixed],
    )


@torch.no_grad()
def measure(model: Teacher, clips: Clips, most: int | None = None) -> Ranking:
    """Score whole clips on the model's device: all of them, or a fixed sample of `most`."""
    if not len(clips):
        return Ranking([], [], [])
    device = next(model.parameters()).device
    model.to(device)  # Its front end may have been made after its weights moved.
    chosen = np.random.default_rng(0).permutation(len(clips))[:most]
    chosen = chosen[np.argsort(-clips.lengths[chosen], kind="stable")]
    scores = [
        model.tag(torch.from_numpy(audio).to(device)).cpu()
        for audio in track(_longest_first(clips, chosen, BATCH_SAMPLES[device.type]), "Tagging holdout clips")
    ]
    return rank_classes(torch.cat(scores).numpy(), clips.targets(chosen), clips.classes)


def _longest_first(clips: Clips, chosen: NDArray[np.int64], budget: int) -> Iterator[NDArray[np.float32]]:
    """Batches of clips within a tenth of one length, so that padding hardly moves a score."""
    while len(chosen):
        longest = int(clips.lengths[chosen[0]])
        count = np.count_nonzero(clips.lengths[chosen[: max(1, budget // longest)]] >= 0.9 * longest)
        yield clips.batch(chosen[:count].tolist(), longest)
        chosen = chosen[count:]


def holdout_curve(model: Teacher, clips: Clips, most: int) -> Callable[[], dict[str, float]]:
    """A `validate` for the training loop. It reports nothing for a corpus with no holdout clips."""

    def validate() -> dict[str, float]:
        ranking = measure(model, clips, most)
        return {"holdout_map": ranking.map} if ranking.classes else {}

    return validate

"""Runs a learner over many episodes at once, having described each clip only once."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from earmark.pipeline.fewshot.episodes import Episode, draw_many
from earmark.pipeline.fewshot.feature_cache import FeatureCache
from earmark.pipeline.fewshot.learner import ClipFeatures, Learner

CLIPS_PER_CLASS = 200
"""The most clips of one class that evaluation draws from, which bounds its memory."""
FEWEST_QUERIES = 2


def support_labels(ways: int, shots: int, device: torch.device) -> Tensor:
    """One-hot, in the order of `Episode.support`: (1, example, way)."""
    return torch.eye(ways, device=device)[:, None].expand(-1, shots, -1).reshape(1, -1, ways)


class Solved(NamedTuple):
    episodes: Episode
    logits: Tensor
    """(episode, query, way), on the CPU."""

    def predictions(self) -> NDArray[np.int64]:
        return self.logits.argmax(-1).numpy()

    def accuracies(self) -> NDArray[np.float64]:
        """(episode,)"""
        return (self.predictions() == self.episodes.answers).mean(1)


class Solver:
    @torch.no_grad()
    def __init__(self, learner: Learner, cache: FeatureCache) -> None:
        self.learner, self.cache = learner.to(cache.device).eval(), cache
        described = [learner.describe(cache[batch]) for batch in cache.batches()]
        self.features = ClipFeatures(*map(torch.cat, zip(*described, strict=True)))
        self.score = learner.among(self.features)

    def queries(self, ways: int, shots: int, wanted: int) -> int:
        """How many queries a class the clips allow, or 0 if they or the learner rule this task out."""
        sizes = sorted(map(len, self.cache.members), reverse=True)
        if ways > len(sizes) or self.learner.ways not in (None, ways):
            return 0
        spare = sizes[ways - 1] - shots
        return min(wanted, spare) if spare >= FEWEST_QUERIES else 0

    @torch.no_grad()
    def solve(
        self,
        ways: int,
        shots: int,
        queries: int,
        episodes: int,
        *,
        together: bool = True,
        concentration: float | None = None,
    ) -> Solved:
        drawn = draw_many(self.cache.members, ways, shots, queries, episodes, concentration)
        labels = support_labels(ways, shots, self.cache.device)
        at_once = 100 if self.cache.device.type == "cuda" else 10
        supports, batches = (
            self.cache.move(clips).split(at_once) for clips in (drawn.support, drawn.queries)
        )
        logits = [
            self.score(support, labels.expand(len(support), -1, -1), batch, together)
            for support, batch in zip(supports, batches, strict=True)
        ]
        return Solved(drawn, torch.cat(logits).cpu())


def validation_accuracy(learner: Learner, cache: FeatureCache) -> dict[str, float]:
    """One-shot, as a training curve; empty when the validation classes cannot fill the learner's task."""
    solver, ways = Solver(learner, cache), learner.ways or min(5, len(cache.members))
    queries = solver.queries(ways, 1, 15)
    if ways < 2 or not queries:
        return {}
    return {"validation_accuracy": float(solver.solve(ways, 1, queries, 200).accuracies().mean())}

"""Meta-training: one N-way episode a step. The number of shots cycles, so that one model serves them all."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from earmark.errors import EarmarkError
from earmark.pipeline.fewshot.episodes import draw
from earmark.pipeline.fewshot.feature_cache import FeatureCache
from earmark.pipeline.fewshot.learner import Learner
from earmark.pipeline.fewshot.solver import support_labels
from earmark.pipeline.training.augment import masked_mixup


class EpisodeBatch(NamedTuple):
    support: Tensor
    """(example, band, frame)"""
    labels: Tensor
    """(1, example, way)"""
    queries: Tensor
    """(query, band, frame)"""
    targets: Tensor
    """(query, way)"""


class EpisodeSampler:
    def __init__(
        self, cache: FeatureCache, ways: int, clips_per_class: int, most_shots: int, mixed: int = 0
    ) -> None:
        """The queries of the first `mixed` episodes get masked mixup."""
        sizes = sorted((len(own) for own in cache.members if len(own) > 1), reverse=True)
        if len(sizes) < 2:
            raise EarmarkError("meta_train: an episode needs two training classes of two clips or more")
        self.cache, self.ways, self.mixed = cache, min(ways, len(sizes)), mixed
        self.per_class = min(clips_per_class, sizes[self.ways - 1])
        self.members = [own for own in cache.members if len(own) >= self.per_class]
        self.most_shots = min(most_shots, self.per_class - 1)

    def __call__(self, step: int) -> EpisodeBatch:
        random = np.random.default_rng(int(torch.randint(2**62, ())))
        shots = 1 + step % self.most_shots
        queries = self.per_class - shots
        episode = draw(self.members, self.ways, shots, queries, random)
        labels, targets = (support_labels(self.ways, count, self.cache.device) for count in (shots, queries))
        asked = (self.cache[episode.queries], targets[0])
        return EpisodeBatch(
            self.cache[episode.support], labels, *(masked_mixup(*asked) if step < self.mixed else asked)
        )


class EpisodeLoss(nn.Module):
    def __init__(self, learner: Learner) -> None:
        super().__init__()
        self.learner = learner

    def forward(self, batch: EpisodeBatch) -> dict[str, Tensor]:
        learner, (support, labels, queries, targets) = self.learner, batch
        features = learner.describe(torch.cat([support, queries]))
        examples, rest = (
            features.take(part).as_episode() for part in (slice(len(support)), slice(len(support), None))
        )
        with torch.autocast(support.device.type, enabled=False):
            return {"loss": learner.method.loss(*learner.adapt(examples, labels, rest), targets[None])}

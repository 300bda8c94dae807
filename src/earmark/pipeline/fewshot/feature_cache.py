"""The outputs of a frozen feature extractor for a set of clips, computed once if they fit in memory."""

import warnings
from dataclasses import replace

import numpy as np
import torch
from scipy.sparse import vstack
from torch import Tensor, nn

from earmark.errors import EarmarkWarning
from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.corpus import Clips, Corpus
from earmark.pipeline.fewshot.episodes import Indices
from earmark.progress import track

KEPT_BYTES = 2**30
"""Larger sets of features are recomputed for each batch."""
LONGEST_SECONDS = 10


def left_out(corpus: Corpus, domain: str | None) -> str | None:
    """The presets name a domain, but a user's own corpus may have none."""
    if domain and not corpus.domains:
        message = f"{corpus.name} has no domains, so `without: {domain}` leaves nothing out"
        warnings.warn(message, EarmarkWarning, stacklevel=2)
        return None
    return domain


def training_clips(corpus: Corpus, noisy: bool, without: str | None) -> Clips:
    """Every clip of the training classes, as in the papers. Only a tagger is evaluated on the holdout."""
    train, holdout = (corpus.clips(split, noisy=noisy, without=without) for split in ("train", "holdout"))
    places = np.concatenate([train.places, holdout.places])
    return replace(train, places=places, membership=vstack([train.membership, holdout.membership], "csr"))


def usual_length(clips: Clips) -> int:
    """Samples enough for nine clips in ten. Longer ones are cut to this, and shorter ones padded."""
    return int(np.clip(np.quantile(clips.lengths, 0.9), RATE, LONGEST_SECONDS * RATE))


class FeatureCache:
    def __init__(
        self,
        feature_extractor: nn.Module,
        clips: Clips,
        samples: int,
        device: torch.device,
        per_class: int | None = None,
    ) -> None:
        """`per_class` keeps only that many clips of each class, always the same ones."""
        self.feature_extractor, self.clips, self.samples, self.device = (
            feature_extractor.to(device),
            clips,
            samples,
            device,
        )
        random = np.random.default_rng(0)
        members = [random.permutation(clips.members(c))[:per_class] for c in range(len(clips.classes))]
        self.chosen = np.unique(np.concatenate(members))
        self.members = [np.searchsorted(self.chosen, own) for own in members]
        """Each class's clips, by their place in the cache."""
        first = self._compute(np.arange(1))
        self.shape = first.shape[1:]
        self._kept: Tensor | None = None
        if first.nbytes * len(self.chosen) <= KEPT_BYTES:
            self._kept = torch.cat([self._compute(batch) for batch in track(self.batches(), "Reading clips")])

    def batches(self) -> list[Indices]:
        size = 32 if self.device.type == "cuda" else 4  # A CPU is fastest on what fits in its cache.
        return np.split(np.arange(len(self.chosen)), range(size, len(self.chosen), size))

    def __getitem__(self, places: Indices) -> Tensor:
        """(clip, band or channel, frame)"""
        return self._compute(places) if self._kept is None else self._kept[self.move(places)]

    def move(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.device, non_blocking=True)

    @torch.no_grad()
    def _compute(self, places: Indices) -> Tensor:
        return self.feature_extractor(self.move(self.clips.batch(self.chosen[places], self.samples)))

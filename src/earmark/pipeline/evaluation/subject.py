"""A model under few-shot evaluation."""

from pathlib import Path
from typing import Any, NamedTuple, Self

from torch import nn

from earmark.pipeline.corpora.corpus import Clips, Corpus
from earmark.pipeline.corpora.lineage import Lineage, require_novel
from earmark.pipeline.fewshot.feature_cache import FeatureCache, usual_length
from earmark.pipeline.fewshot.learner import START, Learner, load_learner, needs_frames
from earmark.pipeline.fewshot.solver import CLIPS_PER_CLASS, Solver
from earmark.pipeline.fewshot.start import load_start
from earmark.pipeline.models import checkpoint
from earmark.pipeline.training.hardware import device

MODEL = ("model", "method", "encoder", "track", "noisy", "repeat")
CENTRING_CLIPS_PER_CLASS = 3


class Subject(NamedTuple):
    name: str
    feature_extractor: nn.Module
    learner: Learner
    lineage: Lineage

    @classmethod
    def load(cls, name: str, folder: Path, corpus: Corpus) -> Self:
        """What meta_train wrote, or a bare embedding, which is given the plainest head."""
        if checkpoint.describe(folder)["kind"] == "Learner":
            learner, lineage = load_learner(folder)
            feature_extractor = load_start(
                folder / START, needs_frames(learner.config.method)
            ).feature_extractor
            return cls(name, feature_extractor, learner, lineage)
        start, clips = load_start(folder, framewise=False), corpus.clips("train")
        cache = FeatureCache(
            start.feature_extractor, clips, usual_length(clips), device(), CENTRING_CLIPS_PER_CLASS
        )
        return cls(name, start.feature_extractor, start.learner(cache, method="SoftKMeans"), start.lineage)

    def identity(self) -> dict[str, Any]:
        """The MODEL columns of its rows."""
        described = self.learner.config.model_dump(include=set(MODEL))
        return {"model": self.name, "track": self.lineage.track} | described

    def solver(self, clips: Clips) -> Solver:
        """Refuses clips of any class that the model or an ancestor trained on."""
        require_novel(self.lineage, clips.classes)
        cache = FeatureCache(
            self.feature_extractor, clips, self.learner.config.samples, device(), CLIPS_PER_CLASS
        )
        return Solver(self.learner, cache)

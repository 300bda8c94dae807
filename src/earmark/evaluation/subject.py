"""A model under few-shot evaluation."""

from pathlib import Path
from typing import Any, NamedTuple, Self

from torch import nn

from earmark.corpora.corpus import Clips, Corpus
from earmark.corpora.lineage import Lineage, require_novel
from earmark.fewshot.feature_cache import Bank, usual_length
from earmark.fewshot.learner import START, Learner, load_learner, needs_frames
from earmark.fewshot.solver import CLIPS_PER_CLASS, Solver
from earmark.fewshot.start import load_start
from earmark.models import checkpoint
from earmark.training.hardware import device

MODEL = ("model", "method", "encoder", "track", "noisy", "repeat")
CENTRING_CLIPS_PER_CLASS = 3


class Subject(NamedTuple):
    name: str
    front: nn.Module
    learner: Learner
    lineage: Lineage

    @classmethod
    def load(cls, name: str, folder: Path, corpus: Corpus) -> Self:
        """What meta_train wrote, or a bare embedding, which is given the plainest head."""
        if checkpoint.describe(folder)["kind"] == "Learner":
            learner, lineage = load_learner(folder)
            front = load_start(folder / START, needs_frames(learner.config.method)).front
            return cls(name, front, learner, lineage)
        start, clips = load_start(folder, framewise=False), corpus.clips("train")
        bank = Bank(start.front, clips, usual_length(clips), device(), CENTRING_CLIPS_PER_CLASS)
        return cls(name, start.front, start.learner(bank, method="SoftKMeans"), start.lineage)

    def identity(self) -> dict[str, Any]:
        """The MODEL columns of its rows."""
        described = self.learner.config.model_dump(include=set(MODEL))
        return {"model": self.name, "track": self.lineage.track} | described

    def solver(self, clips: Clips) -> Solver:
        """Refuses clips of any class that the model or an ancestor trained on."""
        require_novel(self.lineage, clips.classes)
        bank = Bank(self.front, clips, self.learner.config.samples, device(), CLIPS_PER_CLASS)
        return Solver(self.learner, bank)

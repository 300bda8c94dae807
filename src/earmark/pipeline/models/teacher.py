"""A trained tagger, ours or someone else's, as later stages use it: audio in, logits out."""

from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.models import checkpoint
from earmark.pipeline.models.external import External, Scorer, open_scorer
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.models.tagger import Tagger
from earmark.pipeline.settings import Settings


class Teacher(nn.Module):
    """Called on samples (clip, sample), it gives logits of `classes` and then of any labels of its own."""

    classes: list[str]
    own_labels: int = 0
    size: int | None = None
    """Parameters, where they are known."""

    def tag(self, audio: Tensor) -> Tensor:
        """Logits of the corpus's classes alone: (clip, class)."""
        logits: Tensor = self(audio)
        return logits[:, : len(self.classes)]


class OwnTeacher(Teacher):
    def __init__(self, tagger: Tagger) -> None:
        super().__init__()
        self.mel, self.tagger = Mel(), tagger
        self.classes, self.size = tagger.config.classes, tagger.size

    def forward(self, audio: Tensor) -> Tensor:
        logits: Tensor = self.tagger(self.mel(audio))
        return logits


class ExternalConfig(Settings):
    external: External
    labels: int
    classes: list[str]


class ExternalTeacher(Teacher):
    """A frozen tagger with labels of its own, and a linear layer from those to the corpus's classes."""

    def __init__(self, config: ExternalConfig, scorer: Scorer) -> None:
        super().__init__()
        self.config, self.scorer = config, scorer
        self.classes, self.own_labels = config.classes, config.labels
        # A label that never moved in training must not be magnified when it does: hence the large eps.
        standardise = nn.BatchNorm1d(config.labels, eps=1.0, affine=False)
        self.translate = nn.Sequential(standardise, nn.Linear(config.labels, len(config.classes)))

    def forward(self, audio: Tensor) -> Tensor:
        with torch.autocast(audio.device.type, enabled=False):
            own = self.scorer(audio)
            return torch.cat([self.translate(own), own], dim=1)


def load_teacher(folder: Path, corpus: Corpus) -> tuple[Teacher, Lineage]:
    """Any folder that train_teacher, distill or train_strong wrote, for inference only."""
    teacher: Teacher
    if checkpoint.describe(folder)["kind"] == ExternalTeacher.__name__:
        teacher, lineage = checkpoint.load(
            folder,
            ExternalConfig,
            lambda config: ExternalTeacher(config, open_scorer(config.external, folder)),
        )
    else:
        tagger, lineage = checkpoint.load_tagger(folder)
        teacher = OwnTeacher(tagger).eval()
        fold_normalisation(tagger)
    require_classes(folder, teacher.classes, corpus)
    return teacher.requires_grad_(False), lineage


def require_classes(folder: Path, classes: list[str], corpus: Corpus) -> None:
    if classes != corpus.classes("train"):
        raise EarmarkError(f"{folder}: trained on other classes than those of {corpus.name}; train it again")


def fold_normalisation(network: nn.Module) -> None:
    """Merge each batch normalisation into the convolution before it, which saves a pass over memory."""
    for block in list(network.modules()):
        for (first, convolution), (second, norm) in pairwise(list(block.named_children())):
            if isinstance(convolution, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
                setattr(block, first, nn.utils.fuse_conv_bn_eval(convolution, norm))
                activation = getattr(norm, "act", nn.Identity())  # timm's normalisation may end in one.
                setattr(block, second, activation)

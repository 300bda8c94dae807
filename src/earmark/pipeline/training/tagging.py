"""What the taggers learn from (Kowtha et al., section 3): weak labels, a teacher, or pseudo-strong labels."""

from collections.abc import Callable

import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.job import Job
from earmark.pipeline.models.backbones import Architecture, start_from_imagenet
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.models.tagger import TYPICAL, Tagger, TaggerConfig, pool
from earmark.pipeline.models.teacher import Teacher
from earmark.pipeline.settings import Settings
from earmark.pipeline.training.augment import spec_augment
from earmark.pipeline.training.batches import Batches, TaggingBatch
from earmark.pipeline.training.loop import Curves, fit
from earmark.pipeline.training.recipe import Augmentation


class Distillation(Settings):
    weight: float = Field(0.5, ge=0, le=1)
    """The teacher's share of the loss; the labels have the rest."""
    temperature: float = Field(2.0, gt=0)
    """Divides both models' logits, which gives weight to the classes that the teacher finds unlikely."""


def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    """Binary cross-entropy, summed over classes and averaged over clips and frames."""
    return binary_cross_entropy_with_logits(logits.float(), targets, reduction="none").sum(dim=-1).mean()


def divergence(student: Tensor, teacher: Tensor, temperature: float) -> Tensor:
    """KL(teacher || student) of each class's Bernoulli, scaled as Hinton et al. (2015) do: (clip, class)."""
    log_q, log_p = (logsigmoid(torch.stack([z, -z]).float() / temperature) for z in (student, teacher))
    return temperature**2 * (log_p.exp() * (log_p - log_q)).sum(dim=(0, 2)).mean()


class WeakLabels(nn.Module):
    """One target a clip."""

    def __init__(self, tagger: Tagger, augmentation: Augmentation) -> None:
        super().__init__()
        self.mel, self.tagger, self.augmentation = Mel(), tagger, augmentation

    def frames(self, batch: TaggingBatch) -> Tensor:
        mel, limits = self.mel(batch.audio), self.augmentation
        longest = round(limits.mask_time * mel.shape[2])
        return self.tagger.frames(spec_augment(mel, limits.masks, limits.mask_bands, longest, TYPICAL))

    def forward(self, batch: TaggingBatch) -> dict[str, Tensor]:
        return {"loss": cross_entropy(self.tagger.tag(self.frames(batch)), batch.targets)}


class StrongLabels(WeakLabels):
    """One target a frame."""

    def forward(self, batch: TaggingBatch) -> dict[str, Tensor]:
        return {"loss": cross_entropy(self.tagger.classify(self.frames(batch).mT), batch.targets)}


class Distil(WeakLabels):
    """Weak labels, and a frozen teacher's opinion of the same augmented audio.

    What an external teacher knows beyond the corpus's classes is learnt through a head that is not kept.
    """

    def __init__(
        self, tagger: Tagger, augmentation: Augmentation, teacher: Teacher, distillation: Distillation
    ) -> None:
        super().__init__(tagger, augmentation)
        self.teacher, self.distillation = teacher.requires_grad_(False), distillation
        self.beyond = nn.Linear(tagger.width, teacher.own_labels) if teacher.own_labels else None

    def forward(self, batch: TaggingBatch) -> dict[str, Tensor]:
        frames = self.frames(batch)
        logits = self.tagger.tag(frames)
        labels = cross_entropy(logits, batch.targets)
        if self.beyond:
            logits = torch.cat([logits, self.beyond(pool(frames))], dim=1)
        teacher = divergence(logits, self.teacher(batch.audio), self.distillation.temperature)
        return {"loss": labels.lerp(teacher, self.distillation.weight), "labels": labels, "teacher": teacher}


class Probe(nn.Module):
    """Weak labels, for the layer that translates an external tagger's labels into the corpus's classes."""

    def __init__(self, teacher: Teacher) -> None:
        super().__init__()
        self.teacher = teacher

    def forward(self, batch: TaggingBatch) -> dict[str, Tensor]:
        return {"loss": cross_entropy(self.teacher.tag(batch.audio), batch.targets)}


def new_tagger(architecture: Architecture, imagenet: str | None, corpus: Corpus) -> tuple[Tagger, Lineage]:
    """An untrained tagger of the training classes, and the lineage that it will have once trained."""
    classes = corpus.classes("train")
    tagger = Tagger(TaggerConfig(architecture=architecture, classes=classes))
    if imagenet:
        start_from_imagenet(tagger.backbone, imagenet)
    return tagger, Lineage.of(corpus, classes, "imagenet" if imagenet else "scratch")


def train(
    objective: nn.Module, batches: Batches, job: Job, validate: Callable[[], dict[str, float]]
) -> Curves:
    return fit(
        objective,
        batches,
        steps=batches.steps,
        optimiser=batches.recipe.optimiser,
        job=job,
        name="tagger",
        validate=validate,
        validations=batches.recipe.validations,
    )


def final_metrics(curves: Curves) -> dict[str, float]:
    return {name: value for name, value in curves[-1].items() if name in ("loss", "holdout_map")}

"""Train MobileNetV2-S on weak labels and a teacher's scores (Kowtha et al., 3.1).

A task with no teacher trains the same student on the same batches from the labels alone, for comparison.
"""

from pathlib import Path
from typing import NamedTuple

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.tagging import holdout_curve
from earmark.pipeline.job import Job
from earmark.pipeline.models.backbones import Architecture
from earmark.pipeline.models.checkpoint import save
from earmark.pipeline.models.teacher import OwnTeacher, load_teacher
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.batches import Batches
from earmark.pipeline.training.recipe import Recipe
from earmark.pipeline.training.tagging import (
    Distil,
    Distillation,
    WeakLabels,
    final_metrics,
    new_tagger,
    train,
)

RESOURCES = Resources(cpus=4, memory_gb=16, gpu=True)


class Params(Settings):
    architecture: Architecture = Architecture()
    imagenet: str | None = None
    """A timm model on the Hugging Face hub to start from, such as timm/mobilenetv2_100.ra_in1k."""
    recipe: Recipe = Recipe()
    distillation: Distillation = Distillation()


class Inputs(NamedTuple):
    corpus: Path
    teacher: Path | None


class Outputs(NamedTuple):
    model: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus, recipe = Corpus(inputs.corpus), params.recipe
    student, lineage = new_tagger(params.architecture, params.imagenet, corpus)
    objective = WeakLabels(student, recipe.augmentation)
    if inputs.teacher:
        teacher, taught = load_teacher(inputs.teacher, corpus)
        objective = Distil(student, recipe.augmentation, teacher, params.distillation)
        lineage = lineage.inherit(taught)
    validate = holdout_curve(OwnTeacher(student), corpus.clips("holdout"), recipe.validation_clips)
    curves = train(objective, Batches(corpus.clips("train"), recipe, job.seed), job, validate)
    save(outputs.model, student, student.config, lineage, curves)
    return final_metrics(curves)

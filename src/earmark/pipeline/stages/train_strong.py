"""Train MobileNetV2-S-Strong: the distilled student, taught to classify every 320 ms (Kowtha et al., 3.1)."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.tagging import holdout_curve
from earmark.pipeline.job import Job
from earmark.pipeline.models.checkpoint import load_tagger, save
from earmark.pipeline.models.teacher import OwnTeacher, require_classes
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.batches import Batches, Crop
from earmark.pipeline.training.pseudo_labels import PseudoLabels, pool_onto_frames
from earmark.pipeline.training.recipe import Recipe
from earmark.pipeline.training.tagging import StrongLabels, final_metrics, train

RESOURCES = Resources(cpus=4, memory_gb=16, gpu=True)


class Params(Settings):
    recipe: Recipe = Recipe()


class Inputs(NamedTuple):
    corpus: Path
    student: Path
    labels: Path


class Outputs(NamedTuple):
    model: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus, recipe = Corpus(inputs.corpus), params.recipe
    tagger, lineage = load_tagger(inputs.student)
    require_classes(inputs.student, tagger.config.classes, corpus)
    tagger.config = tagger.config.model_copy(update={"strong": True})
    labels = PseudoLabels(inputs.labels, corpus)

    def label(crops: list[Crop]) -> NDArray[np.float32]:
        return np.stack(
            [
                pool_onto_frames(labels.fired(clip), start, speed, recipe.samples)
                for clip, start, speed in crops
            ]
        )

    batches = Batches(corpus.clips("train"), recipe, job.seed, label)
    validate = holdout_curve(OwnTeacher(tagger), corpus.clips("holdout"), recipe.validation_clips)
    curves = train(StrongLabels(tagger, recipe.augmentation), batches, job, validate)
    save(outputs.model, tagger, tagger.config, lineage.inherit(labels.teacher), curves)
    return final_metrics(curves)

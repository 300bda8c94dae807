"""Train a large tagger on weak labels: the ResNet-50 reference, or MobileNetV2-L (Kowtha et al., 3.1).

With `external`, the teacher is someone else's tagger, frozen, and only a linear layer from its labels to the
corpus's classes is trained. Everything that descends from it is on the external track.
"""

from pathlib import Path
from typing import NamedTuple

import torch

from earmark.listening.audio.mel import RATE
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.evaluation.tagging import holdout_curve
from earmark.pipeline.job import Job
from earmark.pipeline.models.backbones import Architecture
from earmark.pipeline.models.checkpoint import save
from earmark.pipeline.models.external import External, adopt
from earmark.pipeline.models.teacher import ExternalConfig, ExternalTeacher, OwnTeacher
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.batches import Batches
from earmark.pipeline.training.recipe import Recipe
from earmark.pipeline.training.tagging import Probe, WeakLabels, final_metrics, new_tagger, train

RESOURCES = Resources(cpus=4, memory_gb=16, gpu=True)


class Params(Settings):
    architecture: Architecture = Architecture(family="resnet", channels=1024)
    imagenet: str | None = None
    """A timm model on the Hugging Face hub to start from, such as timm/resnet50.a1_in1k; null for scratch."""
    external: External | None = None
    """A tagger to use in place of `architecture` and `imagenet`, such as {source: yamnet.tflite}."""
    recipe: Recipe = Recipe()


class Inputs(NamedTuple):
    corpus: Path


class Outputs(NamedTuple):
    model: Path


def sources(params: Params) -> list[str]:
    external = params.external
    return [external.source] if external and (external.suffix or Path(external.source).is_dir()) else []


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus, recipe = Corpus(inputs.corpus), params.recipe
    batches = Batches(corpus.clips("train"), recipe, job.seed)
    model: torch.nn.Module
    config: Settings
    if params.external:
        scorer, classes = adopt(params.external, outputs.model), corpus.classes("train")
        labels = scorer(torch.zeros(1, RATE)).shape[1]
        config = ExternalConfig(external=params.external, labels=labels, classes=classes)
        model = ExternalTeacher(config, scorer)
        lineage = Lineage.of(corpus, classes, "external")
        validate = holdout_curve(model, corpus.clips("holdout"), recipe.validation_clips)
        curves = train(Probe(model), batches, job, validate)
    else:
        model, lineage = new_tagger(params.architecture, params.imagenet, corpus)
        config = model.config
        validate = holdout_curve(OwnTeacher(model), corpus.clips("holdout"), recipe.validation_clips)
        curves = train(WeakLabels(model, recipe.augmentation), batches, job, validate)
    save(outputs.model, model, config, lineage, curves)
    return final_metrics(curves)

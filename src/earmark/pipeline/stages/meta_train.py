"""Train a few-shot method on episodes, over Zhao's ConvNet or over a frozen embedding."""

import math
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch
from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage, require_novel
from earmark.pipeline.fewshot.feature_cache import FeatureCache, left_out, training_clips, usual_length
from earmark.pipeline.fewshot.learner import START, needs_frames
from earmark.pipeline.fewshot.method import Pooling
from earmark.pipeline.fewshot.names import MethodName
from earmark.pipeline.fewshot.solver import CLIPS_PER_CLASS, validation_accuracy
from earmark.pipeline.fewshot.start import load_start
from earmark.pipeline.job import Job
from earmark.pipeline.models import checkpoint
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.episodic import EpisodeLoss, EpisodeSampler
from earmark.pipeline.training.loop import Curves, Optimiser, device, fit

RESOURCES = Resources(gpu=True)


class Params(Settings):
    method: str = "OrderFreeTA+SoftKMeans"
    """A row of Zhao's Table I, such as "TA+TPN+DA (temporal&channel)", or any other blend of its parts."""
    ways: int = Field(5, ge=2)
    """Classes an episode, or all that there are. The published module (TA+) then serves only this many."""
    clips_per_class: int = Field(16, ge=2)
    """In each episode: the shots, and queries for the rest."""
    most_shots: PositiveInt = 5
    """Episodes go round from one shot to this many."""
    episodes: PositiveInt = 400
    mixed: float = Field(0.5, gt=0, le=1)
    """Under +DA, the share of episodes with masked mixup. The last ones are clean, as real queries are."""
    pooling: Pooling = "max"
    """What becomes of the encoder's time axis: max, mean or flatten."""
    noisy: bool = False
    """Train, and later evaluate, on the corpus's noisy variant."""
    without: str | None = None
    """A domain to keep out of training, which makes this a task for evaluate_mismatch."""
    repeat: NonNegativeInt = 0
    """Added to the seed."""
    optimiser: Optimiser = Optimiser()

    @field_validator("method")
    @classmethod
    def _is_a_method(cls, name: str) -> str:
        MethodName.parse(name)
        return name


class Inputs(NamedTuple):
    corpus: Path
    start: Path
    """From warm_up, distill, train_strong or train_semantic."""


class Outputs(NamedTuple):
    model: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    job = replace(job, seed=job.seed + params.repeat)
    torch.manual_seed(job.seed)
    corpus, start = Corpus(inputs.corpus), load_start(inputs.start, needs_frames(params.method))
    if without := left_out(corpus, params.without):
        require_novel(start.lineage, corpus.domain_classes(without))
    parts = MethodName.parse(params.method)
    if start.convnet and start.convnet.config.attention != parts.attention:
        raise EarmarkError(
            f"{inputs.start}: {params.method} needs a warm-up whose encoder.attention is "
            f"{str(not start.convnet.config.attention).lower()}"
        )
    clips = training_clips(corpus, params.noisy, without)
    cache = FeatureCache(start.feature_extractor, clips, usual_length(clips), device())
    mixed = math.ceil(params.mixed * params.episodes) if parts.mixup else 0
    sampler = EpisodeSampler(cache, params.ways, params.clips_per_class, params.most_shots, mixed)
    choices = params.model_dump(include={"method", "pooling", "noisy", "repeat"})
    learner = start.learner(cache, ways=sampler.ways, without=without, **choices)

    validate = None
    if len(novel := corpus.clips("validation", noisy=params.noisy, without=without)):
        validation = FeatureCache(start.feature_extractor, novel, cache.samples, device(), CLIPS_PER_CLASS)
        validate = partial(validation_accuracy, learner, validation)
    curves: Curves = []
    if list(learner.parameters()):  # SoftKMeans alone, on a frozen embedding, has only its centre.
        curves = fit(
            EpisodeLoss(learner),
            sampler,
            steps=params.episodes,
            optimiser=params.optimiser,
            job=job,
            name=params.method.partition(" ")[0],
            validate=validate,
        )
    lineage = Lineage.of(corpus, clips.classes).inherit(start.lineage)
    checkpoint.save(outputs.model, learner, learner.config, lineage, curves)
    shutil.copytree(inputs.start, outputs.model / START, ignore=shutil.ignore_patterns("task.json", "*.csv"))
    return {
        name: value
        for row in curves
        for name, value in row.items()
        if name in ("loss", "validation_accuracy")
    }

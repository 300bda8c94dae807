"""Train an encoder on the training classes, as the shared start of several meta_train tasks."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from pydantic import Field, NonNegativeInt, PositiveInt

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.fewshot.feature_cache import FeatureCache, left_out, training_clips, usual_length
from earmark.pipeline.job import Job
from earmark.pipeline.models import checkpoint
from earmark.pipeline.models.backbones import start_from_imagenet
from earmark.pipeline.models.encoder import Encoder, EncoderConfig
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.batches import BalancedOrder
from earmark.pipeline.training.loop import Optimiser, device, fit
from earmark.pipeline.training.warm_up import WarmUpAugmentation, WarmUpLoss, balanced_batch

RESOURCES = Resources(gpu=True)
CALIBRATION_CLIPS = 256


class Params(WarmUpAugmentation):
    encoder: EncoderConfig = EncoderConfig()
    imagenet: str | None = None
    """Weights for the backbone on the Hugging Face hub, such as timm/mobilenetv2_100.ra_in1k."""
    noisy: bool = False
    """Train on the corpus's noisy variant."""
    without: str | None = None
    """A domain to keep out of training."""
    repeat: NonNegativeInt = 0
    """Added to the seed."""
    steps: PositiveInt = 600
    batch: int = Field(64, ge=2)
    """Clips a step."""
    optimiser: Optimiser = Optimiser(learning_rate=2e-3)


class Inputs(NamedTuple):
    corpus: Path


class Outputs(NamedTuple):
    model: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    job = replace(job, seed=job.seed + params.repeat)
    torch.manual_seed(job.seed)
    corpus = Corpus(inputs.corpus)
    clips = training_clips(corpus, params.noisy, left_out(corpus, params.without))
    samples = usual_length(clips)
    encoder = Encoder(params.encoder).eval()
    if params.imagenet:
        start_from_imagenet(encoder.body, params.imagenet)
    some = np.random.default_rng(0).permutation(len(clips))[:CALIBRATION_CLIPS]
    encoder.to(device()).spectrogram.calibrate(torch.from_numpy(clips.batch(some, samples)).to(device()))
    cache = FeatureCache(encoder.spectrogram, clips, samples, device())
    with torch.no_grad():
        width = encoder.summary(cache[np.arange(1)]).shape[1]
    order = BalancedOrder(clips, job.seed)
    curves = fit(
        WarmUpLoss(encoder, width, len(clips.classes), params),
        lambda step: balanced_batch(cache, order, step, params.batch),
        steps=params.steps,
        optimiser=params.optimiser,
        job=job,
        name="warm-up",
    )
    lineage = Lineage.of(corpus, clips.classes, "imagenet" if params.imagenet else "scratch")
    checkpoint.save(outputs.model, encoder, params.encoder, lineage, curves)
    return {"loss": curves[-1]["loss"], "training_accuracy": curves[-1]["accuracy"]}

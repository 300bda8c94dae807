"""Train the fine network, which places a sound to 20 ms and knows it through rooms and noise."""

from pathlib import Path
from typing import NamedTuple

from pydantic import PositiveFloat, PositiveInt

from earmark.corpora.corpus import Corpus
from earmark.corpora.lineage import Lineage
from earmark.job import Job
from earmark.models.checkpoint import save
from earmark.models.fine import Fine, FineConfig
from earmark.models.rivals import save_rivals
from earmark.settings import Settings
from earmark.stages.contract import Metrics, Resources
from earmark.synthesis.takes import load_takes
from earmark.training.fine import FineObjective, assorted_steps, scene_pairs
from earmark.training.loop import Optimiser, fit
from earmark.training.studio import Sources, Studio

RESOURCES = Resources(memory_gb=16, gpu=True)


class Params(Settings):
    steps: PositiveInt = 20_000
    """Optimiser steps."""
    scenes: PositiveInt = 128
    """Pairs of 3.2 s scenes in a step."""
    temperature: PositiveFloat = 0.1
    """Of the contrastive loss."""
    rivals: PositiveInt = 16
    """Batches of 16 scenes whose sounds enrolment compares with, to set a threshold."""
    network: FineConfig = FineConfig()
    sources: Sources = Sources()
    optimiser: Optimiser = Optimiser(learning_rate=4e-3, warm_up=0.03, weight_decay=0.05, muon=True)


class Inputs(NamedTuple):
    corpus: Path
    speech: Path


class Outputs(NamedTuple):
    model: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus = Corpus(inputs.corpus)
    clips = corpus.clips("train")
    studio = Studio(params.sources, clips, load_takes(inputs.speech), job.seed, shortest=0.08)
    network = Fine(params.network)
    curves = fit(
        FineObjective(network, params.temperature),
        lambda step: scene_pairs(studio, params.scenes),
        steps=params.steps,
        optimiser=params.optimiser,
        job=job,
        name="fine",
    )
    save(outputs.model, network, params.network, Lineage.of(corpus, clips.classes), curves)
    save_rivals(outputs.model, assorted_steps(network, studio, params.rivals))
    return {name: curves[-1][name] for name in ("contrast", "presence")}

"""Make the semantic network robust to reverberation and noise, by self-distillation."""

from pathlib import Path
from typing import NamedTuple

from pydantic import Field, PositiveInt

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.job import Job
from earmark.pipeline.models.checkpoint import save
from earmark.pipeline.models.semantic import start_semantic
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.synthesis.takes import load_takes
from earmark.pipeline.training.loop import Optimiser, fit, keep_share
from earmark.pipeline.training.semantic import SemanticObjective, find_centre, patch_pairs
from earmark.pipeline.training.soundscapes import CorpusSourceMix, SoundscapeGenerator, pieces

RESOURCES = Resources(memory_gb=16, gpu=True)


class Params(Settings):
    yamnet: str | None = None
    """The path of Google's 8-bit yamnet.tflite, to start from in place of the pipeline's own embedding."""
    steps: PositiveInt = 4_000
    """Optimiser steps."""
    patches: int = Field(512, ge=2)
    """Patches of 0.96 s in a step."""
    learning: float = Field(1.0, gt=0, le=1)
    """The share of the layers that learn, from the input on. The rest keep their start."""
    kept: float = Field(1.0, gt=0, le=1)
    """The share of each weight's change that is kept. The start knows clean clips best."""
    sources: CorpusSourceMix = CorpusSourceMix(recorded=14, words=2, melodies=1, calls=2)
    optimiser: Optimiser = Optimiser(learning_rate=1e-4, final_learning_rate=1e-6, weight_decay=0)


class Inputs(NamedTuple):
    corpus: Path
    speech: Path
    start: Path | None


class Outputs(NamedTuple):
    model: Path


def sources(params: Params) -> list[str]:
    return [params.yamnet] if params.yamnet else []


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus = Corpus(inputs.corpus)
    clips = corpus.clips("train")
    network, lineage = start_semantic(params.yamnet, inputs.start, corpus, clips.classes)
    mix, recordings = params.sources, pieces([clips], params.sources.clips, job.seed)
    soundscapes = SoundscapeGenerator(
        mix.kinds(recordings, load_takes(inputs.speech), 0.25, job.seed), recordings, mix.generated
    )
    find_centre(network, soundscapes, params.patches)
    objective = SemanticObjective(network, params.learning)
    curves = fit(
        objective,
        lambda step: patch_pairs(soundscapes, params.patches),
        steps=params.steps,
        optimiser=params.optimiser,
        job=job,
        name="semantic",
    )
    keep_share(network, objective.teacher, params.kept)
    save(outputs.model, network, network.config, lineage, curves)
    return {"cosine": curves[-1]["cosine"]}

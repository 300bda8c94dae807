"""Distil a semantic teacher and a speech teacher into the detector's frame embedding."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.job import Job
from earmark.pipeline.models.checkpoint import save
from earmark.pipeline.models.embedding import Embedding, EmbeddingConfig, load_embedding
from earmark.pipeline.models.semantic import load_semantic
from earmark.pipeline.models.speech_teacher import SpeechTeacher
from earmark.pipeline.packaging.start import read_start
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.synthesis.kinds import running_speech_kind
from earmark.pipeline.synthesis.takes import load_takes
from earmark.pipeline.training.embedding import EmbeddingObjective, scene_pairs
from earmark.pipeline.training.events import TEACHER, EventLabels
from earmark.pipeline.training.loop import Optimiser, fit
from earmark.pipeline.training.soundscapes import SoundscapeGenerator, SourceMix, pieces

RESOURCES = Resources(memory_gb=16, gpu=True)
MOST_SPEECH = 10_000
"""The most pieces of recorded speech, of up to 10 s each."""


class EmbeddingFineTuning(Settings):
    steps: NonNegativeInt = 0
    """0 keeps the start's embedding. To train it further, give it the teachers that it had before."""
    learning_rate: PositiveFloat = 3e-4


class Params(Settings):
    speech_teacher: str | None = None
    """A Whisper model on the Hugging Face hub, such as openai/whisper-tiny, or its folder."""
    steps: PositiveInt = 20_000
    """Optimiser steps, from scratch."""
    scenes: PositiveInt = 128
    """Pairs of 3 s scenes in a step."""
    temperature: PositiveFloat = 0.1
    """Of the contrastive loss."""
    network: EmbeddingConfig = EmbeddingConfig()
    sources: SourceMix = SourceMix(recorded=5, words=3, melodies=1.5, calls=1.5)
    running_speech: NonNegativeFloat = 3
    """The weight of the corpus's recorded speech, if there is any, beside those of `sources`."""
    optimiser: Optimiser = Optimiser(learning_rate=4e-3, warm_up=0.03, weight_decay=0.05, muon=True)
    fine_tuning: EmbeddingFineTuning = EmbeddingFineTuning()
    """With a fetch_start.model, these stand in for the settings above, and the network is the start's."""


class Inputs(NamedTuple):
    corpus: Path
    speech: Path
    events: Path
    """Supplies the recordings, and the semantic teacher."""
    start: Path | None = None


class Outputs(NamedTuple):
    model: Path


def sources(params: Params) -> list[str]:
    return [params.speech_teacher] if params.speech_teacher and Path(params.speech_teacher).is_dir() else []


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    steps, optimiser, ancestors = params.steps, params.optimiser, []
    if start := read_start(inputs.start):
        network, ancestry = load_embedding(start.checkpoints / "embedding")
        steps, ancestors = params.fine_tuning.steps, [ancestry]
        optimiser = optimiser.model_copy(update={"learning_rate": params.fine_tuning.learning_rate})
        if not steps:
            save(outputs.model, network, network.config, ancestry)
            return {}
    corpus = Corpus(inputs.corpus)
    teacher, lineage = load_semantic(inputs.events / TEACHER)
    speech_teacher = SpeechTeacher(params.speech_teacher) if params.speech_teacher else None
    recordings = EventLabels(inputs.events, corpus).recordings
    speech = pieces([corpus.extra("speech")], MOST_SPEECH, job.seed)
    running = running_speech_kind(speech, (0.6, 3), np.random.default_rng(job.seed))
    kinds = params.sources.kinds(recordings, load_takes(inputs.speech), 0.15, job.seed)
    soundscapes = SoundscapeGenerator(
        [*kinds, (running, params.running_speech)], recordings, params.sources.generated
    )
    if not start:
        network = Embedding(params.network)
    curves = fit(
        EmbeddingObjective(network, teacher, speech_teacher, params.temperature),
        lambda step: scene_pairs(soundscapes, params.scenes),
        steps=steps,
        optimiser=optimiser,
        job=job,
        name="embedding",
    )
    lineage = lineage.model_copy(update={"track": "external"}) if speech_teacher else lineage
    save(outputs.model, network, network.config, lineage.inherit(*ancestors), curves)
    return {name: curves[-1][name] for name in ("contrast", "activity", "kind", "speech")}

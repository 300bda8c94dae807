"""Train the detector on episodes, then its locator for unmarked examples, and fit its rescorer."""

import copy
import json
import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from earmark.digests import digest_path
from earmark.listening.runtime.model import FORMAT, Model
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.job import Job
from earmark.pipeline.models.checkpoint import load, save
from earmark.pipeline.models.detector import DetectorConfig, DetectorNetwork
from earmark.pipeline.models.embedding import load_embedding
from earmark.pipeline.models.export import export_semantic
from earmark.pipeline.models.export_detector import load_locator, load_rescorer
from earmark.pipeline.models.locator import LocatorNetwork
from earmark.pipeline.models.rescorer import Rescorer, RescorerConfig
from earmark.pipeline.packaging.card import lineage_of
from earmark.pipeline.packaging.start import Start, read_start
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.synthesis import kinds
from earmark.pipeline.synthesis.stretching import with_stretched_takes
from earmark.pipeline.synthesis.takes import load_labels, load_takes
from earmark.pipeline.training.calibration import CALIBRATION_HARD_NEGATIVES, detect, fit_rescorer
from earmark.pipeline.training.detector import DetectorObjective, LocatorObjective
from earmark.pipeline.training.episodes import Blocks, EpisodeMaker
from earmark.pipeline.training.events import TEACHER, EventLabels
from earmark.pipeline.training.hardware import device
from earmark.pipeline.training.loop import Optimiser, fit, keep_share
from earmark.pipeline.training.soundscapes import Kinds, SoundscapeGenerator, pieces

RESOURCES = Resources(memory_gb=16, gpu=True)
AFTER_COMPARISON = ("read", "trunk", "preliminary", "condition", "head", "out")


class Weights(Settings):
    """How often each sort of sound plays in an episode, among those of a suitable length."""

    repeats: NonNegativeFloat = 3
    """Pseudo-labelled events, each with those like it in its own recording."""
    classes: NonNegativeFloat = 3
    """Pseudo-labelled events of one kind and length from several recordings."""
    categories: NonNegativeFloat = 5
    """Pseudo-labelled events of one broad kind, each from another recording."""
    excerpts: NonNegativeFloat = 1
    """Stretches of the recordings, cut without labels."""
    calls: NonNegativeFloat = 4
    phrases: NonNegativeFloat = 1.5
    melodies: NonNegativeFloat = 1.5
    drones: NonNegativeFloat = 0.7
    one_speaker: NonNegativeFloat = 1.5
    """Synthesised words in one voice."""
    any_speaker: NonNegativeFloat = 3
    """Synthesised words in several voices."""
    running_speech: NonNegativeFloat = 1
    """Stretches of recorded speech."""


class DetectorFineTuning(Settings):
    steps: PositiveInt = 500
    """Of the detector."""
    locator_steps: NonNegativeInt = 0
    """0 keeps the start's locator."""
    learning_rate: PositiveFloat = 5e-4
    encoder: bool = False
    """Also train the encoder, the layers before the comparison. It is slower."""
    kept: float = Field(0.5, gt=0, le=1)
    """The share of the detector's change that is kept, so that it forgets less."""


class Params(Settings):
    steps: PositiveInt = 20_000
    """Optimiser steps of the detector, from scratch."""
    episodes: PositiveInt = 128
    """In a step."""
    block: PositiveInt = 40
    """Episodes are made for this many steps at once."""
    passes: PositiveInt = 1
    """Times that each episode is used. More are cheaper, but the network memorises episodes."""
    locator_steps: PositiveInt = 2_000
    """Each has a quarter as many groups of unmarked recordings as a step of the detector has episodes."""
    calibration: PositiveInt = 2_000
    """Further episodes, on which the rescorer is fitted."""
    miss_cost: PositiveFloat = 0.19
    """Scales the weight of true events in that fit. A higher one trades precision for recall."""
    rescorer: RescorerConfig = RescorerConfig()
    longest: float = Field(10, ge=0.3)
    """The most seconds that a training sound lasts. Longer ones look the same to the detector."""
    generated: PositiveInt = 1_000
    """Melodies, rooms and backgrounds of each sort to generate, with eight times as many calls."""
    least_takes: PositiveInt = 1
    """A real event with fewer like it gets time-stretched copies, up to this many takes."""
    weights: Weights = Weights()
    network: DetectorConfig = DetectorConfig()
    optimiser: Optimiser = Optimiser(
        learning_rate=3e-3, warm_up=0.02, weight_decay=0.05, max_gradient_norm=1, muon=True
    )
    fine_tuning: DetectorFineTuning = DetectorFineTuning()
    """With a fetch_start.model, these stand in for the settings above, and the networks are the start's."""


class Inputs(NamedTuple):
    corpus: Path
    speech: Path
    events: Path
    embedding: Path
    semantic: Path
    start: Path | None = None


class Outputs(NamedTuple):
    model: Path


def episode_maker(params: Params, inputs: Inputs, seed: int) -> EpisodeMaker:
    corpus, weights, count = Corpus(inputs.corpus), params.weights, params.generated
    labels, words = EventLabels(inputs.events, corpus), load_takes(inputs.speech)
    speech, rng = pieces([corpus.extra("speech")], 4 * count, seed), np.random.default_rng(seed)
    torch.manual_seed(seed)
    with device():
        calls = kinds.call_kind(8 * count, (0.003, min(1, params.longest)), rng)
        repeats = [with_stretched_takes(takes, params.least_takes, rng) for takes in labels.repeats()]
        sounds: Kinds = [
            (kinds.event_kind(repeats, croppable=True), weights.repeats),
            (kinds.event_kind(labels.classes(rng), croppable=False), weights.classes),
            (kinds.category_kind(labels.categories()), weights.categories),
            (kinds.recorded_kind(labels.recordings, 3, (0.1, params.longest), rng), weights.excerpts),
            (calls, weights.calls),
            (kinds.phrase_kind(2 * count, [*calls.sounds, *repeats[::3]], rng), weights.phrases),
            (kinds.melody_kind(count, (params.longest / 8, params.longest), rng), weights.melodies),
            (kinds.drone_kind(count // 3, (params.longest / 4, 2.5 * params.longest), rng), weights.drones),
            (kinds.spoken_kind(words), weights.one_speaker),
            (kinds.any_speaker_kind(words, load_labels(inputs.speech), rng), weights.any_speaker),
            (kinds.running_speech_kind(speech, (0.2, 2.5), rng), weights.running_speech),
        ]
    return EpisodeMaker(
        SoundscapeGenerator(sounds, labels.recordings, count),
        load_embedding(inputs.embedding)[0],
        params.longest,
    )


def served_semantic(trained: Path, start: Start | None, folder: Path) -> Model:
    """A model that holds only the semantic network which will be served with this detector."""
    folder.mkdir(parents=True, exist_ok=True)
    if start and "classifier" in start.about.parts:
        shutil.copy(start.folder / "semantic.onnx", folder)
    else:
        export_semantic(trained, folder)
    description = {"format": FORMAT, "id": digest_path(folder / "semantic.onnx")}
    (folder / "model.json").write_text(json.dumps(description), encoding="utf-8")
    return Model(folder)


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    maker, tuning = episode_maker(params, inputs, job.seed), params.fine_tuning
    # The events' teacher has the lineage of this corpus, which a start's embedding may never have met.
    lineage = locator_lineage = lineage_of(inputs.events / TEACHER).inherit(lineage_of(inputs.embedding))
    rescorer = Rescorer(params.rescorer)
    if start := read_start(inputs.start):
        rescorer.load_state_dict(load_rescorer(start.checkpoints / "rescorer").state_dict())
        detector, ancestry = load(start.checkpoints, DetectorConfig, DetectorNetwork)
        locator, located_by = load_locator(start.checkpoints / "locator")
        lineage = lineage.inherit(ancestry, located_by)
        locator_lineage = lineage if tuning.locator_steps else located_by
        for name, layer in detector.named_children():
            layer.requires_grad_(tuning.encoder or name in AFTER_COMPARISON)
        steps, locator_steps = tuning.steps, tuning.locator_steps
        optimiser = params.optimiser.model_copy(update={"learning_rate": tuning.learning_rate})
    else:
        detector, locator = DetectorNetwork(params.network), LocatorNetwork(params.network.width)
        steps, locator_steps, optimiser = params.steps, params.locator_steps, params.optimiser
    first = copy.deepcopy(detector)

    serving, located = (params.block, params.passes, job.seed), []
    if locator_steps:
        located = fit(
            LocatorObjective(locator),
            Blocks(maker.unmarked, -(-params.episodes // 4), *serving),
            steps=locator_steps,
            optimiser=optimiser,
            job=job,
            name="locator",
        )
    curves = fit(
        DetectorObjective(detector),
        Blocks(maker.episodes, params.episodes, *serving),
        steps=steps,
        optimiser=optimiser,
        job=job,
        name="detector",
    )
    if start:
        keep_share(detector, first, tuning.kept)
    torch.manual_seed(job.seed)
    semantic = served_semantic(inputs.semantic, start, job.checkpoints / "semantic")
    found = detect(detector, semantic, maker.with_waveforms(params.calibration, CALIBRATION_HARD_NEGATIVES))
    figures = fit_rescorer(rescorer, found, params.miss_cost)
    figures["loss"] = curves[-1]["loss"]
    save(outputs.model / "rescorer", rescorer, rescorer.config, lineage)
    save(outputs.model, detector, detector.config, lineage, curves)
    save(outputs.model / "locator", locator, detector.config, locator_lineage, located)
    shutil.copytree(
        inputs.embedding, outputs.model / "embedding", ignore=shutil.ignore_patterns("task.json", "*.csv")
    )
    return figures | ({"located": located[-1]["located"]} if located else {})

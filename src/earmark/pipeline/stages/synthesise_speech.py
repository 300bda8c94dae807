"""Have text-to-speech voices say made-up words, several takes of each, for the detection networks."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import Field, PositiveInt

from earmark.pipeline.job import Job
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.synthesis.speech import trim_silence, voice
from earmark.pipeline.synthesis.takes import Takes, save_takes
from earmark.pipeline.synthesis.words import FAMILY, similar_words
from earmark.progress import track

RESOURCES = Resources(torch=False)


class Params(Settings):
    voices: dict[str, PositiveInt] = Field(default_factory=dict)
    """Words for each voice to say. A voice is espeak, flite-NAME or a Piper voice (needs piper-tts)."""
    takes: int = Field(3, ge=2)
    """Times that each word is said."""


class Inputs(NamedTuple):
    pass


class Outputs(NamedTuple):
    speech: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    rng = np.random.default_rng(job.seed)
    families = [similar_words(rng) for _ in range(0, max(params.voices.values(), default=0), FAMILY)]
    sounds: list[Takes] = []
    labels: list[int] = []
    for name, count in params.voices.items():
        speakers = voice(name, rng)
        for family in track(rng.permutation(len(families))[: -(-count // FAMILY)], name):
            say = speakers()
            sounds += [[trim_silence(say(word)) for _ in range(params.takes)] for word in families[family]]
            labels += range(family * FAMILY, (family + 1) * FAMILY)
    save_takes(sounds, labels, outputs.speech)
    return {"words": len(sounds)}

"""Have text-to-speech voices say made-up words, several takes of each, for the detection networks."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import Field, PositiveInt

from earmark.job import Job
from earmark.progress import track
from earmark.settings import Settings
from earmark.stages.contract import Metrics, Resources
from earmark.synthesis.speech import say_family, voice
from earmark.synthesis.takes import FAMILY, save_takes

RESOURCES = Resources(torch=False)


class Params(Settings):
    voices: dict[str, PositiveInt] = Field(default_factory=dict)
    """Words for each voice to say. A voice is espeak (needs espeak-ng) or a Piper voice (needs piper-tts)."""
    takes: int = Field(3, ge=2)
    """Times that each word is said."""


class Inputs(NamedTuple):
    pass


class Outputs(NamedTuple):
    speech: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    rng = np.random.default_rng(job.seed)
    voices = {name: voice(name, rng) for name in params.voices}
    words = [
        word
        for name, count in params.voices.items()
        for _ in track(range(0, count, FAMILY), name)
        for word in say_family(voices[name](), params.takes, rng)
    ]
    save_takes(words, outputs.speech)
    return {"words": len(words)}

"""Text-to-speech voices that say made-up words: Piper, Flite and eSpeak NG."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import Samples, conform, read
from earmark.listening.audio.mel import HOP
from earmark.pipeline.hub import fetch_weights
from earmark.pipeline.synthesis.words import Word, in_espeak, in_ipa

Speaker = Callable[[Word], Samples]
"""Says a word, a little differently each time."""
Voice = Callable[[], Speaker]

ESPEAK_ACCENTS = "en-us,en-gb,en-gb-scotland,en-029,en-gb-x-rp,en-us-nyc"
ESPEAK_SPEAKERS = "m1,m2,m3,m4,m5,m6,m7,f1,f2,f3,f4,f5,klatt,klatt2,klatt3,croak"
SILENCE_DB = 40
"""How far below its loudest frame the lead-in and tail of a take count as silence."""


def voice(name: str, rng: np.random.Generator) -> Voice:
    """`espeak`, a Flite voice such as `flite-slt`, or a Piper voice such as `en_US-john-medium`."""
    if name == "espeak":
        return _espeak(rng)
    return _flite(name.removeprefix("flite-"), rng) if name.startswith("flite-") else _piper(name, rng)


def trim_silence(take: Samples) -> Samples:
    """Cut the silence that a voice leaves around a word, at a whole number of 10 ms frames."""
    from librosa.effects import trim  # Takes seconds, and a run without voices never needs it.

    return trim(take, top_db=SILENCE_DB, frame_length=2 * HOP, hop_length=HOP)[0]


def _spoken_by(command: Sequence[str]) -> Samples:
    """Run a program whose last argument is to be the WAV file that it writes."""
    if not shutil.which(command[0]):
        raise EarmarkError(f"{command[0]}: not installed, but one of the voices needs it")
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run([*command, file.name], check=True)
        return read(Path(file.name))


def _espeak(rng: np.random.Generator) -> Voice:
    def say(speaker: str, pitch: int, pace: int, word: Word) -> Samples:
        manner = ["-p", str(pitch + rng.integers(-14, 15)), "-s", str(pace + rng.integers(-25, 26))]
        text = f"[[{in_espeak(word)}]]{rng.choice(list('.,?!'))}"
        return _spoken_by(["espeak-ng", "-v", speaker, *manner, text, "-w"])

    def someone() -> Speaker:
        speaker = "+".join(rng.choice(each.split(",")) for each in (ESPEAK_ACCENTS, ESPEAK_SPEAKERS))
        return partial(say, speaker, int(rng.integers(25, 75)), int(rng.integers(135, 210)))

    return someone


def _flite(name: str, rng: np.random.Generator) -> Voice:
    def say(word: Word) -> Samples:
        pace, pitch = f"duration_stretch={rng.uniform(0.8, 1.3)}", f"f0_shift={rng.uniform(0.8, 1.3)}"
        phones = " ".join(["pau", *word, "pau"])
        return _spoken_by(["flite", "-voice", name, "--setf", pace, "--setf", pitch, "-p", phones, "-o"])

    return lambda: say


def _piper(name: str, rng: np.random.Generator) -> Voice:
    import onnxruntime

    try:
        from piper import PiperConfig, PiperVoice, SynthesisConfig
    except ImportError as error:
        raise EarmarkError(f"{name}: Piper voices need the package piper-tts") from error

    locale, speaker, quality = name.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}"
    fetch = partial(fetch_weights, "rhasspy/piper-voices")
    config = json.loads(fetch(f"{stem}.onnx.json").read_bytes())
    onnxruntime.set_seed(int(rng.integers(2**31)))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A word is too short to share among threads.
    session = onnxruntime.InferenceSession(fetch(f"{stem}.onnx"), options)
    model = PiperVoice(session=session, config=PiperConfig.from_dict(config))

    def say(word: Word) -> Samples:
        manner = SynthesisConfig(length_scale=rng.uniform(0.7, 1.1), noise_scale=0.8, noise_w_scale=1.0)
        symbols = model.phonemes_to_ids([*in_ipa(word), rng.choice(list(".,?!"))])
        return conform(np.asarray(model.phoneme_ids_to_audio(symbols, manner)), model.config.sample_rate)

    return lambda: say

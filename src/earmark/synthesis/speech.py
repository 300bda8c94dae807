"""Made-up words, each said several times by one text-to-speech voice.

They teach the fine network that two takes of a word are one sound, and that a similar word from the same
speaker is another. No digit is ever said: spoken digits are among the sounds that earmark is judged on.
"""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from earmark.audio.decode import Samples, by_way_of, conform, read
from earmark.audio.mel import RATE
from earmark.errors import EarmarkError
from earmark.synthesis.takes import FAMILY, Takes

Speaker = Callable[[str], Samples]
"""Says a word, a little differently each time."""
Voice = Callable[[], Speaker]

ONSETS = (
    ",b,bl,br,ch,d,dr,f,fl,fr,g,gl,gr,h,j,k,kl,kr,kw,l,m,n,p,pl,pr,r,s,sh,sk,sl,sm,sn,"
    "sp,st,sw,t,th,thr,tr,tw,v,w,y,z,f,s,t,n"
)
VOWELS = "a,e,i,o,u,ee,oo,ay,igh,ow,oy,oa,ar,or,er,air,ear"
CODAS = ",,,b,ch,d,f,g,k,ks,l,ld,lt,m,mp,n,nd,ng,nk,nt,p,s,sh,sk,st,t,th,v,z,n,t"
"""Choices between commas. Some are empty, and the common ones are repeated."""
DIGIT_SOUNDS = "zear,zeer,zero,zir,wun,won,too,three,for,fighv,siks,sev,ayt,nighn"
TELEPHONE_RATE, ON_THE_TELEPHONE = 8_000, 0.35
ESPEAK_ACCENTS = "en-us,en-gb,en-gb-scotland,en-029,de,fr,es,it,nl,sv"
ESPEAK_SPEAKERS = "m1,m2,m3,m4,m5,m6,m7,f1,f2,f3,f4,f5,klatt,klatt2,klatt3,croak"


def similar_words(rng: np.random.Generator) -> list[str]:
    """A family of words of one or two syllables. Each keeps about half of the sounds of the one before."""
    parts = [ONSETS, VOWELS, CODAS] if rng.random() < 0.7 else [ONSETS, VOWELS, ONSETS, VOWELS, CODAS]
    sounds: list[str] = [rng.choice(part.split(",")) for part in parts]
    words: list[str] = []
    while len(words) < FAMILY:
        for index in np.flatnonzero(rng.random(len(parts)) < 0.5):
            sounds[index] = rng.choice(parts[index].split(","))
        word = "".join(sounds)
        if len(word) > 2 and word not in words and not word.startswith(tuple(DIGIT_SOUNDS.split(","))):
            words.append(word)
    return words


def say_family(speaker: Speaker, takes: int, rng: np.random.Generator) -> list[Takes]:
    """Similar words from one speaker, who may be on the telephone."""
    rate = TELEPHONE_RATE if rng.random() < ON_THE_TELEPHONE else RATE
    return [
        [by_way_of(speaker(word + rng.choice(list(".,?!"))), rate) for _ in range(takes)]
        for word in similar_words(rng)
    ]


def voice(name: str, rng: np.random.Generator) -> Voice:
    """`espeak`, or the name of a Piper voice on the Hugging Face hub, such as `en_US-john-medium`."""
    return _espeak(rng) if name == "espeak" else _piper(name, rng)


def _espeak(rng: np.random.Generator) -> Voice:
    if not shutil.which("espeak-ng"):
        raise EarmarkError("espeak-ng: not installed, but the voice 'espeak' needs it")

    def say(speaker: str, pitch: int, pace: int, word: str) -> Samples:
        manner = ["-p", str(pitch + rng.integers(-14, 15)), "-s", str(pace + rng.integers(-25, 26))]
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            subprocess.run(["espeak-ng", "-v", speaker, *manner, "-w", file.name, word], check=True)
            return read(Path(file.name))

    def someone() -> Speaker:
        speaker = "+".join(rng.choice(each.split(",")) for each in (ESPEAK_ACCENTS, ESPEAK_SPEAKERS))
        return partial(say, speaker, int(rng.integers(25, 75)), int(rng.integers(125, 190)))

    return someone


def _piper(name: str, rng: np.random.Generator) -> Voice:
    import onnxruntime
    from huggingface_hub import hf_hub_download

    try:
        from piper import PiperConfig, PiperVoice, SynthesisConfig
    except ImportError as error:
        raise EarmarkError(f"{name}: Piper voices need the package piper-tts") from error

    locale, speaker, quality = name.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}"
    config = json.loads(Path(hf_hub_download("rhasspy/piper-voices", f"{stem}.onnx.json")).read_bytes())
    onnxruntime.set_seed(int(rng.integers(2**31)))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A word is too short to share among threads.
    session = onnxruntime.InferenceSession(hf_hub_download("rhasspy/piper-voices", f"{stem}.onnx"), options)
    model = PiperVoice(session=session, config=PiperConfig.from_dict(config))

    def say(word: str) -> Samples:
        manner = SynthesisConfig(length_scale=rng.uniform(0.75, 1.1), noise_scale=0.8, noise_w_scale=1.0)
        chunks = model.synthesize(word, manner)
        return conform(np.concatenate([c.audio_float_array for c in chunks]), model.config.sample_rate)

    return lambda: say

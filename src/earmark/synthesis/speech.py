"""Made-up words, each said several times by one text-to-speech voice.

They teach the fine network that two takes of a word are one sound. No digit is ever said: spoken
digits are among the sounds that earmark is judged on.
"""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from earmark.audio.decode import Samples, conform, read
from earmark.errors import EarmarkError

Voice = Callable[[str, int], list[Samples]]
"""Says a word a number of times."""

ONSETS = (
    ",b,bl,br,ch,d,dr,f,fl,fr,g,gl,gr,h,j,k,kl,kr,kw,l,m,n,p,pl,pr,r,s,sh,sk,sl,sm,sn,"
    "sp,st,sw,t,th,thr,tr,tw,v,w,y,z,f,s,t,n"
)
VOWELS = "a,e,i,o,u,ee,oo,ay,igh,ow,oy,oa,ar,or,er,air,ear"
CODAS = ",,,b,ch,d,f,g,k,ks,l,ld,lt,m,mp,n,nd,ng,nk,nt,p,s,sh,sk,st,t,th,v,z,n,t"
"""Choices between commas. Some are empty, and the common ones are repeated."""
DIGIT_SOUNDS = "zear,zeer,zero,zir,wun,won,too,three,for,fighv,siks,sev,ayt,nighn"
ESPEAK_ACCENTS = "en-us,en-gb,en-gb-scotland,en-029,de,fr,es,it,nl,sv"
ESPEAK_SPEAKERS = "m1,m2,m3,m4,m5,m6,m7,f1,f2,f3,f4,f5,klatt,klatt2,klatt3,croak"


def made_up_word(rng: np.random.Generator) -> str:
    """One or two pronounceable syllables."""
    while True:
        parts = [ONSETS, VOWELS, CODAS] if rng.random() < 0.7 else [ONSETS, VOWELS, ONSETS, VOWELS, CODAS]
        word = "".join(rng.choice(part.split(",")) for part in parts)
        if len(word) > 2 and not word.startswith(tuple(DIGIT_SOUNDS.split(","))):
            return word


def voice(name: str, rng: np.random.Generator) -> Voice:
    """`espeak`, or the name of a Piper voice on the Hugging Face hub, such as `en_US-john-medium`."""
    return _espeak(rng) if name == "espeak" else _piper(name, rng)


def _espeak(rng: np.random.Generator) -> Voice:
    if not shutil.which("espeak-ng"):
        raise EarmarkError("espeak-ng: not installed, but the voice 'espeak' needs it")

    def say(word: str, takes: int) -> list[Samples]:
        speaker = "+".join(rng.choice(each.split(",")) for each in (ESPEAK_ACCENTS, ESPEAK_SPEAKERS))
        pitch, pace = rng.integers(25, 75), rng.integers(125, 190)
        said = []
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            for _ in range(takes):
                manner = ["-p", str(pitch + rng.integers(-14, 15)), "-s", str(pace + rng.integers(-25, 26))]
                text = word + rng.choice(list(".,?!"))
                subprocess.run(["espeak-ng", "-v", speaker, *manner, "-w", file.name, text], check=True)
                said.append(read(Path(file.name)))
        return said

    return say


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

    def say_once(word: str) -> Samples:
        manner = SynthesisConfig(length_scale=rng.uniform(0.75, 1.1), noise_scale=0.8, noise_w_scale=1.0)
        chunks = model.synthesize(word + rng.choice(list(".,?!")), manner)
        return conform(np.concatenate([c.audio_float_array for c in chunks]), model.config.sample_rate)

    return lambda word, takes: [say_once(word) for _ in range(takes)]

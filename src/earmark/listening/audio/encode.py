"""Mono 16-bit audio out, as WAV or FLAC."""

from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from earmark.files import atomic
from earmark.listening.audio.decode import Samples

CODECS = {"wav": "pcm_s16le", "flac": "flac"}


def write(path: Path, samples: Samples, rate: int) -> None:
    """Save `samples` in the format that the suffix names. What exceeds full scale is clipped."""
    with atomic(path) as draft, draft.open("wb") as file:
        encode(file, samples, rate, path.suffix[1:].lower())


def encode(file: BinaryIO, samples: Samples, rate: int, container: str) -> None:
    pcm = np.clip(np.rint(samples * 32768), -32768, 32767).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(pcm[None], format="s16", layout="mono")
    frame.sample_rate, frame.pts = rate, 0
    with av.open(file, "w", format=container, container_options={"fflags": "+bitexact"}) as output:
        track = output.add_stream(CODECS[container], rate=rate, layout="mono")
        assert isinstance(track, av.AudioStream)
        output.mux([*track.encode(frame), *track.encode(None)])

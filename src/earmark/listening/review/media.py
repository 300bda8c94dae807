"""A clip as a picture and as sound, each small enough for thousands to share one page."""

import io
from base64 import b64encode
from fractions import Fraction

import av
import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import RATE, mel_frames

WIDEST = 240
RANGE_DB = 55
SHADES = [(16, 134, 126), (52, 170, 140), (104, 138, 186), (172, 72, 182), (246, 88, 134)]
"""Black through violet and orange to pale yellow, as luma and two chromas."""
PALETTE = np.array([np.interp(np.linspace(0, 4, 256), range(5), c) for c in np.transpose(SHADES)], np.uint8)


def picture(samples: Samples) -> str:
    """The mel spectrogram that the model takes, as a JPEG in base64."""
    mel = mel_frames(samples)
    mel = np.maximum.reduceat(mel, np.arange(0, len(mel), -(-len(mel) // WIDEST)))
    level = 20 * np.log10(mel + 1e-9)
    floor = min(max(np.percentile(level, 10), level.max() - RANGE_DB), level.max() - 20)
    shade = (255 * np.clip((level - floor) / (level.max() - floor), 0, 1) * samples.any()).astype(np.uint8)
    frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(PALETTE[:, shade.T[::-1]]), format="yuvj444p")
    jpeg = av.CodecContext.create("mjpeg", "w")
    jpeg.width, jpeg.height, jpeg.pix_fmt, jpeg.time_base = frame.width, frame.height, "yuvj444p", Fraction(1)
    jpeg.qmin, jpeg.qmax, jpeg.thread_count = 7, 7, 1
    return b64encode(bytes(jpeg.encode(frame)[0])).decode()


def sound(samples: Samples) -> str:
    """At a level that is easy to hear, as an MP3 in base64: every browser plays those."""
    centred = samples - samples.mean()
    levelled = (0.7 * centred / max(abs(centred).max(), 1e-6)).astype(np.float32)
    frame = av.AudioFrame.from_ndarray(levelled[None], format="fltp", layout="mono")
    frame.sample_rate, frame.pts = RATE, 0
    with av.open(file := io.BytesIO(), "w", format="mp3") as output:
        quickest = {"b": "32k", "cutoff": "7600", "compression_level": "9"}
        track = output.add_stream("libmp3lame", rate=RATE, layout="mono", options=quickest)
        assert isinstance(track, av.AudioStream)
        output.mux([*track.encode(frame), *track.encode(None)])
    return b64encode(file.getvalue()).decode()

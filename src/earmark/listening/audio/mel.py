"""The spectrogram that every embedding takes: 64 mel bands, 25 ms frames, a 10 ms hop (Kowtha et al.).

The bands are magnitudes on the HTK scale from 125 to 7,500 Hz, as AudioSet's own models use, so that
a network may start from one of those. Frame `t` is centred on sample `t * HOP`.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

RATE = 16_000
WINDOW = 400
FFT = 512
HOP = 160
BANDS = 64
LOWEST_HZ = 125.0
HIGHEST_HZ = 7_500.0
TAPER = np.pad(np.hanning(WINDOW + 1)[:-1], (0, FFT - WINDOW)).astype(np.float32)
AT_ONCE = 256
"""Windows transformed together: few calls, yet within the processor's cache."""


def band_centres() -> NDArray[np.float64]:
    """In hertz, evenly spaced in mels."""
    lowest, highest = np.log1p(np.array([LOWEST_HZ, HIGHEST_HZ]) / 700)
    return 700 * np.expm1(np.linspace(lowest, highest, BANDS + 2)[1:-1])


@cache
def filterbank() -> NDArray[np.float32]:
    """Triangles that are linear in mels: (frequency, band)."""
    centres, pitch = (np.log1p(hertz / 700) for hertz in (band_centres(), np.fft.rfftfreq(FFT, 1 / RATE)))
    return np.maximum(0, 1 - abs(pitch[:, None] - centres) / (centres[1] - centres[0])).astype(np.float32)


def mel_frames(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """Mel magnitudes of a whole clip, silence assumed on both sides: (frame, band)."""
    return inner_frames(np.pad(samples, WINDOW // 2))


def centred_frames(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """As `mel_frames`, but deaf to the constant offset that some recorders add."""
    return inner_frames(np.pad(samples, WINDOW // 2, mode="edge"), remove_offset=True)


def inner_frames(samples: NDArray[np.float32], remove_offset: bool = False) -> NDArray[np.float32]:
    """One frame for each window that lies wholly within the samples: (frame, band)."""
    windows = sliding_window_view(samples, WINDOW)[::HOP]
    mel = np.empty((len(windows), BANDS), np.float32)
    padded = np.zeros((min(AT_ONCE, len(windows)), FFT), np.float32)
    for start in range(0, len(windows), AT_ONCE):
        some = windows[start : start + AT_ONCE]
        frames = padded[: len(some)]
        frames[:, :WINDOW] = some
        if remove_offset:
            frames -= np.einsum("ws->w", some)[:, None] / WINDOW  # mean() is three times slower.
        frames *= TAPER
        spectra = np.fft.rfft(frames, norm="forward")  # Unscaled, numpy works in double.
        np.matmul(abs(spectra), filterbank(), out=mel[start : start + AT_ONCE])
    mel *= FFT
    return mel

"""Many channels into one, for the uses that need mono. Detection searches the channels apart.

Any fixed sum of channels can cancel a sound, or bury it in another channel's noise. So each window of audio
comes from whichever loses least, the channels' mean or one channel alone. The loss is measured on band
spectrograms, as the decibels by which a sound stands less far above the noise floor than it does in its
best channel. Windows are counted from the start, so the result is the same however the audio is chunked.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

WINDOW_SECONDS = 10
LARGEST_WINDOW = 1 << 23
"""Samples, over all channels."""
FRAME = 512
TAPER = np.hanning(FRAME + 1)[:-1].astype(np.float32)
BAND_STARTS = np.array([2, 7, 12, 18, 26, 36, 48, 64, 84, 108, 138, 172, 212])
"""Frequency bins, clear of a DC offset. Bands are wide, so that steady noise stays within the slack."""
SLACK_DB = 8.0
CLEAR_DB = 24.0
"""More contrast counts for no more, or a click in digital silence would outweigh any real sound."""
STEADY_WEIGHT = 0.01
"""Steady sound, which may be only noise, decides where nothing else is lost."""
SWITCHING_COST = 3 * STEADY_WEIGHT


def mix(chunks: Iterable[Floats], channels: int, rate: int) -> Iterator[Floats]:
    """chunks: (channel, sample). Yields (sample,)."""
    before = None
    for window in _windows(chunks, min(WINDOW_SECONDS * rate, LARGEST_WINDOW // channels)):
        best = int(np.argmin(_losses(window) + SWITCHING_COST * (np.arange(channels + 1) != before)))
        mono = _candidate(window, best)
        if before is not None and before != best:  # cross-fade, or the change would click
            old = _candidate(window[:, : FRAME // 4], before)
            mono[: len(old)] += np.linspace(1, 0, len(old), dtype=np.float32) * (old - mono[: len(old)])
        before = best
        yield mono


def _candidate(window: Floats, index: int) -> Floats:
    """The candidates are the channels, and then their mean."""
    return window[index].copy() if index < len(window) else window.mean(axis=0)


def _losses(window: Floats) -> Floats:
    """What each candidate loses of the sounds in any channel."""
    levels = _band_levels(window)
    floors = np.sort(levels, axis=1)[:, levels.shape[1] // 4]
    contrast = np.clip(levels - floors[:, None], 0, CLEAR_DB)
    passing = np.maximum(contrast[:-1].max(axis=0) - contrast - SLACK_DB, 0).sum(axis=(1, 2))
    steady = (floors.max(axis=0) - floors).max(axis=1)
    return np.asarray(passing + STEADY_WEIGHT * steady)


def _band_levels(window: Floats) -> Floats:
    """(channel, sample) -> (candidate, frame, band), in decibels."""
    padded = window if window.shape[1] >= FRAME else np.pad(window, [(0, 0), (0, FRAME - window.shape[1])])
    frames = padded[:, : padded.shape[1] // FRAME * FRAME].reshape(len(window), -1, FRAME)
    parts = np.fft.rfft(frames * TAPER, norm="ortho").astype(np.complex64, copy=False).view(np.float32)
    parts = np.concatenate([parts, parts.mean(axis=0, keepdims=True)])  # real and imaginary, side by side
    power = np.add.reduceat(np.square(parts, out=parts), 2 * BAND_STARTS, axis=-1)
    return np.asarray(10 * np.log10(power + 1e-13), np.float32)


def _windows(chunks: Iterable[Floats], size: int) -> Iterator[Floats]:
    """Regroup into windows. The last takes what is left over, so that it too shows its noise floor."""
    held, length = [], 0
    for chunk in chunks:
        held.append(chunk)
        length += chunk.shape[1]
        while length >= size + size // 2:
            samples = np.concatenate(held, axis=1) if len(held) > 1 else held[0]
            yield samples[:, :size]
            held, length = [samples[:, size:]], length - size
    if length:
        yield np.concatenate(held, axis=1)

"""Sounds above the model's band, such as bats, are heard slowed down, as a bat detector plays them."""

from collections.abc import Iterable

import numpy as np

from earmark.audio.decode import Samples
from earmark.audio.mel import HIGHEST_HZ, RATE

WINDOW = 512
OUT_OF_BAND = 0.9
"""The share of the foreground's energy that must lie above the band."""
HEARD = 0.85
"""The share that slowing down must bring within it."""
FASTEST = 32 * RATE


def listening_rate(examples: Iterable[tuple[Samples, int]]) -> int:
    """16 kHz, doubled until the typical example fits. Each example comes at its own rate."""
    return int(np.quantile([_rate_for(*example) for example in examples], 0.5, method="lower"))


def _rate_for(samples: Samples, rate: int) -> int:
    if rate <= RATE or len(samples) < WINDOW:
        return RATE
    windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW)[:: WINDOW // 2]
    windows = (windows - windows.mean(axis=1, keepdims=True)) * np.hanning(WINDOW).astype(np.float32)
    power = abs(np.fft.rfft(windows, norm="forward")) ** 2
    foreground = (power - 20 * np.median(power, axis=0)).clip(min=0).sum(axis=0)
    # A tightly cut or steady sound does not rise above itself, and is then all foreground.
    energy = foreground if foreground.sum() > 0.01 * power.sum() else power.sum(axis=0)
    below = energy.cumsum() / max(float(energy.sum()), 1e-30)
    lowest, highest = np.searchsorted(below, [1 - OUT_OF_BAND, HEARD]) * rate / WINDOW
    if lowest <= HIGHEST_HZ or not energy.any():
        return RATE
    return int(min(FASTEST, RATE * 2 ** np.ceil(np.log2(highest / HIGHEST_HZ))))

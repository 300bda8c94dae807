"""Spectral and temporal statistics of a clip: the detail that an embedding of kinds of sound leaves out."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import FFT, HOP, RATE
from earmark.listening.runtime.vectors import Floats

BANDS = 64
"""From 0 Hz to 8 kHz: the embedding's spectrogram lacks the pitch of low voices and the body of thuds."""
RANGE_DB = 80
MOST_FRAMES = 6_000
"""A longer clip's frames are spaced further apart."""
AROUND_PEAK = np.array([-4, -2, -1, 1, 2, 3, 5, 8, 12, 20, 32])
"""Frames."""
PERCENTILES = (5, 25, 50, 75, 90, 97)
SIZES = (40, 20, 40, 20, 30, 24, 16, len(AROUND_PEAK), len(PERCENTILES) + 1)
"""Of each family of statistics, in the order that `timbre` gives them."""


def timbre(samples: Samples) -> Floats:
    """(statistic,), all in decibels."""
    windows = sliding_window_view(np.pad(samples - samples.mean(), FFT // 2), FFT)
    windows = windows[:: max(HOP, len(windows) // MOST_FRAMES)]
    power = abs(np.fft.rfft(windows * np.hanning(FFT))) ** 2
    filters, cosines = _bases()
    mel = power @ filters
    energy = mel.sum(1) + 1e-12
    levels, envelope = _decibels(mel), _decibels(energy)
    cepstra, loudness = levels @ cosines, energy**0.3
    loud_mean = np.average(cepstra, 0, loudness)
    spectrum = _decibels(np.average(power, 0, energy**-0.5))
    peak = envelope.max()
    families = (
        cepstra.mean(0),
        cepstra.std(0),
        loud_mean,
        np.sqrt(np.average((cepstra - loud_mean) ** 2, 0, loudness)),
        _decibels(mel.mean(0)) @ cosines,
        spectrum - spectrum.mean(),  # its lowest bins resolve the harmonics of a voice
        levels.std(0).reshape(-1, 4).mean(1),
        envelope[np.clip(envelope.argmax() + AROUND_PEAK, 0, len(envelope) - 1)] - peak,
        np.append(np.percentile(envelope, PERCENTILES) - peak, peak),
    )
    return np.concatenate([each[:size] for each, size in zip(families, SIZES, strict=True)], dtype=np.float32)


def _decibels(power: np.ndarray) -> np.ndarray:
    levels = 10 * np.log10(power + 1e-12)
    return np.maximum(levels, levels.max() - RANGE_DB)


@cache
def _bases() -> tuple[np.ndarray, np.ndarray]:
    """Mel filters (frequency, band), and the DCT (band, coefficient)."""
    pitch = np.log1p(np.fft.rfftfreq(FFT, 1 / RATE) / 700)
    centres, spacing = np.linspace(0, pitch[-1], BANDS + 2, retstep=True)
    cosines = np.cos(np.pi * np.outer(np.arange(BANDS) + 0.5, np.arange(BANDS)) / BANDS)
    return np.maximum(0, 1 - abs(pitch[:, None] - centres[1:-1]) / spacing), cosines / np.linalg.norm(
        cosines, axis=0
    )

"""The detector's spectrogram, whose time scale and frequency band are set by the examples.

Lengths are in samples, and frequencies in hertz as if the rate were 16 kHz. The methods of `Scale` that
choose bands take numpy arrays or torch tensors alike, so that training and detection share them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import RATE
from earmark.listening.runtime.vectors import Floats

BANDS = 48
STEPS = sorted(factor << shift for factor in (2, 3) for shift in range(2, 19))
"""The lengths that a frame may have, half an octave apart."""
LONGEST_HOP, LONGEST_WINDOW = 512, 1_024
EMBEDDED_FROM = 192
"""With shorter frames the sound is too brief for the embedding, which is then left out."""
AT_ONCE = 1 << 17
"""Samples transformed together: few calls, yet within the processor's cache."""

Array = Any
"""A numpy array or a torch tensor."""


def frames_in(length: float) -> float:
    """How many frames a sound should span: 10 if it is brief, 24 at a second, and 48 from 10 s."""
    return float(np.clip(24 * (length / RATE) ** 0.3, 10, 48))


@dataclass(frozen=True)
class Scale:
    step: int
    """Frame `t` stands for the samples from `t * step` to `(t + 1) * step`."""
    array: Callable[[np.ndarray], Array] = np.asarray
    """Converts constants to the type of the arrays that the methods are given."""

    @classmethod
    def for_length(cls, length: float) -> Self:
        return cls(min(STEPS, key=lambda step: abs(np.log(step * frames_in(length) / length))))

    @property
    def hop(self) -> int:
        """Between windows. A longer frame is the mean of several."""
        return max(each for each in STEPS if each <= LONGEST_HOP and self.step % each == 0)

    @property
    def window(self) -> int:
        return int(np.clip(STEPS[STEPS.index(self.hop) + 3], 32, LONGEST_WINDOW))

    @property
    def fft(self) -> int:
        return max(self.window, 128)

    @property
    def margin(self) -> int:
        """Samples beyond each end of a frame that its windows take in."""
        return (self.window - self.hop) // 2

    @cached_property
    def taper(self) -> Array:
        return self.array(np.hanning(self.window + 2)[1:-1].astype(np.float32))

    @property
    def knee(self) -> float:
        """Two window bins, or more."""
        return max(2 * RATE / self.window, 125)

    def pitch(self, hertz: Any) -> Any:
        """The axis along which bands are evenly spaced: logarithmic, but linear below the knee."""
        return np.log1p(hertz / self.knee)

    def hertz(self, pitch: Any) -> Any:
        return (np.e**pitch - 1) * self.knee

    @cached_property
    def _bins(self) -> tuple[Array, Array]:
        """Each FFT bin's place and width on that axis."""
        hertz = np.fft.rfftfreq(self.fft, 1 / RATE).astype(np.float32)
        edges = np.r_[hertz[0], (hertz[:-1] + hertz[1:]) / 2, hertz[-1]]
        return self.array(self.pitch(hertz)), self.array(np.diff(self.pitch(edges)))

    @cached_property
    def _smoothing(self) -> Array:
        """A running mean over three window bins: (bin, bin)."""
        bins = np.arange(self.fft // 2 + 1)
        near = abs(bins[:, None] - bins) <= self.fft / self.window
        return self.array((near / near.sum(axis=0)).astype(np.float32))

    def quantile(self, level: Array, floor: Array, share: float) -> Array:
        """The pitch below which lies a share of a sound's rise above its background: (..., 1).

        level, floor: log power (..., bin) of the sound and of its background, less the sound's highest.
        """
        rise = ((level - floor.clip(min=-12) - 0.85).clip(min=-1) @ self._smoothing).clip(min=0) ** 2
        steady = (
            1e-5 * (level + 8).clip(min=0) ** 2
        )  # decides only where nothing rises, as for a steady sound
        widths = self._bins[1]
        mass = (rise + steady) * widths
        below = mass.cumsum(-1)
        taken = ((share * below[..., -1:] - below + mass) / (mass + 1e-12)).clip(0, 1)
        return (taken * widths).sum(-1)[..., None]

    def widened(self, low: Array, high: Array, least: Array = 1.1) -> tuple[Array, Array]:
        """A range of pitch with a margin on both sides, at least `least` wide, within the spectrum."""
        top = float(self.pitch(RATE / 2))
        width = (
            (1.3 * (high - low) + 3 * RATE / self.window / self.knee * np.e ** (-(low + high) / 2))
            .clip(min=least)
            .clip(max=top - 0.1)
        )
        start = ((low + high - width) / 2).clip(min=0.1).clip(max=top - width)
        return start, start + width

    def filterbank(self, low: Array, high: Array) -> Array:
        """Triangles from pitch `low` to `high`, both (..., 1): (..., bin, band)."""
        places = self._bins[0]
        widths = RATE / self.fft / self.knee * np.e**-places
        spacing = (high - low)[..., None] / (BANDS - 1)
        centres = low[..., None] + spacing * self.array(np.arange(BANDS, dtype=np.float32))
        return (1 - abs(places[:, None] - centres) / widths[:, None].clip(min=spacing)).clip(min=0)

    def power(self, samples: Samples, filterbank: Floats | None = None) -> Floats:
        """(frame, bin), or (frame, band) with a filterbank. `samples` has a margin on both sides."""
        pooled, frames = self.step // self.hop, (len(samples) - 2 * self.margin) // self.step
        windows = sliding_window_view(samples, self.window)[:: self.hop][: frames * pooled]
        parts, at_once = [], AT_ONCE // self.fft
        for start in range(0, len(windows), at_once):
            some = windows[start : start + at_once]
            some = (
                some - np.einsum("ws->w", some)[:, None] / self.window
            ) * self.taper  # without any DC offset
            power = abs(np.fft.rfft(some, self.fft, norm="forward")) ** 2
            parts.append(power if filterbank is None else power @ filterbank)
        return np.concatenate(parts).reshape(frames, pooled, -1).mean(axis=1)

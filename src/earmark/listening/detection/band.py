"""Where a sound lies in frequency, and the rate at which it is analysed.

The networks take that rate as 16 kHz, so a bat is slowed down and a rumble is sped up.
"""

from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

import numpy as np

from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import RATE
from earmark.listening.detection.matcher import Span
from earmark.listening.detection.spectrogram import LONGEST_HOP, Scale
from earmark.listening.runtime.blocks import Band, Block

HIGH_HZ, LOW_HZ = 7_000, 250
"""The rate rises if 40% of the sound lies above the first, and falls if 97% lies below the second."""
SHORTEST = 64
"""Samples that a sound should last."""
SLOWEST, FASTEST = RATE // 16, 32 * RATE
SURROUNDINGS = 200
"""Frames before a mark from which its background is measured."""


class MarkedAudio(NamedTuple):
    samples: Samples
    mark: Span | None


def limits(box: Band | None, rate: int) -> Band:
    """A box with a margin, in hertz as if `rate` were 16 kHz."""
    if not box:
        return 0, RATE / 2
    margin = 0.1 * min(box[1] - box[0], box[0])
    return (box[0] - margin) * RATE / rate, min((box[1] + margin) * RATE / rate, RATE / 2)


def analysis_rate(excerpts: Sequence[MarkedAudio], rate: int, box: Band | None) -> int:
    """16 kHz, doubled or halved to suit excerpts that were recorded at `rate`."""
    length = median_low([each.mark.length for each in excerpts if each.mark] or [rate])
    scale = Scale(min(Scale.for_length(4 * length).step, LONGEST_HOP))
    middle, upper, top = (
        scale.hertz(_quantiles(scale, excerpts, limits(box, rate), (0.6, 0.8, 0.97))) * rate / RATE
    )
    octaves = 0.0
    if middle > HIGH_HZ and rate > RATE:
        octaves = np.ceil(np.log2(upper / (RATE / 2)))
    elif top < LOW_HZ:
        octaves = np.floor(np.log2(top / LOW_HZ / 1.5))
    octaves = max(octaves, np.ceil(np.log2(SHORTEST * rate / length / RATE)))
    return int(np.clip(RATE * 2**octaves, SLOWEST, FASTEST))


def bands(scale: Scale, excerpts: Sequence[MarkedAudio], within: Band) -> tuple[Band, Band]:
    """Where the sound rises above its surroundings, and the wider band that its spectrogram should span."""
    own, bounds = _quantiles(scale, excerpts, within, (0.03, 0.97)), scale.pitch(np.array(within))
    wide = np.concatenate(scale.widened(own[:1], own[1:])).clip(*bounds)
    wide = wide if wide[1] - wide[0] > 0.05 else bounds
    return tuple(scale.hertz(own.clip(*bounds)).tolist()), tuple(scale.hertz(wide).tolist())


def _quantiles(
    scale: Scale, excerpts: Sequence[MarkedAudio], within: Band, shares: Sequence[float]
) -> np.ndarray:
    """Of the rise that the excerpts have in common, as pitches."""
    hertz, reach = np.fft.rfftfreq(scale.fft, 1 / RATE), RATE / scale.fft / 2
    passed = (within[0] - reach <= hertz) & (hertz <= within[1] + reach)
    level, floor = np.log([_spectra(scale, each, passed) for each in excerpts]).mean(axis=0)
    level = np.where(passed, level, -1e3)
    return np.concatenate([scale.quantile(level - level.max(), floor - level.max(), each) for each in shares])


def _spectra(scale: Scale, excerpt: MarkedAudio, passed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The power of the sound and of its background. Without a mark, the sound is what stands out most."""
    (samples, mark), step = excerpt, scale.step
    first, last = 0, -(-len(samples) // step)
    if mark:
        first, last = (
            max(0, mark.start // step - SURROUNDINGS),
            min(last, mark.end // step + SURROUNDINGS // 4),
        )
    power = (
        scale.power(Block.whole(samples).cut(first * step - scale.margin, last * step + scale.margin)) + 1e-18
    )
    floor = np.quantile(power, 0.4, axis=0)
    if mark:
        return power[mark.start // step - first : -(-mark.end // step) - first].mean(axis=0), floor
    power = power[1:-1] if len(power) > 4 else power  # A sound that is cut off splatters at the edges.
    rise = (power - 10 * floor).clip(min=0) @ passed
    return power[rise >= 0.1 * rise.max()].mean(axis=0), floor

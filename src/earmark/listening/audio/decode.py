"""Any recording or array as float32 at the rate asked for, mono or by channel. Channels are counted from 1.

Samples keep their level and any DC offset, and a mono file at the right rate comes back bit for bit.
"""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

import av
import numpy as np
from numpy.typing import ArrayLike, NDArray

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.mel import RATE
from earmark.listening.audio.mix import mix
from earmark.listening.audio.recording import Recording, open_recording

Samples = NDArray[np.float32]
Seconds = float

RATES = range(1_000, 1_000_001)
MOST_CHANNELS = 64
LARGEST_SAMPLE = 2.0**32
CHUNK = 1 << 18
"""Samples, over all channels, that are converted at a time: few calls, yet within the processor's cache."""
ONE_CLOCK = Fraction(1)
"""FFmpeg's queue refuses frames of two time bases, which joined files may have."""

_decoded_lengths: dict[tuple[object, ...], Seconds] = {}
"""Of the files read to their end, so that asking a length after a search does not decode them again."""


def read(path: str | Path, rate: int = RATE, channel: int | None = None) -> Samples:
    return joined(stream(path, rate, channel))


def stream(
    source: str | Path | BinaryIO,
    rate: int = RATE,
    channel: int | None = None,
    on_rate: Callable[[int], None] = lambda native_rate: None,
) -> Iterator[Samples]:
    """As `stream_channels`, in mono. A mix of several channels looks up to 15 s ahead."""
    return mono(stream_channels(source, rate, channel, on_rate), rate)


def stream_channels(
    source: str | Path | BinaryIO,
    rate: int = RATE,
    channel: int | None = None,
    on_rate: Callable[[int], None] = lambda native_rate: None,
) -> Iterator[Samples]:
    """Decode in constant memory: (channel, sample). From a pipe, each chunk is yielded once it has arrived.

    `on_rate` is told the recording's own sample rate, before the first chunk and whenever it may change.
    """
    with open_recording(source) as recording:
        # Joined files and broadcasts change their rate or channels on the way.
        for (from_rate, channels, _), frames in groupby(recording.frames(), _shape):
            on_rate(from_rate)
            chunks = _gathered(frames, 1 if recording.live else CHUNK // channels)
            yield from _conformed(chunks, channels, from_rate, rate, channel, recording.name)
        if problems := recording.problems():
            warnings.warn(f"{recording.name}: {'; '.join(problems)}", EarmarkWarning, stacklevel=2)
        if isinstance(source, str | Path):
            _decoded_lengths[_version(recording)] = recording.seconds


def mono(chunks: Iterable[Samples], rate: int) -> Iterator[Samples]:
    """(channel, sample) -> (sample,)."""
    for channels, alike in groupby(chunks, len):
        if channels == 1:
            yield from (chunk[0] for chunk in alike)
        else:
            yield from mix(alike, channels, rate)


def sample_rate(path: str | Path) -> int:
    with open_recording(path) as recording:
        return next(recording.frames()).sample_rate


def duration(path: str | Path) -> Seconds:
    """The length of what is decoded. Headers misstate it in joined, cut and unfinished files."""
    with open_recording(path) as recording:
        known = _decoded_lengths.get(_version(recording)) or recording.stated_seconds()
        return known or sum(frame.samples / frame.sample_rate for frame in recording.frames())


def _version(recording: Recording) -> tuple[object, ...]:
    status = os.fstat(recording.file.fileno())
    return recording.name, status.st_ino, status.st_size, status.st_ctime_ns


def conform(array: ArrayLike, from_rate: int, rate: int = RATE, channel: int | None = None) -> Samples:
    """What `read` would give for these samples: (sample,), (sample, channel) or (channel, sample)."""
    return joined(mono(array_channels(array, from_rate, rate, channel), rate))


def array_channels(array: ArrayLike, from_rate: int, rate: int, channel: int | None) -> Iterator[Samples]:
    """What `stream_channels` would give for these samples."""
    samples = np.asarray(array)
    is_pcm = samples.dtype.kind in "iu" and samples.itemsize <= 4
    if not (is_pcm or samples.dtype.kind == "f"):
        raise EarmarkError(f"the array: holds {samples.dtype}, not floats or 8, 16 or 32-bit integers")
    if samples.ndim not in (1, 2) or not samples.size:
        raise EarmarkError(f"the array: has shape {samples.shape}, not (sample,) or (sample, channel)")
    samples = np.atleast_2d(samples)
    samples = samples.T if len(samples) > samples.shape[1] else samples
    chunks = (samples[:, start : start + CHUNK] for start in range(0, samples.shape[1], CHUNK))
    return _conformed(chunks, len(samples), int(from_rate), rate, channel, "the array")


def by_way_of(samples: Samples, low_rate: int, rate: int = RATE) -> Samples:
    """As a recorder at `low_rate` would have heard them, back at their own rate."""
    return conform(conform(samples, rate, low_rate), low_rate, rate)


def _conformed(
    chunks: Iterable[NDArray[Any]], channels: int, from_rate: int, rate: int, channel: int | None, name: str
) -> Iterator[Samples]:
    """chunks: (channel, sample), of any sample type."""
    if from_rate not in RATES:
        raise EarmarkError(f"{name}: a sample rate of {from_rate:,} Hz is outside 1 kHz to 1 MHz")
    if channels > MOST_CHANNELS:
        raise EarmarkError(f"{name}: has {channels} channels; the limit is {MOST_CHANNELS}")
    if channel is not None and not 1 <= channel <= channels:
        raise EarmarkError(f"{name}: has no channel {channel}; it has {channels}, counted from 1")
    chosen = slice(channel - 1, channel) if channel else slice(None)
    floats = (_as_floats(chunk[chosen], name) for chunk in chunks)
    return floats if from_rate == rate else _resampled(floats, 1 if channel else channels, from_rate, rate)


def _shape(frame: av.AudioFrame) -> tuple[int, int, str]:
    layout = frame.layout
    return frame.sample_rate, layout.nb_channels, frame.format.name + layout.name


def _gathered(frames: Iterable[av.AudioFrame], least: int) -> Iterator[NDArray[Any]]:
    """Join small frames inside FFmpeg, so that numpy is called once a chunk: (channel, sample)."""
    queue = av.AudioFifo()
    for frame in frames:
        if frame.samples >= least and not queue.samples:
            yield _as_array(frame)
            continue
        frame.pts, frame.time_base = None, ONE_CLOCK
        queue.write(frame)
        if queue.samples >= least and (held := queue.read()):
            yield _as_array(held)
    if held := queue.read():
        yield _as_array(held)


def _as_array(frame: av.AudioFrame) -> NDArray[Any]:
    samples = frame.to_ndarray()
    return samples if frame.format.is_planar else samples.reshape(frame.samples, -1).T


def _as_floats(samples: NDArray[Any], name: str) -> Samples:
    if samples.dtype.kind == "f":
        if not -LARGEST_SAMPLE <= float(samples.min()) <= float(samples.max()) <= LARGEST_SAMPLE:
            raise EarmarkError(f"{name}: holds samples that are NaN, infinite or far beyond full scale")
        return np.ascontiguousarray(samples, np.float32)
    floats = samples.astype(np.float32, order="C")
    floats *= 2.0 ** (1 - 8 * samples.itemsize)
    return floats - 1 if samples.dtype.kind == "u" else floats


class Resampler:
    """Each channel has a resampler of its own, so it comes out the same with or without the others."""

    def __init__(self, channels: int, from_rate: int, rate: int) -> None:
        self._from_rate = from_rate
        self._channels = [av.AudioResampler("flt", "mono", rate, threads=1) for _ in range(channels)]

    def convert(self, chunk: Samples) -> Samples:
        """(channel, sample), in and out."""
        return np.stack(list(map(self._convert, self._channels, chunk)))

    def flush(self) -> Samples:
        return np.stack([self._convert(resampler, None) for resampler in self._channels])

    def _convert(self, resampler: av.AudioResampler, samples: Samples | None) -> Samples:
        frame = None
        if samples is not None:
            frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
            frame.sample_rate = self._from_rate
        return joined(np.asarray(out.to_ndarray()[0], np.float32) for out in resampler.resample(frame))


def _resampled(chunks: Iterable[Samples], channels: int, from_rate: int, rate: int) -> Iterator[Samples]:
    resampler = Resampler(channels, from_rate, rate)
    yield from filter(np.size, map(resampler.convert, chunks))
    if (rest := resampler.flush()).size:
        yield rest


def joined(chunks: Iterable[Samples]) -> Samples:
    return np.concatenate([np.empty(0, np.float32), *chunks])

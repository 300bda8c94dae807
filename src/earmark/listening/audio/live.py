"""Live audio: bytes on their way to the decoder, with the times of their arrival, and chunks from Python."""

import io
import struct
import time
import warnings
from collections import deque
from collections.abc import Iterator
from datetime import UTC, datetime
from threading import Lock
from typing import BinaryIO

import numpy as np

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.decode import (
    MOST_CHANNELS,
    RATES,
    Resampler,
    Samples,
    Seconds,
    array_channels,
    joined,
    stream,
)
from earmark.listening.audio.feed import GLANCE, Feed
from earmark.listening.audio.headers import FILE_START, WAVE, peek_header

KEPT_SECONDS, KEPT_BYTES = 120, 1 << 24
"""At least this much of each is kept: the longest sound, and what a search reads ahead."""
SETTLING = 10.0
"""Seconds over which the least delay of the samples is taken as the true one."""
PAUSE, PAUSE_BYTES = 0.05, 1 << 14
"""Between reads, since waking costs more than decoding. It is shorter where it would fill the pipe."""
BACKLOG, DRIFT = 3.0, 1e-3
"""Seconds that a pipe may hold before it is first read, and how fast a sound card's clock may gain."""


class LiveInput(io.RawIOBase):
    """With `rate`, bytes that have no header are 16-bit little-endian mono samples."""

    name = "stdin"

    def __init__(self, pipe: BinaryIO, rate: int | None = None, keep: bool = False) -> None:
        self._feed, self._keep, self._lock = Feed(pipe), keep, Lock()
        self._prefix = _wave_header(rate) if rate and not FILE_START.match(self._feed.peek(GLANCE)) else b""
        header = peek_header(Feed(io.BytesIO(self._prefix)) if self._prefix else self._feed)
        self._began, self._pause = time.time(), 0.0
        self._header, self._given, self._kept = header.endless if header else b"", 0, bytearray()
        self._samples_from = header.size if header else 0
        self._origins: deque[tuple[float, float]] = deque()
        self.rate = self._frame = 0
        """Unknown unless the stream is PCM, raw or as WAV."""
        if header and header.bare():
            self.rate, self._frame = struct.unpack_from("<4xI4xH", header.wave_format)
        if rate and not self._prefix and rate != self.rate:
            warnings.warn("stdin: has a header, so --rate is passed over", EarmarkWarning, stacklevel=2)

    @property
    def seconds(self) -> Seconds:
        """Of PCM, so far."""
        return max(0, self._given - self._samples_from) / (self.rate * self._frame or float("inf"))

    def read(self, count: int = -1) -> bytes:
        """What has arrived, without waiting for more, though PCM that trickles in is left to gather."""
        if self._pause:
            time.sleep(self._pause)
        asked = time.time()
        data, self._prefix = self._prefix or next(self._feed.arrivals(count), b""), b""
        with self._lock:
            self._given += len(data)
            if self._keep:
                self._kept += data
                del self._kept[: -max(KEPT_BYTES, KEPT_SECONDS * self.rate * self._frame)]
            if self.seconds:
                self._note_arrival(now := time.time())
                self._pace(len(data), waited=now - asked > PAUSE / 20)
        return data

    def _pace(self, count: int, waited: bool) -> None:
        """Pause before the next read if the source is slow, and for as long as pausing gathers samples."""
        per_second = self.rate * self._frame
        pause = min(PAUSE, PAUSE_BYTES / per_second)
        gathered = count / (pause * per_second)
        self._pause = pause if gathered < 2 and (waited or (self._pause and gathered > 0.5)) else 0.0

    def _note_arrival(self, now: float) -> None:
        """Keep the least, over the last moments, of the times at which the stream would have begun."""
        origin = max(now - self.seconds, self._began - BACKLOG - DRIFT * (now - self._began))
        while self._origins and self._origins[-1][1] >= origin:
            self._origins.pop()
        self._origins.append((now, origin))
        while self._origins[0][0] < now - SETTLING:
            self._origins.popleft()

    def time_of(self, seconds: Seconds) -> datetime:
        """By this computer's clock. Going by the latest samples allows for drift and for dropouts."""
        with self._lock:
            origin = self._origins[0][1] if self._origins else self._began
        return datetime.fromtimestamp(origin + seconds, UTC).astimezone()

    def excerpt(self, start: Seconds, end: Seconds, channel: int | None) -> tuple[Seconds, Samples]:
        """As much of a stretch as is held, at the stream's own rate, and where that begins."""
        with self._lock:
            dropped = self._given - len(self._kept) - self._samples_from
            first = max(0, round(start * self.rate), -(-dropped // self._frame))
            last = max(first, min(round(end * self.rate), (dropped + len(self._kept)) // self._frame))
            data = bytes(self._kept[first * self._frame - dropped : last * self._frame - dropped])
        header = self._header[:-4] + len(data).to_bytes(4, "little")
        return first / self.rate, joined(
            stream(io.BytesIO(header + data), self.rate, channel) if data else ()
        )


class LiveChunks:
    """Arrays as they arrive, converted as `array_channels` would convert them all at once."""

    def __init__(self, from_rate: int, rate: int, channel: int | None) -> None:
        if from_rate not in RATES:
            raise EarmarkError(
                f"a stream's rate must be a whole number from 1 kHz to 1 MHz, not {from_rate!r}"
            )
        self._from_rate, self._rate, self._channel = int(from_rate), rate, channel
        self._channels = 0
        self._held: list[Samples] = []
        self._resampler: Resampler | None = None
        self.seconds = 0.0
        """That have been added."""

    def add(self, chunk: np.ndarray) -> None:
        """chunk: (sample,) or (sample, channel). It is copied, since a sound card reuses its buffer."""
        if not isinstance(chunk, np.ndarray):
            raise EarmarkError(f"a chunk must be a numpy array, not {type(chunk).__name__}")
        channels = chunk.shape[1] if chunk.ndim == 2 else 1
        if chunk.ndim not in (1, 2) or channels > MOST_CHANNELS:
            raise EarmarkError(f"a chunk has shape {chunk.shape}, not (sample,) or (sample, channel)")
        if not chunk.size:
            return
        if self._channels not in (0, channels):
            raise EarmarkError(f"a chunk has {channels} channels, but those before it had {self._channels}")
        if self._channel is not None and self._channel not in range(1, channels + 1):
            raise EarmarkError(
                f"the stream has no channel {self._channel!r}; it has {channels}, counted from 1"
            )
        chosen = chunk[:, self._channel - 1] if self._channel and chunk.ndim == 2 else chunk
        floats = joined(each[0] for each in array_channels(chosen.ravel(), self._rate, self._rate, None))
        self._held.append(floats.reshape(len(chunk), -1))
        self._channels, self.seconds = channels, self.seconds + len(chunk) / self._from_rate

    def take(self, last: bool = False) -> Iterator[Samples]:
        """What has been added since the last call, at the rate asked for: (channel, sample)."""
        if self._held:
            samples, self._held = np.ascontiguousarray(np.concatenate(self._held).T), []
            if self._from_rate == self._rate:
                yield samples
                return
            self._resampler = self._resampler or Resampler(len(samples), self._from_rate, self._rate)
            yield self._resampler.convert(samples)
        if last and self._resampler:
            yield self._resampler.flush()


def _wave_header(rate: int) -> bytes:
    form = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 1, rate, 2 * rate, 2, 16)
    endless = WAVE.endless.to_bytes(4, "little")
    return b"RIFF" + endless + b"WAVE" + form + b"data" + endless

"""Bytes on their way to FFmpeg: read forward with a look ahead, as from a pipe, or as a slice of a file."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

BLOCK = 1 << 18
WINDOW = 4096
GLANCE = 40
"""Bytes enough to recognise a file or a chunk."""


class Interrupted(Exception):
    """Ctrl-C while waiting for audio. PyAV carries only an `Exception` out through FFmpeg."""


class Feed:
    def __init__(self, file: BinaryIO) -> None:
        self._read: Callable[[int], bytes] = getattr(file, "read1", file.read)
        self._held = bytearray()

    def peek(self, count: int, start: int = 0) -> bytes:
        """Bytes that lie `start` ahead. They are fewer than `count` only at the end."""
        while (missing := start + count - len(self._held)) > 0 and (data := self._read(max(missing, WINDOW))):
            self._held += data
        return bytes(self._held[start : start + count])

    def take(self, count: int) -> bytes:
        data = self.peek(count)
        del self._held[:count]
        return data

    def arrivals(self, limit: int = sys.maxsize) -> Iterator[bytes]:
        """Whatever has arrived, without waiting for a full block."""
        while limit > 0:
            count = min(limit, BLOCK)
            if not (data := self.take(min(count, len(self._held))) if self._held else self._read(count)):
                return
            limit -= len(data)
            yield data

    def discard(self, count: int) -> int:
        return sum(map(len, self.arrivals(count)))

    def discard_until(self, pattern: re.Pattern[bytes]) -> int:
        """Pass over all before the next match, and say how many bytes that was."""
        passed = 0
        while window := self.peek(WINDOW + GLANCE):
            if (found := pattern.search(window)) and found.start() < WINDOW:
                return passed + self.discard(found.start())
            passed += self.discard(WINDOW)
        return passed

    def until(
        self, magic: bytes, begins: Callable[[bytes], object], limit: int = sys.maxsize
    ) -> Iterator[bytes]:
        """As `arrivals`, up to the first `magic` at which `begins` recognises what follows."""
        while data := next(self.arrivals(limit), b""):
            if magic.startswith(data[: len(magic)]) and begins(
                data[:GLANCE] + self.peek(max(0, GLANCE - len(data)))
            ):
                self._held[:0] = data
                return
            end = data.find(magic, 1)
            if end < 0:  # the next block may complete it
                end = data.find(magic[:1], max(1, len(data) - len(magic) + 1))
            if end > 0:
                self._held[:0] = data[end:]
                data = data[:end]
            limit -= len(data)
            yield data


class Forward:
    """Blocks as a file that cannot seek."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks, self._block = filter(None, blocks), io.BytesIO()
        self._given = 0

    def read(self, count: int) -> bytes:
        try:
            if not (data := self._block.read(count)):
                self._block = io.BytesIO(next(self._blocks, b""))
                data = self._block.read(count)
        except KeyboardInterrupt:
            raise Interrupted from None
        self._given += len(data)
        return data

    def drain(self) -> int:
        """Pass over the rest, and say how many bytes that was."""
        return len(self._block.read()) + sum(map(len, self._blocks))

    def abandon(self) -> int:
        """Give up on all of it, and say how many bytes that was."""
        return self._given + self.drain()


class Slice:
    """A stretch of a file, as a file."""

    def __init__(self, file: BinaryIO, start: int, end: int) -> None:
        self._file, self._start, self._size, self._at = file, start, end - start, 0

    def read(self, count: int) -> bytes:
        self._file.seek(self._start + self._at)
        data = self._file.read(max(0, min(count, self._size - self._at)))
        self._at += len(data)
        return data

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, self._size)[whence])
        return self._at

    def tell(self) -> int:
        return self._at

    def abandon(self) -> int:
        return self._size

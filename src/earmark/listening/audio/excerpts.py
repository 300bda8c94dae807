"""Stretches of a recording of any length, cut in one pass."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from earmark.listening.audio.decode import Samples, Seconds, joined, stream
from earmark.listening.audio.mel import RATE


def excerpts(
    path: str | Path, spans: Iterable[tuple[Seconds, Seconds]], rate: int = RATE, channel: int | None = None
) -> Iterator[Samples]:
    """The samples of each span, which must come in order of onset. Parts outside the file are left off.

    Decoding from the start, and not seeking, keeps times exactly those that detection saw.
    """
    return cut(stream(path, rate, channel), ((round(a * rate), round(b * rate)) for a, b in spans))


def cut(chunks: Iterator[Samples], spans: Iterable[tuple[int, int]]) -> Iterator[Samples]:
    """As `excerpts`, of audio that is already being decoded, with spans in samples."""
    held: deque[tuple[int, Samples]] = deque()
    decoded = 0
    for start, stop in spans:
        while True:
            while held and held[0][0] + len(held[0][1]) <= start:
                held.popleft()
            if decoded >= stop or (chunk := next(chunks, None)) is None:
                break
            held.append((decoded, chunk))
            decoded += len(chunk)
        parts = [chunk[max(0, start - at) : max(0, stop - at)] for at, chunk in held]
        yield joined(parts)

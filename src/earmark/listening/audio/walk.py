"""Following a file from box to box: forward as its bytes arrive, or by seeking."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import BinaryIO

from earmark.listening.audio.boxes import FRAMINGS, MP4, UNKNOWN, Framing
from earmark.listening.audio.feed import BLOCK, GLANCE, WINDOW, Feed, Slice
from earmark.listening.audio.headers import FILE_START, LONGEST_CHUNK, tag_length
from earmark.listening.audio.part import Ending, FilePart, Gap

SHORTEST_BOX = 8
LONGEST_HEADER = 12
"""Of a box. Fewer bytes at the end, that begin no box, are a header that was cut."""
PACK = 2048
"""An MPEG program stream interrupts its frames this often, so a longer run of them is a bare stream."""


def find_framing(feed: Feed) -> Framing | None:
    """The format that comes next. Bare frames may follow a tag or half a frame, which is passed over."""
    glance = feed.peek(GLANCE)
    if found := next((each for each in FRAMINGS if not each.settings and each.start.match(glance)), None):
        return found
    tag = min(tag_length(glance), LONGEST_CHUNK)
    window = feed.peek(PACK, tag)
    for framing in (each for each in FRAMINGS if each.settings):
        for at in (match.start() for match in framing.start.finditer(window)):
            if _is_run(feed, framing, tag + at, WINDOW if at else 0):
                feed.discard(tag + at)
                return framing
    return None


def walk(feed: Feed, framing: Framing, part: FilePart) -> Iterator[bytes]:
    """One file's bytes, up to the start of the next. Its ending and its gaps are noted in `part`."""
    first = feed.peek(GLANCE)
    given = lost = stated = 0
    open_ended = bool(framing.sync)
    while glance := feed.peek(GLANCE):
        if given and (framing.begins_another(first, glance) or FILE_START.match(glance)):
            break
        length, header = framing.box(glance)
        if length:
            open_ended |= length == UNKNOWN
            stated = stated if length == UNKNOWN else max(stated, given + lost + length)
            end = given + (header or length)
            for data in _contents(feed, framing, header or length):
                given += len(data)
                yield data
            if given < end:
                part.ending = Ending.CUT_SHORT
                return
        elif given and any(each.magic and each.start.match(glance) for each in FRAMINGS):
            break
        elif open_ended and len(glance) < LONGEST_HEADER and any(glance):
            feed.discard(LONGEST_HEADER)
            part.ending = Ending.CUT_SHORT
        elif not framing.sync:
            yield from _contents(feed, framing, UNKNOWN)
            return
        elif tag := tag_length(glance):
            feed.discard(tag)
        else:
            part.gaps.append(gap := Gap(given, _resynchronise(feed, framing), lost))
            lost += gap.length
    if given + lost + 1 < stated:  # a last byte of padding may be left off
        part.ending = Ending.CUT_SHORT


def _contents(feed: Feed, framing: Framing, length: int) -> Iterator[bytes]:
    """So many bytes, or fewer if the file ends or another begins within them."""
    if not framing.magic:
        return feed.arrivals(length)
    return chain([feed.take(1)], feed.until(framing.magic, framing.start.match, length - 1))


def _resynchronise(feed: Feed, framing: Framing) -> int:
    """Pass over damage, and say how many bytes that was."""
    passed = 0
    while framing.sync and feed.peek(1):
        passed += feed.discard(1) + feed.discard_until(framing.sync)
        if _is_run(feed, framing, 0):
            break
    return passed


def _is_run(feed: Feed, framing: Framing, start: int, least_bytes: int = 0) -> bool:
    """Whether boxes follow one another from there, for longer than they would by chance."""
    at, count = start, 0
    while count < framing.proof or at - start < least_bytes:
        if not (glance := feed.peek(GLANCE, at)):
            return not least_bytes and bool(feed.peek(1, max(0, at - 1)))
        length, header = framing.box(glance)
        if not length:
            return False
        at, count = at + (header or length), count + 1
    return True


def seekable_parts(file: BinaryIO, size: int, framing: Framing) -> list[FilePart]:
    """One for each of the joined files. Empty if they must be read forward to tell where they begin."""
    starts, end = _follow(file, 0, size, framing)
    if end != size:
        if framing is not MP4:  # which cannot be read forward, since its index may come last
            return []
        starts = [
            at + found.start()
            for at in range(0, size, BLOCK)
            for found in framing.start.finditer(_read(file, at, BLOCK + GLANCE))
            if found.start() < BLOCK
        ]
    parts = []
    for start, stop in pairwise([*starts, size]):
        parts.append(part := FilePart(Slice(file, start, stop) if starts[1:] else None))
        if end != size and (reached := _follow(file, start, stop, framing)[1]) > stop:
            part.ending = Ending.CUT_SHORT
        elif end != size and b"moof" in _read(file, start, BLOCK):
            part.gaps.append(Gap(stop - start, stop - reached, 0))  # FFmpeg finds no fragment after damage
    return parts


def _follow(file: BinaryIO, at: int, end: int, framing: Framing) -> tuple[list[int], int]:
    """Among the outermost boxes from `at`: those that begin a file, and where the last one says it ends."""
    starts = []
    while at < end and (length := framing.box(glance := _read(file, at, GLANCE)).length) >= SHORTEST_BOX:
        if framing.start.match(glance):
            starts.append(at)
        at += length
    return starts, at


def _read(file: BinaryIO, at: int, count: int) -> bytes:
    file.seek(at)
    return file.read(count)

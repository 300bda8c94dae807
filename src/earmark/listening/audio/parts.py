"""A recording's bytes as the parts that FFmpeg can read whole: one, unless files were joined end to end.

FFmpeg is silent about bytes that it leaves unread and about bytes that are missing, so each part says how
it ended. A sound file that agrees with its header goes to FFmpeg as it is.
"""

import os
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from earmark.listening.audio.feed import GLANCE, Feed, Forward
from earmark.listening.audio.headers import (
    FILE_START,
    LONGEST_CHUNK,
    Header,
    pass_notes,
    peek_header,
    tag_length,
)
from earmark.listening.audio.part import Ending, FilePart
from earmark.listening.audio.walk import find_framing, seekable_parts, walk

OPEN_ENDED = 0x7F000000
"""Programs that write to a pipe state no samples, or about 2 GB or more, to mean "unknown"."""
LONGEST_OGG_PAGE = 65_307
TRANSPORT_PACKETS = {188: 0, 192: 4}
"""Where the sync byte lies in the packets of an MPEG transport stream, by their length."""


def parts(file: BinaryIO) -> Iterator[FilePart]:
    """Each part must be read or drained before the next is asked for."""
    if not file.seekable():
        yield from _forward(Feed(file), live=True)
        return
    size = file.seek(0, os.SEEK_END)
    feed = _feed_at(file, 0)
    if header := peek_header(feed):
        if _is_whole(file, header, size):
            yield FilePart(ending=Ending.AS_STATED)
        else:
            yield from _forward(_feed_at(file, 0), live=False)
    elif _pass_to_stream(feed):
        yield from _forward(feed, live=False)
    elif framing := find_framing(feed):
        found = [] if framing.sync else seekable_parts(file, size, framing)
        yield from found or _forward(_feed_at(file, 0), live=False)
    else:
        yield FilePart(ending=Ending.CUT_SHORT if _cut_test(feed)(size) else Ending.UNCHECKED)


def _feed_at(file: BinaryIO, position: int) -> Feed:
    file.seek(position)
    return Feed(file)


def _is_whole(file: BinaryIO, header: Header, size: int) -> bool:
    if not header.length or (end := header.size + header.length) > size:
        return False
    rest = _feed_at(file, end)
    return pass_notes(rest, header) and not rest.peek(1)


def _pass_to_stream(feed: Feed) -> bool:
    """Whether FLAC or Ogg comes next, perhaps behind an ID3 tag, which is then passed over."""
    tag = min(tag_length(feed.peek(GLANCE)), LONGEST_CHUNK)
    start = feed.peek(GLANCE, tag)
    if found := bool(FILE_START.match(start)) and start.startswith((b"fLaC", b"OggS")):
        feed.take(tag)
    return found


def _cut_test(feed: Feed) -> Callable[[int], bool]:
    """For a transport stream or an MP3: whether one of so many bytes is cut short."""
    start = feed.peek(1000)
    grids = ((length, at) for length in TRANSPORT_PACKETS for at in range(length))
    if grid := next(((length, at) for length, at in grids if start[at::length][:5] == b"GGGGG"), None):
        length, first = grid
        return lambda size: bool((size - first + TRANSPORT_PACKETS[length]) % length)
    stated = _stated_mp3_size(feed)
    return lambda size: size < stated


def _stated_mp3_size(feed: Feed) -> int:
    """From the Xing or Info frame, or 0."""
    frame = feed.peek(60, min(tag_length(feed.peek(GLANCE)), LONGEST_CHUNK))
    stated = re.match(rb"\xff.{12,37}?(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f]....(....)", frame, re.DOTALL)
    return int.from_bytes(stated[1], "big") if stated else 0


def _forward(feed: Feed, live: bool) -> Iterator[FilePart]:
    while feed.peek(1):
        part = FilePart()
        if header := peek_header(feed):
            magic, head = feed.take(header.size)[:4], header.endless
            # FFmpeg holds back the first 64 kB of WAV, two seconds of speech, to look for compressed audio.
            if live and (bare := header.bare()):
                (part.form, part.options), head = bare, b""
            part.options["ignore_length"] = "1"
            part.reader = Forward(chain([head], _samples(feed, header, magic, part, live)))
        elif _pass_to_stream(feed):
            part.reader = Forward(_ogg_link(feed, part) if feed.peek(4) == b"OggS" else _flac(feed))
        elif framing := find_framing(feed):
            part.form, part.reader = framing.form, Forward(walk(feed, framing, part))
        else:
            part.reader = Forward(_rest(feed, part))
        yield part


def _flac(feed: Feed) -> Iterator[bytes]:
    return chain([feed.take(4)], feed.until(b"fLaC", FILE_START.match))


def _rest(feed: Feed, part: FilePart) -> Iterator[bytes]:
    is_cut_at, size = _cut_test(feed), 0
    for data in feed.arrivals():
        size += len(data)
        yield data
    if is_cut_at(size):
        part.ending = Ending.CUT_SHORT


def _samples(feed: Feed, header: Header, magic: bytes, part: FilePart, live: bool) -> Iterator[bytes]:
    """All the samples that are there, whatever their stated length, up to the header of a joined file."""
    part.ending = Ending.AS_STATED
    if (left := header.length) is not None and not (live and left >= OPEN_ENDED):
        for data in feed.until(magic, FILE_START.match, left):
            left -= len(data)
            yield data
        if left:
            part.ending = Ending.CUT_SHORT
        if left or pass_notes(feed, header):
            return
        if header.length or not live:
            part.ending = Ending.PAST_THE_HEADER
    yield from feed.until(magic, FILE_START.match)


def _ogg_link(feed: Feed, part: FilePart) -> Iterator[bytes]:
    """One link of a chain: the first page of each of its streams, and all up to the next first page."""
    later_page = re.compile(rb"OggS\0[^\2]").match
    tail = b""
    for data in chain(feed.until(b"OggS", later_page), feed.until(b"OggS\0\2", FILE_START.match)):
        tail = tail[-LONGEST_OGG_PAGE:] + data[-LONGEST_OGG_PAGE:]
        yield data
    page = tail[tail.rfind(b"OggS\0") :]
    is_last = len(page) > 26 and page[5] & 4
    whole = is_last and len(page) >= 27 + page[26] + sum(page[27 : 27 + page[26]])
    part.ending = Ending.AS_STATED if whole else Ending.CUT_SHORT

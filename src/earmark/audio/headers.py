"""Signs, which FFmpeg passes over in silence, that a recorder stopped before closing its file."""

import os
import re
from enum import Enum, auto
from typing import BinaryIO

MOST_CHUNKS = 100
LONGEST_OGG_PAGE = 65_307


class Ending(Enum):
    EMPTY = auto()
    AS_DECLARED = auto()
    UNDECLARED = auto()
    CUT_SHORT = auto()
    PAST_THE_HEADER = auto()


def ending(file: BinaryIO) -> Ending:
    """How a seekable file's end compares with what its header promised. Leaves the file rewound."""
    size = file.seek(0, os.SEEK_END)
    head = _bytes_at(file, 0, 36)
    found = Ending.AS_DECLARED if size else Ending.EMPTY
    if head[:4] in (b"RIFF", b"RF64") and head[8:12] == b"WAVE":
        found = _wave_ending(file, head, size)
    elif head[:4] == b"OggS":
        last_page = _bytes_at(file, max(0, size - LONGEST_OGG_PAGE), LONGEST_OGG_PAGE).rpartition(b"OggS")[2]
        if len(last_page) < 2 or not last_page[1] & 4:  # the end-of-stream flag
            found = Ending.CUT_SHORT
    file.seek(0)
    return found


def _wave_ending(file: BinaryIO, head: bytes, size: int) -> Ending:
    end = 12
    for _ in range(MOST_CHUNKS):
        chunk = _bytes_at(file, end, 8)
        length = int.from_bytes(chunk[4:], "little")
        if chunk[:4] == b"data":
            break
        end += 8 + length + length % 2
    else:
        return Ending.AS_DECLARED
    if head[:4] == b"RF64":
        length = int.from_bytes(head[28:36], "little")
    elif length == 0xFFFFFFFF:
        return Ending.UNDECLARED
    end += 8 + length
    if end > size:
        return Ending.CUT_SHORT
    after = _bytes_at(file, end, 16)
    tag_follows = re.match(rb"\0?(ID3|TAG|[\w ]{4}...\0)", after, re.DOTALL)
    inside_riff = length > 0 and int.from_bytes(head[4:8], "little") + 8 == size
    return Ending.AS_DECLARED if len(after) < 16 or tag_follows or inside_riff else Ending.PAST_THE_HEADER


def _bytes_at(file: BinaryIO, position: int, count: int) -> bytes:
    file.seek(position)
    return file.read(count)

"""The top level of MP4, AVI, ASF and Matroska: boxes that state their lengths, and so show joins and cuts."""

import re
from collections.abc import Callable
from typing import BinaryIO

from earmark.audio.feed import GLANCE

MOST_BOXES = 100_000
EBML, SEGMENT = bytes.fromhex("1a45dfa3"), bytes.fromhex("18538067")
ASF_HEADER, ASF_DATA = (bytes.fromhex(first + "26b2758e66cf11") for first in ("30", "36"))
ASF_INDEXES = (bytes.fromhex("90080033b1e5cf11"), bytes.fromhex("d329e2d6da35d111"))


def _mp4(box: bytes) -> int:
    length = int.from_bytes(box[:4], "big")
    length = int.from_bytes(box[8:16], "big") if length == 1 else length
    return length if re.match(rb"[a-z]{4}", box[4:8]) else 0


def _avi(box: bytes) -> int:
    length = int.from_bytes(box[4:8], "little")
    return 8 + length + length % 2 if box.startswith(b"RIFF") and length < 0xFFFFFFFF else 0


def _asf(box: bytes) -> int:
    return int.from_bytes(box[16:24], "little") if box.startswith((ASF_HEADER, ASF_DATA, *ASF_INDEXES)) else 0


def _matroska(box: bytes) -> int:
    if not box.startswith((EBML, SEGMENT)) or len(box) < 12:
        return 0
    width = 9 - box[4].bit_length()
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(box[4 : 4 + width], "big") & unknown
    return 0 if length == unknown else 4 + width + length


LENGTHS: dict[bytes, Callable[[bytes], int]] = {
    rb"....ftyp": _mp4,
    rb"RIFF....AVI ": _avi,
    re.escape(ASF_HEADER): _asf,
    re.escape(EBML): _matroska,
}
"""By how a file begins. Each gives a box's whole length, or 0 where that is not known."""


def joins(file: BinaryIO, size: int) -> tuple[list[int], bool]:
    """Where further files begin within this one, and whether the last is cut short."""

    def glance(at: int) -> bytes:
        file.seek(at)
        return file.read(GLANCE)

    first = glance(0)
    if not (start := next((start for start in LENGTHS if re.match(start, first, re.DOTALL)), None)):
        return [], False
    found, at = [], 0
    for _ in range(MOST_BOXES):
        if at >= size or not (length := LENGTHS[start](box := glance(at))):
            break
        if at and re.match(start, box, re.DOTALL):
            found.append(at)
        at += length
    return found, at > size + 1  # a last byte of padding may be left off

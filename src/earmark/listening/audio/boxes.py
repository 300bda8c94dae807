"""Formats that are a series of boxes, chunks or frames, each of which states its length.

Following those lengths shows where a file was joined, cut or damaged, which FFmpeg does not report.
"""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

UNKNOWN = sys.maxsize
"""The length of a box that was written to a pipe, or never closed."""
EBML, SEGMENT, CLUSTER = map(bytes.fromhex, ("1a45dfa3", "18538067", "1f43b675"))
MATROSKA_ID = re.compile(rb"[\x10-\x1f]...|[\xa0\xa3\xa7\xab\xbf\xe7\xec]", re.DOTALL)
"""Of the elements at the top, within a segment and within a cluster."""
ASF_HEADER, ASF_DATA = (bytes.fromhex(first + "26b2758e66cf11") for first in ("30", "36"))
ASF_INDEXES = (bytes.fromhex("90080033b1e5cf11"), bytes.fromhex("d329e2d6da35d111"))
AVI_ID = re.compile(rb"\d\d(wb|d[bc])|ix\d\d|idx1|JUNK|LIST|RIFF")
LONGEST_AVI_CHUNK = 1 << 26
ADTS_SYNC = re.compile(rb"\xff[\xf0\xf1\xf8\xf9]")
AC3_SYNC = re.compile(rb"\x0b\x77")
AC3_KILOBITS = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 448, 512, 576, 640)
AC3_RATES = (48_000, 44_100, 32_000)
WAVPACK_SYNC = re.compile(rb"wvpk...\0[\x02-\x10]\x04", re.DOTALL)
WAVPACK_START = re.compile(
    WAVPACK_SYNC.pattern + rb".{6}\0{4}(?!\0{4}).{5}[%s]" % re.escape(bytes(b for b in range(256) if b & 8)),
    re.DOTALL,
)
"""A block whose index is 0, that holds samples, and that is flagged as the first of its channels."""
AMR_BYTES = {
    b"#!AMR\n": (13, 14, 16, 18, 20, 21, 27, 32, 6, 0, 0, 0, 0, 0, 0, 1),
    b"#!AMR-WB\n": (18, 24, 33, 37, 41, 47, 51, 59, 61, 6, 0, 0, 0, 0, 1, 1),
}
"""Of a frame, by the file's header and the frame's type (RFC 4867)."""
AMR_SYNC = re.compile(b"[%s]" % re.escape(bytes(range(4, 128, 8))))


class Box(NamedTuple):
    length: int
    """With its header. 0 for bytes that begin no box."""
    header: int = 0
    """Given only for a box whose contents are further boxes to follow."""


@dataclass(frozen=True)
class Framing:
    start: re.Pattern[bytes]
    """How a file begins."""
    box: Callable[[bytes], Box]
    magic: bytes = b""
    """The first bytes of `start`, by which a file is found that was joined to a box cut short."""
    sync: re.Pattern[bytes] | None = None
    """Where to go on after damage, in the formats in which FFmpeg gives up or loses count of the time."""
    proof: int = 1
    """How many boxes in a row show that a match of `sync` is not chance."""
    settings: Callable[[bytes], object] | None = None
    """For bare frames, which have no header: what is the same in every frame of one file."""
    form: str | None = None
    """FFmpeg's name, where it must be told."""

    def begins_another(self, first: bytes, glance: bytes) -> bool:
        if not self.start.match(glance):
            return False
        if self.settings is None:
            return True
        return bool(self.box(glance).length) and self.settings(glance) != self.settings(first)


def _mp4(box: bytes) -> Box:
    length = int.from_bytes(box[:4], "big")
    length = int.from_bytes(box[8:16], "big") if length == 1 else length
    return Box(length if re.match(rb"[a-z]{4}", box[4:8]) else 0)


def _avi(box: bytes) -> Box:
    if AVI_ID.match(box, 1):  # after a chunk of odd length, though not every writer pads
        return Box(1)
    length = int.from_bytes(box[4:8], "little")
    if re.match(rb"RIFF....AVI|LIST....(movi|rec )", box, re.DOTALL):
        return Box(8 + length if 0 < length < 0xFFFFFFFF else UNKNOWN, 12)
    return Box(8 + length if re.match(rb"[ -~]{4}", box) and length < LONGEST_AVI_CHUNK else 0)


def _asf(box: bytes) -> Box:
    known = box.startswith((ASF_HEADER, ASF_DATA, *ASF_INDEXES))
    return Box(int.from_bytes(box[16:24], "little") if known else 0)


def _matroska(box: bytes) -> Box:
    if not (name := MATROSKA_ID.match(box)) or (size := box[name.end() :])[:1] in (b"", b"\0"):
        return Box(0)
    width = 9 - size[0].bit_length()
    header, unknown = name.end() + width, (1 << 7 * width) - 1
    length = int.from_bytes(size[:width], "big") & unknown
    if length == unknown:
        return Box(UNKNOWN, header) if name[0] in (SEGMENT, CLUSTER) else Box(0)
    return Box(header + length)


def _wavpack(block: bytes) -> Box:
    return Box(8 + int.from_bytes(block[4:8], "little") if WAVPACK_SYNC.match(block) else 0)


def _adts(frame: bytes) -> Box:
    length = int.from_bytes(frame[3:6], "big") >> 5 & 0x1FFF
    return Box(length if length > 7 and ADTS_SYNC.match(frame) else 0)


def ac3_frame(frame: bytes) -> Box:
    """AC-3 (ATSC A/52) or E-AC-3, which share their sync word."""
    if len(frame) < 6 or not AC3_SYNC.match(frame) or (version := frame[5] >> 3) > 16:
        return Box(0)
    if version > 10:
        return Box(2 * (int.from_bytes(frame[2:4], "big") & 0x7FF) + 2)
    rate, size = divmod(frame[4], 64)
    if rate >= len(AC3_RATES) or size // 2 >= len(AC3_KILOBITS):
        return Box(0)
    words = 96_000 * AC3_KILOBITS[size // 2] // AC3_RATES[rate]
    return Box(2 * (words + (size % 2 if AC3_RATES[rate] == 44_100 else 0)))


def _amr(header: bytes, frame: bytes) -> Box:
    if frame.startswith(header):
        return Box(len(header))
    return Box(AMR_BYTES[header][frame[0] >> 3] if frame[0] and not frame[0] & 0x83 else 0)


def _pattern(text: bytes) -> re.Pattern[bytes]:
    return re.compile(text, re.DOTALL)


MP4 = Framing(_pattern(rb"\0\0[\0\1].ftyp"), _mp4)
FRAMINGS = (
    MP4,
    Framing(_pattern(rb"RIFF....AVI "), _avi, b"RIFF", AVI_ID, proof=2),
    Framing(_pattern(re.escape(ASF_HEADER)), _asf, ASF_HEADER),
    Framing(_pattern(re.escape(EBML) + rb".{1,8}\x42[\x82\x86]"), _matroska, EBML),
    Framing(WAVPACK_START, _wavpack, b"wvpk", WAVPACK_SYNC),
    *(
        Framing(_pattern(header), partial(_amr, header), header, AMR_SYNC, proof=10, form="amr")
        for header in AMR_BYTES
    ),
    Framing(ADTS_SYNC, _adts, sync=ADTS_SYNC, proof=3, settings=lambda frame: frame[2] & 0xFC, form="aac"),
    Framing(AC3_SYNC, ac3_frame, sync=AC3_SYNC, proof=3, settings=lambda frame: None, form="ac3"),
)

"""The headers of WAV, RF64, W64, AIFF, CAF and AU, which state how many bytes of samples follow.

FFmpeg believes that length, and recorders that stop without closing their file leave it stale.
"""

import re
import struct
from dataclasses import dataclass
from typing import Literal

from earmark.listening.audio.feed import GLANCE, Feed

LONGEST_CHUNK = 1 << 24
"""Of a header, or of the notes that follow the samples."""
LEAST_AUDIO = 16
"""Fewer bytes after the samples are padding."""
FILE_START = re.compile(
    rb"(RIFF|RF64|BW64)....WAVE|riff.{20}wave|FORM....AIF[FC]|caff\0\x01\0\0desc|\.snd\0\0......\0\0\0"
    rb"|fLaC[\0\x80]\0\0\x22|OggS\0\x02",
    re.DOTALL,
)
"""Of the formats that are read forward."""
NOTES = (b"LIST", b"id3 ", b"ID3 ", b"guan", b"wamd", b"cue ", b"bext", b"iXML", b"JUNK", b"smpl", b"MARK")
BARE_FORMATS = {(1, 8): "u8", (1, 16): "s16le", (1, 24): "s24le", (1, 32): "s32le", (3, 32): "f32le"}
"""By WAV's format tag and bits a sample."""
EXTENSIBLE = 0xFFFE
CAF_ESSENTIALS = (b"desc", b"kuki", b"pakt")
"""FFmpeg cannot pass over a CAF's other chunks without seeking."""


@dataclass(frozen=True)
class Chunks:
    """How a format lays out its chunks. The sizes are in bytes."""

    first: int
    name: int
    length: int
    order: Literal["little", "big"]
    alignment: int
    endless: int
    """A length that has FFmpeg read samples for as long as they come."""
    samples: bytes = b"data"
    preamble: int = 0
    """Within the samples' chunk, before the samples."""
    counts_itself: bool = False

    @property
    def opening(self) -> int:
        return self.name + self.length

    def body(self, opening: bytes) -> int:
        stated = int.from_bytes(opening[self.name : self.opening], self.order)
        return max(0, stated - self.opening * self.counts_itself)

    def span(self, opening: bytes) -> int:
        return self.opening + self.body(opening) + -self.body(opening) % self.alignment


WAVE = Chunks(12, 4, 4, "little", 2, 0xFFFFFFFF)
AIFF = Chunks(12, 4, 4, "big", 2, 0xFFFFFFF0, samples=b"SSND", preamble=8)
CAF = Chunks(8, 4, 8, "big", 1, 2**64 - 1, preamble=4)
W64 = Chunks(40, 16, 8, "little", 8, 2**48, counts_itself=True)
LAYOUTS = {b"RIFF": WAVE, b"RF64": WAVE, b"BW64": WAVE, b"riff": W64, b"FORM": AIFF, b"caff": CAF}


@dataclass(frozen=True)
class Header:
    size: int
    """Of all that precedes the samples."""
    endless: bytes
    """A header for the same samples that leaves their length open."""
    length: int | None
    """Of the samples, as stated. None where the header says that it does not know."""
    chunks: Chunks = WAVE
    wave_format: bytes = b""

    def bare(self) -> tuple[str, dict[str, str]] | None:
        """FFmpeg's format and options for the samples alone, if this is WAV of plain PCM."""
        tag, channels, rate, bits = struct.unpack_from("<HHI6xH", self.wave_format.ljust(16, b"\0"))
        tag = int.from_bytes(self.wave_format[24:26], "little") if tag == EXTENSIBLE else tag
        if not (form := BARE_FORMATS.get((tag, bits))):
            return None
        return form, {"format_whitelist": form, "sample_rate": str(rate), "ch_layout": f"{channels}C"}


def peek_header(feed: Feed) -> Header | None:
    """None for another format, or for a header that is damaged."""
    start = feed.peek(GLANCE)
    if not FILE_START.match(start):
        return None
    if start[:4] == b".snd":
        offset, stated = struct.unpack_from(">II", start, 4)
        offset = min(offset, LONGEST_CHUNK)
        endless = start[:8] + b"\xff" * 4 + feed.peek(offset)[12:]
        return Header(len(endless), endless, None if stated == WAVE.endless else stated)
    if not (chunks := LAYOUTS.get(start[:4])):
        return None
    at, kept, wave_format = chunks.first, start[: chunks.first], b""
    while at < LONGEST_CHUNK and len(opening := feed.peek(chunks.opening, at)) == chunks.opening:
        if opening[:4] == chunks.samples:
            return _header(feed, chunks, at, kept, wave_format)
        if opening[:4] == b"fmt " and chunks is WAVE:
            wave_format = feed.peek(min(chunks.body(opening), 40), at + chunks.opening)
        if chunks.body(opening) < LONGEST_CHUNK and (chunks is not CAF or opening[:4] in CAF_ESSENTIALS):
            kept += feed.peek(chunks.span(opening), at)
        at += chunks.span(opening)
    return None


def _header(feed: Feed, chunks: Chunks, at: int, kept: bytes, wave_format: bytes) -> Header:
    """`at` is where the samples' chunk begins, and `kept` is what FFmpeg needs of the bytes before it."""
    opening, preamble = feed.peek(chunks.opening, at), chunks.preamble
    stated = int.from_bytes(kept[28:36], "little") if kept[12:16] == b"ds64" else chunks.body(opening)
    unknown = stated == 2 ** (8 * chunks.length) - 1 or stated >= 2**62
    if chunks is AIFF:
        preamble += min(int.from_bytes(feed.peek(4, at + chunks.opening), "big"), LONGEST_CHUNK)
        kept = kept[:4] + b"\x7f\xff\xff\xff" + kept[8:]
    if chunks is W64:  # FFmpeg refuses a file that says it is empty
        kept = kept[:16] + (2 * W64.endless).to_bytes(8, "little") + kept[24:]
    kept += (
        opening[: chunks.name] + chunks.endless.to_bytes(chunks.length, chunks.order) + bytes(chunks.preamble)
    )
    length = None if unknown else max(0, stated - preamble)
    return Header(at + chunks.opening + preamble, kept, length, chunks, wave_format)


def pass_notes(feed: Feed, header: Header) -> bool:
    """Pass over the padding, chunks and tags after the stated samples. True if no more samples follow."""
    padding = -(header.length or 0) % header.chunks.alignment
    if padding and not any(feed.peek(padding)) and _is_boundary(feed, header.chunks, padding):
        feed.take(padding)
    while not _is_end(feed, 0):
        if not (length := _note_length(feed, header.chunks, 0)):
            return False
        feed.discard(length)
    if not FILE_START.match(feed.peek(GLANCE)):
        feed.take(LEAST_AUDIO)
    return True


def tag_length(start: bytes) -> int:
    """Of the ID3 or APE tag that begins so, or 0."""
    if re.match(rb"ID3[\2-\4]\0.[\0-\x7f]{4}", start, re.DOTALL):
        return 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(start[6:10])))
    if start.startswith(b"APETAGEX"):
        return 32 + int.from_bytes(start[12:16], "little")
    return 128 * start.startswith(b"TAG")


def _is_end(feed: Feed, at: int) -> bool:
    return len(following := feed.peek(GLANCE, at)) < LEAST_AUDIO or bool(FILE_START.match(following))


def _is_boundary(feed: Feed, chunks: Chunks, at: int) -> bool:
    opening = feed.peek(GLANCE, at)
    return _is_end(feed, at) or bool(tag_length(opening)) or _is_chunk(chunks, opening)


def _is_chunk(chunks: Chunks, opening: bytes) -> bool:
    named = any(opening[:4]) if chunks is W64 else re.match(rb"[ -~\xa9]{4}", opening)
    return bool(named) and chunks.body(opening) < LONGEST_CHUNK


def _note_length(feed: Feed, chunks: Chunks, at: int) -> int:
    """0 for samples. Those can spell a chunk's name, so an unfamiliar chunk must end where one should."""
    opening = feed.peek(GLANCE, at)
    if length := tag_length(opening) or opening.startswith(NOTES) * chunks.span(opening):
        return length
    if not _is_chunk(chunks, opening):
        return 0
    unpadded = chunks.opening + chunks.body(opening)
    ends = (chunks.span(opening), unpadded) if feed.peek(1, at + unpadded - 1) else ()
    return next((end for end in ends if _is_boundary(feed, chunks, at + end)), 0)

"""A live stream, opened so that its audio comes out as soon as it goes in.

FFmpeg holds back the first 64 kB of a WAV stream, two seconds of speech, to look for compressed audio
inside. So the header of plain PCM is read here, and FFmpeg is given the bare samples.
"""

import struct
import sys
from typing import BinaryIO

import av
from av.container import InputContainer

LEAST_PROBING = {"max_probe_packets": "1", "probesize": "32", "analyzeduration": "1"}
BARE_FORMATS = {(1, 8): "u8", (1, 16): "s16le", (1, 24): "s24le", (1, 32): "s32le", (3, 32): "f32le"}
"""By WAV's format tag and bits a sample."""
EXTENSIBLE = 0xFFFE
OPEN_ENDED = 0x7FFF0000
"""Programs that write WAV to a pipe declare no samples, or about 2 GB or more, to mean "unknown"."""
LONGEST_HEADER = 1 << 20


class Interrupted(Exception):
    """Ctrl-C while waiting for audio. PyAV carries only an `Exception` out through FFmpeg."""


class _Arrivals:
    """Hands over whatever has arrived, where a buffered `read` would wait for a full buffer."""

    def __init__(self, head: bytes, rest: BinaryIO, length: int = sys.maxsize) -> None:
        self._head, self._read, self._left = head, getattr(rest, "read1", rest.read), length

    def read(self, count: int) -> bytes:
        data, self._head = self._head[:count], self._head[count:]
        try:
            data = data or self._read(min(count, self._left))
        except KeyboardInterrupt:
            raise Interrupted from None
        self._left -= len(data)
        return data


def open_pipe(pipe: BinaryIO, options: dict[str, str]) -> InputContainer:
    head, description, length = _wave_header(pipe)
    options = options | LEAST_PROBING
    tag, channels, rate, bits = struct.unpack_from("<HHI6xH", description.ljust(16, b"\0"))
    tag = int.from_bytes(description[24:26], "little") if tag == EXTENSIBLE else tag
    if not (bare := BARE_FORMATS.get((tag, bits))):
        return av.open(_Arrivals(head, pipe), "r", container_options=options, metadata_errors="ignore")
    options |= {"format_whitelist": bare, "sample_rate": str(rate), "ch_layout": f"{channels}C"}
    samples = _Arrivals(b"", pipe, length if 0 < length < OPEN_ENDED else sys.maxsize)
    return av.open(samples, "r", format=bare, container_options=options)


def _wave_header(pipe: BinaryIO) -> tuple[bytes, bytes, int]:
    """The bytes consumed, then the format chunk and the samples' length, if this is WAV."""
    head, description = bytearray(pipe.read(12)), b""
    while head.startswith((b"RIFF", b"RF64")) and head[8:12] == b"WAVE":
        head += (chunk := pipe.read(8))
        length = int.from_bytes(chunk[4:], "little")
        if chunk[:4] == b"data":
            return bytes(head), description, length
        if len(chunk) < 8 or len(head) + length > LONGEST_HEADER:
            break
        head += (body := pipe.read(length + length % 2))
        description = body if chunk[:4] == b"fmt " else description
    return bytes(head), b"", 0

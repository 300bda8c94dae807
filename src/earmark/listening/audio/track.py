"""The first sound track of one part of a recording, decoded on its own clock."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import av
from av.container import InputContainer

from earmark.listening.audio.boxes import ac3_frame
from earmark.listening.audio.headers import tag_length
from earmark.listening.audio.part import Gap

CLOCK_SLACK = 0.05
"""Seconds by which timestamps may stray from the count of samples before audio counts as missing."""
LONGEST_GAP = 600.0
"""A longer jump in the timestamps is a broken clock, not missing audio."""
AMR_PAUSES = {"amr_nb": (8, 15), "amr_wb": (9, 14, 15)}
"""The types of frame that telephones send between words. FFmpeg takes them for damage."""
MP3_SYNC = 0xFF
MP3_KILOBITS = {
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
}
"""By whether it is MPEG-1, and by the index in a frame's header."""


@dataclass
class Track:
    container: InputContainer
    gaps: deque[Gap]
    """Those that decoding has yet to reach."""
    elapsed: float = 0.0
    """Seconds given out so far."""
    origin: float = 0.0
    """The timestamp that stands for the start."""
    faults: list[float] = field(default_factory=list)
    """When audio was damaged."""
    ends_in_fault: bool = False
    stopped_at: int | None = None
    """The byte at which FFmpeg gave up, if it did."""

    def frames(self) -> Iterator[av.AudioFrame]:
        """The decoded audio, with silence in place of what is damaged, so that later times stay true."""
        self.origin = max(0, self.container.start_time or 0) / av.time_base
        for frame in self._decoded():
            if frame is None:
                self.faults.append(self.elapsed)
                self.ends_in_fault = True
                continue
            gap = 0.0 if frame.time is None else frame.time - self.origin - self.elapsed
            if gap > LONGEST_GAP:
                self.origin += gap
                self.faults.append(self.elapsed)
            elif gap > (0 if self.ends_in_fault else CLOCK_SLACK):
                if self.elapsed:  # a video's sound may start after its picture
                    self.faults.append(self.elapsed)
                yield from _silence(frame, round(gap * frame.sample_rate))
                self.elapsed += gap
            self.elapsed += frame.samples / frame.sample_rate
            self.ends_in_fault = False
            yield frame

    def promised(self) -> float:
        """The length that the header states, in the formats where FFmpeg does not merely estimate it."""
        kind, track = self.container.format.name.split(",")[0], self.container.streams.audio[0]
        if kind == "matroska" and len(self.container.streams) == 1:
            return (self.container.duration or 0) / av.time_base
        if kind in ("flac", "mov", "wv"):
            return float((track.duration or 0) * (track.time_base or 0))
        return 0.0

    def _seconds_of(self, gap: Gap, start: int) -> float:
        """At the bit rate of the audio so far, which began at the byte `start`."""
        if self.container.format.name == "wv":  # its blocks state their times
            return 0.0
        return gap.length * self.elapsed / max(1, gap.at - start + gap.earlier)

    def _decoded(self) -> Iterator[av.AudioFrame | None]:
        """None stands for a packet that could not be read."""
        track = self.container.streams.audio[0]
        untimed = self.container.format.name == "mp3"
        amr = codec if (codec := track.codec_context.codec.canonical_name) in AMR_PAUSES else None
        first = before = last = None
        good_bytes = good_ticks = 0
        try:
            for packet in self.container.demux(track):
                if size := packet.size:
                    first, before, last = first or packet, last, packet
                    while self.gaps and (packet.pos or 0) >= self.gaps[0].at:
                        self.origin -= self._seconds_of(self.gaps.popleft(), first.pos or 0)
                        yield None
                if untimed and size and memoryview(packet)[0] == MP3_SYNC:
                    good_bytes, good_ticks = good_bytes + size, good_ticks + (packet.duration or 0)
                elif untimed and size and good_bytes and not tag_length(bytes(packet)):
                    # MP3 has no timestamps, so damage is taken to last as long as its bytes would.
                    lost = size * good_ticks / good_bytes - (packet.duration or 0)
                    self.origin -= lost * float(track.time_base or 0)
                    yield None
                if amr and size and memoryview(packet)[0] >> 3 in AMR_PAUSES[amr]:
                    yield _pause(track.codec_context.sample_rate)
                    continue
                try:
                    yield from packet.decode()
                except av.FFmpegError:
                    if not tag_length(bytes(packet)):  # as between joined MP3s
                        yield None
        except (av.InvalidDataError, av.EOFError, av.error.PatchWelcomeError):
            self.stopped_at = (last.pos or 0) + last.size if last else 0
            yield None
        if before and last and last.size < _frame_length(track, bytes(last), before.size):
            yield None


def _frame_length(track: av.AudioStream, frame: bytes, before: int) -> int:
    """The least that a whole frame holds, in the codecs whose decoders accept a part of one."""
    codec = track.codec_context.codec.canonical_name
    if codec in ("ac3", "eac3"):
        return ac3_frame(frame).length or before
    if codec == "mp2":  # its bit rate is constant
        return before - 2
    if codec == "mp3" and len(frame) > 2 and frame[0] == MP3_SYNC:
        mpeg1, rate = bool(frame[1] & 8), track.codec_context.sample_rate
        return (144_000 if mpeg1 else 72_000) * MP3_KILOBITS[mpeg1][frame[2] >> 4] // rate
    return 0


def _pause(rate: int) -> av.AudioFrame:
    """An AMR frame's 20 ms."""
    like = av.AudioFrame("fltp", "mono", 0)
    like.sample_rate = rate
    return next(_silence(like, rate // 50))


def _silence(like: av.AudioFrame, samples: int) -> Iterator[av.AudioFrame]:
    for start in range(0, samples, like.sample_rate):
        frame = av.AudioFrame(like.format, like.layout, min(like.sample_rate, samples - start))
        frame.sample_rate = like.sample_rate
        for plane in frame.planes:
            plane.update((b"\x80" if like.format.name.startswith("u8") else b"\0") * plane.buffer_size)
        yield frame

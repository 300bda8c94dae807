"""One sound track, opened so that it can reach nothing but its own bytes, and decoded on its own clock."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer

from earmark.audio.headers import Ending, ending
from earmark.audio.pipe import Interrupted, open_pipe
from earmark.errors import EarmarkError, EarmarkWarning

SELF_CONTAINED = "wav,w64,aiff,caf,au,flac,wv,mp3,ogg,mov,aac,ac3,eac3,amr,asf,matroska,avi,mpeg,mpegts"
"""The containers that FFmpeg may open. Playlists and scripts, which name other files and URLs, are not."""
FILE_OPTIONS = {"max_size": "16384", "max_probe_packets": "1"}
"""WAV in packets that are few, yet small enough that probing the first is quick."""
READ_TO_THE_END = (Ending.UNDECLARED, Ending.PAST_THE_HEADER)
CLOCK_SLACK = 0.05
"""Seconds by which timestamps may stray from the count of samples before audio counts as missing."""
LONGEST_GAP = 600.0
"""A longer jump in the timestamps is a broken clock, not missing audio."""


@dataclass(frozen=True)
class Recording:
    name: str
    container: InputContainer
    track: av.AudioStream
    ending: Ending
    live: bool

    def frames(self) -> Iterator[av.AudioFrame]:
        """The decoded audio, with silence in place of what is damaged, so that later times stay true."""
        origin = max(0, self.container.start_time or 0) / av.time_base
        elapsed, faults, after_fault = 0.0, [], False
        for frame in self._decoded():
            if frame is None:
                faults.append(elapsed)
                after_fault = True
                continue
            gap = 0.0 if frame.time is None else frame.time - origin - elapsed
            if gap > LONGEST_GAP:
                origin += gap
                faults.append(elapsed)
            elif gap > (0 if after_fault else CLOCK_SLACK):
                faults += [elapsed] if elapsed else []  # a video's sound may start after its picture
                yield from _silence(frame, round(gap * frame.sample_rate))
                elapsed += gap
            elapsed += frame.samples / frame.sample_rate
            after_fault = False
            yield frame
        if not elapsed:
            raise EarmarkError(f"{self.name}: holds no audio" + (" that can be decoded" if faults else ""))
        self._warn_of_damage(elapsed, [time for time in faults if time < elapsed], after_fault)

    def _decoded(self) -> Iterator[av.AudioFrame | None]:
        """None stands for a packet that could not be read."""
        try:
            for packet in self.container.demux(self.track):
                try:
                    yield from packet.decode()
                except av.FFmpegError:
                    yield None
        except (av.InvalidDataError, av.EOFError):
            yield None

    def _warn_of_damage(self, elapsed: float, faults: list[float], ends_in_fault: bool) -> None:
        problems = []
        if faults:
            problems.append(f"damaged audio, first at {faults[0]:.1f} s, was passed over")
        if self.ending is Ending.PAST_THE_HEADER:
            problems.append(f"its header was never finished; read all {elapsed:.1f} s")
        elif ends_in_fault or self.ending is Ending.CUT_SHORT or elapsed < self._promised() - 0.25:
            problems.append(f"the recording is cut short; read the {elapsed:.1f} s that are there")
        if problems:
            warnings.warn(f"{self.name}: {'; '.join(problems)}", EarmarkWarning, stacklevel=2)

    def _promised(self) -> float:
        """The length that the header states, in the formats where FFmpeg does not merely estimate it."""
        kind = self.container.format.name.split(",")[0]
        if kind == "matroska" and len(self.container.streams) == 1:
            return (self.container.duration or 0) / av.time_base
        if kind in ("flac", "mov", "aiff", "wv") or (kind == "mp3" and self.track.start_time):
            return float((self.track.duration or 0) * (self.track.time_base or 0))
        return 0.0


@contextmanager
def open_recording(source: str | Path | BinaryIO) -> Iterator[Recording]:
    """Open the first sound track. Whatever goes wrong while it is open is reported under its name."""
    name = str(source if isinstance(source, str | Path) else getattr(source, "name", "the stream"))
    try:
        with ExitStack() as stack:
            file = stack.enter_context(Path(source).open("rb")) if isinstance(source, str | Path) else source
            live = not file.seekable()
            options = {"format_whitelist": SELF_CONTAINED, "protocol_whitelist": "file"}
            if live:
                container, end = open_pipe(file, options), Ending.UNDECLARED
            else:
                if (end := ending(file)) is Ending.EMPTY:
                    raise EarmarkError(f"{name}: is empty")
                options |= FILE_OPTIONS | {"ignore_length": str(int(end in READ_TO_THE_END))}
                reader = file if file is source else f"file:{source}"  # never a URL, whatever its name
                container = av.open(reader, "r", container_options=options, metadata_errors="ignore")
            stack.enter_context(container)
            if not container.streams.audio:
                raise EarmarkError(f"{name}: has no sound track")
            if container.streams.audio[0].codec_context is None:
                raise EarmarkError(f"{name}: its sound is in a codec that earmark cannot decode")
            yield Recording(name, container, container.streams.audio[0], end, live)
    except Interrupted:
        raise KeyboardInterrupt from None
    except av.FFmpegError as error:
        raise EarmarkError(f"{name}: is not audio that earmark can read, or its header is damaged") from error
    except OSError as error:
        raise EarmarkError(f"{name}: {(error.strerror or str(error)).lower()}") from error


def _silence(like: av.AudioFrame, samples: int) -> Iterator[av.AudioFrame]:
    for start in range(0, samples, like.sample_rate):
        frame = av.AudioFrame(like.format, like.layout, min(like.sample_rate, samples - start))
        frame.sample_rate = like.sample_rate
        for plane in frame.planes:
            plane.update((b"\x80" if like.format.name.startswith("u8") else b"\0") * plane.buffer_size)
        yield frame

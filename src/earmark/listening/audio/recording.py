"""One recording, opened so that it can reach nothing but its own bytes, and what was wrong with it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer

from earmark.errors import EarmarkError
from earmark.listening.audio.feed import Forward, Interrupted
from earmark.listening.audio.part import Ending, FilePart
from earmark.listening.audio.parts import parts
from earmark.listening.audio.track import Track

SELF_CONTAINED = "wav,w64,aiff,caf,au,flac,wv,mp3,ogg,mov,aac,ac3,eac3,amr,asf,matroska,avi,mpeg,mpegts"
"""The containers that FFmpeg may open. Playlists and scripts, which name other files and URLs, are not."""
FILE_OPTIONS = {"max_size": "16384", "max_probe_packets": "1"}
"""WAV in packets that are few, yet small enough that probing the first is quick."""
LIVE_OPTIONS = {"max_probe_packets": "1", "probesize": "32", "analyzeduration": "1"}
LEAST_UNREAD = 4096
"""Fewer bytes after the audio are a tag or an index."""
LENGTH_SLACK = 0.25
"""Seconds by which a header may overstate the length."""


@dataclass
class Recording:
    name: str
    file: BinaryIO
    url: str | None
    """By which FFmpeg opens the file itself."""
    stack: ExitStack
    seconds: float = 0.0
    """Of the parts that have been decoded."""
    faults: list[float] = field(default_factory=list)
    endings: set[Ending] = field(default_factory=set)
    unread: int = 0

    @property
    def live(self) -> bool:
        return not self.file.seekable()

    def frames(self) -> Iterator[av.AudioFrame]:
        """The first sound track of each part in turn."""
        if not self.live and not self.file.seek(0, os.SEEK_END):
            raise EarmarkError(f"{self.name}: is empty")
        for part in parts(self.file):
            try:
                track = Track(self._open(part), part.gaps)
            except (av.FFmpegError, EarmarkError):
                if not (self.seconds and part.reader):
                    raise
                self.unread += part.reader.abandon()
                self.endings.add(Ending.CUT_SHORT)
                continue
            with track.container:
                yield from track.frames()
                self._note(part, track)
        if not self.seconds:
            raise EarmarkError(
                f"{self.name}: holds no audio" + (" that can be decoded" if self.faults else "")
            )

    def stated_seconds(self) -> float | None:
        """The length of uncompressed audio that agrees with its header, which needs no decoding."""
        if self.live or (part := next(parts(self.file))).reader or part.ending is not Ending.AS_STATED:
            return None
        track = self._open(part).streams.audio[0]
        if track.codec_context.name.startswith("pcm_") and track.duration and track.time_base:
            return float(track.duration * track.time_base)
        return None

    def begins_well(self) -> bool:
        if (part := next(parts(self.file), None)) is None:
            return False
        track = Track(self._open(part), part.gaps)
        return bool(list(islice(track.frames(), 8))) and not track.faults

    def problems(self) -> list[str]:
        """Once all its frames have been read."""
        found = [f"damaged audio, first at {self.faults[0]:.1f} s, was passed over"] if self.faults else []
        if Ending.PAST_THE_HEADER in self.endings:
            found.append(f"its header was never finished; read all {self.seconds:.1f} s")
        if self.unread >= LEAST_UNREAD:
            found.append(f"read {self.seconds:.1f} s, but could not read a further {self.unread:,} bytes")
        elif Ending.CUT_SHORT in self.endings:
            found.append(f"the recording is cut short; read the {self.seconds:.1f} s that are there")
        return found

    def _open(self, part: FilePart) -> InputContainer:
        options = {"format_whitelist": SELF_CONTAINED, "protocol_whitelist": "file"}
        options |= (LIVE_OPTIONS if self.live else FILE_OPTIONS) | part.options
        if part.reader is None:
            self.file.seek(0)
        reader = part.reader or self.url or self.file
        container = av.open(
            reader, "r", format=part.form, container_options=options, metadata_errors="ignore"
        )
        self.stack.enter_context(container)
        if not container.streams.audio:
            raise EarmarkError(f"{self.name}: has no sound track")
        if container.streams.audio[0].codec_context is None:
            raise EarmarkError(f"{self.name}: its sound is in a codec that earmark cannot decode")
        return container

    def _note(self, part: FilePart, track: Track) -> None:
        promised = track.promised()
        complete = 0 < promised <= track.elapsed + 1e-3
        if isinstance(part.reader, Forward):
            self.unread += part.reader.drain()
        elif part.reader is None and track.stopped_at and complete:
            self.unread += self.file.seek(0, os.SEEK_END) - track.stopped_at
        self.unread += sum(gap.length for gap in part.gaps)  # those that no audio follows
        self.endings.add(part.ending)
        # A tag may follow the last frame, and samples that run on past their header may stop within one.
        torn = track.ends_in_fault and not complete and part.ending is not Ending.PAST_THE_HEADER
        if torn or track.elapsed < promised - LENGTH_SLACK:
            self.endings.add(Ending.CUT_SHORT)
        self.faults += [
            self.seconds + time for time in track.faults if time < track.elapsed or not track.elapsed
        ]
        self.seconds += track.elapsed


@contextmanager
def open_recording(source: str | Path | BinaryIO) -> Iterator[Recording]:
    """Whatever goes wrong while it is open is reported under its name."""
    name = str(source if isinstance(source, str | Path) else getattr(source, "name", "the stream"))
    try:
        with ExitStack() as stack:
            if isinstance(source, str | Path):
                file = stack.enter_context(Path(source).open("rb"))
                yield Recording(name, file, f"file:{source}", stack)  # never a URL, whatever its name
            else:
                yield Recording(name, source, None, stack)
    except Interrupted:
        raise KeyboardInterrupt from None
    except av.FFmpegError as error:
        raise EarmarkError(f"{name}: is not audio that earmark can read, or its header is damaged") from error
    except OSError as error:
        raise EarmarkError(f"{name}: {(error.strerror or str(error)).lower()}") from error

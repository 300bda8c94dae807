"""The work of `earmark detect -`: a stream on standard input, until it ends or Ctrl-C."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import BinaryIO, cast

from earmark.cli.output import emit, is_file, write_each
from earmark.cli.search import Destination
from earmark.errors import EarmarkError
from earmark.listening.audio.live import LiveInput
from earmark.listening.detection.scan import listen
from earmark.listening.labels.effort import Effort, effort_lines
from earmark.listening.labels.event import Event
from earmark.listening.labels.write import event_lines
from earmark.listening.review.clips import save_live_clip
from earmark.listening.survey.search import BatchSearch


@dataclass
class Listening:
    search: BatchSearch
    rate: int | None
    to: Destination
    pipe: LiveInput | None = None

    def run(self) -> None:
        """Until the end, an output file grows as NAME.partial."""
        if sys.stdin.isatty():
            raise EarmarkError(
                "standard input is a terminal; pipe audio in, as in `arecord | earmark detect ... -`"
            )
        if is_file(output := self.to.output):
            partial = output.with_name(output.name + ".partial")
            if partial.exists():
                raise EarmarkError(f"{partial}: holds the events of a run that broke off; move or delete it")
            partial.parent.mkdir(parents=True, exist_ok=True)
            lines = self._lines()
            first = list(islice(lines, 1))
            with partial.open("xb") as file:
                write_each(chain(first, lines), file)
            partial.replace(output)
        else:
            emit(self._lines(), output)
        self._record_effort()

    def _lines(self) -> Iterator[str]:
        events = self._events()
        first = list(islice(events, 1))  # the header waits, so that a stream that is not audio gets none
        yield from event_lines(
            chain(first, events),
            self.to.form,
            [LiveInput.name],
            lambda event: self.pipe.time_of(event.onset) if self.pipe else None,
        )

    def _events(self) -> Iterator[Event]:
        search = self.search
        with suppress(KeyboardInterrupt):
            pipe = self.pipe = LiveInput(sys.stdin.buffer, self.rate, keep=bool(self.to.clips))
            if self.to.clips and not pipe.rate:
                raise EarmarkError("stdin: --clips needs WAV, or raw samples with --rate")
            audio = cast("BinaryIO", pipe)
            try:
                for event in listen(
                    search.detectors, audio, threshold=search.threshold, channel=search.channel
                ):
                    if self.to.clips:
                        save_live_clip(pipe, event, self.to.clips, search.channel)
                    yield replace(event, file=pipe.name)
            except EarmarkError as error:
                if pipe.rate or "is not audio" not in str(error):
                    raise
                raise EarmarkError(f"{error}; for raw 16-bit samples, give --rate") from error

    def _record_effort(self) -> None:
        """Only PCM shows its length, and no table is better than an earlier search's."""
        path, pipe = self.to.effort, self.pipe
        if path and pipe and pipe.seconds:
            labels = self.search.labels_at(pipe.rate)
            start = pipe.time_of(0).replace(microsecond=0)
            emit(
                effort_lines([Effort(pipe.name, start, pipe.seconds, labels, self.search.complete_from)]),
                path,
            )
        elif is_file(path):
            path.unlink(missing_ok=True)

"""The work of `earmark detect`: recordings, or a live stream."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from pathlib import Path

from earmark.cli.batch import Batch
from earmark.cli.console import held_warnings, say, warn
from earmark.cli.journal import Finished, Journal
from earmark.cli.output import emit, is_file, write_each
from earmark.detection.detector import Detector
from earmark.detection.scan import scan
from earmark.errors import EarmarkError
from earmark.labels.event import Event
from earmark.labels.write import Format, event_lines
from earmark.progress import track
from earmark.review.clips import distinct_names, save_clips
from earmark.runtime.threads import in_order

SMALL_FILE = 4 << 20
"""Bytes. Files up to this size are searched side by side; a longer one fills the cores by itself."""


@dataclass(frozen=True)
class Search:
    detectors: Sequence[Detector]
    threshold: float
    channel: int | None
    form: Format
    output: Path | None

    def recordings(
        self, paths: Sequence[Path], clips: Path | None, journal: Journal | None, batch: Batch
    ) -> None:
        """A recording's events are given out once all of it has been read, so none stands half searched."""
        searched: list[str] = []
        names = distinct_names(paths) if clips else {}
        if journal and (kept := sum(bool(journal.recall(journal.key(path))) for path in paths)):
            say(f"Going on from {journal.path}: {kept:,} of {len(paths):,} files are already searched.")

        def results() -> Iterator[list[Event]]:
            for path, outcome in zip(track(paths, "Searching"), self._outcomes(paths, journal), strict=True):
                if isinstance(outcome, EarmarkError):
                    batch.fail(outcome)
                    continue
                batch.done += 1
                searched.append(str(path))
                for message in outcome.warnings:
                    warn(message)
                yield outcome.events
                if clips:
                    with held_warnings():  # said once already
                        save_clips(path, names[path], outcome.events, clips, self.channel)

        found = iter(list(results())) if journal else results()  # so that a kill leaves no draft behind
        if first := list(islice(found, 1)):  # an empty table must not stand for "could not read"
            emit(event_lines(chain.from_iterable(chain(first, found)), self.form, searched), self.output)
        if journal and not batch.failed:
            journal.path.unlink(missing_ok=True)
        batch.finish()

    def standard_input(self) -> None:
        """Ctrl-C is how a live stream ends. Until then, an output file grows as NAME.partial."""
        if sys.stdin.isatty():
            raise EarmarkError(
                "standard input is a terminal; pipe audio in, as in `arecord | earmark detect ... -`"
            )
        if not is_file(self.output):
            emit(self._live_lines(), self.output)
            return
        partial = self.output.with_name(self.output.name + ".partial")
        if partial.exists():
            raise EarmarkError(f"{partial}: holds the events of a run that broke off; move or delete it")
        partial.parent.mkdir(parents=True, exist_ok=True)
        lines = self._live_lines()
        first = list(islice(lines, 1))
        with partial.open("xb") as file:
            write_each(chain(first, lines), file)
        partial.replace(self.output)

    def _live_lines(self) -> Iterator[str]:
        def heard() -> Iterator[Event]:
            pipe = sys.stdin.buffer
            events = scan(self.detectors, pipe, threshold=self.threshold, channel=self.channel, live=True)
            with suppress(KeyboardInterrupt):
                yield from (replace(event, file="stdin") for event in events)

        events = heard()
        first = list(islice(events, 1))  # the header waits, so that a stream that is not audio gets none
        yield from event_lines(chain(first, events), self.form, ["stdin"])

    def _outcomes(self, paths: Sequence[Path], journal: Journal | None) -> Iterator[Finished | EarmarkError]:
        def outcome(path: Path) -> Finished | EarmarkError:
            key = journal.key(path) if journal else ""
            if journal and (finished := journal.recall(key)):
                return finished
            try:
                with held_warnings() as held:
                    events = list(scan(self.detectors, path, threshold=self.threshold, channel=self.channel))
            except EarmarkError as error:
                return error
            finished = Finished(sorted(events, key=lambda each: (each.onset, each.offset, each.label)), held)
            if journal:
                journal.record(key, finished)
            return finished

        for small, some in groupby(paths, lambda path: path.is_file() and path.stat().st_size <= SMALL_FILE):
            yield from (in_order if small else map)(outcome, some)

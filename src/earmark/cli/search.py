"""The work of `earmark detect` on recordings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain, groupby, islice
from pathlib import Path

from earmark.audio.decode import sample_rate
from earmark.cli.batch import Batch
from earmark.cli.console import held_warnings, say, warn
from earmark.cli.journal import Finished, Journal
from earmark.cli.output import emit
from earmark.detection.detector import Detector
from earmark.detection.scan import scan
from earmark.errors import EarmarkError
from earmark.labels.effort import Effort, effort_lines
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
    effort: Path | None
    """Where to record what was searched."""

    def recordings(
        self, paths: Sequence[Path], clips: Path | None, journal: Journal | None, batch: Batch
    ) -> None:
        """A recording's events are given out once all of it has been read, so none stands half searched."""
        searched: list[str] = []
        efforts: dict[str, Effort] = {}
        names = distinct_names(paths) if clips else {}
        if journal and (kept := sum(bool(journal.recall(journal.key(path))) for path in paths)):
            say(f"Going on from {journal.path}: {kept:,} of {len(paths):,} files are already searched.")

        def results() -> Iterator[list[Event]]:
            for path, outcome in zip(track(paths, "Searching"), self._outcomes(paths, journal), strict=True):
                if isinstance(outcome, EarmarkError):
                    batch.fail(outcome)
                    efforts[str(path)] = self._unheard(path, str(outcome))
                    continue
                batch.done += 1
                searched.append(str(path))
                efforts[str(path)] = outcome.effort
                for message in outcome.warnings:
                    warn(message)
                yield outcome.events
                if clips:
                    with held_warnings():  # said once already
                        save_clips(path, names[path], outcome.events, clips, self.channel)

        def when(event: Event) -> datetime | None:
            start = efforts[event.file].start
            return start + timedelta(seconds=event.onset) if start else None

        found = iter(list(results())) if journal else results()  # so that a kill leaves no draft behind
        if first := list(islice(found, 1)):  # an empty table must not stand for "could not read"
            emit(
                event_lines(chain.from_iterable(chain(first, found)), self.form, searched, when), self.output
            )
            if self.effort:
                emit(effort_lines(efforts.values()), self.effort)
        if journal and not batch.failed:
            journal.path.unlink(missing_ok=True)
        batch.finish()

    def labels_at(self, rate: int) -> list[str]:
        """Of the sounds that a recording at this sample rate can hold. It is not searched for the others."""
        return [detector.name for detector in self.detectors if detector.matcher_for(rate)]

    def _effort(self, path: Path, warnings: list[str]) -> Effort:
        """`warnings` grows meanwhile, if the start time is in doubt."""
        if not path.is_file():
            return self._unheard(path, "a pipe's length is not known")
        if not (labels := self.labels_at(sample_rate(path))):
            return self._unheard(path, "; ".join(warnings))
        return replace(Effort.of(path, labels, self.threshold), note="; ".join(warnings))

    def _unheard(self, path: Path, cause: str) -> Effort:
        return Effort(str(path), None, 0, [each.name for each in self.detectors], self.threshold, cause)

    def _outcomes(self, paths: Sequence[Path], journal: Journal | None) -> Iterator[Finished | EarmarkError]:
        def outcome(path: Path) -> Finished | EarmarkError:
            key = journal.key(path) if journal else ""
            if journal and (finished := journal.recall(key)):
                return finished
            try:
                with held_warnings() as held:
                    events = list(scan(self.detectors, path, threshold=self.threshold, channel=self.channel))
                    effort = self._effort(path, held)
            except EarmarkError as error:
                return error
            finished = Finished(
                sorted(events, key=lambda each: (each.onset, each.offset, each.label)), held, effort
            )
            if journal:
                journal.record(key, finished)
            return finished

        for small, some in groupby(paths, lambda path: path.is_file() and path.stat().st_size <= SMALL_FILE):
            yield from (in_order if small else map)(outcome, some)

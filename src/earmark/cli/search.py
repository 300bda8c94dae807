"""The work of `earmark detect` on recordings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, islice
from pathlib import Path

from earmark.cli.batch import Batch
from earmark.cli.console import say, warn
from earmark.cli.output import emit, is_file
from earmark.errors import EarmarkError
from earmark.listening.labels.effort import Effort, effort_lines
from earmark.listening.labels.event import Event
from earmark.listening.labels.write import Format, event_lines
from earmark.listening.review.clips import distinct_names, save_clips
from earmark.listening.survey.held_warnings import held_warnings
from earmark.listening.survey.journal import SUFFIX
from earmark.listening.survey.search import BatchSearch
from earmark.progress import track


@dataclass(frozen=True)
class Destination:
    form: Format
    output: Path | None
    effort: Path | None
    """Where to record what was searched."""
    clips: Path | None


def search_recordings(search: BatchSearch, paths: Sequence[Path], to: Destination, batch: Batch) -> None:
    """A recording's events are given out once all of it has been read, so none stands half searched."""
    searched: list[str] = []
    efforts: dict[str, Effort] = {}
    names = distinct_names(paths) if to.clips else {}
    journal = search.journal(to.output.with_name(to.output.name + SUFFIX)) if is_file(to.output) else None
    if journal and (kept := sum(bool(journal.recall(journal.key(path))) for path in paths)):
        say(f"Going on from {journal.path}: {kept:,} of {len(paths):,} files are already searched.")

    def results() -> Iterator[list[Event]]:
        for path, outcome in zip(track(paths, "Searching"), search.outcomes(paths, journal), strict=True):
            if isinstance(outcome, EarmarkError):
                batch.fail(outcome)
                efforts[str(path)] = search.unsearched(path, str(outcome))
                continue
            batch.done += 1
            searched.append(str(path))
            efforts[str(path)] = outcome.effort
            for message in outcome.warnings:
                warn(message)
            yield outcome.events
            if to.clips:
                with held_warnings():  # said once already
                    save_clips(path, names[path], outcome.events, to.clips, search.channel)

    def when(event: Event) -> datetime | None:
        start = efforts[event.file].start
        return start + timedelta(seconds=event.onset) if start else None

    found = iter(list(results())) if journal else results()  # so that a kill leaves no draft behind
    if first := list(islice(found, 1)):  # an empty table must not stand for "could not read"
        emit(event_lines(chain.from_iterable(chain(first, found)), to.form, searched, when), to.output)
        if to.effort:
            emit(effort_lines(efforts.values()), to.effort)
    if journal and not batch.failed:
        journal.path.unlink(missing_ok=True)
    batch.finish()

"""A search of many recordings, which notes what was searched and can go on after it was stopped."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import sample_rate
from earmark.listening.detection.detector import Detector
from earmark.listening.detection.methods import code_version
from earmark.listening.detection.scan import scan
from earmark.listening.labels.effort import Effort
from earmark.listening.runtime.threads import in_order
from earmark.listening.survey.held_warnings import held_warnings
from earmark.listening.survey.journal import Finished, Journal

SMALL_FILE = 4 << 20
"""Bytes. Files up to this size are searched side by side; a longer one fills the cores by itself."""


@dataclass(frozen=True)
class BatchSearch:
    detectors: Sequence[Detector]
    threshold: float | None
    """None leaves each detector its own."""
    channel: int | None

    @property
    def complete_from(self) -> float:
        """The score from which every detector's events are all kept."""
        return max(each.threshold for each in self.detectors) if self.threshold is None else self.threshold

    def journal(self, path: Path) -> Journal:
        return Journal(path, (list(map(_fingerprint, self.detectors)), self.threshold, self.channel))

    def labels_at(self, rate: int) -> list[str]:
        """Of the sounds that a recording at this sample rate can hold. It is not searched for the others."""
        return [detector.name for detector in self.detectors if detector.matcher_for(rate)]

    def outcomes(self, paths: Sequence[Path], journal: Journal | None) -> Iterator[Finished | EarmarkError]:
        """For each recording in turn. Run it within `routed_warnings`, so that each keeps its own."""

        def outcome(path: Path) -> Finished | EarmarkError:
            key = journal.key(path) if journal else ""
            if journal and (finished := journal.recall(key)):
                return finished
            try:
                with held_warnings() as held:
                    events = scan(self.detectors, path, threshold=self.threshold, channel=self.channel)
                    finished = Finished(events, held, self._effort(path, held))
            except EarmarkError as error:
                return error
            if journal:
                journal.record(key, finished)
            return finished

        for small, some in groupby(paths, lambda path: path.is_file() and path.stat().st_size <= SMALL_FILE):
            yield from (in_order if small else map)(outcome, some)

    def unsearched(self, path: Path, cause: str) -> Effort:
        return Effort(str(path), None, 0, [each.name for each in self.detectors], self.complete_from, cause)

    def _effort(self, path: Path, warnings: list[str]) -> Effort:
        """`warnings` grows meanwhile, if the start time is in doubt."""
        if not path.is_file():
            return self.unsearched(path, "a pipe's length is not known")
        if not (labels := self.labels_at(sample_rate(path))):
            return self.unsearched(path, "; ".join(warnings))
        return replace(Effort.of(path, labels, self.complete_from), note="; ".join(warnings))


def _fingerprint(detector: Detector) -> str:
    """Of all that its events depend on."""
    settings = detector.name, detector.method, detector.rate, detector.box, detector.group, detector.threshold
    summary = hashlib.sha256(ascii((*settings, detector.model.version, code_version())).encode())
    for sounds in (detector.examples, detector.negatives):
        summary.update(ascii([(each.source, each.origin, each.start, each.end) for each in sounds]).encode())
        for each in sounds:
            summary.update(each.audio.tobytes())
    return summary.hexdigest()

"""Passing over the bad marks in a label table, so that one of them does not stop all the good ones."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.decode import sample_rate
from earmark.listening.audio.excerpts import excerpts
from earmark.listening.detection.validation import LONGEST_SOUND, SHORTEST_SOUND
from earmark.listening.labels.event import Event
from earmark.listening.labels.marks import Marks


def vetted(marks: Marks, channel: int | None) -> Marks:
    """Without the bad ones, and with the other labels' events among the rejected."""
    own = [*marks.events, *marks.rejected]
    faults = dict(_faults([*own, *marks.others], channel))
    if all(mark in faults for mark in own):
        raise EarmarkError(
            f"{own[0].file}: the mark at {own[0].onset:g} s {faults[own[0]]}, and no other can be used"
        )
    for mark, fault in faults.items():
        message = f"{mark.file}: skipped the mark of {mark.label!r} at {mark.onset:g} s, which {fault}"
        warnings.warn(message, EarmarkWarning, stacklevel=2)
    events, rejected = (
        [e for e in group if e not in faults] for group in (marks.events, marks.rejected + marks.others)
    )
    # A recording that is left without marks must not be taken for an unmarked example.
    emptied = {Path(mark.file) for mark in faults} - {Path(mark.file) for mark in (*events, *rejected)}
    return Marks([path for path in marks.recordings if path not in emptied], events, rejected, [])


def _faults(marks: Sequence[Event], channel: int | None) -> Iterator[tuple[Event, str]]:
    passes = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: mark.onset):
        if not 0 <= mark.onset <= mark.offset:
            yield mark, "starts before its recording, or after its own end"
        elif mark.offset - mark.onset < SHORTEST_SOUND:
            yield mark, "has no length (mark where the sound starts and ends)"
        elif mark.offset - mark.onset > LONGEST_SOUND:
            yield mark, f"lasts more than the limit of {LONGEST_SOUND} s"
        else:
            passes[mark.file, channel or mark.channel].append(mark)
    for (file, searched_channel), some in passes.items():
        try:
            rate = sample_rate(file)
            clips = excerpts(file, ((mark.onset, mark.offset) for mark in some), rate, searched_channel)
            for mark, samples in zip(some, clips, strict=True):
                if len(samples) < max(1, SHORTEST_SOUND * rate - 1):
                    yield mark, "lies past the recording's end"
                elif not np.ptp(samples):
                    yield mark, "is silent"
        except EarmarkError as error:
            yield from ((mark, f"cannot be read ({error})") for mark in some)

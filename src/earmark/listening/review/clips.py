"""Each event as a WAV file of its own, at its recording's sample rate."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from earmark.listening.audio.decode import Samples, sample_rate
from earmark.listening.audio.encode import write
from earmark.listening.audio.excerpts import excerpts
from earmark.listening.audio.live import LiveInput
from earmark.listening.labels.event import Event
from earmark.listening.labels.write import Format, event_lines

CLIP_NAME = re.compile(r".+_\d{5,}\.\d{3}s_.*\.wav")
LONGEST_PART = 100
"""Bytes of a recording's name, and of a label, in a clip's name."""
BEFORE, AFTER = 2.0, 1.0
"""Seconds around a live event. Of the latter, only what has already arrived is kept."""
INDEX = "events.csv"


def is_clip(path: Path, folder: Path) -> bool:
    return bool(CLIP_NAME.fullmatch(path.name)) and path.resolve().parent == folder.resolve()


def distinct_names(recordings: Sequence[Path]) -> dict[Path, str]:
    """A name for each that no other shares: its folders below the common one, and its stem."""
    root = os.path.commonpath([path.absolute().parent for path in recordings])
    names, seen = {}, Counter[str]()
    for path in recordings:
        name = safe_name("_".join(path.absolute().relative_to(root).with_suffix("").parts))
        seen[name.casefold()] += 1
        names[path] = name if seen[name.casefold()] == 1 else f"{name}~{seen[name.casefold()]}"
    return names


def save_clips(
    recording: Path, name: str, events: Sequence[Event], folder: Path, channel: int | None
) -> None:
    """As `NAME_00012.340s_LABEL.wav`, which sorts by recording and then by time."""
    if not events:
        return
    rate, by_channel = sample_rate(recording), defaultdict(list)
    for event in sorted(events, key=lambda event: event.onset):
        by_channel[channel or event.channel].append(event)
    for searched_channel, group in by_channel.items():
        clips = excerpts(recording, ((event.onset, event.offset) for event in group), rate, searched_channel)
        for event, samples in zip(group, clips, strict=True):
            if len(samples):
                _write(folder / f"{name}_{event.onset:09.3f}s_{safe_name(event.label)}.wav", samples, rate)


def save_live_clip(pipe: LiveInput, event: Event, folder: Path, channel: int | None) -> None:
    """The only copy of that audio, so it comes with its surroundings and a row in the folder's index."""
    start, samples = pipe.excerpt(event.onset - BEFORE, event.offset + AFTER, channel or event.channel)
    if not len(samples):
        return
    stem = f"{pipe.time_of(event.onset):%Y%m%d_%H%M%S}_{event.onset:09.3f}s_{safe_name(event.label)}"
    name = next(name for n in count(1) if not (folder / (name := f"{stem}{f'~{n}' * (n > 1)}.wav")).exists())
    _write(folder / name, samples, pipe.rate)
    within = replace(event, file=name, onset=max(0, event.onset - start), offset=event.offset - start)
    header, row = event_lines([within], Format.CSV)
    with (folder / INDEX).open("a", encoding="utf-8", errors="backslashreplace") as index:
        index.write(row if index.tell() else header + row)


def _write(path: Path, samples: Samples, rate: int) -> None:
    write(path, samples / max(1, abs(samples).max()), rate)


def safe_name(text: str) -> str:
    """Fit for a file's name on any system, and unable to leave its folder."""
    plain = re.sub(r'[\x00-\x1f<>:"/\\|?*~]', "-", text)
    return plain.encode(errors="replace")[-LONGEST_PART:].decode(errors="ignore").lstrip(".") or "-"

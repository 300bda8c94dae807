"""Each event as a WAV file of its own, at its recording's sample rate."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from earmark.audio.decode import sample_rate
from earmark.audio.encode import write
from earmark.audio.excerpts import excerpts
from earmark.labels.event import Event

CLIP_NAME = re.compile(r".+_\d{5,}\.\d{3}s_.*\.wav")
LONGEST_PART = 100
"""Bytes of a recording's name, and of a label, in a clip's name."""


def is_clip(path: Path, folder: Path) -> bool:
    return bool(CLIP_NAME.fullmatch(path.name)) and path.resolve().parent == folder.resolve()


def distinct_names(recordings: Sequence[Path]) -> dict[Path, str]:
    """A name for each that no other shares: its folders below the common one, and its stem."""
    root = os.path.commonpath([path.absolute().parent for path in recordings])
    names, seen = {}, Counter[str]()
    for path in recordings:
        name = _safe("_".join(path.absolute().relative_to(root).with_suffix("").parts))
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
    for heard, group in by_channel.items():
        clips = excerpts(recording, ((event.onset, event.offset) for event in group), rate, heard)
        for event, samples in zip(group, clips, strict=True):
            if len(samples):
                unclipped = samples / max(1, abs(samples).max())
                write(folder / f"{name}_{event.onset:09.3f}s_{_safe(event.label)}.wav", unclipped, rate)


def _safe(text: str) -> str:
    """Fit for a file's name on any system, and unable to leave its folder."""
    plain = re.sub(r'[\x00-\x1f<>:"/\\|?*~]', "-", text)
    return plain.encode(errors="replace")[-LONGEST_PART:].decode(errors="ignore").lstrip(".") or "-"

"""Pseudo-strong labels for the detector: events cut from unlabelled audio, and grouped by a teacher.

Clips that were cut from labelled recordings give their true times and classes instead.

events.json   the EventMetadata below
events.npz    spans (event, 3): a recording's number, and the event's first and last sample
              within, across (event, TAKES): the events most like it in its own recording and in others, or -1
              categories (category, TAKES): events from as many recordings, of one broad kind
teacher/      the teacher, as a semantic network
"""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d
from torch import Tensor

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import Samples
from earmark.listening.audio.mel import RATE
from earmark.listening.runtime.timing import PATCH
from earmark.pipeline.corpora.corpus import Clips, Corpus
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.models.semantic import Semantic
from earmark.pipeline.settings import Settings
from earmark.pipeline.synthesis.bank import TAKES
from earmark.pipeline.synthesis.takes import Takes
from earmark.pipeline.training.hardware import device, mixed_precision
from earmark.pipeline.training.soundscapes import PIECE, pieces
from earmark.progress import track

TEACHER = "teacher"
HOP = RATE // 500
SMOOTHING = (5, 50)
"""Frames of 2 ms over which the level is averaged: for single hits, and for calls and bursts."""
PROMINENCE_DB, DEPTH_DB = 10, 24
"""A peak needs this prominence to be an event, and the event ends at most this far below the peak."""
MOST_EVENTS = 8
"""The most events taken from one recording at each smoothing."""
LENGTH_RATIO = 2.5
"""The most by which two events of one group differ in length."""
CATEGORY_SECONDS, CATEGORY_SIZE = (0.25, 4), 25
"""A category is drawn from this many recordings, each giving its longest event in this range of seconds."""
AT_ONCE = 128

Indices = NDArray[np.int64]


class EventMetadata(Settings):
    corpus_hash: str
    labelled: bool
    most: int
    seed: int

    def marked(self, corpus: Corpus) -> list[int]:
        """The training clips whose strong labels are used, with the classes as even as they can be."""
        clips = corpus.clips("train")
        if not (self.labelled and len(clips.strong_labels)):
            return []
        rng = np.random.default_rng(self.seed)
        shuffled = [rng.permutation(clips.members(label)).tolist() for label in range(len(clips.classes))]
        in_turn = dict.fromkeys(clip for turn in zip_longest(*shuffled) for clip in turn if clip is not None)
        return sorted(list(in_turn)[: self.most])

    def recordings(self, corpus: Corpus) -> list[Samples]:
        """The marked clips come first."""
        clips, marked = corpus.clips("train"), self.marked(corpus)
        selections = [clips if self.labelled and not marked else None, corpus.extra("unlabelled")]
        return [
            *(clips.read(clip)[:PIECE].copy() for clip in marked),
            *pieces(selections, self.most, self.seed),
        ]


def true_events(clips: Clips, marked: Sequence[int]) -> tuple[Indices, Indices]:
    """The spans (event, 3) and classes (event,) of the events that the clips were cut for.

    A clip's shorter labels are parts of events that overlap its own, and have their own clips.
    """
    found = []
    for number, clip in enumerate(marked):
        longest = max(end - start for _, start, end in clips.events(clip))
        for label, start, end in clips.events(clip):
            if end - start == longest and min(end, PIECE) > start:
                found.append((number, start, min(end, PIECE), label))
    table = np.array(found, np.int64).reshape(-1, 4)
    return table[:, :3], table[:, 3]


def classmates(labels: Indices, count: int, rng: np.random.Generator) -> tuple[Indices, Indices]:
    """For each event, up to `count` of its class: the nearest in order, and some at random."""
    near, far = np.full((2, len(labels), count), -1)
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        for place, event in enumerate(members):
            others = np.delete(members, place)
            some = min(count, len(others))
            first = min(max(0, place - some // 2), len(others) - some)
            near[event, :some] = others[first : first + some]
            far[event, :some] = rng.choice(others, some, replace=False)
    return near, far


def segment(samples: Samples) -> list[tuple[int, int]]:
    """The start and end of each prominent peak of the level."""
    from scipy.signal import find_peaks, peak_widths

    power = np.square(np.pad(samples - samples.mean(), (0, -len(samples) % HOP))).reshape(-1, HOP).mean(1)
    spans: list[tuple[int, int]] = []
    for frames in SMOOTHING if power.any() else ():
        smooth = uniform_filter1d(power.astype(float), frames, mode="constant") / power.max()
        level = np.pad(10 * np.log10(smooth.clip(min=1e-9)), 1, constant_values=-90)
        peaks, about = find_peaks(level, height=level.max() - DEPTH_DB, prominence=PROMINENCE_DB)
        depths = np.minimum(0.9 * about["prominences"], DEPTH_DB), about["left_bases"], about["right_bases"]
        edges = np.transpose(peak_widths(level, peaks, 1, depths)[2:])[
            np.argsort(-level[peaks])[:MOST_EVENTS]
        ]
        for left, right in (edges - 0.5 + [frames / 3, -frames / 3]) * HOP:
            start, end = max(0, int(left)), min(len(samples), int(right))
            overlaps = [(min(end, b) - max(start, a)) / (max(end, b) - min(start, a)) for a, b in spans]
            if end - start >= 4 * HOP and max(overlaps, default=0) < 0.7 and samples[start:end].any():
                spans.append((start, end))
    return spans


@torch.no_grad()
def embed(teacher: Semantic, events: Sequence[Samples]) -> Tensor:
    """The teacher's features of each event's first second; a shorter one is repeated: (event, channel)."""
    mel, features = Mel().to(device()), []
    for first in track(range(0, len(events), AT_ONCE), "Labelling events"):
        mels = [mel(torch.tensor(each[:RATE], device=device())) for each in events[first : first + AT_ONCE]]
        patches = torch.stack([each[:, torch.arange(PATCH) % each.shape[1]] for each in mels])
        with mixed_precision():
            features.append(teacher(patches, PATCH)[1].float())
    return torch.cat(features)


def neighbours(embeddings: Tensor, spans: Indices, least: float) -> tuple[Indices, Indices]:
    """For each event, those whose cosine with it is at least `least`: in its own recording, and in others."""
    recording, start, end = torch.tensor(spans, device=embeddings.device).T
    length, found = (end - start).log(), []
    for rows in torch.arange(len(spans), device=embeddings.device).split(AT_ONCE):
        own = recording[rows, None] == recording
        apart = ~own | (start[rows, None] >= end) | (end[rows, None] <= start)
        comparable = apart & ((length[rows, None] - length).abs() < np.log(LENGTH_RATIO))
        cosines = embeddings[rows] @ embeddings.T * comparable
        best = torch.stack([cosines * own, cosines * ~own]).topk(min(TAKES - 1, len(spans)))
        found.append(torch.where(best.values >= least, best.indices, -1))
    within, across = torch.cat(found, 1).cpu().numpy()
    return within, across


def categories(embeddings: Tensor, spans: Indices, first: int, rng: np.random.Generator) -> Indices:
    """Broad classes, whose members may differ in length, among the events from number `first` on."""
    seconds = (spans[:, 2] - spans[:, 1]) / RATE
    events = np.flatnonzero((CATEGORY_SECONDS[0] <= seconds) & (seconds <= CATEGORY_SECONDS[1]))
    events = np.array(sorted(events[events >= first], key=lambda event: -seconds[event]), np.int64)
    events = events[np.unique(spans[events, 0], return_index=True)[1]]
    size = min(CATEGORY_SIZE, len(events) // 10)  # A category that holds much of the corpus is no class.
    if size < 4:
        return np.empty((0, TAKES), np.int64)
    own = embeddings[events]
    nearest = torch.cat([(rows @ own.T).topk(size).indices for rows in own.split(AT_ONCE)]).cpu().numpy()
    return events[rng.permuted(nearest, axis=1)[:, :TAKES]]


class EventLabels:
    def __init__(self, folder: Path, corpus: Corpus) -> None:
        about = EventMetadata.model_validate_json((folder / "events.json").read_bytes())
        if about.corpus_hash != corpus.hash:
            raise EarmarkError(f"{folder}: labels another corpus; run pseudo_label_events again")
        self.recordings = about.recordings(corpus)
        with np.load(folder / "events.npz") as stored:
            spans, self.within, self.across = stored["spans"], stored["within"], stored["across"]
            self._categories = stored["categories"]
        events = (self.recordings[recording][start:end] for recording, start, end in spans)
        self.events = [event / max(abs(event).max(), 1e-9) for event in events]

    def repeats(self) -> list[Takes]:
        """Each event, with those like it in its own recording."""
        return [self._takes([event, *others]) for event, others in enumerate(self.within)]

    def classes(self, rng: np.random.Generator) -> list[Takes]:
        """Events that are like some in other recordings, with those: narrow classes and broad ones.

        A broad class takes a neighbour of each neighbour, as one animal's bark is to another's.
        """
        groups = []
        for event in np.flatnonzero((self.across >= 0).sum(axis=1) >= 3):
            near = self.across[event][self.across[event] >= 0]
            if rng.random() < 0.5:
                groups.append([event, *self.within[event, :2], *near])
            else:
                groups.append([event, *self.across[near, rng.integers(self.across.shape[1], size=len(near))]])
        return list(map(self._takes, groups))

    def categories(self) -> list[Takes]:
        return list(map(self._takes, self._categories))

    def _takes(self, events: Sequence[Any]) -> Takes:
        return [self.events[event] for event in dict.fromkeys(events) if event >= 0]

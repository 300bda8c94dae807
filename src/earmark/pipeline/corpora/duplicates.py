"""Clips with exactly the same samples: report them, and train on no copy of an evaluation clip."""

import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from earmark.errors import EarmarkWarning
from earmark.pipeline.corpora.index import Part
from earmark.pipeline.corpora.plan import Plan
from earmark.pipeline.corpora.tables import csv_writer

DUPLICATES = "duplicates.csv"
BACKGROUNDS = [Part.BACKGROUNDS, Part.TRAINING_BACKGROUNDS]
TRAINED_ON = [Part.TRAIN, Part.HOLDOUT, Part.ROOMS, Part.UNLABELLED, Part.SPEECH, *BACKGROUNDS]
NOVEL = [Part.VALIDATION, Part.TEST, Part.DOMAIN, Part.SEQUENCES]
LABELLED = [Part.TRAIN, Part.HOLDOUT, Part.VALIDATION, Part.TEST, Part.DOMAIN]

Digests = list[NDArray[np.uint64]]
"""Of each clip's samples, for each portion of a plan."""


def report(plan: Plan, digests: Digests, path: Path) -> None:
    """Write the sets of identical clips that differ in class or part, and warn if there are any."""
    pairs = list(zip(plan.portions, digests, strict=True))
    used = np.concatenate([own[parts != Part.UNUSED] for (_, parts), own in pairs])
    values, counts = np.unique(used, return_counts=True)
    copies: dict[int, list[tuple[str, Part, str]]] = defaultdict(list)
    places: dict[int, list[str]] = defaultdict(list)
    for (listing, parts), own in pairs:
        for row in np.flatnonzero((parts != Part.UNUSED) & np.isin(own, values[counts > 1])).tolist():
            labels = "|".join(listing.classes_of(row)) if parts[row] in LABELLED else ""
            copies[own[row]].append((listing.files[row], Part(parts[row]), labels))
            places[own[row]].append(listing.tree.where(listing.files[row]))
    sets = {key: clips for key, clips in copies.items() if len({clip[1:] for clip in clips}) > 1}
    with csv_writer(path, ["set", "file", "part", "labels"]) as write:
        for number, clips in enumerate(sets.values(), 1):
            for name, part, labels in clips:
                write([str(number), name, part.name.lower(), labels])
    if sets:
        first = " and ".join(places[next(iter(sets))][:3])
        message = f"{first}: identical audio in different classes or parts; {path.name} lists every such set"
        warnings.warn(f"{message} ({len(sets):,})", EarmarkWarning, stacklevel=2)


def withdraw(plan: Plan, digests: Digests) -> None:
    """Train on nothing that is also evaluated on under another name."""
    _withdraw(plan, digests, TRAINED_ON, NOVEL)
    _withdraw(plan, digests, [Part.TRAIN], [Part.HOLDOUT])
    _withdraw(plan, digests, [Part.TRAINING_BACKGROUNDS], [Part.BACKGROUNDS])


def _withdraw(plan: Plan, digests: Digests, trained: list[Part], judged: list[Part]) -> None:
    pairs = list(zip(plan.portions, digests, strict=True))
    known = np.concatenate([own[np.isin(parts, judged)] for (_, parts), own in pairs])
    for (listing, parts), own in pairs:
        copies = np.flatnonzero(np.isin(parts, trained) & np.isin(own, known))
        parts[copies] = Part.UNUSED
        if len(copies):
            more = f" and {len(copies) - 1} more" if len(copies) > 1 else ""
            first = listing.tree.where(listing.files[copies[0]])
            message = f"{first}{more}: the same audio as an evaluation clip, so not trained on"
            warnings.warn(message, EarmarkWarning, stacklevel=2)

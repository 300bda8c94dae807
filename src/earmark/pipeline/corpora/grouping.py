"""Divide the clips of labelled recordings a whole recording at a time, so that none is on two sides."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from earmark.digests import digest
from earmark.pipeline.corpora.index import carrying
from earmark.pipeline.corpora.listing import Listing

Mask = NDArray[np.bool_]


def novel_recordings(listing: Listing, free: Mask, classes: list[int], least: int, seed: int) -> Mask:
    """The clips of the recordings that are given up to some novel classes.

    Those are the recordings in which most events are of these classes, and as many others as bring each
    class to `least` clips.
    """
    recording = listing.recordings
    novel = free & carrying(listing.labels, classes)
    taken = 2 * np.bincount(recording, novel) > np.bincount(recording)
    held = np.asarray(listing.labels[novel & taken[recording]][:, classes].sum(axis=0))
    for number, counts in _in_lot_order(listing, novel & ~taken[recording], classes, seed):
        if counts[held < least].any():
            taken[number] = True
            held += counts
    return np.asarray(taken[recording])


def holdout_recordings(
    listing: Listing, trainable: Mask, classes: list[int], share: float, seed: int
) -> Mask:
    """The clips of recordings that bring classes nearer their share, but leave half of each to train."""
    recording = listing.recordings
    sizes = np.asarray(listing.labels[trainable][:, classes].sum(axis=0))
    held, taken = np.zeros_like(sizes), np.zeros(recording.max() + 1, bool)
    for number, counts in _in_lot_order(listing, trainable, classes, seed):
        wanted = counts[held < share * sizes].sum()
        if 2 * wanted > counts.sum() and (held + counts <= max(share, 0.5) * sizes).all():
            taken[number] = True
            held += counts
    return np.asarray(trainable & taken[recording])


def _in_lot_order(
    listing: Listing, among: Mask, classes: list[int], seed: int
) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """Each recording's number and its clips of each class, in an order that new recordings do not disturb."""
    rows = np.flatnonzero(among)
    numbers = listing.recordings[rows]
    shape = (listing.recordings.max() + 1, len(among))
    counts = csr_array((np.ones(len(rows), np.int64), (numbers, rows)), shape) @ listing.labels[:, classes]
    names = {
        int(number): listing.cuts[listing.files[row]].recording
        for number, row in zip(numbers, rows, strict=True)
    }
    for number in sorted(names, key=lambda number: digest([seed, names[number]])):
        yield number, counts[[number]].toarray()[0]

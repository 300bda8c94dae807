"""Fix which classes are trained on and which stay novel, and so what each clip is for."""

import warnings
import zlib
from collections.abc import Mapping
from difflib import get_close_matches

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, NonNegativeInt, PositiveInt

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora.grouping import holdout_recordings, novel_recordings
from earmark.pipeline.corpora.index import Part, carrying
from earmark.pipeline.corpora.listing import Listing
from earmark.pipeline.settings import Settings

WAYS = 5
"""The fewest classes that an episode is drawn from."""
NOVEL_SHARE = {"test": 0.2, "validation": 0.1}


class Partition(Settings):
    test: list[str] | NonNegativeInt | None = None
    """Novel classes for final figures: names, or how many to draw. null: the data set's own, or a fifth."""
    validation: list[str] | NonNegativeInt | None = None
    """Novel classes for choosing settings, likewise. null: the data set's own, or a tenth; at least 5."""
    train: PositiveInt | None = None
    """How many of the remaining classes to draw for training. null: all of them."""
    holdout: float = Field(0.2, gt=0, lt=1)
    """The share of each training class kept back for mAP, where the data set marks none itself."""
    min_clips: int = Field(20, ge=2)
    """The fewest clips that a class may have: an episode's shots plus its queries."""
    seed: NonNegativeInt = 0
    """For the draws above and the noisy variant. It is not the training seed, so that runs share a split."""


def divide(
    listing: Listing, partition: Partition, known: Mapping[str, str] | None = None
) -> tuple[dict[str, list[str]], NDArray[np.uint8]]:
    """The classes of each split, and the Part of each file.

    Test classes are chosen first. Each split then gives up every clip that carries a class of an
    earlier one, or a descendant of such a class, or that comes from one of its recordings.
    `known` has the splits of an earlier draw, by class name in lower case.
    """
    parts = np.full(len(listing.files), Part.UNUSED, np.uint8)
    free = np.ones(len(listing.files), bool)
    random = np.random.default_rng(partition.seed)
    wishes = {split: _wish(listing, partition, split) for split in ("test", "validation")}
    spoken_for = {name for wish in wishes.values() if isinstance(wish, list) for name in wish}
    classes: dict[str, list[str]] = {}
    for split, wish in (*wishes.items(), ("train", partition.train)):
        sizes = listing.sizes(free)
        if wish is None:
            wish = [
                name for name, size in sizes.items() if size >= (partition.min_clips if listing.cuts else 1)
            ]
        elif isinstance(wish, int):
            leaves = (name for name in sizes if not listing.conventions.descendants.get(name))
            pool = [name for name in leaves if sizes[name] >= partition.min_clips and name not in spoken_for]
            wish = _draw(listing, partition, split, wish, pool, known or {}, random)
        classes[split] = sorted(set(wish))
        own = free
        if listing.cuts and wish and split != "train":
            own = free & novel_recordings(
                listing, free, listing.numbers(wish), partition.min_clips, partition.seed
            )
            free = free & ~own
        parts[own & carrying(listing.labels, listing.numbers(wish))] = Part[split.upper()]
        free = free & ~carrying(listing.labels, listing.numbers(listing.conventions.with_descendants(wish)))
    if listing.cuts:
        trained = listing.numbers(classes["train"])
        parts[
            holdout_recordings(listing, parts == Part.TRAIN, trained, partition.holdout, partition.seed)
        ] = Part.HOLDOUT
    else:
        parts[_holdout(listing, parts == Part.TRAIN, partition)] = Part.HOLDOUT
    return classes, parts


def is_drawn(listing: Listing, partition: Partition) -> bool:
    """Whether any split's classes are left to chance, and not all named by the user or the data set."""
    wishes = [_wish(listing, partition, split) for split in ("test", "validation")]
    return any(isinstance(wish, int) for wish in (*wishes, partition.train))


def _draw(
    listing: Listing,
    partition: Partition,
    split: str,
    count: int,
    pool: list[str],
    known: Mapping[str, str],
    random: np.random.Generator,
) -> list[str]:
    """The split's known classes, then new ones up to `count`, then training classes if it has too few."""
    least = count if getattr(partition, split) is not None else min(count, WAYS)
    drawn = [name for name in listing.classes if count and known.get(name.casefold()) == split]
    if listing.cuts:  # classes that share recordings may be left with too few clips
        drawn = [name for name in drawn if name in pool]
    new = [name for name in pool if name.casefold() not in known]
    drawn += random.choice(new, min(len(new), max(0, count - len(drawn))), replace=False).tolist()
    if (short := least - len(drawn)) > 0:
        trained = [name for name in pool if known.get(name.casefold()) == "train" and name not in drawn]
        if len(trained) < short:
            raise EarmarkError(
                f"{listing.tree.location}: {count} {split} classes are wanted, but only "
                f"{len(drawn) + len(trained)} are left that have {partition.min_clips} clips (sync.partition)"
            )
        moved = sorted(random.choice(trained, short, replace=False).tolist())
        message = f"{listing.tree.location}: too few new classes for the {split} split, so it takes"
        warnings.warn(
            f"{message} {', '.join(moved)}, which earlier models trained on", EarmarkWarning, stacklevel=2
        )
        drawn += moved
    return drawn


def require_known(listing: Listing, classes: list[str], setting: str) -> None:
    for name in classes:
        if name not in listing.classes:
            hint = "".join(
                f"; did you mean {close!r}?" for close in get_close_matches(name, listing.classes, 1)
            )
            raise EarmarkError(f"{listing.tree.location}: has no clips of {name!r} ({setting}){hint}")


def _wish(listing: Listing, partition: Partition, split: str) -> list[str] | int:
    wish: list[str] | int | None = getattr(partition, split)
    other = partition.test if split == "validation" else partition.validation
    taken = set(other) if isinstance(other, list) else set()
    if wish is None:
        wish = getattr(listing.conventions, split)
        if isinstance(wish, list):
            wish = [name for name in wish if name not in taken]
    if wish is None:
        classes = len(listing.classes)
        if listing.cuts:  # rare labels are usual in recordings, and are left out
            classes = sum(size >= partition.min_clips for size in listing.sizes().values())
        return max(WAYS, round(NOVEL_SHARE[split] * classes)) if classes >= 3 * WAYS else 0
    if isinstance(wish, list):
        require_known(listing, wish, f"sync.partition.{split}")
        if both := sorted(taken.intersection(wish)):
            raise EarmarkError(f"sync.partition: {both[0]!r} is both a validation class and a test class")
    return wish


def _holdout(listing: Listing, trainable: NDArray[np.bool_], partition: Partition) -> NDArray[np.int64]:
    """The data set's own choice, or else a share of each class in an order that its file names fix."""
    if (own := trainable & listing.holdout).any():
        return np.flatnonzero(own)
    rows = np.flatnonzero(trainable)
    label = listing.labels.indices[listing.labels.indptr[rows]]
    lots = np.fromiter((zlib.crc32(ascii(listing.files[row]).encode()) for row in rows), np.uint32, len(rows))
    order = np.lexsort((lots * np.uint32((2 * partition.seed + 1) * 2_654_435_761 % 2**32), label))
    label = label[order]
    rank = np.arange(len(rows)) - np.searchsorted(label, label)
    size = np.bincount(label)[label]
    return rows[order[rank < np.minimum(np.ceil(size * partition.holdout - 1e-9), size - 1)]]

"""Draws N-way K-shot tasks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earmark.errors import EarmarkError

Indices = NDArray[np.int64]
ATTEMPTS = 200


class Episode(NamedTuple):
    """Stacked episodes have a leading axis on every field."""

    classes: Indices
    """(way,)"""
    support: Indices
    """(example,): the clips of the first way, then those of the second, and so on."""
    queries: Indices
    """(query,)"""
    answers: Indices
    """(query,): each query's way."""


def draw(
    members: Sequence[Indices],
    ways: int,
    shots: int,
    queries: int,
    random: np.random.Generator,
    concentration: float | None = None,
) -> Episode:
    """One task from `members`, which lists each class's clips.

    There are `queries` a class, or with `concentration` as many in all, in Dirichlet proportions. A
    clip that belongs to two of the chosen classes has no one answer, and is left out.
    """
    for _ in range(ATTEMPTS):
        classes = random.permutation(len(members))[:ways]
        carried = np.bincount(np.concatenate([members[c] for c in classes]))
        clips = [random.permutation(members[c][carried[members[c]] == 1]) for c in classes]
        room = np.array([len(own) for own in clips]) - shots
        if len(classes) == ways and room.min() >= queries:
            break
    else:
        raise EarmarkError(f"found no {ways} classes that each have {shots + queries} clips of their own")
    counts = np.full(ways, queries)
    if concentration is not None:
        counts = unbalanced(ways * queries, random.dirichlet(np.full(ways, concentration)), room, random)
    return Episode(
        classes,
        np.concatenate([own[:shots] for own in clips]),
        np.concatenate([own[shots : shots + count] for own, count in zip(clips, counts, strict=True)]),
        np.repeat(np.arange(ways), counts),
    )


def unbalanced(
    total: int, shares: NDArray[np.float64], room: Indices, random: np.random.Generator
) -> Indices:
    """Deal out `total` by `shares`. What a class has no room for goes to the others."""
    counts = np.zeros_like(room)
    while left := total - counts.sum():
        open_shares = (shares + 1e-12) * (counts < room)
        counts = np.minimum(counts + random.multinomial(left, open_shares / open_shares.sum()), room)
    return counts


def draw_many(
    members: Sequence[Indices],
    ways: int,
    shots: int,
    queries: int,
    episodes: int,
    concentration: float | None = None,
) -> Episode:
    """Stacked episodes. The seed is the task's shape alone, so every method meets the same ones."""
    random = np.random.default_rng([ways, shots])
    drawn = [draw(members, ways, shots, queries, random, concentration) for _ in range(episodes)]
    return Episode(*map(np.stack, zip(*drawn, strict=True)))

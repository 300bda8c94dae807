from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from earmark.listening.detection.matcher import Geometry
from earmark.listening.detection.peaks import Duplicates, Suppression, candidates
from earmark.listening.detection.search import matches


def survivors(rows, patience=5):
    return Suppression(patience).feed(np.array(rows, float), np.inf)[:, 0].tolist()


def test_a_candidate_is_a_local_maximum_with_its_own_span():
    found = candidates(np.array([-9, 1, 2, 0, -8, -7, -8]), np.tile([2.0, 3.0], (7, 1)))
    assert found.tolist() == [[2, 0.5, 5.5, 2]]


def test_the_better_of_two_that_overlap_survives_and_neighbours_both_do():
    assert survivors([[10, 5, 15, 1], [12, 7, 17, 2], [21, 16, 26, 0.5]]) == [12, 21]


def test_a_better_one_that_comes_too_late_gives_way_only_to_one_that_was_reported():
    assert survivors([[10, 0, 30, 1], [20, 5, 35, 2]]) == [10, 20]
    for first, kept in (0.6, [True, False, True]), (0.1, [True, True, True]):
        duplicates = Duplicates()
        assert [duplicates.is_new(*event) for event in [(0, 30, first), (5, 35, 0.9), (30, 60, 0.9)]] == kept


@given(st.integers(0, 2**32 - 1), st.lists(st.integers(0, 600), max_size=30))
def test_the_survivors_do_not_depend_on_how_the_candidates_arrive(seed, cuts):
    random = np.random.default_rng(seed)
    found = candidates(random.normal(0, 3, 600), random.uniform(1, 12, (600, 2)))
    stream, edges = Suppression(4), [0, *sorted(cuts), np.inf]
    parts = [
        stream.feed(found[(start <= found[:, 0]) & (found[:, 0] < end)], end)
        for start, end in pairwise(edges)
    ]
    assert np.concatenate(parts)[:, 0].tolist() == survivors(found, 4) != []


class Fragmenting:
    """Proposes the first half of a sound and then all of it, both unlikely until they are rescored."""

    geometry = Geometry(step=100, behind=0, ahead=0, patience=2, lead=0, tail=0, lookahead=0)

    def features(self, block, frames):
        return np.zeros((len(frames), 1), np.float32)

    def candidates(self, features):
        return np.array([[20, 10, 30, -1], [40, 10, 50, -0.5]], float)

    def rescore(self, features, candidate):
        return candidate[3] + 3


def test_a_sound_that_only_the_rescorer_believes_in_is_reported_once():
    found = matches([Fragmenting()], [np.zeros((1, 10_000), np.float32)])
    assert [(match.start, match.end) for match in found] == [(1_000, 3_000)]

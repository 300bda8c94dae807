from functools import cache

import numpy as np
import pytest

from earmark.detection.warping import PENALTY, joints_of, warp
from earmark.runtime.vectors import unit

A, B, C, D = np.eye(4, dtype=np.float32)


def test_an_exact_copy_scores_one_and_says_where_it_began():
    paths = warp(np.array([A, B, C]) / 3, np.array([D, D, A, B, C, D]))
    assert paths.scores.argmax() == 4
    assert paths.scores[4] == pytest.approx(1, abs=1e-3)
    assert paths.trace(np.array([4])).tolist() == [[2, 3, 4]]


def test_a_slower_copy_pays_for_each_skip():
    paths = warp(np.array([A, B, C]) / 3, np.array([D, A, D, B, D, C]))
    assert paths.scores[5] == pytest.approx(1 - 2 * PENALTY / 3, abs=1e-3)
    assert paths.trace(np.array([5])).tolist() == [[1, 3, 5]]


def test_a_faster_copy_shares_a_step_between_two_rows():
    paths = warp(np.array([A, B, B, C]) / 4, np.array([D, A, B, C, D]))
    assert paths.scores[3] == pytest.approx(1 - PENALTY / 4, abs=1e-3)
    assert paths.trace(np.array([3])).tolist() == [[1, 2, 2, 3]]


def test_a_long_template_is_followed_through_a_slower_copy():
    rows = np.eye(40, dtype=np.float32).repeat(10, axis=0)
    paths = warp(rows / 400, np.pad(np.eye(40, dtype=np.float32).repeat(12, axis=0), ((30, 30), (0, 0))))
    assert paths.scores.max() == pytest.approx(1 - PENALTY * 0.2, abs=0.04)
    assert abs(paths.best() - 30 - 1.2 * np.arange(400)).max() < 12


@pytest.mark.parametrize(("rows", "moves"), [(5, [0, 1, 2]), (100, [2, 3, 4]), (260, [4, 5, 6, 7, 8])])
@pytest.mark.parametrize("seed", range(2))
def test_scores_agree_with_trying_every_path(seed, rows, moves):
    random, joints = np.random.default_rng(seed), joints_of(rows)
    template, steps = (unit(random.normal(size=(count, 3))) for count in (rows, rows + 20))
    gains = template[joints] @ steps.T / len(joints)

    @cache
    def best(joint, step):
        if step < 0:
            return -np.inf
        paid = (
            best(joint - 1, step - move) - abs(move - np.median(moves)) * PENALTY / rows for move in moves
        )
        return gains[joint, step] + (max(paid) if joint else 0)

    expected = [best(len(joints) - 1, step) for step in range(rows, rows + 20)]
    assert warp(template / rows, steps).scores[rows:] == pytest.approx(expected, abs=1e-4)

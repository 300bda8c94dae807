import numpy as np
import pytest

from earmark.detection.warping import PENALTY, warp

A, B, C, D = np.eye(4, dtype=np.float32)


def test_an_exact_copy_scores_one_and_says_where_it_began():
    paths = warp(np.array([A, B, C]) / 3, np.array([D, D, A, B, C, D]))
    assert paths.scores.argmax() == 4
    assert paths.scores[4] == pytest.approx(1, abs=1e-3)
    assert paths.start(4) == 2
    assert paths.trace(4).tolist() == [2, 3, 4]


def test_a_slower_copy_pays_for_each_skip():
    paths = warp(np.array([A, B, C]) / 3, np.array([D, A, D, B, D, C]))
    assert paths.scores[5] == pytest.approx(1 - 2 * PENALTY / 3, abs=1e-3)
    assert (paths.start(5), paths.trace(5).tolist()) == (1, [1, 3, 5])


def test_a_faster_copy_shares_a_step_between_two_rows():
    paths = warp(np.array([A, B, B, C]) / 4, np.array([D, A, B, C, D]))
    assert paths.scores[3] == pytest.approx(1 - PENALTY / 4, abs=1e-3)
    assert (paths.start(3), paths.trace(3).tolist()) == (1, [1, 2, 2, 3])


@pytest.mark.parametrize("seed", range(5))
def test_scores_agree_with_trying_every_path(seed):
    random = np.random.default_rng(seed)
    template, steps = (random.normal(size=(count, 3)).astype(np.float32) for count in (5, 14))
    template /= np.linalg.norm(template, axis=1).sum()
    steps /= np.linalg.norm(steps, axis=1, keepdims=True)
    gains, cost = template @ steps.T, PENALTY / 5

    def best(row, step):
        if row < 0:
            return 0
        if step < 0:
            return -np.inf
        if row == 0:
            return gains[0, step]
        share = best(row - 2, step - 1) + gains[row - 1, step] - cost
        return gains[row, step] + max(best(row - 1, step - 1), best(row - 1, step - 2) - cost, share)

    assert warp(template, steps).scores[5:] == pytest.approx([best(4, s) for s in range(5, 14)], abs=1e-3)

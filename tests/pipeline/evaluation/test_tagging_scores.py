import numpy as np
import pytest

from earmark.pipeline.evaluation.tagging import Ranking, rank_classes


def test_a_worked_ranking_leaves_out_the_class_with_no_positive():
    logits = np.array([[4, 0], [3, 0], [2, 0], [1, 0]], np.float32)
    targets = np.array([[1, 0], [0, 0], [1, 0], [0, 0]], np.float32)
    ranking = rank_classes(logits, targets, ["dog", "absent"])
    assert ranking.classes == ["dog"]
    assert (ranking.map, *ranking.auc) == pytest.approx(((1 + 2 / 3) / 2, 3 / 4))


@pytest.mark.parametrize(("auc", "d_prime"), [(0.5, 0), (0.7602, 1), (0.9728, 2.72), (1, 6.72)])
def test_d_prime_follows_from_the_mean_auc(auc, d_prime):
    assert Ranking(["a"], [1], [auc]).d_prime == pytest.approx(d_prime, abs=0.005)


def test_very_confident_scores_are_not_tied():
    ranking = rank_classes(np.array([[41], [40]], np.float32), np.array([[1], [0]], np.float32), ["dog"])
    assert (ranking.map, *ranking.auc) == (1, 1)

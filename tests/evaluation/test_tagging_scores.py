import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from earmark.evaluation.tagging import Ranking, rank_classes


def test_a_worked_ranking_leaves_out_the_class_with_no_positive():
    logits = np.array([[4, 0], [3, 0], [2, 0], [1, 0]], np.float32)
    targets = np.array([[1, 0], [0, 0], [1, 0], [0, 0]], np.float32)
    ranking = rank_classes(logits, targets, ["dog", "absent"])
    assert ranking.classes == ["dog"]
    assert (ranking.map, *ranking.auc) == pytest.approx(((1 + 2 / 3) / 2, 3 / 4))


@pytest.mark.parametrize(("auc", "d_prime"), [(0.5, 0), (0.7602, 1), (0.9728, 2.72), (1, 6.72)])
def test_d_prime_follows_from_the_mean_auc(auc, d_prime):
    assert Ranking(["a"], [1], [auc]).d_prime == pytest.approx(d_prime, abs=0.005)


def test_very_confident_scores_rank_as_scikit_learn_ranks_them():
    random = np.random.default_rng(0)
    targets = (random.random((200, 3)) < 0.2).astype(np.float32)
    logits = (20 + 2 * targets + random.normal(0, 2, targets.shape)).astype(np.float32)
    ranking = rank_classes(logits, targets, list("abc"))
    assert ranking.map == pytest.approx(average_precision_score(targets, logits))
    assert np.mean(ranking.auc) == pytest.approx(roc_auc_score(targets, logits))

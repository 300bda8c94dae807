import numpy as np
import pytest
import torch
from sklearn.metrics import roc_auc_score

from earmark.errors import EarmarkError
from earmark.listening.benchmark.intervals import mean_and_interval
from earmark.pipeline.evaluation.fewshot import confusion
from earmark.pipeline.evaluation.mismatch import one_against_rest
from earmark.pipeline.fewshot.episodes import Episode, draw, draw_many
from earmark.pipeline.fewshot.solver import Solved

MEMBERS = list(np.arange(400).reshape(10, 40))


@pytest.mark.parametrize("concentration", [None, 2.0])
def test_an_episode_uses_no_clip_twice_and_labels_each_rightly(concentration):
    for episode in map(Episode._make, zip(*draw_many(MEMBERS, 5, 3, 15, 50, concentration), strict=True)):
        assert len({*episode.support, *episode.queries}) == 5 * 18
        assert (episode.support // 40 == episode.classes.repeat(3)).all()
        assert (episode.queries // 40 == episode.classes[episode.answers]).all()


def test_every_method_meets_the_same_episodes():
    first, second = (draw_many(MEMBERS, 5, 1, 15, 20).queries for _ in range(2))
    assert (first == second).all()
    assert len(np.unique(first, axis=0)) == 20


def test_dirichlet_counts_vary_as_the_distribution_says():
    answers = draw_many(MEMBERS, 5, 1, 15, 400, concentration=2.0).answers
    counts = (answers[:, :, None] == np.arange(5)).sum(1)
    assert counts.max() == 39
    assert counts.std() == pytest.approx((75 * 0.2 * 0.8 * 85 / 11) ** 0.5, rel=0.1)


def test_a_clip_of_two_chosen_classes_is_left_out():
    members = [np.array([0, 1, 2]), np.array([2, 3, 4])]
    episode = draw(members, 2, 1, 1, np.random.default_rng(0))
    assert {*episode.support, *episode.queries} == {0, 1, 3, 4}
    with pytest.raises(EarmarkError, match="no 2 classes that each have 3 clips"):
        draw(members, 2, 1, 2, np.random.default_rng(0))


def test_the_interval_is_that_of_the_mean():
    assert mean_and_interval(np.array([0.5, 0.7, 0.9])) == pytest.approx(
        (0.7, 4.303 * 0.2 / 3**0.5), abs=1e-3
    )


def test_the_confusion_matrix_names_classes_rather_than_ways():
    episodes = Episode(np.array([[2, 0]]), None, None, np.array([[0, 0, 1]]))
    solved = Solved(episodes, torch.tensor([[[1.0, 0], [0, 1], [0, 1]]]))
    cells = {(c["truth"], c["predicted"]) for c in confusion(solved, ["ant", "bee", "cat"]) if c["count"]}
    assert cells == {("cat", "cat"), ("cat", "ant"), ("ant", "ant")}
    assert solved.accuracies().tolist() == [2 / 3]


def test_auc_is_scikit_learns_ties_included():
    torch.manual_seed(0)
    episodes, logits = draw_many(MEMBERS, 3, 1, 6, 4), torch.randn(4, 9, 3).repeat(1, 2, 1)
    expected = [
        roc_auc_score(answers, scores.double().softmax(-1), multi_class="ovr")
        for answers, scores in zip(episodes.answers, logits, strict=True)
    ]
    assert one_against_rest(Solved(episodes, logits)) == pytest.approx(expected)

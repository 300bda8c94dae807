import numpy as np
import pytest
import torch

from earmark.pipeline.models.rescorer import FEATURES, Rescorer, RescorerConfig, describe_examples
from earmark.pipeline.training.calibration import Detections, fit_rescorer, log_odds, miss_costs
from earmark.pipeline.training.events import categories


def detections(episodes=200, events=20):
    """In the second half of the episodes the cosine tells what is right; in the first it misleads."""
    random = torch.Generator().manual_seed(0)
    task = torch.zeros(episodes, FEATURES)
    task[:, -1], task[episodes // 2 :, 1] = 1, 2
    episode = torch.arange(episodes).repeat_interleave(events)
    right, noise = (
        torch.rand(len(episode), generator=random) < 0.5,
        torch.randn(2, len(episode), generator=random),
    )
    broad = task[episode, 1] > 0
    logit = torch.where(broad, 0, 2 * right - 1) + noise[0]
    cosine = 0.4 + torch.where(broad, 0.4 * right - 0.2, 0.1 - 0.2 * right) + 0.2 * noise[1]
    truths = right.view(episodes, -1).sum(1)
    return Detections(task, truths, torch.ones(episodes), logit, cosine, right.float(), episode)


def fitted(found, miss_cost):
    rescorer = Rescorer(RescorerConfig(semantic_gain=1))
    return rescorer, fit_rescorer(rescorer, found, miss_cost)


def test_the_fit_does_not_depend_on_its_start_unless_there_is_nothing_to_fit():
    found, other = detections(episodes=4_000), Rescorer(RescorerConfig(semantic_gain=1))
    other.out.bias.data = torch.tensor([0.3, -1, 2])
    fit_rescorer(other, found._replace(**{name: getattr(found, name)[:0] for name in found._fields[3:]}), 0.2)
    assert other.out.bias.tolist() == pytest.approx([0.3, -1, 2])
    fit_rescorer(other, found, 0.2)
    assert torch.allclose(other(found.task), fitted(found, 0.2)[0](found.task), atol=0.15)


def test_the_semantic_embedding_gets_weight_only_where_it_helps():
    found = detections()
    rescorer, figures = fitted(found, miss_cost=0.2)
    narrow, broad = rescorer(found.task[[0, -1]])[:, 2].tolist()
    assert narrow == 0 and broad > 3
    assert figures["episode_f1"] > 0.8


def test_a_higher_miss_cost_reports_more():
    found = detections()
    fewer, more = ((log_odds(fitted(found, cost)[0], found) > 0).sum() for cost in (0.02, 1))
    assert fewer < more


def test_a_miss_costs_one_false_alarm_in_an_easy_episode_and_more_in_a_hard_one():
    logit, right = torch.tensor([9.0] * 100 + [9.0, -9.0] * 50), torch.tensor([1.0] * 100 + [1.0, 0.0] * 50)
    episode = torch.arange(2).repeat_interleave(100)
    found = Detections(torch.zeros(2, FEATURES), torch.tensor([100, 150]), None, logit, None, right, episode)
    assert miss_costs(found).tolist() == pytest.approx([1, 3], abs=0.02)  # F1 is 1 and 0.5


def test_the_examples_are_described_the_same_in_any_order():
    logits, lengths = torch.tensor([1.0, 2, 6]), torch.tensor([0.5, 1, 2])
    first, second = (
        describe_examples(logits[order], lengths[order], torch.tensor(1.0))
        for order in ([0, 1, 2], [2, 0, 1])
    )
    assert first.tolist() == pytest.approx(second.tolist(), abs=1e-6)
    assert first.tolist() == pytest.approx([1, 1.6, 1 / 3, 1], abs=1e-6)


def test_one_misplaced_example_cannot_take_the_description_out_of_range():
    far, farther = (
        describe_examples(torch.tensor([logit, 1, 1]), torch.tensor([length, 5, 5]), torch.tensor(1.0))
        for logit, length in ((-12.0, 0.3), (-30.0, 0.01))
    )
    assert far.tolist() == farther.tolist()


def test_a_category_takes_one_event_from_each_of_several_recordings_of_one_kind():
    recording = np.arange(120).repeat(2)
    spans = np.column_stack([recording, 0 * recording, np.tile([5_000, 9_000], 120)])
    kind = recording % 4
    found = categories(torch.eye(4)[kind], spans, 0, np.random.default_rng(0))
    assert found.shape == (120, 12) and (spans[found, 2] == 9_000).all()
    assert all(len(set(kind[row])) == 1 and len(set(recording[row])) == 12 for row in found)
    assert not len(categories(torch.eye(4)[kind], spans, len(spans) - 20, np.random.default_rng(0)))

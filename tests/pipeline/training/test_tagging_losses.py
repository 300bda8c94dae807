import math

import pytest
import torch

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.models.backbones import Architecture
from earmark.pipeline.models.teacher import Teacher
from earmark.pipeline.training.batches import TaggingBatch
from earmark.pipeline.training.recipe import Augmentation
from earmark.pipeline.training.tagging import Distil, Distillation, cross_entropy, divergence, new_tagger
from fixtures.tagging import SMALL


def test_cross_entropy_sums_classes_and_averages_clips():
    assert float(cross_entropy(torch.zeros(2, 3), torch.eye(2, 3))) == pytest.approx(3 * math.log(2))


def test_divergence_is_the_teachers_kl_for_each_class_times_the_squared_temperature():
    teacher = torch.tensor([[2 * math.log(4), 0.0]])  # At temperature 2: 0.8 and 0.5.
    expected = 4 * (0.8 * math.log(0.8 / 0.5) + 0.2 * math.log(0.2 / 0.5))
    assert float(divergence(torch.zeros(1, 2), teacher, 2)) == pytest.approx(expected, rel=1e-5)
    assert float(divergence(teacher, teacher, 2)) == 0


def test_a_student_learns_an_external_teachers_own_labels_too(tiny_corpus):
    class Wider(Teacher):
        own_labels = 7

        def forward(self, audio):
            return torch.ones(len(audio), 15 + 7)

    student, _ = new_tagger(Architecture(**SMALL), None, Corpus(tiny_corpus))
    objective = Distil(student, Augmentation(), Wider(), Distillation(weight=0.25))
    losses = objective(TaggingBatch(torch.randn(2, 8000), torch.eye(2, 15)))
    losses["loss"].backward()
    torch.testing.assert_close(losses["loss"], 0.75 * losses["labels"] + 0.25 * losses["teacher"])
    assert (objective.beyond.bias.grad < 0).all()

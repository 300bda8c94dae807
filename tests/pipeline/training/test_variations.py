import pytest
import torch

from earmark.pipeline.training.variations import add_class_variants, excerpt, shift


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_a_variant_of_a_class_is_a_class_of_its_own():
    clip = torch.arange(6.0).view(1, 2, 3)
    clips, targets = add_class_variants(
        clip.expand(20, -1, -1), torch.tensor([[0.0, 1]]).expand(20, -1), ("inverted",)
    )
    assert set(targets.argmax(1).tolist()) == {1, 3}
    assert all(
        own.equal(clip[0].flip(0) if row[3] else clip[0]) for own, row in zip(clips, targets, strict=True)
    )


def test_a_shift_rolls_each_clip_by_its_own_amount():
    rolled = shift(torch.arange(3.0).expand(30, 1, 3))
    assert {tuple(clip[0].tolist()) for clip in rolled} == {(0, 1, 2), (1, 2, 0), (2, 0, 1)}


def test_an_excerpt_holds_the_sound_wherever_it_falls():
    clips = torch.zeros(200, 2, 50)
    clips[:, :, 30] = 1
    places = excerpt(clips, 10)[:, 0].nonzero()
    assert places[:, 0].tolist() == list(range(200))
    assert set(places[:, 1].tolist()) == set(range(10))

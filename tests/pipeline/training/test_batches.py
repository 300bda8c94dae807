from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.training.augment import change_gain, change_speed, draw_speeds, mixup, spec_augment
from earmark.pipeline.training.batches import BalancedOrder, Batches, loud_start
from earmark.pipeline.training.recipe import Augmentation, Recipe


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_speeds_span_ten_percent_each_way():
    assert set(draw_speeds(500, Augmentation())) == set(range(36, 45))


def test_a_faster_clip_is_higher():
    tone = torch.sin(2 * torch.pi * 1000 * torch.arange(17_600) / 16_000)
    played = change_speed(tone.expand(4, -1), [36, 40, 40, 44], 16_000)
    assert torch.fft.rfft(played).abs().argmax(dim=1).tolist() == [900, 1000, 1000, 1100]


def test_gain_spans_twenty_decibels_each_way():
    decibels = 20 * change_gain(torch.ones(2000, 1), 20).log10()
    assert (float(decibels.min()), float(decibels.max())) == pytest.approx((-20, 20), abs=0.2)


def test_mixup_blends_frame_labels_in_the_shares_of_their_audio():
    audio, targets = mixup(torch.eye(16), torch.eye(16)[:, None].expand(-1, 3, -1), alpha=1.0)
    assert (audio.count_nonzero(dim=1) == 2).sum() > 10
    torch.testing.assert_close(audio.sum(dim=1), torch.ones(16))
    torch.testing.assert_close(targets, audio[:, None].expand(-1, 3, -1))


def test_spec_augment_hides_whole_bands_and_frames_within_its_limits():
    hidden = spec_augment(torch.ones(200, 64, 100), masks=1, bands=8, frames=20, fill=0.5) == 0.5
    bands, frames = hidden.all(dim=2), hidden.all(dim=1)
    assert torch.equal(hidden, bands[:, :, None] | frames[:, None])
    assert 6 <= bands.sum(dim=1).max() <= 8
    assert 15 <= frames.sum(dim=1).max() <= 20
    assert len(bands.unique(dim=0)) > 50


def test_a_rare_class_is_drawn_as_often_as_a_common_one_and_no_clip_is_missed():
    members = [np.arange(20), np.array([], int), np.array([20, 21])]
    order = BalancedOrder(SimpleNamespace(classes="abc", members=members.__getitem__), seed=0)
    drawn = Counter(clip for step in range(5) for clip in order.share(step, 8))
    assert drawn == dict.fromkeys(range(20), 1) | {20: 10, 21: 10}


def test_a_crop_holds_the_one_sound_in_a_silent_clip_wherever_it_falls():
    audio = np.zeros(80_000, np.float32)
    audio[48_000:49_600] = 1
    starts = [loud_start(audio, 16_000) for _ in range(200)]
    assert all(audio[start : start + 16_000].sum() == 1600 for start in starts)
    assert max(starts) - min(starts) > 12_000


@pytest.mark.parametrize("seconds", [0.5, 1.5])
def test_without_augmentation_a_batch_is_the_crops_that_it_reports(tiny_corpus, seconds):
    clips, reported = Corpus(tiny_corpus).clips("train"), []
    recipe = Recipe(batch_size=4, seconds=seconds, augmentation=Augmentation(speed=0, mixup=0, gain_db=0))
    audio, _ = Batches(clips, recipe, 0, lambda crops: reported.extend(crops) or np.zeros(4))(3)
    for row, crop in zip(audio.cpu().numpy(), reported, strict=True):
        padded = np.pad(clips.read(crop.clip), (0, len(row)))
        np.testing.assert_array_equal(row, padded[crop.start : crop.start + len(row)])

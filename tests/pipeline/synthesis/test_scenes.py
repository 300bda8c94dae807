import numpy as np
import pytest
import torch

from earmark.pipeline.synthesis.acoustics import Target, draw_acoustics, record
from earmark.pipeline.synthesis.bank import Kind, SoundBank, interpolate
from earmark.pipeline.synthesis.levels import trim
from earmark.pipeline.synthesis.rooms import reflections, responses, reverberate
from earmark.pipeline.synthesis.scenes import draw_events, mix_dry
from earmark.pipeline.synthesis.speech import trim_silence
from earmark.pipeline.synthesis.stretching import with_stretched_takes
from earmark.pipeline.synthesis.takes import load_labels, load_takes, save_takes
from earmark.pipeline.synthesis.words import similar_words


def test_a_moment_is_the_same_part_of_the_sound_in_every_rendering():
    ramp = np.linspace(0, 1, 4_000, dtype=np.float32)
    bank = SoundBank([(Kind([[ramp, ramp[::2].copy()]], speed=(1, 1), drift=0.05), 1)])
    torch.manual_seed(0)
    dry_mix = mix_dry(bank, draw_events(bank, rows=8, slots=3, samples=16_000), 16_000)
    assert (dry_mix.dry[dry_mix.slot < 0] == 0).all()
    for row in range(8):
        inner = (dry_mix.slot[row] == 0) & (dry_mix.moment[row] > 0.05) & (dry_mix.moment[row] < 0.2)
        slope = dry_mix.dry[row, inner] / dry_mix.moment[row, inner]
        assert inner.sum() > 1_000
        assert slope.std() / slope.mean() < 0.01


def test_most_scenes_of_words_keep_to_one_family_and_one_speed():
    sound = [np.ones(800, np.float32)]
    bank = SoundBank([(Kind([sound] * 3, (1, 2), 0), 1e-9), (Kind([sound] * 40, (1, 2), 0, family=5), 1)])
    torch.manual_seed(0)
    events = draw_events(bank, rows=200, slots=5, samples=16_000)
    members = (events.sound - 3).sort(1).values
    related = (members == members[:, :1] // 5 * 5 + torch.arange(5)).all(1)
    assert 0.7 < related.float().mean() < 0.95
    assert (events.speed[related].std(1) == 0).all()
    assert (events.speed[~related].std(1) > 0).all()


def test_splines_pass_through_the_samples_and_follow_a_line_between_them():
    samples = torch.tensor([0.0, 1, 2, 3, 4, 5])
    read = interpolate(samples, torch.tensor(1), torch.tensor([0, 0.25, 2]))
    assert read.tolist() == pytest.approx([1, 1.25, 3])


def test_a_room_has_the_ratio_of_direct_sound_that_was_asked_for():
    click = torch.zeros(4, 30_000)
    click[:, 100] = 1
    wet = reverberate(click, responses(reflections(4), direct_db=(10, 10)))
    assert wet[:, :100].abs().max() < 1e-5
    assert wet[:, 101:].square().sum(1).tolist() == pytest.approx([0.1] * 4, rel=0.05)


def test_the_same_acoustics_colour_a_sound_alike_and_others_do_not():
    torch.manual_seed(0)
    target, rooms = Target(*(torch.full((6, 1), value) for value in (8_000.0, 10.0, 1.0))), reflections(9)
    here, there = (draw_acoustics(target, [(0, 10)], 0, torch.randn(6, 16_000), rooms) for _ in range(2))
    sound = torch.randn(1, 6, 16_000)
    first, again, moved = (
        record(sound, each, target, torch.full((6, 1), 60)) for each in (here, here, there)
    )
    assert torch.cosine_similarity(first, again).min() > 0.999
    assert torch.cosine_similarity(first, moved).max() < 0.95


def test_stretched_takes_differ_in_length_and_keep_their_pitch():
    tone = np.sin(2 * np.pi * 1_000 / 16_000 * np.arange(8_000), dtype=np.float32)
    takes = with_stretched_takes([tone], 4, np.random.default_rng(0))
    assert takes[0] is tone and len({len(take) for take in takes}) == 4
    pitches = [abs(np.fft.rfft(take, 16_000)).argmax() for take in takes]
    assert pitches == pytest.approx([1_000] * 4, abs=5)
    assert len(with_stretched_takes([tone[:800]], 4, np.random.default_rng(0))) == 1


def test_a_spoken_take_loses_its_silence_and_none_of_the_word():
    random = np.random.default_rng(0)
    take = 1e-4 * random.standard_normal(16_000, np.float32)
    take[3_333:9_000] += random.standard_normal(5_667) * np.geomspace(0.5, 0.005, 5_667)
    assert 5_000 < len(trim_silence(take)) < 6_200
    np.testing.assert_array_equal(trim(trim_silence(take)), trim(take))


def test_made_up_words_are_many_and_never_digits():
    random = np.random.default_rng(0)
    words = {word for _ in range(4_000) for word in similar_words(random)}
    assert len(words) > 10_000
    assert not words & {tuple(each.split()) for each in ("w ah1 n", "t uw1", "f ay1 v", "ey1 t", "n ay1 n")}
    assert ("t", "iy1") in words


def test_takes_come_back_grouped_as_they_were_saved(tmp_path):
    sounds = [[np.ones(3, np.float32), -np.ones(5, np.float32)], [np.ones(2, np.float32)]]
    save_takes(sounds, [7, 3], tmp_path)
    assert load_labels(tmp_path) == [7, 3]
    assert [[take.tolist() for take in sound] for sound in load_takes(tmp_path)] == [
        [[1] * 3, [-1] * 5],
        [[1] * 2],
    ]

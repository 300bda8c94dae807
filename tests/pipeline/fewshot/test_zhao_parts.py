import librosa
import numpy as np
import pytest
import torch
from numpy.lib.stride_tricks import sliding_window_view
from torch import nn

from earmark.pipeline.evaluation.published import TABLE_I, TABLE_III
from earmark.pipeline.fewshot.adaptive import TaskAdaptive
from earmark.pipeline.fewshot.learner import METHODS, Learner, LearnerConfig
from earmark.pipeline.fewshot.method import Shape
from earmark.pipeline.fewshot.names import METRICS, MethodName
from earmark.pipeline.models.attention import Attention
from earmark.pipeline.models.encoder import Encoder, EncoderConfig, loudness_weighted_pool
from earmark.pipeline.training.augment import masked_mixup, zhao_masks
from earmark.pipeline.training.episodic import EpisodeBatch, EpisodeLoss


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def test_the_spectrogram_has_librosas_bands_and_the_convnet_pools_it_to_8_by_10():
    audio, encoder = torch.randn(1, 80_000) / 10, Encoder(EncoderConfig())
    frames = sliding_window_view(np.pad(audio[0], 1024), 2048)[::497]
    power = abs(np.fft.rfft(frames * np.hanning(2049)[:-1]).T) ** 2
    expected = np.log1p(10_000 * librosa.filters.mel(sr=16_000, n_fft=2048) @ power)[:, :160]
    np.testing.assert_allclose(encoder.spectrogram(audio)[0], expected, atol=1e-3)
    encoder.spectrogram.calibrate(audio)
    scored = encoder.spectrogram(audio)
    assert torch.std_mean(scored) == pytest.approx((1, 0), abs=1e-4)
    np.testing.assert_allclose(encoder.spectrogram.power(scored)[0], np.expm1(expected) / 10_000, rtol=2e-3)
    assert encoder.body(scored).shape == (1, 128, 8, 10)


def test_attention_starts_open_and_gates_channels_and_frames():
    attention, maps = Attention(2), torch.ones(1, 2, 1, 3)
    assert attention(maps).equal(maps)
    attention.channel[-1].bias.data = torch.tensor([1, 1 / 3]).log()  # Gates of 1 and 1/2.
    attention.temporal.weight.data[0, 0, 0] = np.log(3)  # 3/2 wherever a frame comes before.
    assert attention(maps).flatten().tolist() == pytest.approx([1, 1.5, 1.5, 0.5, 0.75, 0.75])


def test_masks_are_two_runs_of_up_to_36_bands_and_two_of_up_to_24_frames():
    hidden = zhao_masks(torch.ones(500, 128, 160)) == 0
    assert 60 < hidden.all(2).sum(1).max() <= 72
    assert 40 < hidden.all(1).sum(1).max() <= 48


def test_mixup_blends_targets_as_it_blends_clips():
    levels = torch.arange(1.0, 201)
    mixed, targets = masked_mixup(levels[:, None, None].expand(-1, 40, 40), torch.eye(200))
    torch.testing.assert_close(mixed.amax((1, 2)), targets @ levels)
    assert 0.2 < (targets.amax(1) < 0.9).float().mean() < 0.45  # A third of Beta(0.2, 0.2) is in 0.1 to 0.9.


def test_the_published_mask_is_a_softmax_over_channels_of_the_stacked_class_means():
    module = TaskAdaptive(Shape(2, 1, 1), ways=2)
    module.projector = nn.Conv2d(2, 2, 1, bias=False)
    module.projector.weight.data = 2**0.5 * torch.eye(2)[..., None, None]  # Undoes the division.
    extracted = torch.tensor([0, 2 * np.log(3), 0], dtype=torch.float32).view(1, 3, 1, 1, 1)
    mask = module(extracted, torch.tensor([[[1.0, 0], [1, 0], [0, 1]]]))
    assert mask.flatten().tolist() == pytest.approx([1.5, 0.5])


@pytest.mark.parametrize(("ways", "order_free"), [(3, False), (None, True)])
def test_only_the_variant_ignores_class_order(ways, order_free):
    module = TaskAdaptive(Shape(4, 2, 1), ways).eval()
    maps, labels = torch.rand(3, 4, 2, 1), torch.eye(3)[None]
    reshaped, extracted = module.describe(maps)
    assert (module(extracted[None], labels) * reshaped).equal(maps[None]), "it starts as the identity"
    nn.init.normal_(module.projector.weight)
    masks = module(extracted[None], labels), module(extracted[None], labels.roll(1, 2))
    assert torch.allclose(*masks, atol=1e-5) == order_free


def test_a_name_selects_the_parts():
    assert MethodName.parse("TA+TPN+DA (temporal&channel)") == ("TA", "TPN", True, True)
    assert MethodName.parse("ProtoNet+AS") == (None, "ProtoNet+AS", False, False)
    assert set(METRICS) == set(METHODS) and set(TABLE_III) < set(TABLE_I)
    with pytest.raises(ValueError, match=r"'Protonet' is not a method.*ProtoNet"):
        MethodName.parse("Protonet")


@pytest.mark.parametrize("name", [*TABLE_I, *(f"OrderFreeTA+{metric}" for metric in METRICS)])
def test_every_row_and_the_module_on_every_method_can_learn_a_task(name):
    convnet = EncoderConfig(channels=(4, 4), pools=(2, 2), attention=MethodName.parse(name).attention)
    config = LearnerConfig(
        method=name, ways=3, encoder="convnet", convnet=convnet, inputs=(12, 12), samples=1
    )
    objective, labels = EpisodeLoss(Learner(config)), torch.eye(3)
    sounds = torch.randn(3, 12, 12)
    task = EpisodeBatch(
        sounds, labels[None], sounds.repeat(2, 1, 1) + torch.randn(6, 12, 12), labels.repeat(2, 1)
    )
    optimiser, losses = torch.optim.Adam(objective.parameters(), 0.001), []
    for _ in range(4):
        optimiser.zero_grad()
        losses.append(objective(task)["loss"])
        losses[-1].backward()
        optimiser.step()
    assert losses[-1] < losses[0]
    assert all(parameter.grad is not None for parameter in objective.parameters())


def test_pooling_weighs_frames_by_their_loudness_and_ignores_silence():
    maps = torch.tensor([1.0, 2, 100]).expand(1, 1, 4, 3)
    pooled = loudness_weighted_pool(maps, torch.tensor([[[16.0, 1, 0]]]))  # Weights of 2/3, 1/3 and none.
    assert pooled.flatten().tolist() == pytest.approx([2**0.5] * 4, rel=1e-4)


def test_a_convnet_needs_a_pool_for_each_block():
    with pytest.raises(ValueError, match="one number for every block"):
        EncoderConfig(channels=(8, 8))

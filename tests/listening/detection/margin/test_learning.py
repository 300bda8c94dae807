import numpy as np
import pytest
import torch
from torch.nn import functional as F

from earmark.listening.detection.margin import augmentation, loss
from earmark.listening.detection.margin.classifier import Parts, distinct, learn
from earmark.listening.detection.margin.network import CHANNELS, TAPS, Network
from earmark.listening.detection.matcher import Span
from earmark.listening.runtime.vectors import unit


@pytest.fixture
def random():
    return np.random.default_rng(0)


def torch_maps(weights, windows):
    """The same network from torch's own layers: its input, each feature map, and the logits."""
    projection, *kernels, read_out = weights
    maps = [windows, windows @ projection]
    for depth, kernel in enumerate(kernels):
        taps = kernel[:-1].view(TAPS, CHANNELS, CHANNELS).flip(0).permute(2, 1, 0)
        past = F.pad(maps[-1].mT, ((TAPS - 1) * 2**depth, 0))
        maps.append(maps[-1] + F.conv1d(past, taps, kernel[-1], dilation=2**depth).relu().mT)
    return maps, maps[-1].flatten(1) @ read_out[:-1, 0] + read_out[-1]


@pytest.mark.parametrize("frames", [1, 3, 9])
def test_the_hand_written_gradients_are_those_of_the_large_margin_loss(random, frames):
    windows = random.standard_normal((12, frames, 20), np.float32)
    signs = np.resize(np.array([1, -1], np.float32), 12)
    network = Network.start(windows, 2, random)
    network.weights[-1] *= 20

    weights = [torch.tensor(weight, requires_grad=True) for weight in network.weights]
    maps, logits = torch_maps(weights, torch.tensor(windows, requires_grad=True))
    gradient_norms = torch.stack(
        [slope.norm(dim=(1, 2)) for slope in torch.autograd.grad(logits.sum(), maps, retain_graph=True)]
    )
    gap = torch.tensor(signs) * logits
    hinge = (loss.MARGIN - gap / (gradient_norms + loss.EPSILON)).relu()
    assert 0 < (hinge > 0).float().mean() < 1
    (hinge.mean() + loss.CROSS_ENTROPY * F.softplus(-gap).mean()).backward()

    trace = network.trace(windows)
    np.testing.assert_allclose(trace.logits, logits.detach(), atol=1e-4)
    np.testing.assert_allclose(trace.gradient_norms, gradient_norms, rtol=1e-4)
    for found, weight in zip(loss.gradients(trace, signs), weights, strict=True):
        np.testing.assert_allclose(found, weight.grad, atol=1e-4)


def numbered(windows, frames):
    return np.tile(np.arange(frames, dtype=np.float32)[:, None], (windows, 1, 1))


def test_masking_hides_one_run_of_at_least_a_third(random):
    hidden = augmentation.masked(numbered(200, 9), np.array([[-1]], np.float32), random)[..., 0] < 0
    assert set(hidden.sum(axis=1)) == set(range(3, 10))
    assert (np.diff(hidden, prepend=False, append=False).sum(axis=1) == 2).all()


@pytest.mark.parametrize("frames", [3, 4, 20])
def test_shuffling_keeps_every_frame_and_moves_most(random, frames):
    orders = augmentation.shuffled(numbered(100, frames), random)[..., 0]
    assert (np.sort(orders) == np.arange(frames)).all()
    assert (orders == np.arange(frames)).mean(axis=1).max() <= 1 / 3


def test_time_shifts_move_the_window_by_less_than_a_frame_around_the_span():
    clock = np.stack([np.arange(1_000), np.ones(1_000)], axis=1).astype(np.float32)
    windows = augmentation.time_shifted(clock, Span(400, 464), 3, (0, -25), lambda mel: mel[:, ::32])
    times = (windows[..., 0] / windows[..., 1])[:, augmentation.CONTEXT : -augmentation.CONTEXT]
    np.testing.assert_allclose(times, [[400, 432, 464], [375, 407, 439]], rtol=1e-5)


def test_edits_repeat_and_reverse_the_span_before_it_is_embedded(random):
    clock = np.stack([np.arange(1_000), np.ones(1_000)], axis=1).astype(np.float32)
    example = clock, Span(400, 464), 3, lambda mel: mel[:, ::32]
    repeated, reordered = augmentation.repeated(*example), augmentation.reordered(*example, random)
    first, second = (repeated[..., 0] / repeated[..., 1])[:: len(augmentation.REPEAT_SHIFTS)].round()
    assert (first.tolist(), second.tolist()) == ([400, 432, 400], [400, 432, 464])
    backwards = reordered[augmentation.CONTEXT]
    assert (backwards[:, 0] / backwards[:, 1]).round().tolist() == [463, 431, 464]


@pytest.fixture
def world(random):
    """`play` lays notes out as noisy frames; note 0 is the background."""
    notes = unit(random.random((12, 40), np.float32) ** 4)

    def play(tune, takes):
        clean = notes[[0, 0, 0, *tune, 0, 0, 0]]
        return unit(clean + 0.1 * random.random((takes, *clean.shape), np.float32))

    return play


def unchanged(frames, uniform):
    return frames


TUNE = [1, 2, 3, 4, 5, 6]


def test_a_sequence_is_learnt_without_negatives_and_its_order_matters(world):
    classifier = learn(world(TUNE, 3)[:, None], unchanged)
    assert classifier.scores(world(TUNE, 5)).argmax(axis=1).tolist() == [3] * 5
    assert classifier.best(world(TUNE, 5)).min() > 0.5
    for other in (TUNE[::-1], [4, 5, 6, 1, 2, 3], [1, 2], [7, 8, 9, 10, 11, 7], [0] * 6):
        assert classifier.best(world(other, 5)).max() < 0.25


def test_real_negatives_reject_a_near_miss_that_otherwise_lies_on_the_boundary(world):
    examples, near_miss = world(TUNE, 3)[:, None], [1, 2, 3, 7, 5, 6]
    takes = world(near_miss, 20)
    assert learn(examples, unchanged).best(takes).max() > 0
    classifier = learn(examples, unchanged, world(near_miss, 2)[:, None])
    assert classifier.best(takes).max() < 0
    assert classifier.best(world(TUNE, 5)).min() > 0.5


def test_a_reordering_that_changes_nothing_is_not_a_negative(world):
    positives, backwards = world(TUNE, 20), world(TUNE[::-1], 2)
    np.testing.assert_array_equal(distinct(np.concatenate([positives[:2], backwards]), positives), backwards)


@pytest.mark.parametrize("part", Parts._fields)
def test_each_ablation_really_takes_something_away(world, part):
    def smeared(frames, uniform):
        return frames + 0.2 * uniform[:, None]

    examples, recording = world(TUNE, 4).reshape(2, 2, 12, 40), world(TUNE, 1)
    whole, ablated = (learn(examples, smeared, parts=parts) for parts in (Parts(), Parts(**{part: False})))
    assert not np.allclose(whole.scores(recording), ablated.scores(recording), atol=0.01)

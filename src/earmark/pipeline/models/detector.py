"""The detector: compares each frame with the examples' frames, and predicts events from the similarities.

The layers after the comparison see similarities rather than spectra, which is why they generalise to sounds
unlike any in training. docs/methods/detection.md has a diagram.
"""

from collections.abc import Iterable
from typing import NamedTuple, cast

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.listening.runtime.timing import ANCHOR_REACH
from earmark.pipeline.models.embedding import PARTS, split
from earmark.pipeline.models.layers import Temporal, block, running_max
from earmark.pipeline.settings import Settings

SILENCE = 1e-20
"""A frame below this power is digital silence, or lies outside the recording."""
SEGMENTS, FLANK_KEYS = 16, 2
KEYS = SEGMENTS + 2 * FLANK_KEYS
"""Each example is resampled to SEGMENTS keys, plus FLANK_KEYS of context on each side."""
ROWS, DEPTH = 12, 8
"""A spectral view (a feature space that keeps a frequency axis) has ROWS bands of DEPTH channels."""
VIEW_CHANNELS = 2, 4, 8, 16
"""How each spectral view divides its ROWS * DEPTH values between channels and bands."""
POOLED = 64
"""The dimension of a pooled view, which has no frequency axis."""
VIEWS = 4
"""The number of spectral views, and of pooled views."""
CONTEXT_KEYS, NEGATIVE_KEYS = 80, 320
"""The most keys from unlabelled frames and from labelled negatives. The most target-like frames are kept."""
UNUSED = 1 << 24
"""The frame index of an empty key, which sorts after every real one."""
OWN = 16
"""The number of a frame's own features that reach the head beside its similarities."""


class DetectorConfig(Settings):
    width: PositiveInt = 96
    """Of the temporal blocks."""


class Frames(NamedTuple):
    """Audio as the detector takes it, on the frames of one `Scale`."""

    power: Tensor
    """(episode, band, frame)"""
    embedding: Tensor
    """(episode, frame, dimension); zero where there is none."""


class Support(NamedTuple):
    """The labels of the support audio."""

    marks: Tensor
    """Onsets and offsets in frames: (episode, example, 2). An unused place has no length."""
    context: Tensor
    """1 on the unmarked frames, which are probably not the sound: (episode, frame)."""
    negative: Tensor
    """1 on the frames that are labelled as negatives."""


class Maps(NamedTuple):
    """The encoder's outputs, before they are weighted for a task.

    Frames are the last axis here and in the comparison, which lets onnxruntime vectorise every reduction.
    """

    spectral: Tensor
    """(episode, VIEWS, ROWS * DEPTH, frame), from the spectrogram itself and from three convolutions."""
    deep: Tensor
    """(episode, channel, ROWS, frame)"""
    embedded: Tensor
    """(episode, part * POOLED, frame)"""
    activity: Tensor


class Views(NamedTuple):
    spectral: Tensor
    pooled: Tensor
    """Both unit vectors: (episode, VIEWS, dimension, frame)."""
    own: Tensor
    """What the head is told of a frame beside its similarities: (episode, OWN + 1, frame)."""


class EncodedSupport(NamedTuple):
    """All that a search needs of the examples. The field names are the ONNX files' input and output names."""

    weights: Tensor
    """The task-adaptive mask: (episode, feature, 1)."""
    spectral_keys: Tensor
    pooled_keys: Tensor
    """(episode, VIEWS, key, dimension): the examples' keys, then the context's, then the negatives'."""
    examples: Tensor
    """Each example's share of their mean: (episode, example)."""
    context: Tensor
    negatives: Tensor
    """Which keys are in use: (episode, key)."""
    modulation: Tensor
    """A scale and a shift for the head, and the median example's length: (episode, 1, 2 * width + 1)."""


class DetectorOutput(NamedTuple):
    logits: Tensor
    """The logit that each frame of the query is an event's anchor: (episode, frame)."""
    distances: Tensor
    """From each frame to that event's onset and offset: (episode, frame, 2)."""
    preliminary: Tensor
    """The logits before the head is conditioned on the examples."""
    examples: Tensor
    """Each example's preliminary logit when it is left out: (episode, example)."""


def levels(power: Tensor) -> Tensor:
    """Gain-invariant input: log power relative to each band's recent floor and to the local peak, and that
    peak relative to the recent one.

    (episode, band, frame) -> (episode, 3, band, frame), zero where nothing was recorded.
    """
    loudest = power.amax(1, keepdim=True)
    recorded = (loudest > SILENCE).float()
    peak = running_max(loudest, (10, 0)) + SILENCE
    top, recent = peak.log(), (running_max(loudest, (96, 0)) + SILENCE).log()
    level = torch.log(power / peak + 2e-5) + top
    floor, count = level * recorded, recorded
    for shift in (1, 2, 4):
        floor, count = floor + _delayed(floor, shift, 0), count + _delayed(count, shift, 0)
    floor = torch.where(count > 0, floor / count.clamp(min=1), 1e3)
    for shift in (4, 8, 16, 32, 32):
        floor = floor.minimum(_delayed(floor, shift, 1e3))
    rise = (level - floor.maximum(recent - 13)).clamp(-2, 14)
    fall = (top - recent).clamp(min=-12).expand_as(level)
    return torch.stack([rise, level - top + 5, fall], 1) * (recorded[:, None] / 4)


def _delayed(values: Tensor, frames: int, fill: float) -> Tensor:
    return F.pad(values, (frames, 0), value=fill)[..., :-frames]


def anchors(spans: Tensor) -> Tensor:
    """The frame that detects each event (..., 2): its centre, but within ANCHOR_REACH of its offset."""
    return spans.mean(-1).maximum(spans[..., 1] - ANCHOR_REACH)


def key_weights(marks: Tensor, frames: Tensor) -> Tensor:
    """Triangular weights that resample each example to its keys: (episode, example, KEYS, frame)."""
    onset, length = marks[..., :1], marks[..., 1:] - marks[..., :1]
    segments = (torch.arange(SEGMENTS, device=marks.device) + 0.5) / SEGMENTS
    flanks = (torch.arange(FLANK_KEYS, device=marks.device) + 0.7) / 6
    centres = onset + length * torch.cat([-flanks.flip(0), segments, 1 + flanks])
    weights = (1 - (frames - centres[..., None]).abs() / (length[..., None] / SEGMENTS).clamp(min=1)).clamp(
        min=0
    )
    return weights / (weights.sum(-1, keepdim=True) + 1e-6)


class DetectorNetwork(nn.Module):
    def __init__(self, config: DetectorConfig) -> None:
        super().__init__()
        self.config, width = config, config.width
        self.first = block(nn.Conv2d(3, 16, (4, 3), (2, 1), 1, bias=False))
        self.second = block(nn.Conv2d(16, 32, (4, 3), (2, 1), 1, bias=False))
        self.third = block(nn.Conv2d(32, 32, 3, dilation=(1, 2), bias=False))
        self.fourth = block(nn.Conv2d(32, 48, (4, 1), (2, 1), (1, 0), bias=False))
        self.projections = nn.ModuleList(
            nn.Conv2d(*sizes, 1) for sizes in zip((16, 32, 48), VIEW_CHANNELS[1:], strict=True)
        )
        self.across_bands = nn.Linear(64, POOLED + OWN)
        self.parts = nn.ModuleList(nn.Linear(size, POOLED) for size in PARTS.values())
        self.band_mask = nn.Sequential(
            nn.Conv1d(96, 64, 3, padding=1), nn.ReLU(), nn.Conv1d(64, VIEWS * DEPTH + 1, 3, padding=1)
        )
        embedded = len(PARTS) * POOLED
        self.embedding_mask = nn.Sequential(nn.Linear(3 * embedded, 128), nn.ReLU(), nn.Linear(128, embedded))
        self.read = nn.Linear(2 * VIEWS * (2 * KEYS + 4) + OWN + 1, width)
        self.trunk = Temporal(width, ((1, 1), (2, 2), (4, 4), (11, 5)))
        self.preliminary = nn.Linear(width, 1)
        self.condition = nn.Sequential(
            nn.Linear(3 * width + 10, 2 * width), nn.ReLU(), nn.Linear(2 * width, 2 * width)
        )
        self.head = Temporal(width, ((1, 1), (10, 0), (32, 0), (3, 1)))
        self.out = nn.Linear(width, 3)
        with torch.no_grad():
            self.out.weight *= 0.1
            self.out.bias[0] = self.preliminary.bias[0] = -3
        self.to(memory_format=torch.channels_last)

    def encode(self, audio: Frames) -> Maps:
        with torch.autocast(audio.power.device.type, enabled=False):
            spectrogram = levels(audio.power).contiguous(memory_format=torch.channels_last)
        first = self.first(spectrogram)
        second = self.second(first)
        third = second + self.third(F.pad(second, (4, 0, 1, 1)))
        layers = zip(self.projections, (first, third, self.fourth(third)), strict=True)
        plain = spectrogram[:, :2] - 0.7 * spectrogram[:, :2].mean(2, keepdim=True)
        views = [plain.to(first.dtype), *(project(maps) for project, maps in layers)]
        *parts, activity = split(audio.embedding)
        embedded = [
            _pointwise(project, 8 * part.transpose(-1, -2))
            for project, part in zip(cast(Iterable[nn.Linear], self.parts), parts, strict=True)
        ]
        spectral = torch.stack([view.flatten(1, 2) for view in views], 1)
        return Maps(spectral, third, torch.cat(embedded, 1), activity.transpose(-1, -2) / 4)

    def mask(self, maps: Maps, inside: Tensor, share: Tensor, outside: Tensor) -> Tensor:
        """Zhao et al.'s task-adaptive mask, from the examples' mean and deviation and the context's mean.

        inside: (episode, example, frame). share: (episode, example). outside: (episode, frame).
        """

        def statistics(values: Tensor) -> Tensor:
            each = inside @ values.transpose(-1, -2)
            mean = share[:, None] @ each
            deviation = (share[:, None] @ (each - mean).square() + 1e-3).sqrt()
            return torch.cat([mean, deviation, outside[:, None] @ values.transpose(-1, -2)], 1)

        deep = statistics(maps.deep.flatten(1, 2)).unflatten(2, (-1, ROWS)).flatten(1, 2)
        bands = self.band_mask(deep).sigmoid()
        by_band = bands[:, 1:].unflatten(1, (VIEWS, DEPTH)).transpose(-1, -2).flatten(2)
        spectral = [
            by_band[:, view].unflatten(1, (-1, channels)).transpose(-1, -2).flatten(1)
            for view, channels in enumerate(VIEW_CHANNELS)
        ]
        embedded = self.embedding_mask(statistics(maps.embedded).flatten(1)).sigmoid()
        return torch.cat([*spectral, bands[:, 0], embedded], 1)[..., None]

    def views(self, maps: Maps, weights: Tensor) -> Views:
        spectral, rows, embedded = weights.split([VIEWS * ROWS * DEPTH, ROWS, len(PARTS) * POOLED], 1)
        deep = maps.deep * rows[:, None]
        across = _pointwise(self.across_bands, torch.cat([deep.mean(2), deep.amax(2)], 1))
        pooled = torch.cat([across[:, :POOLED], maps.embedded * embedded], 1)
        return Views(
            _unit(maps.spectral * spectral.unflatten(1, (VIEWS, -1)), -2),
            _unit(pooled.unflatten(1, (VIEWS, POOLED)), -2),
            torch.cat([across[:, POOLED:], maps.activity.to(across.dtype)], 1),
        )

    def compare(self, views: Views, encoded: EncodedSupport, *allowed: Tensor) -> Tensor:
        """Each frame's cosines with the keys, summarised over examples: (episode, frame, width).

        allowed: the examples, context keys and negative keys that a frame meets, (episode, key, frame or 1).
        """
        examples, context, negatives = (each[:, None].to(views.own.dtype) for each in allowed)
        count, examples = examples.shape[2], examples[:, :, :, None]
        share = examples / examples.sum(2, keepdim=True).clamp(min=1)
        features = []
        for frames, keys in (views.spectral, encoded.spectral_keys), (views.pooled, encoded.pooled_keys):
            own = (keys[:, :, : count * KEYS] @ frames).unflatten(2, (count, KEYS))
            others = keys[:, :, count * KEYS :]
            around = (others[:, :, : context.shape[2]] @ frames) * context
            wrong = (others[:, :, context.shape[2] :] @ frames) * negatives
            nearest = (own + 2 * (examples - 1)).amax(2).clamp(min=-1)
            best = nearest[:, :, FLANK_KEYS:-FLANK_KEYS].amax(2)
            usual = around.sum(2) / context.sum(2).clamp(min=1)
            margins = [
                2 * (each.amax(2) - best) * used.amax(2)
                for each, used in ((around, context), (wrong, negatives))
            ]
            features += [(own * share).sum(2), nearest, torch.stack([best, usual, *margins], 2)]
        joined = torch.cat(features, 2).flatten(1, 2).to(views.own.dtype)
        return _pointwise(self.read, torch.cat([2 * joined, views.own], 1)).transpose(-1, -2)

    def enrol(self, maps: Maps, support: Support) -> tuple[EncodedSupport, Tensor]:
        """The keys, and the support compared with them. No frame is compared with its own neighbourhood."""
        time = torch.arange(support.context.shape[1], device=support.marks.device) + 0.5
        present = (support.marks[..., 1] > support.marks[..., 0]).float()
        share = present / present.sum(1, keepdim=True)
        resample = key_weights(support.marks, time)
        outside = support.context + support.negative
        inside = resample[:, :, FLANK_KEYS:-FLANK_KEYS].mean(2)
        weights = self.mask(maps, inside, share, outside / outside.sum(1, keepdim=True).clamp(min=1))
        views = self.views(maps, weights)
        keys = [_unit(resample.flatten(1, 2)[:, None] @ each.transpose(-1, -2), -1) for each in views[:2]]

        prototypes = [(each.unflatten(2, (-1, KEYS)) * share[:, None, :, None, None]).sum(2) for each in keys]
        pairs = zip(views, prototypes, strict=False)
        first, second = (mean[:, :, FLANK_KEYS:-FLANK_KEYS] @ each for each, mean in pairs)
        hardness = F.avg_pool1d((first + second).mean(1).amax(1, keepdim=True).detach().float(), 7, 1, 3)[
            :, 0
        ]
        places, used = [], []
        for frames, most in (support.context, CONTEXT_KEYS), (support.negative, self.negative_keys):
            place = F.pad(hardness + 10 * frames, (0, most), value=-10).topk(most).indices
            # In order of time, with unused keys last and empty, so that rounding does not reorder them.
            places.append(
                torch.where(F.pad(frames, (0, most)).gather(1, place) > 0, place, UNUSED).sort(1).values
            )
            used.append((places[-1] < UNUSED).float())
        chosen = (torch.cat(places, 1)[..., None] == time.long())[:, None].to(views.spectral.dtype)
        spectral, pooled = (
            torch.cat([own, chosen @ each.transpose(-1, -2)], 2)
            for own, each in zip(keys, views, strict=False)
        )
        encoded = EncodedSupport(weights, spectral, pooled, share, used[0], used[1], modulation=weights)

        centre, length = support.marks.mean(-1, keepdim=True), support.marks[..., 1:] - support.marks[..., :1]
        typical = (length * share[..., None]).sum(1, keepdim=True)
        examples = present[..., None] * ((time - centre).abs() > 0.75 * length)
        others = (
            use[..., None] * ((time - place[..., None]).abs() > typical)
            for place, use in zip(places, used, strict=True)
        )
        return encoded, self.compare(views, encoded, examples, *others)

    @property
    def negative_keys(self) -> int:
        """Training scenes are short, and hold few negatives."""
        return NEGATIVE_KEYS // 5 if self.training else NEGATIVE_KEYS

    def modulate(
        self, encoded: EncodedSupport, left_out: Tensor, support: Support
    ) -> tuple[EncodedSupport, Tensor]:
        """Condition the head on how the examples score against one another, and their context against them.

        left_out: the trunk's output on the support. Also returns each example's logit, (episode, example).
        """
        time = torch.arange(left_out.shape[1], device=left_out.device) + 0.5
        share, left_out = encoded.examples, left_out.float()
        middle = (
            F.normalize((2 - (time - anchors(support.marks)[..., None]).abs()).clamp(min=0), 1, -1) @ left_out
        )
        mean = (middle * share[..., None]).sum(1)
        deviation = (((middle - mean[:, None]).square() * share[..., None]).sum(1) + 1e-3).sqrt()
        outside = (support.context + support.negative)[..., None].clamp(max=1)
        confusable = (left_out * outside).amax(1)
        logits = self.preliminary(middle)[..., 0].float()

        length = (support.marks[..., 1] - support.marks[..., 0]).clamp(min=0.5).log()
        typical, unused = (length * share).sum(1), 20.0 * (share == 0)
        statistics = [
            typical - 2.7,
            (((length - typical[:, None]).square() * share).sum(1) + 1e-4).sqrt() * 3,
            (length + unused).amin(1) - typical,
            (length - unused).amax(1) - typical,
            share.amax(1).clamp(min=0.125) * 2,
            encoded.context.mean(1),
            encoded.negatives.amax(1),
            (logits * share).sum(1) / 4,
            (logits + unused).amin(1) / 4,
            ((self.preliminary(left_out).float() + 12) * outside).amax((1, 2)) / 4 - 2,
        ]
        modulation = self.condition(torch.cat([mean, deviation, confusable, torch.stack(statistics, 1)], 1))
        return encoded._replace(
            modulation=torch.cat([modulation.float(), typical[:, None]], 1)[:, None]
        ), logits

    def similarities(self, maps: Maps, encoded: EncodedSupport) -> Tensor:
        allowed = (encoded.examples > 0).float(), encoded.context, encoded.negatives
        return self.compare(
            self.views(maps, encoded.weights), encoded, *(each[..., None] for each in allowed)
        )

    def predict(self, hidden: Tensor, encoded: EncodedSupport) -> tuple[Tensor, Tensor]:
        """The logit that each frame is an event's anchor, and the frames from it to that onset and offset."""
        scale, shift, length = encoded.modulation.split([self.config.width, self.config.width, 1], -1)
        outputs = self.out(self.head(hidden * (1 + scale) + shift)).float()
        return outputs[..., 0], (outputs[..., 1:].clamp(-3, 3) + length).exp() / 2

    def forward(self, audio: Frames, support: Support) -> DetectorOutput:
        """`audio` holds every episode's support and then every query."""
        halves = [Maps(*half) for half in zip(*(each.chunk(2) for each in self.encode(audio)), strict=True)]
        encoded, left_out = self.enrol(halves[0], support)
        left_out, hidden = self.trunk(torch.cat([left_out, self.similarities(halves[1], encoded)])).chunk(2)
        encoded, examples = self.modulate(encoded, left_out, support)
        return DetectorOutput(
            *self.predict(hidden, encoded), self.preliminary(hidden)[..., 0].float(), examples
        )


def _pointwise(layer: nn.Linear, frames: Tensor) -> Tensor:
    """A linear layer on (episode, feature, frame)."""
    product = layer.weight @ frames
    return product + layer.bias[:, None].to(product.dtype)


def _unit(vectors: Tensor, axis: int) -> Tensor:
    return vectors * ((vectors * vectors).sum(axis, keepdim=True) + 1e-6).rsqrt().to(vectors.dtype)

"""Turns generated scenes into the detector's inputs, a block at a time so that batches mix frame lengths."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from earmark.listening.audio.mel import HOP, RATE, band_centres
from earmark.listening.detection.example import AFTER, BEFORE
from earmark.listening.detection.spectrogram import EMBEDDED_FROM, Scale
from earmark.listening.runtime.timing import EMBEDDING_STEP
from earmark.pipeline.models.detector import Frames, Support
from earmark.pipeline.models.embedding import DIMENSIONS, PARTS, Embedding
from earmark.pipeline.models.locator import prominence
from earmark.pipeline.synthesis.bank import SoundBank
from earmark.pipeline.synthesis.draw import chance, log_uniform, uniform
from earmark.pipeline.synthesis.episodes import MOST_EXAMPLES, EpisodeGenerator, Scene
from earmark.pipeline.synthesis.tracks import Catalogue
from earmark.pipeline.training.hardware import mixed_precision, rank
from earmark.pipeline.training.soundscapes import SoundscapeGenerator

FRAMES = 256
"""Frames in a support scene, and in a query."""
SHARES: dict[int, float] = {8: 1, 16: 2, 24: 2, 32: 3, 48: 3, 64: 4, 96: 6, 128: 7, 192: 13, 256: 13, 384: 14}
SHARES |= {512: 12, 768: 9, 1_024: 6, 1_536: 3, 2_048: 1.5, 3_072: 1}
"""The percentage of episodes at each frame length, which is in samples."""
MOST_SAMPLES = {"cpu": 1 << 20, "cuda": 1 << 26}
"""The most samples that are rendered in one batch."""
LONG_EVENTS_FROM = 384
"""From this frame length up, some events span 38 to 58 frames, as very long sounds do in use."""
HARD_NEGATIVES = 0.12
"""The share of training episodes with a near copy of the target. More make the detector doubt true events."""
RARITY = 1.8
"""How many times rarer words, tunes, broad classes and very brief sounds are in practice than in episodes."""
UNMARKED_SAMPLES, UNMARKED_RECORDINGS = 204 * EMBEDDING_STEP, 4
"""The length and the number of the recordings in one of the locator's training groups."""

AnyBatch = TypeVar("AnyBatch", "Episodes", "Unmarked")


class Episodes(NamedTuple):
    support_power: Tensor
    support_embedding: Tensor
    marks: Tensor
    context: Tensor
    negative: Tensor
    query_power: Tensor
    query_embedding: Tensor
    truth: Tensor
    """The query's events in frames: (episode, event, 2). An unused place has no length."""
    rarity: Tensor
    """How many times rarer the target is in practice than in the query: (episode, 1)."""

    @property
    def inputs(self) -> tuple[Frames, Support]:
        embedding = torch.cat([self.support_embedding.float(), self.query_embedding.float()])
        audio = Frames(torch.cat([self.support_power, self.query_power]), embedding)
        return audio, Support(self.marks, self.context, self.negative)


class Waveforms(NamedTuple):
    support: Tensor
    query: Tensor
    """Both (episode, sample)."""
    passed: Tensor
    """Which mel bands lie within the marks' box: (episode, band)."""
    step: int


class Unmarked(NamedTuple):
    levels: Tensor
    embedding: Tensor
    truth: Tensor
    """Which mel frames hold the sound: (group, recording, frame)."""


class Blocks(Generic[AnyBatch]):
    """The batch for each step, from a block of episodes that is served `passes` times in different orders."""

    def __init__(
        self, make: Callable[[int], AnyBatch], size: int, batches: int, passes: int, seed: int
    ) -> None:
        self.make: Callable[[int], AnyBatch] = make
        self.size, self.batches, self.passes, self.seed = size, batches, passes, seed
        self.held: dict[int, AnyBatch] = {}

    def __call__(self, step: int) -> AnyBatch:
        turn, batch = divmod(step, self.batches)
        if (number := turn // self.passes) not in self.held:
            self.held.clear()
            torch.manual_seed(
                int(np.random.SeedSequence([self.seed, number, rank(), 1]).generate_state(1)[0])
            )
            self.held[number] = self.make(self.size * self.batches)
        block = self.held[number]
        order = torch.randperm(len(block[0]), generator=torch.Generator().manual_seed(turn))
        rows = order[batch * self.size :][: self.size].to(block[0].device)
        return type(block)(*(each[rows] for each in block))


class EpisodeMaker:
    def __init__(self, soundscapes: SoundscapeGenerator, embedding: Embedding, longest: float) -> None:
        """longest: the seconds that a sound may last."""
        self.soundscapes, self.embedding = (
            soundscapes,
            embedding.to(soundscapes.device).eval().requires_grad_(False),
        )
        self.longest, self.most_samples = longest * RATE, MOST_SAMPLES[soundscapes.device.type]
        with soundscapes.device:
            self.generator = EpisodeGenerator(
                Catalogue(soundscapes.bank), soundscapes.rooms, soundscapes.backgrounds
            )

    def episodes(self, count: int) -> Episodes:
        """At least `count`, in order of scale."""
        parts = [episodes for episodes, _ in self.with_waveforms(count)]
        return Episodes(*map(torch.cat, zip(*parts, strict=True)))

    def with_waveforms(
        self, count: int, hard_negatives: float = HARD_NEGATIVES
    ) -> Iterator[tuple[Episodes, Waveforms]]:
        """The same episodes with their audio, in batches of one frame length."""
        shares = {step: share for step, share in SHARES.items() if _lengths(step)[0] <= self.longest}
        for step, share in shares.items():
            rows = int(np.ceil(count * share / sum(shares.values())))
            pieces = -(-rows * FRAMES * step // self.most_samples)
            for _ in range(pieces):
                with self.soundscapes.device, torch.no_grad():
                    part = self._at(Scale(step, torch.tensor), -(-rows // pieces), hard_negatives)
                yield part

    def _at(self, scale: Scale, rows: int, hard_negatives: float) -> tuple[Episodes, Waveforms]:
        length = log_uniform(*_lengths(scale.step), rows, 1)
        # Sounds of 10 s and more span the most frames. Shorter ones can too, and cost far less to render.
        long_event = chance(0.2 * (scale.step >= LONG_EVENTS_FROM), rows, 1)
        length = torch.where(
            long_event, (uniform(38, 58, rows, 1) * scale.step).clamp(max=self.longest), length
        )
        support, shots, query = self.generator.pair(length, FRAMES * scale.step, hard_negatives)
        marks, known, visible = _annotate(support, shots, scale.step)
        spectrum = _power(support.audio, scale) * visible[..., None]
        boxed = chance(0.15, rows, 1)
        low, high = _band(scale, spectrum, marks, visible, boxed)
        centres = torch.tensor(band_centres())
        passed = ~boxed | ((scale.hertz(low) <= centres) & (centres <= scale.hertz(high)))
        # Each part of the embedding is sometimes left out, so that the detector can do without it.
        parts = chance(0.93, rows, len(PARTS) + 1).repeat_interleave(torch.tensor([*PARTS.values(), 1]), 1)

        # Another individual has another pitch at the same pace. Tunes, which are mostly long, do not.
        moved = (
            torch.randn(rows, 1)
            * log_uniform(0.01, 0.1, rows, 1)
            * chance(0.5, rows, 1)
            * ((length < RATE) & ~query.has_hard_negative)
        )
        # Some queries end early, and those that end within an event end with it.
        end, truth = uniform(100, FRAMES, rows, 1) + FRAMES * chance(0.85, rows, 1), query.marks / scale.step
        truth = truth * (query.target & (truth[..., 0] < end.clamp(max=FRAMES - 1)))[..., None]
        last = truth[..., 1].amax(1, keepdim=True)
        searched = torch.arange(FRAMES) < end.maximum(last)
        episodes = Episodes(
            (spectrum @ scale.filterbank(low, high)).mT,
            self._embedded(support.audio, scale, visible, passed) * parts[:, None],
            marks,
            *known,
            (
                _power(query.audio, scale) @ scale.filterbank(low + moved, high + moved) * searched[..., None]
            ).mT,
            self._embedded(query.audio, scale, searched, passed) * parts[:, None],
            truth,
            _rarity(self.soundscapes.bank, query.sound, scale.step),
        )
        return episodes, Waveforms(support.audio, query.audio, passed, scale.step)

    def _embedded(self, audio: Tensor, scale: Scale, visible: Tensor, passed: Tensor) -> Tensor:
        """The embedding's mean over each frame. passed: which mel bands are kept, (row, band)."""
        if scale.step < EMBEDDED_FROM:
            return torch.zeros(len(audio), FRAMES, DIMENSIONS, dtype=torch.float16)
        mel = self.soundscapes.mel(audio)
        frame = (torch.arange(mel.shape[-1]) * HOP // scale.step).clamp(max=FRAMES - 1)
        with mixed_precision():
            embedding = self.embedding(mel * passed[..., None] * visible[:, None, frame])
        apart = (torch.arange(FRAMES)[:, None] + 0.5) * scale.step - torch.arange(
            embedding.shape[1]
        ) * EMBEDDING_STEP
        weights = ((max(scale.step, EMBEDDING_STEP) + EMBEDDING_STEP) / 2 - apart.abs()).clamp(
            0, EMBEDDING_STEP
        )
        return (F.normalize(weights, 1) @ embedding * visible[..., None]).half()

    @torch.no_grad()
    def unmarked(self, groups: int) -> Unmarked:
        at_once = min(groups, self.most_samples // (UNMARKED_SAMPLES * UNMARKED_RECORDINGS))
        with self.soundscapes.device:
            parts = [self._unmarked(at_once) for _ in range(0, groups, at_once)]
        return Unmarked(*map(torch.cat, zip(*parts, strict=True)))

    def _unmarked(self, groups: int) -> Unmarked:
        count, longest = UNMARKED_RECORDINGS, min(self.longest, 7.5 * RATE)
        length = torch.where(
            chance(0.15, groups, 1),
            log_uniform(200, 4_000, groups, 1),
            log_uniform(4_000, longest, groups, 1),
        )
        scene = self.generator.unmarked(length, count, UNMARKED_SAMPLES)
        mel, time = self.soundscapes.mel(scene.audio)[..., :-1], torch.arange(0, UNMARKED_SAMPLES, HOP)
        onset, offset = scene.marks[:, 1, :, None].unbind(1)
        reach = torch.tensor([0.02, 0.3, 1, 3, 3, 3])[torch.randint(6, (groups, 1))].repeat_interleave(
            count, 0
        )
        margins = reach * RATE * uniform(0.1, 1, 2, groups * count, 1)
        given = torch.arange(count) < torch.tensor([1, 2, 3, 3, 4, 4])[torch.randint(6, (groups, 1))]
        # A recording begins at its own frame 0, so each is moved there.
        start = (onset - margins[0]).clamp(min=0) // HOP
        place = (start.long() + torch.arange(len(time))).clamp(max=len(time))
        time = place * HOP
        kept = (time < (offset + margins[1]).clamp(max=UNMARKED_SAMPLES)) & given.view(-1, 1)
        mel = F.pad(mel, (0, 1)).take_along_dim(place[:, None], 2) * kept[:, None]
        with mixed_precision():
            embedding = self.embedding(mel).half()
        truth = (onset - HOP / 2 <= time) & (time < offset + HOP / 2) & kept
        return Unmarked(*(each.unflatten(0, (groups, count)) for each in (prominence(mel), embedding, truth)))


def _rarity(bank: SoundBank, sound: Tensor, step: int) -> Tensor:
    """The weight of each episode's false alarms."""
    rare = bank.speech[sound] | bank.ordered[sound] | (bank.broad[sound] & (step >= 256))
    return torch.where(rare | (step <= 64), RARITY, 1.0)


@cache
def _lengths(step: int) -> tuple[float, float]:
    """The shortest and longest sounds for which frames of this length are chosen, with a margin."""
    lengths = [each for each in np.geomspace(40, 60 * RATE, 600) if Scale.for_length(each).step == step]
    return lengths[0] / 1.05, lengths[-1] * 1.12


def _power(audio: Tensor, scale: Scale) -> Tensor:
    """`Scale.power` for a batch: (row, frame, bin)."""
    windows = F.pad(audio, (scale.margin, scale.margin)).unfold(1, scale.window, scale.hop)
    spectrum = torch.fft.rfft(
        (windows - windows.mean(-1, keepdim=True)) * scale.taper, scale.fft, norm="forward"
    )
    return (spectrum.real.square() + spectrum.imag.square()).unflatten(1, (FRAMES, -1)).mean(2)


def _annotate(scene: Scene, shots: Tensor, step: int) -> tuple[Tensor, tuple[Tensor, Tensor], Tensor]:
    """Label a support as a user would. Returns the labels, the context and negatives, and the frames kept."""
    rows, time, spans = len(shots), torch.arange(FRAMES) + 0.5, scene.marks / step
    whole = spans[..., 1] < FRAMES
    first = scene.target & (scene.target.cumsum(1) == 1)
    missed = chance(0.12, rows, 1) & chance(0.3, *whole.shape) & ~scene.has_hard_negative
    mistaken = chance(0.06, rows, 1) & chance(0.3, *whole.shape) & (shots > 2) & (scene.target.cumsum(1) > 1)
    marked = (whole & ((scene.target & ~missed) | mistaken)) | first
    marked &= marked.cumsum(1) <= shots
    reviewed = torch.rand(rows, 1) < torch.where(scene.has_hard_negative, 0.65, 0.18)
    rejected = whole & ~scene.target & ~marked & reviewed & chance(0.8, *whole.shape)

    def covered(events: Tensor, before: Tensor | float = 0, after: Tensor | float = 0) -> Tensor:
        inside = (spans[..., :1] - before <= time) & (time < spans[..., 1:] + after)
        return (inside & events[..., None]).any(1)

    cut = torch.where(chance(0.2, rows, 1, 1), torch.rand(2, rows, 1, 1) ** 3 * 0.15, 1)
    visible = covered(marked | rejected, 0.5 + cut[0] * BEFORE / step, 0.5 + cut[1] * AFTER / step)
    later = scene.target & (marked.flip(1).cumsum(1).flip(1) == 0) & chance(0.8, rows, 1)
    visible &= ~covered(later, 1, FRAMES) | covered(marked | rejected, 1, 1)
    near = covered(marked, 1, 1 + spans.diff(dim=-1) / 6)
    negative = covered(rejected) & ~near & visible
    order = marked.int().argsort(dim=1, descending=True, stable=True)[:, :MOST_EXAMPLES, None]
    marks = (spans.clamp(0, FRAMES) * marked[..., None]).take_along_dim(order, 1)
    return marks, ((visible & ~near & ~negative).float(), negative.float()), visible


def _band(
    scale: Scale, spectrum: Tensor, marks: Tensor, visible: Tensor, boxed: Tensor
) -> tuple[Tensor, Tensor]:
    """The band that enrolment would choose; or, where `boxed`, a tighter one such as a person draws."""
    rows, time = len(marks), torch.arange(FRAMES)
    present = marks[..., 1:] > marks[..., :1]
    inside = ((marks[..., :1] < time + 1) & (time < marks[..., 1:])).float()
    tiny = 1e-9 * spectrum.amax((1, 2), keepdim=True) + 1e-30
    level = ((F.normalize(inside, 1, 2) @ spectrum + tiny).log() * present).sum(1) / present.sum(1)
    ordered = torch.where(visible[:, ::2, None], spectrum[:, ::2], torch.inf).sort(1).values
    floor = (ordered.take_along_dim((0.4 * visible[:, ::2].sum(1)).long()[:, None, None], 1) + tiny).log()[
        :, 0
    ]
    peak = level.amax(1, keepdim=True)
    low, high, lower, upper = (
        scale.quantile(level - peak, floor - peak, share) for share in (0.03, 0.97, 0.2, 0.8)
    )
    tighter = boxed * torch.rand(2, rows, 1)
    return scale.widened(
        low.lerp(lower, tighter[0]), high.lerp(upper, tighter[1]), torch.where(boxed, 0.2, 1.1)
    )

"""Episodes for the detector: a support scene with labelled examples, and a query scene to search."""

from typing import NamedTuple

import torch
from torch import Tensor

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.acoustics import Acoustics, Target, draw_acoustics, record
from earmark.pipeline.synthesis.backgrounds import Backgrounds
from earmark.pipeline.synthesis.draw import Range, chance, log_uniform, uniform
from earmark.pipeline.synthesis.tracks import VARIANTS, Catalogue, Sources, render

SLOTS = 28
"""The most events in a track."""
OTHERS = 3
"""Distractor classes in the target's track. As many again play in a second, overlapping track."""
MOST_EXAMPLES = 14
SHOTS = (1, 1, 1, 2, 3, 3, 3, 5, 5, 5, 5, 5, 5, 8, 8, MOST_EXAMPLES)
"""The number of examples is drawn uniformly from this list."""
NEAR: Range = (2, 22)
"""The direct-to-reverberant ratio of nearby events, in decibels."""


class Scene(NamedTuple):
    audio: Tensor
    """(row, sample)"""
    marks: Tensor
    """Each event's labelled onset and offset, label noise included, in samples: (row, event, 2)."""
    target: Tensor
    """Which of the events are the target: (row, event)."""
    sound: Tensor
    has_hard_negative: Tensor
    """The target's index in the bank, and whether one distractor is nearly identical to it: (row, 1)."""


class LabelNoise(NamedTuple):
    """How one simulated annotator's labels deviate from the true boundaries. All (row, 1)."""

    before: Tensor
    after: Tensor
    """Margins, as shares of the sound's length."""
    fixed: Tensor
    """The length of every label, where only onsets are annotated; otherwise 0."""
    error: Tensor


class SceneStyle(NamedTuple):
    """How a scene is laid out and recorded. All (row, 1)."""

    share: Tensor
    """The share of the main track's events that are the target."""
    gap: Tensor
    """The mean gap between events, as a multiple of the target's length."""
    regularity: Tensor
    level_db: Tensor
    """The standard deviation of the events' levels."""
    snr_db: Tensor
    overlap: Tensor
    """The gap between overlapping events, as `gap`; infinite for none."""
    coinciding: Tensor
    has_hard_negative: Tensor


class EpisodeGenerator:
    def __init__(self, catalogue: Catalogue, rooms: Tensor, backgrounds: Backgrounds) -> None:
        self.catalogue, self.rooms, self.backgrounds = catalogue, rooms, backgrounds

    def pair(self, length: Tensor, samples: int, hard_negatives: float) -> tuple[Scene, Tensor, Scene]:
        """The support, how many of its events to label, and the query.

        length: of a label, (row, 1). hard_negatives: the share of rows that may have one.
        """
        rows = len(length)
        label_noise = _label_noise(length)
        sound_share = torch.where(
            label_noise.fixed > 0,
            log_uniform(0.25, 2.8, rows, 1),
            1 / (1 + label_noise.before + label_noise.after),
        )
        has_hard_negative = chance(hard_negatives, rows, 1)
        sources = self.catalogue.sources(
            (length * sound_share)[..., None], 1 + 4 * OTHERS, has_hard_negative[..., None]
        )
        has_hard_negative &= ~self.catalogue.bank.broad[sources.sound[:, :1, 0]]
        shots = torch.tensor(SHOTS)[torch.randint(len(SHOTS), (rows, 1))]
        speech = self.catalogue.bank.speech[sources.sound[:, :1, 0]]
        style, other = _style(speech, has_hard_negative), _style(speech, has_hard_negative)

        # The examples come from a run of the sound's takes, and the query mostly from the rest.
        first, run = torch.rand(rows, 1) * chance(0.6, rows, 1), uniform(0.1, 0.7, rows, 1)
        room = samples / length / (1.2 * shots + 1)
        isolated = chance(0.38, rows, 1) & ~has_hard_negative
        gap = torch.where(isolated, uniform(1, 3, rows, 1), style.gap).minimum((room - 1).clamp(min=0.1))
        support_style = style._replace(
            share=torch.where(
                isolated,
                0.93,
                style.share.maximum(1.2 * (1 + gap) / room).minimum(1 - 0.3 * has_hard_negative),
            ),
            gap=gap,
            snr_db=style.snr_db.clamp(min=6) + 3,
            overlap=torch.where(isolated & chance(0.8, rows, 1), torch.inf, style.overlap),
        )
        takes = first + run * torch.rand(rows, SLOTS)
        own = torch.arange(1, 1 + 2 * OTHERS).expand(rows, -1)
        target = self._target(sources, length)
        here = self._acoustics(target, [NEAR, (-3, 15)], samples)
        tracks, marks, is_target = self._tracks(
            sources, own, takes, torch.ones(rows, 1), label_noise, support_style, length, samples, True
        )
        about = sources.sound[:, :1, 0], has_hard_negative
        support = Scene(record(tracks, here, target, support_style.snr_db), marks, is_target, *about)

        # The query always has its own acoustics: sharing the support's lowers F1 on real recordings.
        there = self._acoustics(target, [NEAR, (-14, 12)], samples)
        elsewhere = chance(0.7, rows, 1) | isolated
        style = SceneStyle(
            *(torch.where(elsewhere & chance(0.6, rows, 1), *pair) for pair in zip(other, style, strict=True))
        )
        style = style._replace(
            share=style.share * chance(0.9, rows, 1), level_db=style.level_db * uniform(1, 1.5, rows, 1)
        )
        style = style._replace(
            snr_db=style.snr_db.maximum(1.2 * style.level_db)
        )  # Nobody marks the inaudible.
        takes = torch.where(
            chance(0.85, rows, SLOTS), first + run + (1 - run) * torch.rand(rows, SLOTS), takes
        )
        own = own + 2 * OTHERS * (
            elsewhere & chance(0.45, rows, 2 * OTHERS) & ~(has_hard_negative & (own == 1))
        )
        spread = sources.spread[:, :1, 0]
        speed = torch.exp(torch.randn(rows, 1).clamp(-2, 2) * spread * (elsewhere & ~has_hard_negative))
        tracks, marks, is_target = self._tracks(
            sources, own, takes, speed, label_noise, style, length, samples, False
        )
        return support, shots, Scene(record(tracks, there, target, style.snr_db), marks, is_target, *about)

    def _acoustics(self, target: Target, direct_db: list[Range], samples: int) -> Acoustics:
        noise = self.backgrounds.draw(len(target.length), samples)
        return draw_acoustics(target, direct_db, 0.25, noise, self.rooms)

    def _tracks(
        self,
        sources: Sources,
        others: Tensor,
        takes: Tensor,
        speed: Tensor,
        label_noise: LabelNoise,
        style: SceneStyle,
        length: Tensor,
        samples: int,
        is_support: bool,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The dry tracks of near and of distant events (2, row, sample), and a scene's marks and target."""
        rows, slot = len(length), torch.arange(SLOTS)
        target = torch.rand(rows, SLOTS) < style.share
        if is_support:
            target = (target & ~(style.has_hard_negative & (slot == 0))) | (
                slot == torch.randint(2, (rows, 1)).maximum(style.has_hard_negative)
            )
        turn = (torch.rand(rows, SLOTS) * torch.randint(1, OTHERS + 1, (rows, 1))).long()
        turn *= ~(style.has_hard_negative & ((slot == 0) | chance(0.5, rows, SLOTS)))
        # Consecutive examples often show only part of a repertoire.
        shown = torch.where(chance(0.6 * is_support, rows, 1) & target, VARIANTS // 2, VARIANTS)
        events = self.catalogue.events(
            sources, others.gather(1, turn) * ~target, takes, speed, style.level_db, shown
        )
        events = events._replace(duration=events.duration.minimum((3.5 * length).clamp(max=samples / 3.2)))
        errors = label_noise.error * torch.randn(2, rows, SLOTS).clamp(-2, 2)
        lead = events.duration * (label_noise.before + errors[0])
        marked = torch.where(
            label_noise.fixed > 0,
            label_noise.fixed,
            lead + events.duration * (1 + label_noise.after + errors[1]),
        )
        extent = torch.where(
            target, marked.maximum(lead + 0.8 * events.duration * (label_noise.fixed == 0)), events.duration
        )
        begins = _sequential_onsets(extent, length * style.gap, style.regularity, samples, is_support)
        onset = (begins + lead * target).cummax(1).values
        distant = torch.rand(rows, SLOTS) < torch.rand(rows, 1) * chance(0.6, rows, 1)
        dry = render(self.catalogue.bank, events, onset, samples, distant)

        # A second track overlaps the first: with distractors, or in a chorus with the target itself.
        chorus = chance(0 if is_support else 0.16, rows, 1) & (style.gap > 0.8) & (label_noise.fixed == 0)
        source = others.gather(1, OTHERS + torch.randint(OTHERS, (rows, SLOTS))) * ~chorus
        over = self.catalogue.events(sources, source, takes.flip(1), speed, style.level_db)
        plays = torch.where(chorus, target, style.overlap.isfinite() & (over.order == 0)) & chance(
            0.8, rows, SLOTS
        )
        over = over._replace(
            duration=torch.where(chorus, over.duration.minimum(events.duration), over.duration),
            gain=over.gain * plays * torch.where(chorus, 1, 0.6),
        )
        anywhere = _sequential_onsets(
            over.duration, length * style.overlap.clamp(max=20), style.regularity, samples, False
        )
        later = uniform(0.65, 1, rows, SLOTS) * marked
        onsets = torch.where(chorus, onset + later, torch.where(style.coinciding, onset, anywhere))
        dry += render(self.catalogue.bank, over, onsets.cummax(1).values, samples, plays)
        marks = torch.stack([begins, begins + marked], -1)
        if not is_support:
            answers = torch.stack(
                [begins + later, begins + later + marked * over.duration / events.duration], -1
            )
            marks, target = torch.cat([marks, answers], 1), torch.cat([target, chorus & plays], 1)
        return dry, marks, target

    def unmarked(self, length: Tensor, count: int, samples: int) -> Scene:
        """For each `length` (group, 1), `count` recordings of one sound, some with a stray noise."""
        sources = self.catalogue.sources(length[..., None], 1 + count, length[..., None] < 0)
        sources = Sources(*(each.repeat_interleave(count, 0) for each in sources))
        length = length.repeat_interleave(count, 0)
        rows = len(length)
        target = (torch.arange(3) == 1).expand(rows, -1)
        source = (1 + torch.arange(rows)[:, None] % count) * ~target
        ones = torch.ones(rows, 1)
        events = self.catalogue.events(sources, source, torch.rand(rows, 3), ones, 3 * ones)
        noisy = torch.where(chance(0.2, rows // count, 1), 0.4, 0.11).repeat_interleave(count, 0)
        strays = (torch.rand(rows, 3) < noisy) & (torch.arange(3) != 1) & (events.order == 0)
        duration = events.duration.minimum(
            torch.where(target, 0.93 * samples, uniform(0.1, 1.5, rows, 3) * RATE)
        )
        events = events._replace(duration=duration, gain=events.gain * (target | strays))
        begin = (samples - duration[:, 1:2]) * uniform(0.3, 0.7, rows, 1)
        pauses = uniform(-0.4, 2, 2, rows, 1).clamp(min=0) * RATE
        onset = torch.cat(
            [begin - pauses[0] - duration[:, :1], begin, begin + duration[:, 1:2] + pauses[1]], 1
        )
        track = render(self.catalogue.bank, events, onset, samples, torch.zeros_like(target))[:1]
        about = self._target(sources, length.clamp(min=2_500))
        audio = record(track, self._acoustics(about, [(0, 22)], samples), about, uniform(8, 45, rows, 1))
        return Scene(
            audio, torch.stack([onset, onset + duration], -1), target, sources.sound[:, :1, 0], ones == 0
        )

    def _target(self, sources: Sources, length: Tensor) -> Target:
        sound = sources.sound[:, :1, 0]
        octave = (self.catalogue.octave[sound] + sources.speed[:, :1, 0].log2()).clamp(max=12.8)
        return Target(length, octave, self.catalogue.bandwidth[sound].clamp(0.3, 1.3))


def _label_noise(length: Tensor) -> LabelNoise:
    rows = len(length)
    loose = torch.rand(rows, 1) < torch.where(length < RATE, 0.25, 0.1)
    before = torch.where(loose, uniform(0, 0.7, rows, 1), uniform(-0.02, 0.08, rows, 1))
    after = torch.where(loose, uniform(0, 0.9, rows, 1), uniform(-0.2, 0.12, rows, 1))
    fixed = length * (chance(0.15, rows, 1) & (length < RATE / 2))
    before = torch.where(fixed > 0, uniform(0, 0.5, rows, 1) * chance(0.4, rows, 1), before)
    careful = chance(0.4, rows, 1) & ~loose
    return LabelNoise(
        before * ~careful, after * ~careful, fixed, uniform(0, 0.06, rows, 1) * (1 + loose) * ~careful
    )


def _style(speech: Tensor, has_hard_negative: Tensor) -> SceneStyle:
    rows = len(speech)
    running = speech & chance(0.55, rows, 1)
    share = torch.where(chance(0.25, rows, 1) & ~has_hard_negative, 1, log_uniform(0.1, 0.8, rows, 1))
    overlap = torch.where(torch.rand(rows, 1) < 0.45 - 0.3 * speech, log_uniform(0.3, 10, rows, 1), torch.inf)
    return SceneStyle(
        share=torch.where(speech, uniform(0.1, 0.4, rows, 1), share),
        gap=torch.where(running, 0.01, log_uniform(0.08, 6, rows, 1)),
        regularity=log_uniform(0.05, 1, rows, 1),
        level_db=log_uniform(1, 7, rows, 1),
        snr_db=uniform(-2, 36, rows, 1) + 3 * speech + 25 * chance(0.1, rows, 1),
        overlap=overlap,
        coinciding=chance(0.25, rows, 1),
        has_hard_negative=has_hard_negative,
    )


def _sequential_onsets(extent: Tensor, gap: Tensor, regularity: Tensor, samples: int, early: bool) -> Tensor:
    """Onsets of events that follow one another. With `early`, the first two lie within the scene."""
    gaps = gap * torch.exp(regularity * torch.randn(extent.shape).clamp(-2, 2) - regularity.square() / 2)
    start = samples * torch.rand(len(extent), 1) ** 2 * (0.1 if early else 0.3) * chance(0.85, len(extent), 1)
    if early:
        gaps[:, 0] = gaps[:, 0].clamp(max=samples / 8)
    return start + (extent + gaps).cumsum(1) - extent - gaps

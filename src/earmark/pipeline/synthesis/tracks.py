"""Chooses an episode's target and distractor classes, draws their events, and renders events as audio."""

import math
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from earmark.listening.audio.mel import RATE
from earmark.pipeline.synthesis.bank import AT_ONCE, SoundBank, interpolate
from earmark.pipeline.synthesis.draw import amplitude, chance, log_uniform, uniform
from earmark.pipeline.synthesis.filters import hertz

SHORTEST, LENGTHS = 32, 52
"""Sounds are indexed by duration, in LENGTHS bins a quarter of an octave apart from SHORTEST samples."""
VARIANTS, CANDIDATES = 6, 6
"""The most sounds in one class, and the candidates from which each of them is chosen."""
LONGEST_CROP = 6
"""A croppable sound may be shortened by at most this factor."""
ORDERS = ("01234", "30421", "42013", "14302", "03412", "21043", "01243", "10234", "02134", "01201", "01230")
"""Orders in which a sound's five equal parts may be played: the original, scrambles, and small changes."""
SLIGHT = 6
"""The index in ORDERS of the first small change."""


class Sources(NamedTuple):
    """An episode's classes, all (row, source, VARIANTS). Most classes have one variant, repeated."""

    sound: Tensor
    speed: Tensor
    longest: Tensor
    """Samples after which an event is faded out."""
    fade: Tensor
    """The share of an event over which it fades out."""
    spread: Tensor
    stretch: Tensor
    """The deviation of the log of `longest` between events."""
    level_db: Tensor
    order: Tensor


class Events(NamedTuple):
    """Events to render, all (row, event). `pace` is the playback speed, and `duration` is in samples."""

    start: Tensor
    """In the bank's samples."""
    pace: Tensor
    duration: Tensor
    fade: Tensor
    gain: Tensor
    spread: Tensor
    order: Tensor


class Catalogue:
    """Finds a bank's sounds by length and by pitch."""

    def __init__(self, bank: SoundBank) -> None:
        self.bank, self.length = bank, bank.length.float().median(1).values
        parts = [self._spectrum(some) for some in torch.arange(len(self.length)).split(50 * AT_ONCE)]
        self.octave, self.bandwidth = torch.cat(parts).T
        """The mean and deviation of each sound's log frequency."""
        wanted = SHORTEST * 2 ** (torch.arange(LENGTHS)[:, None] / 4)
        slow, fast = self.length / bank.slowest, self.length / bank.fastest
        cropped = bank.croppable & (fast / LONGEST_CROP <= wanted)
        fits = (wanted <= slow) * torch.where(fast <= wanted, 1, 0.1 * cropped)
        totals = torch.zeros(LENGTHS, len(bank.kinds)).index_add(1, bank.kind, fits)
        # A kind with few sounds of a length gives up its share, so that those few are not memorised.
        weights = fits * (bank.shares / totals.maximum(bank.count / 12))[:, bank.kind]
        nearest = 1e-6 * torch.softmax(-8 * (self.length / wanted).log().abs(), 1)
        cumulative = (weights + nearest).double().cumsum(1)
        self.cumulative = (cumulative / cumulative[:, -1:] + torch.arange(LENGTHS)[:, None]).flatten()

    def _spectrum(self, sounds: Tensor, samples: int = 4_096) -> Tensor:
        length = self.bank.length[sounds, :1]
        place = (length - samples).clamp(min=0) // 4 + torch.arange(samples)
        audio = self.bank.samples[self.bank.start[sounds, :1] + place.minimum(length)] * (place < length)
        power = torch.fft.rfft(audio.float()).abs().square() + 1e-12
        share, octave = power / power.sum(1, keepdim=True), hertz(samples // 2 + 1).clamp(min=30).log2()
        mean = (share * octave).sum(1, keepdim=True)
        return torch.cat([mean, (share * (octave - mean).square()).sum(1, keepdim=True).sqrt()], 1)

    def draw(self, length: Tensor) -> tuple[Tensor, Tensor]:
        """Sounds that can last about `length` samples, and the speeds at which to play them."""
        row = (4 * (length / SHORTEST).log2()).round().clamp(0, LENGTHS - 1)
        place = torch.searchsorted(self.cumulative, row + torch.rand(length.shape, dtype=torch.float64))
        sound = place % len(self.length)
        slowest, fastest = self.bank.slowest[sound], self.bank.fastest[sound]
        exact, any_speed = (
            self.length[sound] / length,
            slowest * (fastest / slowest) ** torch.rand(length.shape),
        )
        return sound, torch.where(
            (exact > fastest) & self.bank.croppable[sound], any_speed, exact.clamp(slowest, fastest)
        )

    def sources(self, length: Tensor, count: int, has_hard_negative: Tensor) -> Sources:
        """A target class of `length` samples (row, 1, 1), followed by distractors, many of them similar.

        Where `has_hard_negative` (row, 1, 1), the first distractor is so like the target that only a
        labelled negative can rule it out.
        """
        bank, rows = self.bank, len(length)
        shape, first = (rows, count, 1), (torch.arange(count) == 0)[:, None]
        target, pace = self.draw(length)
        speech, broad = bank.speech[target], bank.broad[target]
        has_hard_negative = has_hard_negative & ~broad
        wanted = length * torch.where(first | chance(0.35, *shape), 1, log_uniform(0.25, 2.8, *shape))
        # A target may be several sounds, such as any syllable of a song. Its distractors are then unlike it.
        several = chance(0.25, rows, 1, 1) & ~speech & ~has_hard_negative & ~broad
        wanted = wanted * torch.exp(uniform(0.1, 0.6, *shape) * torch.randn(rows, count, VARIANTS))
        sound, speed = self.draw(wanted[..., None].expand(-1, -1, -1, CANDIDATES))
        apart = (self.octave[sound] + speed.log2() - (self.octave[target] + pace.log2())[..., None]).abs()
        alike = torch.where(
            speech, bank.speech[sound].flatten(2), bank.kind[sound].flatten(2) == bank.kind[target]
        )
        cost = apart * (first | (chance(0.6, *shape) & ~several & ~broad))[..., None] + 99 * (
            sound == target[..., None]
        )
        preference = torch.where(
            several, 2.0 * first - 1, torch.rand(shape) < torch.where(speech | broad, 0.85, 0.45)
        )
        cost -= 3 * alike.view(sound.shape) * preference[..., None]
        sound, speed = (
            each.take_along_dim(cost.argmin(-1, keepdim=True), -1)[..., 0] for each in (sound, speed)
        )

        family = bank.family[target]
        turn = torch.where(first, torch.arange(VARIANTS), 1 + torch.randint(4, sound.shape))
        relative = bank.relatives(target[:, 0], VARIANTS).gather(1, turn.flatten(1)).view(sound.shape)
        related = (family > 1) & torch.where(
            first,
            several & chance(0.6, *shape),
            ~several & (torch.rand(shape) < uniform(-0.3, 0.9, rows, 1, 1)),
        )
        hard_negative = has_hard_negative & (torch.arange(count) == 1)[:, None]
        related |= hard_negative & (family > 1) & (speech | chance(0.5, *shape))
        sound, speed = torch.where(related, relative, sound), torch.where(related, pace, speed)
        wanted = torch.where(related, 9 * length, wanted)
        variants = torch.where(chance(0.4, *shape) | speech, VARIANTS, 1)
        variants = torch.where(
            first, torch.where(several, torch.randint(2, VARIANTS + 1, shape), 1), variants
        )
        itself = first & (torch.arange(VARIANTS) == 0)

        low, high = bank.spread[target].unbind(-1)
        spread = low * (high / low) ** torch.rand(rows, 1, 1) ** 0.8
        spread = torch.where(has_hard_negative & ~speech, spread.clamp(max=0.035), spread)
        altered = (
            ~first
            & ~several
            & ~speech
            & ~broad
            & (spread < 0.05)
            & (torch.rand(shape) < 0.06 + 0.15 * bank.ordered[target])
        )
        scrambled = altered & bank.ordered[target] & (length > RATE) & chance(0.7, *shape)
        shift = torch.where(
            altered & ~scrambled, log_uniform(1.3, 1.9, *shape) ** torch.randn(shape).sign(), 1
        )
        order = scrambled * torch.randint(1, SLIGHT, shape)
        changed = hard_negative & bank.ordered[target] & chance(0.75, *shape)
        hard_negative = hard_negative & ~related | changed
        order = torch.where(hard_negative, changed * torch.randint(SLIGHT, len(ORDERS), shape), order)
        slight = log_uniform(1.08, 1.35, *shape) ** torch.randn(shape).sign()
        shift, altered = (
            torch.where(hard_negative, torch.where(changed, 1, slight), shift),
            altered | hard_negative,
        )
        sound, speed = (
            torch.where(itself | altered, target, sound),
            torch.where(itself | altered, pace * shift, speed),
        )
        longest = torch.where(bank.croppable[sound], torch.where(itself | altered, length, wanted), math.inf)
        longest = torch.where(self.length[sound] / speed > 1.25 * longest, longest, math.inf)
        fade = torch.where(bank.ordered[sound], 0.01, log_uniform(0.03, 0.9, *shape)) * longest.isfinite()
        level_db = torch.where(first, 0, 6 * torch.randn(shape) - 1)
        stretch = torch.where(chance(0.35, *shape) & ~bank.ordered[sound], uniform(0.2, 0.6, *shape), spread)
        stretch, fade = torch.where(bank.steady[sound], 0.5, stretch), fade * ~bank.steady[sound]
        columns = sound, speed, longest, fade, spread, stretch, level_db, order
        chosen = torch.arange(VARIANTS) % variants
        return Sources(*(each.expand(sound.shape).gather(2, chosen) for each in columns))

    def events(
        self,
        sources: Sources,
        source: Tensor,
        take: Tensor,
        speed: Tensor,
        level_db: Tensor,
        variants: Tensor | int = VARIANTS,
    ) -> Events:
        """One event of each `source` (row, event). `take`, in [0, 1), selects among the sound's takes.

        speed: the scene's speed factor. level_db: the standard deviation of levels. variants: how many of a
        class's variants may play. All (row, 1).
        """
        place = source * VARIANTS + torch.randint(1 << 30, source.shape) % variants
        own = Sources(*(each.flatten(1).gather(1, place) for each in sources))
        column = (take * self.bank.takes[own.sound]).long() % self.bank.takes[own.sound]
        pace = own.speed * speed * torch.exp(own.spread * torch.randn(source.shape))
        longest = own.longest * own.speed / pace * torch.exp(own.stretch * torch.randn(source.shape))
        gain = self.bank.gain[own.sound, column] * amplitude(
            own.level_db + level_db * torch.randn(source.shape)
        )
        duration = ((self.bank.length[own.sound, column] - 1) / pace).minimum(longest)
        return Events(
            self.bank.start[own.sound, column], pace, duration, own.fade, gain, own.spread, own.order
        )


def render(bank: SoundBank, events: Events, onset: Tensor, samples: int, track: Tensor) -> Tensor:
    """Two tracks (2, row, sample), each with the events that `track` (row, event) assigns to it.

    Onsets (row, event) must ascend, and an event cuts off the one before it. Each event gets a random time
    warp, gain ramp and comb filter, scaled by its `spread`. Only the samples within events are computed.
    """
    rows, first = len(onset), onset.ceil().clamp(0, samples)
    last = (onset + events.duration).ceil().minimum(F.pad(first[:, 1:], (0, 1), value=samples))
    counts = ((last - first).clamp(min=0) * (events.gain > 0)).long().flatten()
    event = torch.repeat_interleave(counts)

    def each_sample(values: Tensor) -> Tensor:
        return values.flatten().index_select(0, event)

    elapsed = torch.arange(len(event)) - each_sample(counts.cumsum(0) - counts)
    along = ((elapsed + each_sample(first - onset)) / each_sample(events.duration)).clamp(max=1)
    envelope = ((1 - along) / each_sample(events.fade.maximum(8 / events.duration))).clamp(max=1).square()
    warp, swell, comb = events.spread * torch.randn(3, *onset.shape).clamp(-2, 2)
    along = (along + each_sample(warp * 0.25) * torch.sin(torch.pi * along)).clamp(0, 1)
    if events.order.any():
        moves = (torch.tensor([list(map(int, each)) for each in ORDERS]) - torch.arange(5)) / 5
        along = (along + moves.take(each_sample(5 * events.order) + (along * 4.999).long())).clamp(0, 1)
    dry = interpolate(
        bank.samples, each_sample(events.start), along * each_sample(events.duration * events.pace)
    )
    delay = int(torch.randint(1, 12, (), device="cpu"))
    dry += each_sample((5 * comb).clamp(-0.8, 0.8)) * dry.roll(delay) * (elapsed >= delay)
    dry *= envelope * each_sample(events.gain) * torch.exp(each_sample(3 * swell) * (along - 0.5))
    start = (track * rows + torch.arange(rows)[:, None]) * samples + first.long()
    return torch.zeros(2 * rows * samples).scatter_(0, each_sample(start) + elapsed, dry).view(2, rows, -1)

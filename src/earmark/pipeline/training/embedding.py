"""Trains the frame embedding on pairs of scenes that hold the same sounds under different conditions.

acoustic   InfoNCE between corresponding frames of the two scenes
speech     distillation: predict the speech teacher's frames of the clean scene
kind       distillation: predict, in every frame of a sound, the semantic teacher's embedding of it
activity   binary cross-entropy on whether the foreground is active
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.listening.audio.mel import BANDS, HIGHEST_HZ, HOP, LOWEST_HZ, RATE
from earmark.listening.runtime.timing import EMBEDDING_STEP, PATCH
from earmark.pipeline.models.embedding import PARTS, Embedding, split
from earmark.pipeline.models.semantic import Semantic
from earmark.pipeline.models.speech_teacher import SpeechTeacher
from earmark.pipeline.synthesis.draw import chance, log_uniform, uniform
from earmark.pipeline.synthesis.scenes import (
    ANYWHERE,
    NEAR,
    Conditions,
    DryMix,
    EventList,
    draw_events,
    mix_dry,
)
from earmark.pipeline.training.soundscapes import SoundscapeGenerator

SAMPLES = 3 * RATE
SLOTS = 10
DISTILLED_SLOTS = 3
"""The most sounds in a scene for which the semantic teacher gives a target."""
ACTIVE_DB, AUDIBLE_DB = 24, 36
"""Decibels below a sound's peak down to which a frame is active, and down to which the losses use it."""
POSITIVE_SECONDS, NEGATIVE_SECONDS = 0.025, 0.1
"""Frames of a sound this close in time are positives, and this far apart are negatives."""
MOST_CONTRASTIVE_FRAMES = 8_192
"""The most anchors in the contrastive loss, and the most negatives from other scenes."""


class View(NamedTuple):
    """One rendering of a batch of scenes. All but the first three are (row, frame)."""

    mel: Tensor
    dry: Tensor
    patches: Tensor
    """Clean mel patches of the first sounds: (row, DISTILLED_SLOTS, band, PATCH)."""
    slot: Tensor
    sound: Tensor
    moment: Tensor
    slack: Tensor
    recorded: Tensor
    active: Tensor
    audible: Tensor
    speech: Tensor


def scene_pairs(soundscapes: SoundscapeGenerator, rows: int) -> tuple[View, View]:
    """Two views of the same events: near-field like an example, and in any conditions like a query."""
    with soundscapes.device:
        events = draw_events(soundscapes.bank, rows, SLOTS, SAMPLES)
        formants = torch.where(
            soundscapes.bank.speech[events.sound[:, :1]], log_uniform(0.85, 1.15, rows, 1), 1
        )
        return _view(soundscapes, events, NEAR, formants, 0.2), _view(
            soundscapes, events, ANYWHERE, formants, 0.05
        )


def _view(
    soundscapes: SoundscapeGenerator,
    events: EventList,
    conditions: Conditions,
    formants: Tensor,
    tight: float,
) -> View:
    dry_mix = mix_dry(soundscapes.bank, events, SAMPLES)
    kept = _cut(dry_mix, tight)
    frames = slice(None, None, EMBEDDING_STEP)
    slot = torch.where(kept, dry_mix.slot, -1)[:, frames]
    power = F.avg_pool1d(dry_mix.dry.square()[:, None], EMBEDDING_STEP, padding=EMBEDDING_STEP // 2)[
        :, 0, :-1
    ]
    loudest = torch.zeros(len(slot), SLOTS + 1).scatter_reduce(1, slot + 1, power, "amax").gather(1, slot + 1)
    below_db = torch.where(slot >= 0, 10 * torch.log10((loudest + 1e-12) / (power + 1e-12)), torch.inf)
    sound = events.sound.gather(1, slot.clamp(min=0))
    return View(
        mel=_warped(soundscapes.mel(soundscapes.record(dry_mix, conditions) * kept)[..., :-1], formants),
        dry=dry_mix.dry,
        patches=_patches(soundscapes.mel(dry_mix.dry), dry_mix.slot[:, ::HOP]),
        slot=slot,
        sound=torch.where(slot >= 0, sound, -1),
        moment=dry_mix.moment[:, frames],
        slack=soundscapes.bank.slack[sound],
        recorded=kept[:, frames],
        active=below_db < ACTIVE_DB,
        audible=below_db < AUDIBLE_DB,
        speech=soundscapes.bank.speech[sound] & (slot >= 0),
    )


def _cut(dry_mix: DryMix, tight: float) -> Tensor:
    """A mask of samples. Most scenes are whole, some are cropped, and a share `tight` to just one sound."""
    rows, time = len(dry_mix.dry), torch.arange(SAMPLES)
    first = dry_mix.slot == 0
    margins = uniform(0, 1, 2, rows, 1) ** 3 * 0.3 * RATE
    onset = torch.where(first, time, SAMPLES).amin(1, keepdim=True) - margins[0]
    offset = torch.where(first, time, 0).amax(1, keepdim=True) + margins[1]
    start = uniform(0, SAMPLES / 2, rows, 1) * chance(0.15, rows, 1)
    end = SAMPLES - uniform(0, SAMPLES / 3, rows, 1) * chance(0.1, rows, 1)
    return torch.where(
        chance(tight, rows, 1), (onset <= time) & (time <= offset), (start <= time) & (time < end)
    )


def _warped(mel: Tensor, factor: Tensor) -> Tensor:
    """Vocal tract length perturbation: scale each row's frequencies by `factor` (row, 1)."""
    lowest, highest = torch.log1p(torch.tensor([LOWEST_HZ, HIGHEST_HZ]) / 700)
    spacing = (highest - lowest) / (BANDS + 1)
    source = torch.log1p(torch.expm1(lowest + spacing * torch.arange(1, BANDS + 1)) / factor)
    place = ((source - lowest) / spacing - 1).clamp(0, BANDS - 1)
    return (1 - (place[..., None] - torch.arange(BANDS)).abs()).clamp(min=0) @ mel


def _patches(mel: Tensor, slot: Tensor) -> Tensor:
    """A random stretch of each sound, which is repeated if it is shorter than a patch."""
    sounding = slot[:, None] == torch.arange(DISTILLED_SLOTS)[:, None]
    onset, length = sounding.int().argmax(-1, keepdim=True), sounding.sum(-1, keepdim=True).clamp(min=1)
    skipped = (torch.rand(length.shape) * (length - PATCH).clamp(min=0)).long()
    index = (onset + (skipped + torch.arange(PATCH)) % length).clamp(max=mel.shape[-1] - 1)
    return mel[:, None].take_along_dim(index[:, :, None], -1)


class EmbeddingObjective(nn.Module):
    def __init__(
        self, network: Embedding, kinds: Semantic, speech: SpeechTeacher | None, temperature: float
    ) -> None:
        super().__init__()
        self.network, self.temperature = network, temperature
        self.kinds, self.speech = kinds.requires_grad_(False), speech
        self.to_kind = nn.Linear(PARTS["kind"], kinds.width)
        if speech:
            self.to_speech = nn.Linear(PARTS["speech"], speech.width)

    def forward(self, views: tuple[View, View]) -> dict[str, Tensor]:
        both = View(*map(torch.cat, zip(*views, strict=True)))
        acoustic, speech, kind, activity = split(self.network(both.mel))
        errors = F.binary_cross_entropy_with_logits(activity[..., 0], both.active.float(), reduction="none")
        (near, far), (near_frames, far_frames) = views, acoustic.chunk(2)
        there = self.info_nce(near_frames, near, far_frames, far)
        back = self.info_nce(far_frames, far, near_frames, near)
        losses = {
            "contrast": (there + back) / 2,
            "activity": _mean(errors, both.recorded),
            "kind": self.distil_kinds(kind, both, near.patches),
            "speech": self.distil_speech(speech, both),
        }
        total = losses["contrast"] / 2 + losses["activity"] + 4 * losses["kind"] + 6 * losses["speech"]
        return {"loss": total, **losses}

    def distil_kinds(self, frames: Tensor, view: View, patches: Tensor) -> Tensor:
        """Cosine distance to the teacher's embedding of the clean sound, taken from the first view."""
        target = self.kinds.normalise(self.kinds(patches.flatten(0, 1), PATCH)[1]).view(
            *patches.shape[:2], -1
        )
        cosines = F.normalize(self.to_kind(10 * frames), dim=-1) @ target.repeat(2, 1, 1).mT
        own = cosines.gather(2, view.slot.clamp(0, DISTILLED_SLOTS - 1)[..., None])[..., 0].float()
        weight = torch.where(view.speech, 0.2, 1) * (view.audible & (view.slot < DISTILLED_SLOTS))
        return _mean(1 - own, weight)

    def distil_speech(self, frames: Tensor, view: View) -> Tensor:
        """The teacher's frames are standardised over the batch's speech."""
        rows = view.speech.any(1)
        if not (self.speech and rows.any()):
            return frames.sum() * 0
        dry = view.dry[rows]
        target = self.speech(0.05 * dry + 1e-4 * torch.randn_like(dry))[:, ::2]
        spoken = target[view.speech[rows]]
        spoken = (spoken - spoken.mean(0)) / (spoken.std(0, correction=0) + 1e-3)
        return 1 - F.cosine_similarity(self.to_speech(10 * frames[view.speech]).float(), spoken).mean()

    def info_nce(self, frames: Tensor, view: View, other_frames: Tensor, other: View) -> Tensor:
        """InfoNCE in which any frame near the right moment may be the match, since takes differ in timing."""
        frames = frames / self.temperature
        same_slot = view.slot[:, :, None] == other.slot[:, None]
        apart = (view.moment[:, :, None] - other.moment[:, None]).abs() - view.slack[:, :, None]
        right = same_slot & (apart < POSITIVE_SECONDS)
        wrong = (view.sound[:, :, None] != other.sound[:, None]) | (same_slot & (apart > NEGATIVE_SECONDS))
        within = (frames @ other_frames.mT).float()
        match = within.masked_fill(~right, -1e4).logsumexp(-1).flatten()
        nearby = within.masked_fill(~wrong, -1e4).logsumexp(-1).flatten()

        wanted = (view.audible & right.any(-1)).flatten()
        anchors, negatives = _sample(wanted, 0), _sample(other.audible.flatten(), 0.75)
        across = frames.flatten(0, 1)[anchors] @ other_frames.flatten(0, 1)[negatives].T
        across = across.masked_fill(
            view.sound.flatten()[anchors, None] == other.sound.flatten()[negatives], -1e4
        )
        everything = torch.stack([match[anchors], nearby[anchors], across.logsumexp(-1).float()]).logsumexp(0)
        return _mean(everything - match[anchors], wanted[anchors])


def _sample(preferred: Tensor, leniency: float) -> Tensor:
    """Random indices, the preferred ones first. With `leniency`, others may displace them."""
    priority = torch.rand(len(preferred), device=preferred.device) + preferred * (1 - leniency)
    return priority.topk(min(MOST_CONTRASTIVE_FRAMES, len(preferred) // 2), sorted=False).indices


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)

"""Trains the fine network: the same moment of a sound must match in two different scenes.

The two scenes hold the same sounds in another order, take, pace, room and background, so the sound
itself is all that a step can be recognised by.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.audio.mel import HOP, RATE
from earmark.models.fine import Fine
from earmark.runtime.timing import STEP, STRIDE
from earmark.synthesis.draw import chance, uniform
from earmark.synthesis.scenes import ANYWHERE, NEAR, Cast, Conditions, Performance, cast, perform
from earmark.training.studio import Studio

SAMPLES = 16 * RATE // 5
SLOTS = 10
STEP_SAMPLES = STRIDE * HOP
ACTIVE_DB, AUDIBLE_DB = 24, 36
"""Below a sound's loudest step: where it counts as sounding, and where it must still be recognised."""
SAME, DIFFERENT = 0.75 * STEP, 3.5 * STEP
"""Moments this close must match, and this far apart must not. Between the two, either is right."""
CONTRASTED = 8_192


class View(NamedTuple):
    """One hearing of a batch of scenes. All but `mel` are (row, step)."""

    mel: Tensor
    slot: Tensor
    sound: Tensor
    moment: Tensor
    slack: Tensor
    recorded: Tensor
    active: Tensor
    audible: Tensor


def scene_pairs(studio: Studio, rows: int) -> tuple[View, View]:
    """The first view is as an example might be, and the second as a recording to search."""
    with studio.device:
        players = cast(studio.bank, rows, SLOTS, SAMPLES)
        return _view(studio, players, NEAR, tight=0.2), _view(studio, players, ANYWHERE, tight=0.05)


def _view(studio: Studio, players: Cast, conditions: Conditions, tight: float) -> View:
    show = perform(studio.bank, players, SAMPLES)
    kept = _cut(show, tight)
    steps = slice(None, None, STEP_SAMPLES)
    slot = torch.where(kept, show.slot, -1)[:, steps]
    power = F.avg_pool1d(show.dry.square()[:, None], STEP_SAMPLES, padding=STEP_SAMPLES // 2)[:, 0, :-1]
    loudest = torch.zeros(len(slot), SLOTS + 1).scatter_reduce(1, slot + 1, power, "amax").gather(1, slot + 1)
    below_db = torch.where(slot >= 0, 10 * torch.log10((loudest + 1e-12) / (power + 1e-12)), torch.inf)
    sound = players.sound.gather(1, slot.clamp(min=0))
    return View(
        mel=studio.mel(studio.record(show, conditions) * kept)[..., :-1],
        slot=slot,
        sound=torch.where(slot >= 0, sound, -1),
        moment=show.moment[:, steps],
        slack=studio.bank.slack[sound],
        recorded=kept[:, steps],
        active=below_db < ACTIVE_DB,
        audible=below_db < AUDIBLE_DB,
    )


def _cut(show: Performance, tight: float) -> Tensor:
    """The samples kept: most scenes whole, some begun or ended anywhere, a share cut tight to one sound."""
    rows, time = len(show.dry), torch.arange(SAMPLES)
    first = show.slot == 0
    margins = uniform(0, 1, 2, rows, 1) ** 3 * 0.3 * RATE
    onset = torch.where(first, time, SAMPLES).amin(1, keepdim=True) - margins[0]
    offset = torch.where(first, time, 0).amax(1, keepdim=True) + margins[1]
    start = uniform(0, SAMPLES / 2, rows, 1) * chance(0.15, rows, 1)
    end = SAMPLES - uniform(0, SAMPLES / 3, rows, 1) * chance(0.1, rows, 1)
    return torch.where(
        chance(tight, rows, 1), (onset <= time) & (time <= offset), (start <= time) & (time < end)
    )


class FineObjective(nn.Module):
    def __init__(self, network: Fine, temperature: float) -> None:
        super().__init__()
        self.network, self.temperature = network, temperature

    def forward(self, views: tuple[View, View]) -> dict[str, Tensor]:
        near, far = views
        steps, activity = self.network(torch.cat([near.mel, far.mel]))
        recorded, active = torch.cat([near.recorded, far.recorded]), torch.cat([near.active, far.active])
        presence = _mean(
            F.binary_cross_entropy_with_logits(activity, active.float(), reduction="none"), recorded
        )
        near_steps, far_steps = steps.chunk(2)
        there = self.contrast(near_steps, near, far_steps, far)
        back = self.contrast(far_steps, far, near_steps, near)
        return {
            "loss": (there + back) / 2 + 2 * presence,
            "contrast": (there + back) / 2,
            "presence": presence,
        }

    def contrast(self, steps: Tensor, view: View, other_steps: Tensor, other: View) -> Tensor:
        """InfoNCE in which any step near the right moment may be the match, since takes differ in timing."""
        steps = steps / self.temperature
        same_slot = view.slot[:, :, None] == other.slot[:, None]
        apart = (view.moment[:, :, None] - other.moment[:, None]).abs() - view.slack[:, :, None]
        right = same_slot & (apart < SAME)
        wrong = (view.sound[:, :, None] != other.sound[:, None]) | (same_slot & (apart > DIFFERENT))
        within = (steps @ other_steps.mT).float()
        match = within.masked_fill(~right, -1e4).logsumexp(-1).flatten()
        nearby = within.masked_fill(~wrong, -1e4).logsumexp(-1).flatten()

        wanted = (view.audible & right.any(-1)).flatten()
        anchors, rivals = _sample(wanted, 0), _sample(other.audible.flatten(), 0.75)
        across = steps.flatten(0, 1)[anchors] @ other_steps.flatten(0, 1)[rivals].T
        across = across.masked_fill(
            view.sound.flatten()[anchors, None] == other.sound.flatten()[rivals], -1e4
        )
        everything = torch.stack([match[anchors], nearby[anchors], across.logsumexp(-1).float()]).logsumexp(0)
        return _mean(everything - match[anchors], wanted[anchors])


@torch.no_grad()
def assorted_steps(network: Fine, studio: Studio, rounds: int) -> Tensor:
    """The steps of sounds heard from nearby, one after another, then some background: (step, dimension)."""
    torch.manual_seed(0)
    views = [scene_pairs(studio, 16)[0] for _ in range(rounds)]
    heard = [(network(view.mel)[0], view) for view in views]
    sounds = torch.cat([steps[view.slot >= 0] for steps, view in heard])
    backgrounds = torch.cat([steps[(view.slot < 0) & view.recorded] for steps, view in heard])
    return torch.cat([sounds, backgrounds[: len(sounds) // 3]])


def _sample(preferred: Tensor, leniency: float) -> Tensor:
    """Indices at random, the preferred ones first; with `leniency`, others may come before them."""
    priority = torch.rand(len(preferred), device=preferred.device) + preferred * (1 - leniency)
    return priority.topk(min(CONTRASTED, len(preferred) // 2), sorted=False).indices


def _mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum() / mask.sum().clamp(min=1)

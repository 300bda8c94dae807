"""The locator: predicts which 10 ms frames of a few unlabelled recordings hold the sound that they share."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from earmark.listening.runtime.timing import STRIDE
from earmark.pipeline.models.embedding import DIMENSIONS, SILENCE, split
from earmark.pipeline.models.layers import Temporal

LEVELS = 5
"""Level features in each mel frame: see `prominence`."""
REFERENCE_KEYS = 96
"""Other recordings are compared with this many frames of each, those likeliest to be foreground."""
LEARNT = 48
"""The dimension of the locator's own embedding, which is compared as the frame embedding's parts are."""


def prominence(mel: Tensor) -> Tensor:
    """Levels relative to the whole recording: (recording, band, frame) -> (recording, frame, LEVELS)."""
    recorded = (mel.amax(1, keepdim=True) > SILENCE).float()
    power = (mel / (mel.amax((1, 2), keepdim=True) + SILENCE)).square()
    level = (power + 1e-7).log()
    smooth, count = (F.avg_pool1d(each, 21, 1, 10) for each in (level * recorded, recorded))
    floor = torch.where(recorded > 0, smooth / count.clamp(min=1e-3), 0).amin(2, keepdim=True)
    rise = (level - floor - 1).clamp(min=0).square().mean(1)
    totals = power.sum(1), (power - 6 * floor.exp()).clamp(min=0).sum(1), rise
    relative = [(each / (each.amax(1, keepdim=True) + 1e-9) + 1e-5).log() / 4 + 1 for each in totals]
    return torch.stack([*relative, rise.sqrt() / 4, recorded[:, 0]], -1) * recorded.transpose(1, 2)


class LocatorNetwork(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.read = nn.Linear(DIMENSIONS + STRIDE * LEVELS, width)
        self.alone = Temporal(width, ((1, 1), (2, 2), (4, 4), (8, 8)))
        self.foreground = nn.Linear(width, 1 + LEARNT)
        self.merge = nn.Linear(2 * 4 * 3 + 1, width)
        self.together = Temporal(width, ((1, 1), (3, 3), (9, 9), (27, 27)))
        self.overall = nn.Linear(width, width)
        self.head = Temporal(width, ((1, 1), (2, 2), (6, 6), (18, 18), (1, 1)))
        self.out = nn.Linear(width, STRIDE)

    def forward(self, levels: Tensor, embedding: Tensor) -> tuple[Tensor, Tensor]:
        """Logits for each mel frame, and for each embedding frame before the recordings are compared.

        levels: `prominence`, (group, recording, STRIDE * frame, LEVELS).
        embedding: (group, recording, frame, dimension). Both are zero beyond a recording's end.
        """
        groups, count = embedding.shape[:2]
        levels = levels.flatten(0, 1).unflatten(1, (-1, STRIDE))
        recorded = levels[..., -1].amax(-1)
        *parts, activity = split(embedding.flatten(0, 1) * recorded[..., None])
        hidden = self.alone(self.read(torch.cat([*parts, activity / 4, levels.flatten(2)], -1)))
        foreground, learnt = self.foreground(hidden).float().split([1, LEARNT], -1)
        likely = F.pad(foreground[..., 0] * recorded - 30 * (1 - recorded), (0, REFERENCE_KEYS), value=-30)
        odds, places = likely.topk(REFERENCE_KEYS)
        present = recorded.amax(1).view(groups, 1, count)
        references = (
            present
            * (torch.arange(count, device=odds.device)[:, None] != torch.arange(count, device=odds.device))
        )[:, :, None]
        log_prior = F.logsigmoid(odds).clamp(min=-10).view(groups, 1, -1) / 10

        features = [references.sum(-1).expand(-1, -1, hidden.shape[1]).clamp(max=4) / 4]
        for view in *parts, F.normalize(learnt, dim=-1):
            keys = F.pad(view, (0, 0, 0, REFERENCE_KEYS)).gather(
                1, places[..., None].expand(-1, -1, view.shape[-1])
            )
            cosines = view.reshape(groups, -1, view.shape[-1]) @ keys.reshape(
                groups, -1, view.shape[-1]
            ).transpose(1, 2)
            for each in cosines, cosines + log_prior:
                best = each.view(groups, count, -1, count, REFERENCE_KEYS).amax(-1).clamp(min=0) * references
                worst = (best + 1 - references).amin(-1)
                features += [best.sum(-1) / references.sum(-1).clamp(min=1), best.amax(-1), worst]
        hidden = self.together(hidden + self.merge(3 * torch.stack(features, -1).flatten(0, 1)))
        hidden = self.head(hidden + self.overall((hidden * recorded[..., None]).amax(1, keepdim=True)))
        return self.out(hidden).float().view(groups, count, -1), foreground.view(groups, count, -1)

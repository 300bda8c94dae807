"""Platt scaling: make a detection's score the probability that it is right, on episodes not trained on."""

import numpy as np
import torch
from torch.nn import functional as F

from earmark.detection.peaks import Candidates, Suppression, candidates
from earmark.labels.event import Event
from earmark.labels.matching import ranked_matching
from earmark.models.detector import DetectorNetwork
from earmark.training.episodes import FRAMES, Episodes

AT_ONCE = 64


@torch.no_grad()
def calibrate(network: DetectorNetwork, episodes: Episodes) -> dict[str, float]:
    """Set the network's calibration, and return its pooled event AP, and its F1 at a score of a half."""
    logits, right, weights, events = [], [], [], 0
    for first in range(0, len(episodes.truth), AT_ONCE):
        some = Episodes(*(each[first : first + AT_ONCE] for each in episodes))
        for *frames, rarity, truth in zip(
            *(each.cpu().numpy() for each in (*network(*some.inputs)[:2], some.rarity, some.truth)),
            strict=True,
        ):
            found = Suppression(FRAMES).feed(candidates(*frames), np.inf)
            truth = truth[truth[:, 1] > truth[:, 0]]
            end = min([FRAMES, *truth[truth[:, 1] >= FRAMES, 0]])
            found, truth = found[found[:, 0] < end], truth[truth[:, 1] < FRAMES]
            logits.append(found[:, 3])
            right.append(_hits(found, truth))
            weights.append(np.where(right[-1], 1, rarity))
            events += len(truth)
    scores, labels, weight = (
        torch.tensor(np.concatenate(each), dtype=torch.float64) for each in (logits, right, weights)
    )
    design, line = (
        torch.stack([scores, torch.ones_like(scores)], 1),
        torch.tensor([1.0, 0.0], dtype=torch.float64),
    )
    start, prior = line.clone(), 4 * torch.eye(2, dtype=torch.float64)
    for _ in range(30):  # Newton's method, damped, with a prior that keeps a few candidates from deciding
        probability = F.sigmoid(design @ line)
        curvature = design.T * weight * probability * (1 - probability) @ design + prior
        line -= 0.5 * torch.linalg.solve(
            curvature, design.T @ (weight * (probability - labels)) + prior @ (line - start)
        )
    network.calibration.copy_(torch.stack([line[0].clamp(min=0.1), line[1]]))
    ranked, chosen = labels[scores.argsort(descending=True)], design @ line > 0
    return {
        "episode_ap": float(
            (ranked * ranked.cumsum(0) / torch.arange(1, len(ranked) + 1)).sum() / max(1, events)
        ),
        "episode_f1": float(2 * labels[chosen].sum() / max(1, int(chosen.sum()) + events)),
    }


def _hits(found: Candidates, truth: np.ndarray) -> np.ndarray:
    detections = [Event("", onset, offset, "", logit) for _, onset, offset, logit in found.tolist()]
    return np.array(ranked_matching(detections, [Event("", a, b, "") for a, b in truth.tolist()]), bool)

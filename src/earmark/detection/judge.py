"""How like a template a match is: its score, less the part that something else would explain as well.

A tune's own notes in another order score well, and so does another word from the same speaker.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from earmark.detection.outline import BRIEF
from earmark.detection.warping import Steps, joints_of, warp
from earmark.runtime.model import Model
from earmark.runtime.vectors import Floats, unit

LONG = 50
"""A template of so many rows is told from others by the order of its steps."""
ANY_ORDER = 0.7
"""Of a long match's score if each step could take whichever row suited it best."""
ANY_SOUND, SAME_TIMBRE = 0.6, 0.28
"""Of a short match's score against the nearest rival steps, and of its mean's cosine with the template's."""
RIVAL_SPACING = 12
CHANCE_WINDOW = 200
"""Both in steps."""


@dataclass(frozen=True)
class Judge:
    template: Floats
    """(row, dimension)"""
    model: Model

    def likeness(self, steps: Floats, taken: Steps, scores: Floats, *, of_rivals: bool = False) -> Floats:
        """taken: (match, row), which of the steps each row takes. No rival step explains its own sound."""
        if len(self.template) <= BRIEF:
            return scores
        joints = joints_of(len(self.template))
        weights = np.linalg.norm(self.template[joints], axis=1)
        weights /= weights.sum()
        heard = steps[taken[:, joints]]
        if len(self.template) >= LONG:
            return scores - ANY_ORDER * _cosines(heard, self._rows).max(axis=-1) @ weights
        rivals = self.model.rivals("fine")[::RIVAL_SPACING]
        cosines = _cosines(heard, rivals)
        if of_rivals:
            cosines *= abs(RIVAL_SPACING * np.arange(len(rivals)) - taken[:, :1, None]) > CHANCE_WINDOW
        timbre = unit(weights @ heard) @ unit(self.template.sum(axis=0))
        return scores - ANY_SOUND * cosines.max(axis=-1) @ weights - SAME_TIMBRE * timbre

    def best(self, steps: Floats) -> tuple[Steps, float, float]:
        """Of the best match among these steps: the step that each row takes, its score and its likeness."""
        paths = warp(self.template, steps)
        taken, score = paths.best(), paths.scores.max(keepdims=True)
        return taken, score.item(), self.likeness(steps, taken[None], score).item()

    def chance(self) -> tuple[float, float]:
        """The score and likeness that unrelated sounds reach: the best quarter of the rivals' peaks."""
        rivals = self.model.rivals("fine")
        paths = warp(self.template, rivals)
        starts = range(0, len(rivals), CHANCE_WINDOW)
        ends = np.array([start + paths.scores[start : start + CHANCE_WINDOW].argmax() for start in starts])
        scores = paths.scores[ends].clip(0, 0.99)
        both = np.sort([scores, self.likeness(rivals, paths.trace(ends), scores, of_rivals=True)])
        score, likeness = both[:, 3 * len(ends) // 4 :].mean(axis=1).tolist()
        return score, likeness

    @cached_property
    def _rows(self) -> Floats:
        return unit(self.template)


def _cosines(heard: Floats, others: Floats) -> Floats:
    """(match, joint, dimension) and (other, dimension) -> (match, joint, other), as one product."""
    return np.tensordot(heard, others, (2, 1))

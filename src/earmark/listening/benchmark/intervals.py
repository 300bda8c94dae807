"""How sure a mean over tasks is."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

FEWEST_VALUES = 5


def mean_and_interval(values: ArrayLike) -> tuple[float, float]:
    """The mean, and the half-width of Student's 95% interval around it. One value has no interval: NaN."""
    tasks = np.asarray(values, float)
    error = tasks.std(ddof=1) / np.sqrt(len(tasks)) if len(tasks) > 1 else np.nan
    return float(tasks.mean()), float(stdtrit(len(tasks) - 1, 0.975) * error)


def stated_interval(values: ArrayLike) -> float | None:
    """The half-width, or None where there are too few values for it to say anything."""
    return mean_and_interval(values)[1] if np.size(values) >= FEWEST_VALUES else None

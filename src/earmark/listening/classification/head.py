"""The served model's meta-trained head, on embeddings."""

from collections.abc import Sequence

import numpy as np

from earmark.listening.runtime.model import Model
from earmark.listening.runtime.vectors import Floats


def probabilities(
    model: Model, examples: Floats, labels: Sequence[int], queries: Floats, *, independent: bool = False
) -> Floats:
    """(example, channel) and (query, channel) -> (query, class). `labels` number the classes from 0."""
    one_hot = np.asarray(labels)[:, None] == np.arange(max(labels) + 1)
    task = {"examples": examples, "labels": one_hot.astype(np.float32), "queries": queries}
    result: Floats = model.session("head").run(["alone" if independent else "together"], task)[0]
    return result

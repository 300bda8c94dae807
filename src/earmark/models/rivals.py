"""A sample of a network's outputs on training sounds, kept beside it as the negatives that users lack."""

from pathlib import Path

import numpy as np
from torch import Tensor

RIVALS = "rivals.npy"


def save_rivals(folder: Path, vectors: Tensor) -> None:
    """Only their directions matter, so each vector is scaled to fill 8 bits."""
    scaled = 127 * vectors / vectors.abs().amax(dim=1, keepdim=True)
    np.save(folder / RIVALS, scaled.round().cpu().numpy().astype(np.int8))

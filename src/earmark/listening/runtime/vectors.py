"""Arrays as the networks give them."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def unit(vectors: np.ndarray) -> Floats:
    """Along the last axis. A zero vector stays zero."""
    return np.asarray(vectors / lengths(vectors), np.float32)


def lengths(vectors: np.ndarray) -> np.ndarray:
    """Along the last axis, which is kept. None is quite zero."""
    return np.sqrt(np.einsum("...i,...i->...", vectors, vectors) + 1e-18)[..., None]

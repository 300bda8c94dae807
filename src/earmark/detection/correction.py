"""What negatives teach: kernel ridge regression on how far a matcher's evidence is from what it should be.

Far from every example and negative the correction is constant, so the matcher's own ranking stands there.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from earmark.runtime.vectors import Floats

SHARPNESS = 2.5
RIDGE = 0.1


@dataclass(frozen=True)
class Correction:
    anchors: Floats
    """Unit features of the examples and the negatives: (anchor, dimension)."""
    weights: Floats
    doubt: float
    """What is taken from the evidence of a sound that is far from every anchor."""

    @classmethod
    def fit(cls, features: Floats, evidence: Floats, wanted: np.ndarray, doubt: float) -> Self:
        """features: (sound, dimension). Evidence that is already beyond what is wanted is left there."""
        evidence = evidence - doubt
        lacking = np.where(wanted > 0, np.maximum(wanted - evidence, 0), np.minimum(wanted - evidence, 0))
        kernel = _kernel(features @ features.T) + RIDGE * np.eye(len(features))
        return cls(features, np.linalg.solve(kernel, lacking).astype(np.float32), doubt)

    def __call__(self, features: Floats) -> Floats:
        """features: (sound, shift, dimension). Each anchor meets a sound at the shift that suits it best."""
        products = (features.reshape(-1, features.shape[-1]) @ self.anchors.T).reshape(
            *features.shape[:2], -1
        )
        return _kernel(products.max(axis=1)) @ self.weights - self.doubt


def to_arrays(correction: Correction | None) -> dict[str, np.ndarray]:
    return {name: np.asarray(value) for name, value in vars(correction).items()} if correction else {}


def from_arrays(arrays: Mapping[str, np.ndarray]) -> Correction | None:
    if "anchors" not in arrays:
        return None
    return Correction(arrays["anchors"], arrays["weights"], float(arrays["doubt"]))


def _kernel(products: Floats) -> Floats:
    return np.exp(SHARPNESS * (products - 1))

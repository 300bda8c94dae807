"""What the runner lends to the work of one stage."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Job:
    seed: int
    checkpoints: Path
    """A folder that outlives a failed attempt, and is shared only by attempts with the same inputs."""
    log: Callable[[Mapping[str, float], int], None] = lambda metrics, step: None
    """Records one point of each named curve."""

"""What the runner lends to the work of one stage."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from earmark.files import atomic


@dataclass(frozen=True)
class Upstream:
    """The task that wrote an input folder. A folder from outside the pipeline has only a name."""

    task: str
    seed: int | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    metrics: Mapping[str, float] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """`kd` for the task `distill/kd`."""
        return self.task.rpartition("/")[2]


@dataclass(frozen=True)
class Job:
    seed: int
    checkpoints: Path
    """A folder that outlives a failed attempt, and is shared only by attempts with the same inputs."""
    log: Callable[[Mapping[str, float], int], None] = lambda metrics, step: None
    """Records one point of each named curve."""
    share: int = 0
    shares: int = 1
    """Where several tasks make a stage's pieces between them: which this is, and how many there are."""
    memory: Path | None = None
    """A folder for what later runs must know, whatever their inputs. On a laptop it is the workspace."""
    upstream: Mapping[Path, Upstream] = field(default_factory=dict)
    """For each input folder."""

    def piece(self, number: int, name: str, make: Callable[[Path], None]) -> Path:
        """A file among the checkpoints, made now unless it is there already or falls to another share."""
        path = self.checkpoints / f"piece-{number}-{name}"
        if number % self.shares == self.share and not path.exists():
            with atomic(path) as draft:
                make(draft)
        return path

"""The rules that a challenger must meet to replace the champion."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError

from earmark.errors import EarmarkError
from earmark.evaluation.intervals import mean_and_interval
from earmark.settings import Settings


class Tasks(Settings):
    """How many validation tasks a served model is given."""

    episodes: int = Field(500, ge=2, le=100_000)
    """1-shot classification episodes on the validation classes."""
    recordings: int = Field(40, ge=2, le=10_000)
    """3-shot detection tasks: validation sounds laid over the corpus's backgrounds."""


class Limits(Tasks):
    tolerance: float = Field(0.03, ge=0, le=1)
    """The 95% interval of each paired difference must rule out a loss larger than this."""
    max_megabytes: float = Field(15, gt=0)
    """The largest served model."""
    min_speed: float = Field(100, ge=0)
    """The slowest detection, in seconds of audio for a second of one core, on the machine that compares."""

    def changed(self, assignments: list[str]) -> "Limits":
        """These limits, with each `KEY=VALUE` applied."""
        changes = dict(assignment.partition("=")[::2] for assignment in assignments)
        try:
            return Limits.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            fault = error.errors()[0]
            known = ", ".join(Limits.model_fields)
            raise EarmarkError(f"limit {fault['loc'][0]}: {fault['msg']} (the limits: {known})") from error


@dataclass(frozen=True)
class Trial:
    """What one served model did on the validation tasks."""

    accuracy: NDArray[np.float64]
    """(episode,)"""
    average_precision: NDArray[np.float64]
    """(recording,)"""
    speed: float
    megabytes: float


class Check(Settings):
    name: str
    passed: bool
    champion: str = ""
    challenger: str = ""
    detail: str


Outcome = Literal["first", "unchanged", "passed", "refused", "promoted", "forced"]


class Verdict(Settings):
    """What the gate said of one version. It is kept on the version, and shown in the report."""

    name: str
    version: str
    champion: str | None
    """The version that held the alias when the comparison began."""
    outcome: Outcome
    corpus: str
    corpus_hash: str
    limits: Limits
    checks: list[Check]

    @property
    def summary(self) -> str:
        ours, theirs = f"{self.name} version {self.version}", f"version {self.champion}"
        failed = ", ".join(check.name for check in self.checks if not check.passed)
        return {
            "first": f"{ours} is the champion: there was none to compare it with.",
            "unchanged": f"{ours} is already the champion.",
            "passed": f"{ours} passes every check against the champion, {theirs}.",
            "refused": f"{ours} does not replace {theirs}. It fails on: {failed}.",
            "promoted": f"{ours} passed every check and has replaced {theirs} as the champion.",
            "forced": f"{ours} was forced to replace {theirs} as the champion. It fails on: {failed}.",
        }[self.outcome]


def no_worse(
    name: str, champion: NDArray[np.float64], challenger: NDArray[np.float64], tolerance: float
) -> Check:
    """Compare task by task, so that the spread between easy and hard tasks is not taken for noise.

    Noise never counts in the challenger's favour: an interval that is too wide to rule out a loss fails.
    """
    gain, interval = mean_and_interval(challenger - champion)
    if gain + interval < 0:
        passed, reading = False, "worse beyond noise"
    elif gain - interval < -tolerance:
        passed, reading = False, f"too noisy to rule out a loss of {tolerance:g}; give it more tasks"
    else:
        passed, reading = True, "better beyond noise" if gain - interval > 0 else "no worse"
    return Check(
        name=name,
        passed=passed,
        champion=f"{champion.mean():.3f}",
        challenger=f"{challenger.mean():.3f}",
        detail=f"{gain:+.3f} ± {interval:.3f} over {len(champion)} paired tasks: {reading}",
    )


def compare(champion: Trial, challenger: Trial, limits: Limits) -> list[Check]:
    return [
        no_worse("Classification accuracy", champion.accuracy, challenger.accuracy, limits.tolerance),
        no_worse("Detection AP", champion.average_precision, challenger.average_precision, limits.tolerance),
        Check(
            name="Size",
            passed=challenger.megabytes <= limits.max_megabytes,
            champion=f"{champion.megabytes:.1f} MB",
            challenger=f"{challenger.megabytes:.1f} MB",
            detail=f"at most {limits.max_megabytes:g} MB",
        ),
        Check(
            name="Speed",
            passed=challenger.speed >= limits.min_speed,
            champion=f"{champion.speed:.0f}×",
            challenger=f"{challenger.speed:.0f}×",
            detail=f"at least {limits.min_speed:g}× real time on one core",
        ),
    ]

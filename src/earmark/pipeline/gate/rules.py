"""The rules that a challenger must meet, given what it and the champion did on the same tasks."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from earmark.listening.benchmark.intervals import mean_and_interval, stated_interval
from earmark.listening.benchmark.results import TaskResult
from earmark.pipeline.evaluation.detection import ALL, SOUNDS
from earmark.pipeline.evaluation.trials import Trial
from earmark.pipeline.gate.limits import Limits
from earmark.pipeline.gate.verdict import Check

Reading = Literal["better beyond noise", "no worse", "worse beyond noise", "too noisy", "too few"]
Results = Sequence[TaskResult]


class Difference(NamedTuple):
    """Taken task by task, so that the spread between easy and hard tasks is not mistaken for noise."""

    gain: float
    interval: float | None
    tasks: int

    @classmethod
    def between(cls, champion: ArrayLike, challenger: ArrayLike) -> "Difference":
        gains = np.subtract(challenger, champion)
        return cls(float(gains.mean()), stated_interval(gains), len(gains))

    def reading(self, allowed: float, ruled_out: float) -> Reading:
        """Worse if the interval shows a loss over `allowed`; too noisy unless it excludes `ruled_out`.

        So noise never counts in the challenger's favour.
        """
        if self.interval is None:
            return "too few"
        if self.gain + self.interval < -allowed:
            return "worse beyond noise"
        if self.gain - self.interval < -ruled_out:
            return "worse beyond noise" if self.gain + self.interval < 0 else "too noisy"
        return "better beyond noise" if self.gain > self.interval else "no worse"

    def text(self, digits: int = 3) -> str:
        spread = "" if self.interval is None else f" ± {self.interval:.{digits}f}"
        return f"{self.gain:+z,.{digits}f}{spread}"


def alone(challenger: Trial, champion: Trial | None, limits: Limits) -> list[Check]:
    """What is asked of every model, the first too."""
    return [
        _above_chance(challenger, limits.above_chance),
        Check(
            name="Size",
            passed=challenger.megabytes <= limits.max_megabytes,
            champion=f"{champion.megabytes:.1f} MB" if champion else "",
            challenger=f"{challenger.megabytes:.1f} MB",
            detail=f"at most {limits.max_megabytes:g} MB",
        ),
        Check(
            name="Speed",
            passed=challenger.speed >= limits.min_speed,
            champion=f"{champion.speed:.0f}×" if champion else "",
            challenger=f"{challenger.speed:.0f}×",
            detail=f"at least {limits.min_speed:g}× real time on one core",
        ),
    ]


def compare(champion: Trial, challenger: Trial, limits: Limits) -> list[Check]:
    """Over all tasks, and then in each group, so that none gets worse behind a better mean."""
    theirs, ours = champion.groups(), challenger.groups()
    pair = theirs.pop(ALL), ours.pop(ALL)
    checks = [
        no_worse("Detection AP", *_values("ap", *pair), limits.tolerance),
        no_worse("Detection F1", *_values("f1", *pair), limits.tolerance),
        _false_alarms(*pair, limits),
        *(_group(name, theirs[name], ours[name], limits) for name in ours),
    ]
    if challenger.accuracy:
        checks += [
            no_worse("Classification accuracy", champion.accuracy, challenger.accuracy, limits.tolerance)
        ]
    return checks


def no_worse(name: str, champion: Sequence[float], challenger: Sequence[float], tolerance: float) -> Check:
    difference = Difference.between(champion, challenger)
    reading = difference.reading(0, tolerance)
    detail = f"{difference.text()} over {difference.tasks} paired tasks: {_explained(reading, tolerance)}"
    return _check(name, [reading], detail, f"{fmean(champion):.3f}", f"{fmean(challenger):.3f}")


def _false_alarms(champion: Results, challenger: Results, limits: Limits) -> Check:
    rise, reading = _alarm_reading(champion, challenger, limits)
    rates = (f"{fmean(rates):,.0f}" for rates in _values("false_alarms_per_hour", champion, challenger))
    detail = f"{rise.text(0)} an hour over {rise.tasks} paired tasks: {reading}"
    return _check("False alarms", [reading], detail, *rates)


def _alarm_reading(champion: Results, challenger: Results, limits: Limits) -> tuple[Difference, Reading]:
    """A champion that finds little raises few, so a better F1 excuses more. F1 bounds what noise hides."""
    before, after = _values("false_alarms_per_hour", champion, challenger)
    reading = Difference.between(after, before).reading(limits.more_false_alarms * fmean(before), np.inf)
    f1 = Difference.between(*_values("f1", champion, challenger)).reading(0, np.inf)
    excused = reading == "worse beyond noise" and f1 == "better beyond noise"
    return Difference.between(before, after), "no worse" if excused else reading


def _group(name: str, champion: Results, challenger: Results, limits: Limits) -> Check:
    """With so many comparisons, some show a small loss by chance, so a group is allowed `tolerance`."""
    readings, parts = [], []
    for metric in ("ap", "f1"):
        difference = Difference.between(*_values(metric, champion, challenger))
        readings.append(difference.reading(limits.tolerance, limits.group_tolerance))
        parts.append(f"{metric.upper()} {difference.text(2)}")
    rise, reading = _alarm_reading(champion, challenger, limits)
    readings.append(reading)
    parts.append(f"false alarms {rise.text(0)}")
    notes = {"worse beyond noise": " (worse)", "too noisy": " (too noisy)"}
    detail = ", ".join(part + notes.get(each, "") for part, each in zip(parts, readings, strict=True))
    detail += f" over {rise.tasks} paired tasks" + ": too few" * ("too few" in readings)
    means = (f"F1 {fmean(values):.2f}" for values in _values("f1", champion, challenger))
    return _check(name.capitalize(), readings, detail, *means)


def _above_chance(trial: Trial, margin: float) -> Check:
    """Chance in detection is to find every event of a scene without telling its sounds apart."""
    measured = {"AP": ([result.ap for result in trial.groups()[ALL]], 1 / SOUNDS)}
    if trial.accuracy:
        measured["accuracy"] = list(trial.accuracy), 1 / trial.ways
    readings: list[Reading] = []
    for values, chance in measured.values():
        mean, interval = mean_and_interval(values)
        sure: Reading = "no worse" if mean - interval > chance else "too noisy"
        readings.append("worse beyond noise" if mean < chance + margin else sure)
    chances = " and ".join(f"{chance:.2f} for {name}" for name, (_, chance) in measured.items())
    means = ", ".join(f"{name} {fmean(values):.2f}" for name, (values, _) in measured.items())
    counts = f"{len(measured['AP'][0])} tasks" + f" and {len(trial.accuracy)} episodes" * bool(trial.accuracy)
    detail = f"over {counts}: beyond noise, and {margin:g} over chance ({chances})"
    return _check("Above chance", readings, detail, "", means)


def _check(name: str, readings: Sequence[Reading], detail: str, champion: str, challenger: str) -> Check:
    worse, unsure = "worse beyond noise" in readings, bool({"too noisy", "too few"}.intersection(readings))
    return Check(
        name=name,
        passed=not (worse or unsure),
        judged=worse or not unsure,
        champion=champion,
        challenger=challenger,
        detail=detail,
    )


def _explained(reading: Reading, tolerance: float) -> str:
    return f"too noisy to rule out a loss of {tolerance:g}" if reading == "too noisy" else reading


def _values(metric: str, champion: Results, challenger: Results) -> tuple[list[float], list[float]]:
    return [getattr(each, metric) for each in champion], [getattr(each, metric) for each in challenger]

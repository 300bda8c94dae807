"""Tasks' results in brief: a mean and an interval for each metric."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from earmark.listening.benchmark.intervals import stated_interval
from earmark.listening.benchmark.results import METRICS, TaskResult

COLUMNS = ("tasks", "events", *(column for name in METRICS for column in (name, f"{name}_interval")))
Summary = dict[str, float | None]
WIDEST = 0.5
"""The half-width at which an interval spans the whole scale of a rate."""


def summarise(results: Sequence[TaskResult]) -> Summary:
    """The COLUMNS. Every task weighs the same, and `events` is the number to find in all of them."""
    summary: Summary = {"tasks": len(results), "events": sum(result.events for result in results)}
    for name in METRICS:
        values = [getattr(result, name) for result in results]
        summary |= {name: fmean(values), f"{name}_interval": stated_interval(values)}
    return summary


def differences(first: Sequence[TaskResult], second: Sequence[TaskResult]) -> list[TaskResult]:
    """The second's figures less the first's, task by task, so that hard tasks are not taken for noise."""
    return [
        replace(after, **{name: getattr(after, name) - getattr(before, name) for name in METRICS})
        for before, after in zip(first, second, strict=True)
    ]


def in_words(summary: Mapping[str, float | None], metric: str, *, interval: bool = True) -> str:
    """A figure for people, such as "0.630 ± 0.050". An interval that would say nothing is "too few"."""
    mean, spread = summary[metric] or 0.0, summary.get(f"{metric}_interval")
    form, widest = (",.0f", mean) if metric == "false_alarms_per_hour" else (".3f", WIDEST)
    if not interval:
        return f"{mean:{form}}"
    return f"{mean:{form}} " + (
        f"± {spread:{form}}" if spread is not None and spread <= widest else "(too few)"
    )

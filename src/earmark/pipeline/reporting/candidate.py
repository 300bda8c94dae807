"""The tables of the served model as a detector."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from earmark.listening.benchmark.results import METRICS
from earmark.listening.benchmark.summary import in_words
from earmark.pipeline.evaluation.detection import ALL
from earmark.pipeline.evaluation.trials import GENERATED, KINDS, OWN
from earmark.pipeline.gate.verdict import PACKAGED, GateVerdict, GroupFigures
from earmark.pipeline.reporting.tables import Cell, ReportTable

HEADER = ["AP", "F1", "False alarms an hour"]
SOUNDS = {ALL: "", OWN: "", KINDS: "in domain, ", **dict.fromkeys(GENERATED, "out of domain, ")}


def headline(verdict: GateVerdict) -> ReportTable:
    rows = [
        _beside(each, SOUNDS[each.group], verdict.baseline)
        for each in verdict.figures
        if each.group in SOUNDS
    ]
    return ReportTable("", ["Detection", *HEADER], rows)


def conditions(verdict: GateVerdict) -> ReportTable:
    rows = [_beside(each, "", verdict.baseline) for each in verdict.figures if each.group not in SOUNDS]
    return ReportTable("By how the examples are given", ["Examples", *HEADER], rows)


def held_out(results: pd.DataFrame, split: str) -> Iterator[ReportTable]:
    if rows := [_row(row["group"].capitalize(), "", row) for row in _records(results)]:
        yield ReportTable(f"On the {split} classes", ["Examples", *HEADER], rows)


def domains(results: pd.DataFrame) -> Iterator[ReportTable]:
    rows = []
    for row in _records(results):
        seen = f"trained on {row['trained_on']} of its" if row["trained_on"] else "trained on none of its"
        rows.append(_row(row["domain"].capitalize(), f"{seen} {row['classes']} classes, ", row))
    if rows:
        yield ReportTable("By domain", ["Domain", *HEADER], rows)


def _beside(figures: GroupFigures, about: str, baseline: str) -> list[Cell]:
    name, *cells = _row(figures.group.capitalize(), about, figures.challenger)
    if not figures.baseline:
        return [name, *cells]
    whose = "packaged" if baseline == PACKAGED else baseline.replace("version ", "v")
    asides = [f"{whose}: {in_words(figures.baseline, metric, interval=False)}" for metric in METRICS]
    return [name, *(Cell(cell.text, aside) for cell, aside in zip(cells, asides, strict=True))]


def _row(name: str, about: str, summary: Mapping[str, Any]) -> list[Cell]:
    count = f"{summary['tasks']:,.0f} task{'s' * (summary['tasks'] > 1)}"
    return [Cell(name, about + count), *(Cell(in_words(summary, metric)) for metric in METRICS)]


def _records(results: pd.DataFrame) -> list[dict[str, Any]]:
    return results.astype(object).where(results.notna(), None).to_dict("records")

"""index.html: the verdict and the candidate's figures first, then the papers' models."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from earmark.listening.benchmark.summary import in_words
from earmark.pipeline.packaging.card import TRACKS
from earmark.pipeline.reporting import candidate, charts, tables
from earmark.pipeline.reporting.findings import RunResults

MOST_CONFUSIONS = 3
MOST_UNFOLDED = 6
"""The curves of a stage with more tasks than this are folded away."""


def render(findings: RunResults) -> str:
    pages = Environment(
        loader=PackageLoader("earmark.pipeline.reporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["breakable"] = breakable
    measured = tables.measurements(findings.fewshot)
    own, others = measured[measured["own_mode"]], measured[~measured["own_mode"]]
    stages = training_curves(findings)
    folded = {stage: curves for stage, curves in stages.items() if len(curves) > MOST_UNFOLDED}
    matrices = islice(confusions(findings.confusion), MOST_CONFUSIONS)
    return pages.get_template("report.html").render(
        vars(findings),
        tracks=TRACKS,
        headline=candidate.headline(findings.verdict),
        conditions=candidate.conditions(findings.verdict),
        accuracy=in_words(findings.served, "accuracy") if "accuracy" in findings.served else None,
        detection=list(candidate.held_out(findings.detection, findings.split)),
        domains=list(candidate.domains(findings.domains)),
        episodes=findings.fewshot["episodes"].max() if len(findings.fewshot) else None,
        tagging=list(tables.tagging(findings.tagging)),
        fewshot=list(tables.fewshot(own)),
        other_modes=list(tables.fewshot(others)),
        mismatch=list(tables.mismatch(findings.mismatch)),
        sequences=list(tables.sequences(findings.sequences)),
        shots=[charts.accuracy_by_shots(*chart) for chart in tables.by_shots(measured)],
        curves=[curve for stage, curves in stages.items() if stage not in folded for curve in curves],
        folded=folded,
        confusions=[charts.confusion(title, counts) for title, counts in matrices],
        labels=[charts.pseudo_labels(findings.samples, clip) for clip in range(len(findings.samples["mel"]))],
    )


def breakable(text: str) -> Markup:
    """On a narrow screen a name may wrap between its parts, and an interval stays with its sign."""
    return Markup("<wbr>").join(
        re.split(r"(?=[+&])|(?<=[a-z])(?=[A-Z])", re.sub("(?<=±) |(?<=too) ", "\u00a0", text))
    )


def training_curves(findings: RunResults) -> dict[str, list[charts.Chart]]:
    """By stage. A model that the tables name goes by that name."""
    names = {model: tables.paper_name(model) for model in findings.tagging["model"]}
    for results in (findings.fewshot, findings.mismatch):
        names = dict(zip(results["model"], results["method"], strict=True)) | names
    stages = defaultdict(list)
    for each in findings.trainings:
        if len(each.curves):
            name = names.get(each.task.rpartition("/")[2].removeprefix("train_"))
            title = f"{f'{name} ({each.task})' if name else each.task}, {TRACKS[each.lineage.track]}"
            stages[each.task.partition("/")[0]].append(charts.training(title, each.curves))
    return stages


def confusions(results: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Counts on clean audio, (true class, predicted class): the served encoder's first, then the paper's."""
    clean = results.query("noisy == False and repeat == 0")
    clean = clean.sort_values(
        "encoder", key=lambda names: names.map({"semantic": 0, "convnet": 1}), kind="stable"
    )
    for (track, method, model), rows in clean.groupby(["track", "method", "model"], sort=False):
        classes = sorted({*rows["truth"], *rows["predicted"]})
        counts = rows.pivot_table("count", "truth", "predicted", aggfunc="sum", fill_value=0)
        title = f"{method} ({tables.paper_name(model)}), {TRACKS[track]}, {rows['count'].sum():,} queries"
        yield title, counts.reindex(index=classes, columns=classes, fill_value=0)

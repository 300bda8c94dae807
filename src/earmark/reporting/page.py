"""index.html: the verdict first, then the evidence."""

from collections.abc import Iterator
from itertools import islice

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from earmark.registry.card import TRACKS
from earmark.reporting import charts, tables
from earmark.reporting.findings import Findings

MOST_CONFUSIONS = 3


def render(findings: Findings) -> str:
    pages = Environment(
        loader=PackageLoader("earmark.reporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    measured = tables.measurements(findings.fewshot)
    own, others = measured[measured["own_mode"]], measured[~measured["own_mode"]]
    matrices = islice(confusions(findings.confusion), MOST_CONFUSIONS)
    return pages.get_template("report.html").render(
        vars(findings),
        tracks=TRACKS,
        tagging=list(tables.tagging(findings.tagging)),
        fewshot=list(tables.fewshot(own)),
        other_modes=list(tables.fewshot(others)),
        mismatch=list(tables.mismatch(findings.mismatch)),
        sequences=list(tables.sequences(findings.sequences)),
        shots=[charts.accuracy_by_shots(*variant) for variant in tables.by_variant(own[own["ways"] == 5])],
        curves=[
            charts.training(f"{training.task}, {TRACKS[training.lineage.track]}", training.curves)
            for training in findings.trainings
            if len(training.curves)
        ],
        confusions=[charts.confusion(title, counts) for title, counts in matrices],
        labels=[charts.pseudo_labels(findings.samples, clip) for clip in range(len(findings.samples["mel"]))],
    )


def confusions(results: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Counts on clean audio, (true class, predicted class): the served encoder's first, then the paper's."""
    clean = results.query("noisy == False and repeat == 0")
    clean = clean.sort_values(
        "encoder", key=lambda names: names.map({"semantic": 0, "convnet": 1}), kind="stable"
    )
    for (track, method, model), rows in clean.groupby(["track", "method", "model"], sort=False):
        classes = sorted({*rows["truth"], *rows["predicted"]})
        counts = rows.pivot_table("count", "truth", "predicted", aggfunc="sum", fill_value=0)
        title = f"{model}: {method}, {TRACKS[track]}"
        yield title, counts.reindex(index=classes, columns=classes, fill_value=0)

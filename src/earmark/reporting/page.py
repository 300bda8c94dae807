"""index.html: the verdict first, then the evidence."""

from collections.abc import Iterator

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from earmark.registry.card import TRACKS
from earmark.reporting import charts, tables
from earmark.reporting.charts import Chart
from earmark.reporting.findings import Findings


def render(findings: Findings) -> str:
    pages = Environment(
        loader=PackageLoader("earmark.reporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template("report.html").render(
        vars(findings),
        tracks=TRACKS,
        tagging=list(tables.tagging(findings.tagging)),
        fewshot=list(tables.fewshot(findings.fewshot)),
        mismatch=list(tables.mismatch(findings.mismatch)),
        sequences=list(tables.sequences(findings.sequences)),
        shots=list(_shots(findings.fewshot)),
        curves=[
            charts.training(f"{training.task}, {TRACKS[training.lineage.track]}", training.curves)
            for training in findings.trainings
            if len(training.curves)
        ],
        confusions=[charts.confusion(title, counts) for title, counts in confusions(findings.confusion)],
        labels=[charts.pseudo_labels(findings.samples, clip) for clip in range(len(findings.samples["mel"]))],
    )


def confusions(results: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each model's counts on clean audio, for its first seed: (true class, predicted class)."""
    clean = results.query("noisy == False and repeat == 0")
    for (track, method, model), rows in clean.groupby(["track", "method", "model"], sort=False):
        classes = sorted({*rows["truth"], *rows["predicted"]})
        counts = rows.pivot_table("count", "truth", "predicted", aggfunc="sum", fill_value=0)
        title = f"{model}: {method}, {TRACKS[track]}"
        yield title, counts.reindex(index=classes, columns=classes, fill_value=0)


def _shots(results: pd.DataFrame) -> Iterator[Chart]:
    curves = tables.over_seeds(tables.own_mode(results[results["ways"] == 5]))
    for title, track in tables.by_track(curves):
        for noisy, rows in track.groupby("noisy"):
            yield charts.accuracy_by_shots(title + (", noisy rebuild" if noisy else ""), rows)

"""The report for programs: what `dvc metrics`, `dvc plots` and Kubeflow's viewers read."""

import json
import math
from pathlib import Path

import pandas as pd

from earmark.listening.benchmark.results import METRICS
from earmark.pipeline.evaluation.detection import ALL
from earmark.pipeline.reporting.findings import RunResults
from earmark.pipeline.reporting.page import confusions


def headline(findings: RunResults) -> dict[str, float]:
    """The main figures. No name holds a track or a corpus, so `dvc metrics diff` compares any two runs."""
    figures = {"synthetic": float(findings.corpus.synthetic)}
    for name, value in findings.served.items():
        if name.endswith(("accuracy", "megabytes", *METRICS)):
            figures[f"served/{name}"] = value
    for metric in METRICS:
        for row in findings.detection[findings.detection["group"] == ALL].itertuples():
            figures[f"detection/{metric}"] = getattr(row, metric)
        for row in findings.domains.itertuples():
            figures[f"mismatch/detection/{row.domain}/{metric}"] = getattr(row, metric)
    for row in findings.tagging.itertuples():
        figures[f"tagging/{row.model}/map"] = row.map
        figures[f"tagging/{row.model}/d_prime"] = row.d_prime
    one_shot = "ways == 5 and shots == 1 and noisy == False and mode != 'dirichlet'"
    for row in findings.fewshot.query(one_shot).itertuples():
        figures[f"5way_1shot/{row.model}/{row.mode}"] = row.accuracy
    for row in findings.mismatch.itertuples():
        figures[f"mismatch/{row.model}/{row.domain}/{row.shots}shot_auc"] = row.auc
    for row in findings.sequences.query("group == 'all'").itertuples():
        figures[f"sequences/{row.embedding}/{row.variant}/auprc"] = row.auprc
    return {name: round(float(value), 4) for name, value in figures.items() if math.isfinite(value)}


def write(findings: RunResults, folder: Path) -> None:
    (folder / "metrics.json").write_text(json.dumps(headline(findings), indent=2) + "\n", encoding="utf-8")
    (folder / "plots").mkdir()
    losses = [
        training.curves[["step", "loss"]].assign(task=training.task)
        for training in findings.trainings
        if len(training.curves)
    ]
    pd.concat(losses).to_csv(folder / "plots" / "curves.csv", index=False)

    _, counts = next(confusions(findings.confusion), ("", pd.DataFrame()))
    matrix = {"labels": list(counts.index), "matrix": counts.to_numpy().tolist()}
    (folder / "confusion.json").write_text(json.dumps(matrix) + "\n", encoding="utf-8")
    # DVC's template counts rows, so each class gets a row for each percent of its queries.
    percent = counts.div(counts.sum(axis=1), axis=0).fillna(0).mul(100).round().astype(int).stack()
    answers = pd.DataFrame(list(percent.index.repeat(percent)), columns=["actual", "predicted"])
    answers.to_csv(folder / "plots" / "confusion.csv", index=False)

"""Measure the served detector, and learners that never trained on it, in each domain, such as music.

detection.csv   AP, F1 and false alarms of the served model, with how many classes there it trained on
mismatch.csv    AUC of each learner that meta_train kept from a domain
"""

import warnings
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from earmark.errors import EarmarkWarning
from earmark.listening.benchmark import summary
from earmark.listening.benchmark.results import METRICS
from earmark.listening.runtime.model import Model
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.detection import domain_rows
from earmark.pipeline.evaluation.fewshot import metric_name, write_rows
from earmark.pipeline.evaluation.mismatch import COLUMNS, MismatchProtocol, evaluate_domains
from earmark.pipeline.job import Job
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.progress import track

RESOURCES = Resources(gpu=True)


class Params(MismatchProtocol):
    recordings: int = Field(128, ge=2, le=10_000)
    """Detection tasks for the served model in each domain, and on the test classes outside them."""


class Inputs(NamedTuple):
    corpus: Path
    learners: list[Path]
    """Those that meta_train kept from a domain are measured."""
    model: Path | None = None


class Outputs(NamedTuple):
    results: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus = Corpus(inputs.corpus)
    rows = [
        row
        for path in track(inputs.learners, "Domains")
        for row in evaluate_domains(corpus, job.upstream[path].name, path, params)
    ]
    if corpus.domains and not rows:
        warnings.warn(
            f"no learner was measured out of domain: that takes a meta_train task with `without` set, "
            f"and a domain of {params.ways} classes",
            EarmarkWarning,
            stacklevel=1,
        )
    write_rows(outputs.results / "mismatch.csv", COLUMNS, rows)
    metrics = {
        metric_name(row["model"], row["domain"], f"{row['shots']}shot_auc"): row["auc"] for row in rows
    }
    if inputs.model:
        rows = domain_rows(Model.load(inputs.model), corpus, params.recordings)
        write_rows(
            outputs.results / "detection.csv", ("domain", "classes", "trained_on", *summary.COLUMNS), rows
        )
        metrics |= {
            metric_name("detection", row["domain"], name): row[name] for row in rows for name in METRICS
        }
    return metrics

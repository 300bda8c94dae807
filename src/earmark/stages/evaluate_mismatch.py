"""Measure few-shot AUC in each domain, such as music or animals, with models that never heard it."""

import warnings
from pathlib import Path
from typing import NamedTuple

from earmark.corpora.corpus import Corpus
from earmark.errors import EarmarkWarning
from earmark.evaluation.fewshot import metric_name, write_rows
from earmark.evaluation.mismatch import COLUMNS, MismatchProtocol, evaluate_domains
from earmark.job import Job
from earmark.progress import track
from earmark.stages.contract import Metrics, Resources

RESOURCES = Resources(gpu=True)


class Params(MismatchProtocol):
    pass


class Inputs(NamedTuple):
    corpus: Path
    learners: list[Path]
    """Those that meta_train kept from a domain are measured."""


class Outputs(NamedTuple):
    results: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus = Corpus(inputs.corpus)
    rows = [
        row for path in track(inputs.learners, "Domains") for row in evaluate_domains(corpus, path, params)
    ]
    if corpus.domains and not rows:
        warnings.warn(
            f"no domain was measured: that takes a meta_train task with `without` set, and a domain of "
            f"{params.ways} classes",
            EarmarkWarning,
            stacklevel=1,
        )
    write_rows(outputs.results / "mismatch.csv", COLUMNS, rows)
    return {metric_name(row["model"], row["domain"], f"{row['shots']}shot_auc"): row["auc"] for row in rows}

"""Write index.html, which says whether to promote the model and shows why, and the figures for DVC."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.gate.verdict import GateVerdict
from earmark.pipeline.job import Job
from earmark.pipeline.packaging.card import CARD, lineage_of
from earmark.pipeline.reporting import numbers, page
from earmark.pipeline.reporting.findings import RunOrigin, RunResults, Training, read_results
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.registry.store import connect, registry_errors


class Params(Settings):
    pass


class Inputs(NamedTuple):
    corpus: Path
    labels: Path | None
    results: Path
    mismatch: Path
    model: Path
    registration: Path
    trained: list[Path]


class Outputs(NamedTuple):
    report: Path


RESOURCES = Resources(cpus=1, memory_gb=2, torch=False)


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    findings = RunResults(
        corpus=Corpus(inputs.corpus),
        provenance=_provenance(),
        verdict=GateVerdict.model_validate_json((inputs.registration / "verdict.json").read_bytes()),
        lineage=lineage_of(inputs.model),
        served=dict(job.upstream[inputs.model].metrics),
        card=(inputs.model / CARD).read_text(encoding="utf-8"),
        detection=_if_measured(inputs.results / "detection.csv"),
        domains=_if_measured(inputs.mismatch / "detection.csv"),
        tagging=read_results(inputs.results / "tagging.csv"),
        split=job.upstream[inputs.results].params["few_shot"]["split"],
        fewshot=read_results(inputs.results / "fewshot.csv"),
        confusion=read_results(inputs.results / "confusion.csv"),
        sequences=_if_measured(inputs.results / "sequences.csv"),
        mismatch=read_results(inputs.mismatch / "mismatch.csv"),
        mismatch_episodes=job.upstream[inputs.mismatch].params["episodes"],
        samples=dict(np.load(inputs.labels / "samples.npz")) if inputs.labels else {"mel": []},
        trainings=[
            Training(job.upstream[folder].task, lineage_of(folder), read_results(folder / "curves.csv"))
            for folder in inputs.trained
        ],
    )
    (outputs.report / "index.html").write_text(page.render(findings), encoding="utf-8")
    numbers.write(findings, outputs.report)
    return numbers.headline(findings)


def _provenance() -> RunOrigin:
    """As the runner told MLflow."""
    date = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
    if not (run_id := os.environ.get("MLFLOW_RUN_ID")):
        return RunOrigin(date)
    with registry_errors("report"):
        tags = connect().get_run(run_id).data.tags
    commit = tags.get("mlflow.source.git.commit")
    if commit and tags.get("mlflow.source.git.dirty") == "true":
        commit += ", with edits"
    return RunOrigin(date, commit, tags.get("mlflow.parentRunId", run_id))


def _if_measured(path: Path) -> pd.DataFrame:
    return read_results(path) if path.exists() else pd.DataFrame(columns=["track", "group"])

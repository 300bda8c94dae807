"""Write index.html, which says whether to promote the model and shows why, and the figures for DVC."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from earmark.corpora.corpus import Corpus
from earmark.job import Job
from earmark.registry.card import CARD, lineage_of
from earmark.registry.gate import Verdict
from earmark.reporting import numbers, page
from earmark.reporting.findings import Findings, Training, read_results
from earmark.settings import Settings
from earmark.stages.contract import Metrics, Resources


class Params(Settings):
    pass


class Inputs(NamedTuple):
    corpus: Path
    labels: Path
    results: Path
    mismatch: Path
    model: Path
    registration: Path
    trained: list[Path]


class Outputs(NamedTuple):
    report: Path


RESOURCES = Resources(cpus=1, memory_gb=2, torch=False)


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    sequences = inputs.results / "sequences.csv"
    findings = Findings(
        corpus=Corpus(inputs.corpus),
        verdict=Verdict.model_validate_json((inputs.registration / "verdict.json").read_bytes()),
        lineage=lineage_of(inputs.model),
        served=_record(inputs.model)["metrics"],
        card=(inputs.model / CARD).read_text(encoding="utf-8"),
        tagging=read_results(inputs.results / "tagging.csv"),
        split=_record(inputs.results)["params"]["few_shot"]["split"],
        fewshot=read_results(inputs.results / "fewshot.csv"),
        confusion=read_results(inputs.results / "confusion.csv"),
        sequences=read_results(sequences) if sequences.exists() else pd.DataFrame(columns=["track", "group"]),
        mismatch=read_results(inputs.mismatch / "mismatch.csv"),
        samples=dict(np.load(inputs.labels / "samples.npz")),
        trainings=[
            Training(_record(folder)["task"], lineage_of(folder), read_results(folder / "curves.csv"))
            for folder in inputs.trained
        ],
    )
    (outputs.report / "index.html").write_text(page.render(findings), encoding="utf-8")
    numbers.write(findings, outputs.report)
    return numbers.headline(findings)


def _record(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "task.json").read_bytes())

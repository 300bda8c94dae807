"""Register the served model in MLflow as the challenger, and compare it with the champion.

A first version that passes becomes the champion. A later one waits for `earmark promote`, unless `promote`
is set. Under `dvc exp run` a version is judged, but takes no alias.
"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from earmark.pipeline.corpora.corpus import BENCHMARK, Corpus
from earmark.pipeline.gate.limits import Limits
from earmark.pipeline.gate.verdict import DEFAULT_NAME
from earmark.pipeline.job import Job
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.registry.store import connect, registry_errors


class Params(Settings):
    name: str = Field(DEFAULT_NAME, pattern=r"^\w[\w-]*$", max_length=100)
    """The registered model, as in models:/NAME@champion."""
    promote: bool = False
    """Move `champion` to this version if it passes every check."""
    limits: Limits = Limits()
    """What the comparison with the champion asks of this version."""


class Inputs(NamedTuple):
    corpus: Path
    model: Path


class Outputs(NamedTuple):
    registration: Path


RESOURCES = Resources(torch=False)


def sources(params: Params) -> list[str]:
    return [params.limits.benchmark] if params.limits.benchmark else []


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    from earmark.pipeline.gate import promotion

    corpus, experiment = Corpus(inputs.corpus), os.environ.get("DVC_EXP_NAME")
    limits = params.limits
    if not limits.benchmark and (inputs.corpus / BENCHMARK).is_dir():
        limits = limits.model_copy(update={"benchmark": str(inputs.corpus / BENCHMARK)})
    with registry_errors(params.name):
        verdict = promotion.register(
            connect(create=True),
            params.name,
            inputs.model,
            corpus,
            limits,
            move=params.promote,
            experiment=experiment,
        )
    (outputs.registration / "verdict.json").write_text(verdict.model_dump_json(indent=2), encoding="utf-8")
    print(verdict.summary, ": ".join(verdict.next_step), sep="\n", file=sys.stderr)
    return {"version": int(verdict.version), "failed_checks": sum(not c.passed for c in verdict.checks)}

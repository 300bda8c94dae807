"""Fetch the served model that this run fine-tunes, if there is one."""

import re
from pathlib import Path
from typing import NamedTuple

from earmark.errors import EarmarkError
from earmark.listening.runtime.model import PACKAGED
from earmark.model import FOLDER
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.job import Job
from earmark.pipeline.packaging.start import write_start
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.registry.fetch import load_model

RESOURCES = Resources(cpus=1, memory_gb=2, torch=False)


class Params(Settings):
    model: str | None = None
    """`packaged`, a model's folder, models:/NAME@ALIAS or models:/NAME/VERSION. null: train from scratch."""
    classifier: bool = True
    """Serve the start's networks for `classify` and `--method margin`, in place of those of this run."""


class Inputs(NamedTuple):
    corpus: Path


class Outputs(NamedTuple):
    start: Path


def sources(params: Params) -> list[str]:
    """A folder or an alias. A version never changes, and the packaged model is part of the code."""
    if not params.model or params.model == PACKAGED or re.fullmatch(r"models:/[^/@]+/\d+", params.model):
        return []
    return [params.model]


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    if not params.model:
        return {}
    model = load_model(FOLDER if params.model == PACKAGED else params.model)
    about, corpus = write_start(model, params.model, params.classifier, outputs.start), Corpus(inputs.corpus)
    seen = {name for part in about.parts.values() for name in part.lineage.classes}
    if both := sorted(seen.intersection(corpus.classes("validation") + corpus.classes("test"))):
        raise EarmarkError(
            f"{params.model}: trained on {', '.join(both)}, which {corpus.name} holds out; "
            "name other classes in sync.partition"
        )
    return {"inherited_classes": len(seen)}

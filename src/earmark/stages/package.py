"""Export the networks to ONNX, try them on the validation classes, and write the model card.

The output is a folder that `--model` takes as it is.
"""

from pathlib import Path
from typing import NamedTuple

from earmark.corpora.corpus import Corpus
from earmark.corpora.lineage import require_novel
from earmark.job import Job
from earmark.registry.assemble import assemble
from earmark.registry.card import lineage_of, write_card
from earmark.registry.gate import Tasks
from earmark.registry.trials import figures
from earmark.stages.contract import Metrics, Resources


class Params(Tasks):
    command: str = "dvc repro"
    """For the model card: how to train this model again."""
    credits: tuple[str, ...] = ()
    """For the model card: what the model learnt from besides the corpus, each with its licence."""


class Inputs(NamedTuple):
    corpus: Path
    detector: Path
    semantic: Path
    delta: Path
    head: Path


class Outputs(NamedTuple):
    model: Path


RESOURCES = Resources()


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus, folder = Corpus(inputs.corpus), outputs.model
    errors = assemble(
        folder, detector=inputs.detector, semantic=inputs.semantic, delta=inputs.delta, head=inputs.head
    )
    require_novel(lineage_of(folder), corpus.classes("validation"))
    measured = figures(folder, corpus, params)
    write_card(folder, corpus, measured, params.command, params.credits)
    return measured | errors

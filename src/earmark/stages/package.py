"""Export the networks to ONNX, try them on the validation classes, and write the model card.

The output is a folder that `--model` takes as it is.
"""

from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from earmark.corpora.corpus import Corpus
from earmark.corpora.lineage import require_novel
from earmark.job import Job
from earmark.registry.assemble import assemble
from earmark.registry.card import lineage_of, write_card
from earmark.registry.credits import credit_lines, read_records
from earmark.registry.limits import Tasks
from earmark.registry.novelty import write_digests
from earmark.registry.trials import figures
from earmark.stages.contract import Metrics, Resources
from earmark.training.events import TEACHER


class Params(Tasks):
    source_credits: dict[str, str] = Field(default={})
    """For the model card: a credit and licence for each source or speech teacher, shown if it was used."""
    credits: tuple[str, ...] = ()
    """For the model card: further lines on what the model learnt from, which are always shown."""


class Inputs(NamedTuple):
    corpus: Path
    detector: Path
    semantic: Path
    delta: Path
    head: Path
    speech: Path
    events: Path
    embedding: Path
    """The detector's ancestors, with the two above. They are read for the model card."""


class Outputs(NamedTuple):
    model: Path


RESOURCES = Resources()


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus, folder = Corpus(inputs.corpus), outputs.model
    errors = assemble(
        folder, detector=inputs.detector, semantic=inputs.semantic, delta=inputs.delta, head=inputs.head
    )
    require_novel(lineage_of(folder), corpus.classes("validation"))
    write_digests(folder, corpus.clips("train"))
    measured, records = figures(folder, corpus, params), read_records(inputs)
    # Each of these two starts from YAMNet, or else from one of the pipeline's taggers.
    started = {inputs.semantic: inputs.semantic, inputs.events: inputs.events / TEACHER}
    starts = [
        lineage_of(network).track
        for task, network in started.items()
        if not any(settings["yamnet"] for settings in read_records([task]).values())
    ]
    credits = [*credit_lines(corpus, records, starts, params.source_credits), *params.credits]
    write_card(folder, corpus, measured, records, credits)
    return measured | errors

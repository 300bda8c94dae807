"""Export the networks to ONNX, try them on the validation classes, and write the model card.

The output is a folder that `--model` takes as it is.
"""

from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.corpora.lineage import require_novel
from earmark.pipeline.evaluation.trials import Tasks, figures
from earmark.pipeline.job import Job
from earmark.pipeline.packaging.assemble import assemble, note_training_clips
from earmark.pipeline.packaging.card import lineage_of, write_card
from earmark.pipeline.packaging.credits import credit_lines, records_of
from earmark.pipeline.packaging.start import read_start
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.events import TEACHER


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
    start: Path | None = None


class Outputs(NamedTuple):
    model: Path


RESOURCES = Resources()


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus, folder, start = Corpus(inputs.corpus), outputs.model, read_start(inputs.start)
    kept = start and "classifier" in start.about.parts
    unused = [inputs.semantic, inputs.delta, inputs.head] if kept else []
    records = records_of(job.upstream[each] for each in inputs if each and each not in unused)
    # Each of these two starts from YAMNet, or else from one of the pipeline's taggers.
    started = {inputs.semantic: inputs.semantic, inputs.events: inputs.events / TEACHER}
    starts = [
        lineage_of(network).track
        for task, network in started.items()
        if task not in unused and not job.upstream[task].params.get("yamnet")
    ]
    credits = [*credit_lines(corpus, records, starts, params.source_credits), *params.credits]
    networks = {name: getattr(inputs, name) for name in ("detector", "semantic", "delta", "head")}
    errors = assemble(folder, **networks, credits=credits, start=start)
    require_novel(lineage_of(folder), corpus.classes("validation"))
    note_training_clips(folder, corpus.clips("train"), start)
    measured = figures(folder, corpus, params)
    write_card(folder, corpus, measured, records, credits, start.about if start else None)
    return measured | errors

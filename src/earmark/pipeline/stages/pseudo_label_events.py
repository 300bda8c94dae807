"""Cut events out of the training audio, and let a teacher say which are of one kind.

These model-made labels supply the real sounds of the detector's episodes. Where the corpus was cut from
labelled recordings, their events keep their true times and classes.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import Field, PositiveInt

from earmark.errors import EarmarkError
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.job import Job
from earmark.pipeline.models.checkpoint import save
from earmark.pipeline.models.semantic import root, start_semantic
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.events import (
    TEACHER,
    EventMetadata,
    categories,
    classmates,
    embed,
    neighbours,
    segment,
    true_events,
)
from earmark.pipeline.training.hardware import device

RESOURCES = Resources(memory_gb=8, gpu=True)


class Params(Settings):
    yamnet: str | None = None
    """The path of Google's 8-bit yamnet.tflite, as the teacher in place of the pipeline's own embedding."""
    labelled: bool = True
    """Use the corpus's training clips as well as its unlabelled audio."""
    clips: PositiveInt = 4_000
    """The most pieces of up to 10 s to use, and of labelled events. Later stages hold them in memory."""
    similarity: float = Field(0.55, gt=0, lt=1)
    """The cosine, by the teacher, from which two events are of one kind."""


class Inputs(NamedTuple):
    corpus: Path
    teacher: Path | None


class Outputs(NamedTuple):
    events: Path


def sources(params: Params) -> list[str]:
    return [params.yamnet] if params.yamnet else []


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    corpus = Corpus(inputs.corpus)
    classes = corpus.classes("train") if params.labelled else []
    teacher, lineage = start_semantic(params.yamnet, inputs.teacher, corpus, classes)
    about = EventMetadata(corpus_hash=corpus.hash, labelled=params.labelled, most=params.clips, seed=job.seed)
    recordings = about.recordings(corpus)
    marked = about.marked(corpus)
    known, labels = true_events(corpus.clips("train"), marked)
    unmarked = enumerate(recordings[len(marked) :], len(marked))
    spans = np.array([*known, *((number, *span) for number, each in unmarked for span in segment(each))])
    if not len(spans):
        raise EarmarkError(f"{corpus.name}: has no audio to cut events from; set labelled or sync.unlabelled")
    features = embed(teacher.to(device()).eval(), [recordings[each][start:end] for each, start, end in spans])
    teacher.centre.copy_(root(features).mean(dim=0))
    embeddings = teacher.normalise(features)
    within, across = neighbours(embeddings, spans, params.similarity)
    rng = np.random.default_rng(job.seed)
    within[: len(known)], across[: len(known)] = classmates(labels, within.shape[1], rng)
    for table in (within, across):  # or a teacher's group could join two true classes
        guessed = table[len(known) :]
        guessed[guessed < len(known)] = -1

    broad = categories(embeddings, spans, len(known), rng)
    np.savez_compressed(
        outputs.events / "events.npz", spans=spans, within=within, across=across, categories=broad
    )
    (outputs.events / "events.json").write_text(about.model_dump_json(indent=2), encoding="utf-8")
    save(outputs.events / TEACHER, teacher, teacher.config, lineage)
    return {
        "events": len(spans),
        "labelled_events": len(known),
        "repeated_in_recording": float(np.mean(within[:, 0] >= 0)),
        "matched_across_recordings": float(np.mean(across[:, 0] >= 0)),
    }

"""Measure the served model as a detector, and the papers' models by the papers' protocols.

detection.csv   AP, F1 and false alarms of the served model, on novel classes
tagging.csv     parameters, mAP and d-prime of each tagger, on unseen clips of the training classes
classes.csv     the same clips, class by class
fewshot.csv     accuracy of each tagger's embedding and of each meta-trained learner, with confusion.csv
sequences.csv   3-shot AUPRC on the corpus's sequences, where it has them, with sequence_tasks.csv
"""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from pydantic import Field

from earmark.errors import EarmarkError
from earmark.listening.benchmark.results import METRICS
from earmark.listening.benchmark.summary import COLUMNS
from earmark.listening.runtime.model import Model
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.detection import held_out_rows
from earmark.pipeline.evaluation.fewshot import Protocol, evaluate_learners, write_rows
from earmark.pipeline.evaluation.sequences import SequenceProtocol, evaluate_sequences
from earmark.pipeline.evaluation.tagging import measure
from earmark.pipeline.job import Job, Upstream
from earmark.pipeline.models.checkpoint import describe, load_tagger
from earmark.pipeline.models.tagger import Tagger
from earmark.pipeline.models.teacher import load_teacher
from earmark.pipeline.settings import Settings
from earmark.pipeline.stages.contract import Metrics, Resources
from earmark.pipeline.training.hardware import device, keep_freed_memory

RESOURCES = Resources(cpus=4, memory_gb=16, gpu=True)


class Params(Settings):
    recordings: int = Field(256, ge=2, le=10_000)
    """Detection tasks for the served model, on the classes of `few_shot.split`."""
    few_shot: Protocol = Protocol()
    sequences: SequenceProtocol = SequenceProtocol()
    sequence_embeddings: tuple[str, ...] = ("strong", "kd")
    """The taggers that the sequence protocol compares, by task name. The first is ablated; [] skips it."""


class Inputs(NamedTuple):
    corpus: Path
    taggers: list[Path]
    learners: list[Path]
    model: Path | None = None


class Outputs(NamedTuple):
    results: Path


def run(params: Params, inputs: Inputs, outputs: Outputs, job: Job) -> Metrics:
    keep_freed_memory()
    corpus = Corpus(inputs.corpus)
    names = {path: _name(job.upstream[path]) for path in [*inputs.taggers, *inputs.learners]}
    for name, count in Counter(names.values()).items():
        if count > 1:
            raise EarmarkError(f"evaluate: {count} tasks are called {name}; rename one in params.yaml")
    taggers = {names[path]: path for path in inputs.taggers}
    # An external teacher gives scores but no embedding.
    embeddings = {name: path for name, path in taggers.items() if describe(path)["kind"] == Tagger.__name__}
    for name in set(params.sequence_embeddings) - embeddings.keys():
        raise EarmarkError(f"evaluate.sequence_embeddings: {name} is not one of {', '.join(embeddings)}")

    metrics = table_1(corpus, taggers, outputs.results)
    if inputs.model:
        rows = held_out_rows(Model.load(inputs.model), corpus, params.few_shot.split, params.recordings)
        write_rows(outputs.results / "detection.csv", ("group", *COLUMNS), rows)
        metrics |= {f"detection_{name}": row[name] for row in rows[:1] for name in METRICS}
    learners = {job.upstream[path].name: path for path in [*embeddings.values(), *inputs.learners]}
    metrics |= evaluate_learners(corpus, learners, params.few_shot, outputs.results)
    if compared := {name: load_tagger(embeddings[name]) for name in params.sequence_embeddings}:
        metrics |= evaluate_sequences(corpus, compared, params.sequences, outputs.results, job)
    return metrics


def table_1(corpus: Corpus, taggers: dict[str, Path], folder: Path) -> Metrics:
    models, classes = [], []
    metrics: Metrics = {}
    for name, path in taggers.items():
        tagger, lineage = load_teacher(path, corpus)
        if lineage.corpus_hash != corpus.hash:
            raise EarmarkError(f"{path}: trained on another corpus, so it may have heard these holdout clips")
        ranking = measure(tagger.to(device()), corpus.clips("holdout"))
        if ranking.classes:
            models.append((name, lineage.track, tagger.size, ranking.map, ranking.d_prime))
            classes += [(name, *figures) for figures in zip(*ranking, strict=True)]
            metrics |= {f"{name}_map": ranking.map, f"{name}_d_prime": ranking.d_prime}
    table = pd.DataFrame(models, columns=["model", "track", "parameters", "map", "d_prime"])
    table.astype({"parameters": "Int64"}).round(4).to_csv(folder / "tagging.csv", index=False)
    by_class = pd.DataFrame(classes, columns=["model", "class", "average_precision", "auc"])
    by_class.round(4).to_csv(folder / "classes.csv", index=False)
    return metrics


def _name(upstream: Upstream) -> str:
    """The task's name; train_strong, which has none, is the paper's "strong"."""
    return "strong" if upstream.task == "train_strong" else upstream.name

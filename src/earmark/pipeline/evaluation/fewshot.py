"""Few-shot accuracy on classes that no ancestor of the model trained on (Zhao's Table I, figures 4 and 5)."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveInt

from earmark.listening.benchmark.intervals import mean_and_interval
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.subject import MODEL, Subject
from earmark.pipeline.fewshot.solver import Solved, Solver
from earmark.pipeline.settings import Settings
from earmark.progress import track

Row = dict[str, Any]
CURVE_WAYS = 5
DIRICHLET = 2.0


class Protocol(Settings):
    episodes: int = Field(1000, ge=2)
    """Tasks behind each figure, the same for every method."""
    ways: tuple[Annotated[int, Field(ge=2)], ...] = (5, 10)
    shots: tuple[PositiveInt, ...] = (1, 5)
    curve: NonNegativeInt = 10
    """Also measure 5-way accuracy at every number of shots up to this."""
    queries: PositiveInt = 15
    """Of each class in a task, or as many as the classes have to spare."""
    split: Literal["validation", "test"] = "test"
    """Choose settings on validation, and report test."""


def evaluate_learners(
    corpus: Corpus, learners: Mapping[str, Path], protocol: Protocol, folder: Path
) -> dict[str, float]:
    """Write fewshot.csv and confusion.csv, and return each learner's figures on the protocol's tasks.

    An embedding's own folder stands for that embedding under SoftKMeans, with no meta-training. Learners
    trained without a domain are evaluate_mismatch's, and are passed over here.
    """
    results: list[Row] = []
    confusions: list[Row] = []
    for name, path in track(learners.items(), "Few-shot evaluation"):
        if not corpus.classes(protocol.split):
            break
        subject = Subject.load(name, path, corpus)
        if subject.learner.config.without:
            continue
        clips, model = corpus.clips(protocol.split, noisy=subject.learner.config.noisy), subject.identity()
        confused: list[Row] = []
        for task, solved in measurements(subject.solver(clips), protocol):
            accuracy, interval = mean_and_interval(solved.accuracies())
            results.append(model | task | {"accuracy": accuracy, "interval": interval})
            confused = confused or [model | cell for cell in confusion(solved, clips.classes)]
        confusions += confused
    columns = (*MODEL, "ways", "shots", "mode", "accuracy", "interval", "episodes", "queries")
    write_rows(folder / "fewshot.csv", columns, results)
    write_rows(folder / "confusion.csv", (*MODEL, "truth", "predicted", "count"), confusions)
    return {
        metric_name(row["model"], f"{row['ways']}way_{row['shots']}shot", row["mode"]): row["accuracy"]
        for row in results
        if row["ways"] in protocol.ways and row["shots"] in protocol.shots
    }


def measurements(solver: Solver, protocol: Protocol) -> Iterator[tuple[Row, Solved]]:
    """The table's tasks in every mode that the method has, then the curve's in its own mode."""
    transductive = solver.learner.method.transductive
    modes = ["transductive", "inductive", "dirichlet"] if transductive else ["inductive"]
    table = list(product(protocol.ways, protocol.shots))
    curve = [task for task in product([CURVE_WAYS], range(1, protocol.curve + 1)) if task not in table]
    for (ways, shots), mode in [*product(table, modes), *product(curve, modes[:1])]:
        if queries := solver.queries(ways, shots, protocol.queries):
            solved = solver.solve(
                ways,
                shots,
                queries,
                protocol.episodes,
                together=mode != "inductive",
                concentration=DIRICHLET if mode == "dirichlet" else None,
            )
            task = {"ways": ways, "shots": shots, "mode": mode}
            yield task | {"episodes": protocol.episodes, "queries": queries}, solved


def confusion(solved: Solved, classes: list[str]) -> Iterator[Row]:
    truth, predicted = (
        np.take_along_axis(solved.episodes.classes, ways, 1)
        for ways in (solved.episodes.answers, solved.predictions())
    )
    counts = np.bincount((truth * len(classes) + predicted).ravel(), minlength=len(classes) ** 2)
    for (row, column), count in zip(product(classes, repeat=2), counts.tolist(), strict=True):
        yield {"truth": row, "predicted": column, "count": count}


def metric_name(*parts: str) -> str:
    return re.sub(r"[^\w.-]", "_", "_".join(parts))


def write_rows(path: Path, columns: Sequence[str], rows: list[Row]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(
            {key: round(cell, 4) if isinstance(cell, float) else cell for key, cell in row.items()}
            for row in rows
        )

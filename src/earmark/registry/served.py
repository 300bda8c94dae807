"""What `mlflow models serve` answers with.

A request is a table of recordings. Rows with a `label` are examples; the others are searched or sorted.
Audio comes as the bytes of a file, never as a path or a URL, and `file` is only a name for the answer.
"""

import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.models import ModelSignature
from mlflow.pyfunc import PythonModel, PythonModelContext
from mlflow.types import ColSpec, ParamSchema, ParamSpec, Schema

from earmark.audio.decode import stream
from earmark.audio.mel import RATE
from earmark.classification.classify import classify
from earmark.detection.enrol import enroll
from earmark.detection.scan import scan
from earmark.errors import EarmarkError
from earmark.registry.store import ARTIFACT
from earmark.runtime.model import Model

MOST_ROWS = 2_000
MOST_SECONDS = 3_600
ANSWER = {"file": "string", "onset": "double", "offset": "double", "label": "string", "score": "double"}
SIGNATURE = ModelSignature(
    inputs=Schema(
        [
            ColSpec("binary", "audio"),
            ColSpec("string", "label", required=False),
            ColSpec("string", "file", required=False),
        ]
    ),
    outputs=Schema([ColSpec(kind, name) for name, kind in ANSWER.items()]),
    params=ParamSchema([ParamSpec("task", "string", "detect"), ParamSpec("threshold", "double", 0.5)]),
)

Examples = dict[str, list[Path]]
Recordings = dict[Path, str]
"""Each recording's name in the answer."""
Row = tuple[str, float, float, str, float | None]


class Served(PythonModel):  # type: ignore[misc]
    def load_context(self, context: PythonModelContext) -> None:
        self.model = Model.load(context.artifacts[ARTIFACT])

    def predict(
        self, context: PythonModelContext, model_input: pd.DataFrame, params: Any = None
    ) -> pd.DataFrame:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                rows = list(self._answer(model_input, Path(scratch), params["task"], params["threshold"]))
            except EarmarkError as error:
                message = str(error).replace(scratch + os.sep, "")
                raise MlflowException.invalid_parameter_value(message) from error
        return pd.DataFrame(rows, columns=list(ANSWER))

    def _answer(self, request: pd.DataFrame, scratch: Path, task: str, threshold: float) -> Iterator[Row]:
        if task not in ("detect", "classify"):
            raise EarmarkError(f"task is {task!r}, not 'detect' or 'classify'")
        examples, recordings, seconds = _unpack(request, scratch)
        if task == "classify":
            answers = classify(examples, list(recordings), self.model)
            for (path, name), answer in zip(recordings.items(), answers, strict=True):
                yield name, 0.0, seconds[path], answer.label, answer.score
        else:
            detectors = [enroll(paths, name=label, model=self.model) for label, paths in examples.items()]
            for path, name in recordings.items():
                for event in sorted(scan(detectors, path, threshold=threshold), key=attrgetter("onset")):
                    yield name, event.onset, event.offset, event.label, event.score


def _unpack(request: pd.DataFrame, scratch: Path) -> tuple[Examples, Recordings, dict[Path, float]]:
    """Each row as a file of our own naming, so that it is heard exactly as the command line would hear it."""
    if len(request) > MOST_ROWS:
        raise EarmarkError(f"the request has {len(request):,} rows; the limit is {MOST_ROWS:,}")
    examples: Examples = defaultdict(list)
    recordings, seconds, left = {}, {}, float(MOST_SECONDS)
    for number, row in enumerate(request.reindex(columns=["audio", "label", "file"]).itertuples(), 1):
        path = scratch / f"row {number}"
        path.write_bytes(row.audio)
        seconds[path] = _duration(path, left)
        left -= seconds[path]
        if pd.isna(row.label) or not row.label:
            recordings[path] = path.name if pd.isna(row.file) else row.file
        else:
            examples[row.label].append(path)
    if not examples or not recordings:
        raise EarmarkError("the request needs rows with a label, as examples, and rows without, to answer")
    return examples, recordings, seconds


def _duration(path: Path, most: float) -> float:
    """Counted and not read from the header: a few compressed bytes can stand for days of silence."""
    samples = 0
    for chunk in stream(path):
        samples += len(chunk)
        if samples > most * RATE:
            raise EarmarkError(f"{path}: the request holds over {MOST_SECONDS:,} s of audio")
    return samples / RATE

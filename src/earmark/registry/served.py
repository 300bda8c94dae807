"""What `mlflow models serve` runs. MLflow keeps this file as the model, in place of a pickle.

A request is a table of recordings. Rows with a `label` are examples; the others are searched or sorted.
Audio comes as the bytes of a file, never as a path or a URL, and `file` is only a name for the answer.
"""

import io
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.models import ModelSignature, set_model
from mlflow.pyfunc import PythonModel, PythonModelContext
from mlflow.types import ColSpec, ParamSchema, ParamSpec, Schema

from earmark.audio.decode import Samples, stream
from earmark.audio.mel import RATE
from earmark.classification.classify import classify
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

Examples = dict[str, list[Samples]]
Recordings = list[tuple[str, Samples]]
Row = tuple[str, float, float, str, float | None]


class Served(PythonModel):  # type: ignore[misc]
    def load_context(self, context: PythonModelContext) -> None:
        self.model = Model.load(context.artifacts[ARTIFACT])

    def predict(
        self, context: PythonModelContext, model_input: pd.DataFrame, params: Any = None
    ) -> pd.DataFrame:
        try:
            if params["task"] not in ("detect", "classify"):
                raise EarmarkError(f"task is {params['task']!r}, not 'detect' or 'classify'")
            if not 0 <= params["threshold"] <= 1:
                raise EarmarkError(f"threshold is {params['threshold']}, not between 0 and 1")
            examples, recordings = _decode(model_input)
            if params["task"] == "detect":
                rows = self._detect(examples, recordings, params["threshold"])
            else:
                rows = self._classify(examples, recordings)
        except EarmarkError as error:
            raise MlflowException.invalid_parameter_value(str(error)) from error
        return pd.DataFrame(rows, columns=list(ANSWER))

    def _detect(self, examples: Examples, recordings: Recordings, threshold: float) -> list[Row]:
        from earmark.detection.enrol import enroll

        detectors = [
            enroll(clips, name=name, model=self.model, rate=RATE) for name, clips in examples.items()
        ]
        return [
            (file, event.onset, event.offset, event.label, event.score)
            for file, samples in recordings
            for detector in detectors
            for event in detector.detect(samples, threshold=threshold, rate=RATE)
        ]

    def _classify(self, examples: Examples, recordings: Recordings) -> list[Row]:
        answers = classify(examples, [samples for _, samples in recordings], self.model, rate=RATE)
        return [
            (file, 0.0, len(samples) / RATE, answer.label, answer.score)
            for (file, samples), answer in zip(recordings, answers, strict=True)
        ]


def _decode(request: pd.DataFrame) -> tuple[Examples, Recordings]:
    if len(request) > MOST_ROWS:
        raise EarmarkError(f"the request has {len(request):,} rows; the limit is {MOST_ROWS:,}")
    examples: Examples = defaultdict(list)
    recordings, heard = [], 0
    for number, row in enumerate(request.reindex(columns=["audio", "label", "file"]).itertuples(), 1):
        source = io.BytesIO(row.audio)
        source.name = f"row {number}" if pd.isna(row.file) else row.file
        chunks = []
        for chunk in stream(source):
            chunks.append(chunk)
            if (heard := heard + len(chunk)) > MOST_SECONDS * RATE:
                raise EarmarkError(f"{source.name}: the request holds over {MOST_SECONDS:,} s of audio")
        if pd.isna(row.label) or not row.label:
            recordings.append((source.name, np.concatenate(chunks)))
        else:
            examples[row.label].append(np.concatenate(chunks))
    if not examples or not recordings:
        raise EarmarkError("the request needs rows with a label, as examples, and rows without, to answer")
    return examples, recordings


set_model(Served())

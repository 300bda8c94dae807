"""What `mlflow models serve` answers with. `request.py` says what it is asked."""

import logging
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any

import pandas as pd
from mlflow.exceptions import MlflowException
from mlflow.models import ModelSignature
from mlflow.pyfunc import PythonModel, PythonModelContext
from mlflow.types import ColSpec, ParamSchema, ParamSpec, Schema

from earmark.errors import EarmarkError
from earmark.listening.classification.classify import classify
from earmark.listening.detection.detector import Detector
from earmark.listening.detection.enrol import enroll
from earmark.listening.detection.scan import scan
from earmark.listening.runtime.model import Model
from earmark.registry.request import TEXT_COLUMNS, Enrolment, Request, unpack
from earmark.registry.store import ARTIFACT

KEPT_DETECTORS = 32
VERSION_NOTE = "version.txt"
"""Added to a logged model once it is a version, which MLflow does not tell the model that it serves."""
ANSWER = {
    "file": "string",
    "onset": "double",
    "offset": "double",
    "label": "string",
    "score": "double",
    "model": "string",
}
OWN_THRESHOLD = -1.0
"""Stands for each detector's own, calibrated or not. An MLflow parameter must have a default of its type."""
SIGNATURE = ModelSignature(
    inputs=Schema(
        [ColSpec("binary", "audio"), *(ColSpec("string", c, required=False) for c in TEXT_COLUMNS)]
    ),
    outputs=Schema([ColSpec(kind, name) for name, kind in ANSWER.items()]),
    params=ParamSchema(
        [ParamSpec("task", "string", "detect"), ParamSpec("threshold", "double", OWN_THRESHOLD)]
    ),
)

Row = tuple[str, float, float, str, float | None]


class Served(PythonModel):  # type: ignore[misc]
    def load_context(self, context: PythonModelContext) -> None:
        self.model = Model.load(context.artifacts[ARTIFACT])
        note = self.model.folder.parents[1] / VERSION_NOTE
        self.version = note.read_text(encoding="utf-8") if note.exists() else self.model.id
        if "mlflow.pyfunc.scoring_server.app" in sys.modules:  # Any other process may hold other models.
            (logger := logging.getLogger("mlflow.models.utils")).addFilter(_refuse_unknown)
            logger.setLevel(min(logger.getEffectiveLevel(), logging.WARNING))

    def predict(
        self, context: PythonModelContext, model_input: pd.DataFrame, params: Any = None
    ) -> pd.DataFrame:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                if (task := params["task"]) not in ("detect", "classify"):
                    raise EarmarkError(f"task is {task!r}, not 'detect' or 'classify'")
                request = unpack(model_input, Path(scratch))
                rows = list(
                    self._detect(request, params["threshold"])
                    if task == "detect"
                    else self._classify(request)
                )
            except EarmarkError as error:
                message = str(error).replace(scratch + os.sep, "")
                raise MlflowException.invalid_parameter_value(message) from error
        return pd.DataFrame([(*row, self.version) for row in rows], columns=list(ANSWER))

    def _detect(self, request: Request, threshold: float) -> Iterator[Row]:
        detectors = [_detector(enrolment, self.model) for enrolment in request.enrolments]
        given = None if threshold == OWN_THRESHOLD else threshold
        for path, name in request.recordings.items():
            for event in sorted(scan(detectors, path, threshold=given), key=attrgetter("onset")):
                yield name, event.onset, event.offset, event.label, event.score

    def _classify(self, request: Request) -> Iterator[Row]:
        if any(each.stored or each.marks or each.negatives for each in request.enrolments):
            raise EarmarkError("classify takes whole clips as examples, and no detector, marks or negatives")
        examples = {each.label: each.examples for each in request.enrolments}
        answers = classify(examples, list(request.recordings), self.model)
        for (path, name), answer in zip(request.recordings.items(), answers, strict=True):
            yield name, 0.0, request.seconds[path], answer.label, answer.score


@lru_cache(KEPT_DETECTORS)
def _detector(enrolment: Enrolment, model: Model) -> Detector:
    if enrolment.stored:
        detector = Detector.load(enrolment.stored, model)
        return replace(detector, name=enrolment.label or detector.name)
    marks, negatives = enrolment.marks, enrolment.negatives
    return enroll(enrolment.examples, name=enrolment.label, labels=marks, negatives=negatives, model=model)


def _refuse_unknown(record: logging.LogRecord) -> bool:
    """MLflow drops what the signature lacks before the model sees the request, and only logs that."""
    if found := re.match(r"(Found extra inputs|Unrecognized params).*?(\[.*?\])", record.getMessage()):
        columns = "columns", SIGNATURE.inputs.input_names()
        kind, known = columns if "inputs" in found[1] else ("parameters", [p.name for p in SIGNATURE.params])
        raise MlflowException.invalid_parameter_value(f"unknown {kind} {found[2]}; use {', '.join(known)}")
    return True

"""`earmark calibrate`."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import typer

from earmark.cli.batch import Batch
from earmark.cli.console import say
from earmark.cli.options import LabelColumn, ModelSource
from earmark.cli.output import emit_table
from earmark.errors import EarmarkError
from earmark.listening.labels.event import label_key
from earmark.listening.survey.detector_files import distinct_labels, split_detectors

app = typer.Typer()


@app.command()
def calibrate(
    paths: Annotated[
        list[Path], typer.Argument(metavar="NAME.earmark...", help="Detectors, or a folder of them.")
    ],
    labels: Annotated[Path, typer.Option(metavar="FILE", help="A saved review of their events.")],
    precision: Annotated[
        float, typer.Option(metavar="P", help="The share of reported events that should be right.")
    ] = 0.95,
    label_column: LabelColumn = None,
    model: ModelSource = None,
) -> None:
    """Store in a detector the threshold that gives a precision, or say how many more answers that needs."""
    from earmark import api
    from earmark.listening.detection import storage
    from earmark.listening.detection.detector import Detector, model_advice, other_model
    from earmark.listening.labels.read import read_labels

    files, others = split_detectors(paths)
    if others:
        raise EarmarkError(f"{others[0]}: is not a .earmark file, or a folder of them")
    review, networks, batch = read_labels(labels, label_column), api.load_model(model), Batch()
    stored = list(map(storage.read, files))
    used = {label_key(event.label) for event in (*review.events, *review.rejected, *review.uncertain)}
    rows: list[list[object]] = []
    for path, kept, name in zip(files, stored, distinct_labels([e.name for e in stored], files), strict=True):
        with batch.attempt():
            if kept.model != networks.version:  # Saving it would swap its model.
                raise EarmarkError(f"{path}: {other_model(kept, networks)}; {model_advice(kept, networks)}")
            # Beside a detector of the same name, `detect` labels rows by the file.
            label = path.stem if len(files) == 1 and label_key(path.stem) in used else name
            detector = api.calibrate(Detector.load(path, networks), review, precision, label=label)
            detector.save(path)
            assert detector.calibration
            say(f"Stored in {path}: {detector.calibration}.")
            *figures, answers = astuple(detector.calibration)
            rows.append([label, *(f"{each:.4f}" for each in figures), answers])
    if rows:
        emit_table([["label", "threshold", "precision", "low", "high", "answers"], *rows], None)
    raise typer.Exit(int(batch.failed > 0))

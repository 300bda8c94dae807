"""`earmark enroll`."""

import os
import re
from collections import Counter
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from earmark.cli.batch import Batch
from earmark.cli.console import printable, say, warn
from earmark.cli.options import Channel, LabelColumn, ModelSource
from earmark.cli.output import emit
from earmark.errors import EarmarkError
from earmark.files import protect_inputs
from earmark.listening.labels.event import label_key
from earmark.listening.survey.detector_files import split_detectors

if TYPE_CHECKING:
    from earmark.listening.detection.detector import Detector

app = typer.Typer()


class MethodOption(StrEnum):
    MATCH = "match"
    MARGIN = "margin"


class _OneNegativeEach(TyperCommand):
    """In `enroll bell.wav --negatives noise/*.wav`, all but the first noise would be learnt as the bell."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        option, after_example = "", False
        for before, word in pairwise(["", *args]):
            if word.startswith("-"):
                option = word
            elif not before.startswith("-") or "=" in before:
                if after_example and option.startswith("--negatives"):
                    raise EarmarkError(
                        f"{word}: example or negative? Repeat --negatives, or give it a folder"
                    )
                option, after_example = "", True
        return super().parse_args(ctx, args)


def _hertz(band: str) -> tuple[float, float]:
    if not (
        parts := re.fullmatch(
            r"\s*(\d+(?:\.\d{1,2})?)\s*[-–]\s*(\d+(?:\.\d{1,2})?)\s*(?:hz)?\s*", band.lower()
        )
    ):
        raise EarmarkError(f"--band {band}: give the lowest and highest frequency in Hz, as in 2000-6500")
    return float(parts[1]), float(parts[2])


@app.command(cls=_OneNegativeEach)
def enroll(
    destination: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="NAME.earmark",
            help="The detector to write, or FOLDER/ for one a label.",
        ),
    ],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE", help="Recordings of the sound, or folders; also detectors to improve."
        ),
    ] = None,
    labels: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where the sound lies: a label file, or a saved review."),
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Which of the label file's sounds to learn. May be repeated."),
    ] = None,
    label_column: LabelColumn = None,
    negatives: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A file or folder without the sound. May be repeated."),
    ] = None,
    band: Annotated[
        str | None,
        typer.Option(
            metavar="LOW-HIGH", help="Ignore sound outside these frequencies, in Hz, such as 2000-6500."
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="The label of its detections. [default: the improved one's, or the output's name]",
        ),
    ] = None,
    method: Annotated[
        MethodOption | None,
        typer.Option(help="margin is the method of Kowtha et al. [default: match]"),
    ] = None,
    channel: Channel = None,
    model: ModelSource = None,
) -> None:
    """Learn a sound from a few examples.

    Prints where the sound lies in each, and ends with a verdict on the detector.
    """
    from earmark import api

    earlier, examples = split_detectors(paths or [])
    if not (paths or labels):
        raise EarmarkError("name the recordings of the sound to learn")
    options: dict[str, Any] = {
        "label_column": label_column,
        "negatives": negatives or (),
        "band": None if band is None else _hertz(band),
        "method": method and method.value,
        "model": model,
        "channel": channel,
        "check": False,  # The whole verdict is printed instead.
    }
    output, inputs = (
        Path(destination),
        [*earlier, *examples, *(negatives or []), *([labels] if labels else [])],
    )
    if destination.endswith(("/", os.sep)) or output.is_dir():
        if not labels or name:
            raise EarmarkError(
                f"{output}: a folder gets a detector for each label, so give --labels and no --name"
            )
        _check_folder(output, earlier)
        batch = Batch()
        learnt = api.enroll_all(
            labels, examples, only=label or (), start=earlier, on_error=batch.fail, **options
        )
        _save_all(learnt, output)
        raise typer.Exit(int(batch.failed > 0))
    if len(earlier) > 1 or len(label or ()) > 1:
        raise EarmarkError(
            f"{output}: holds one detector; for several, end the output in / to make it a folder"
        )
    protect_inputs(output, inputs)
    if output.suffix.lower() != ".earmark":
        raise EarmarkError(f"{output}: a detector's name must end in .earmark, and a folder's in /")
    detector = api.enroll(
        examples,
        name=name or (None if earlier else output.stem),
        labels=labels,
        label=label[0] if label else None,
        start=earlier[0] if earlier else None,
        **options,
    )
    _save(detector, output)


def _check_folder(folder: Path, earlier: list[Path]) -> None:
    if folder.exists() and not folder.is_dir():
        raise EarmarkError(f"{folder}: is not a folder")
    if own := next(
        (path for path in earlier if folder.resolve() in (path.parent.resolve(), path.resolve().parent)), None
    ):
        raise EarmarkError(f"{own}: is also an input, and would be overwritten; choose another folder")


def _save_all(detectors: "dict[str, Detector]", folder: Path) -> None:
    from earmark.listening.review.clips import safe_name

    stale, seen = {path.name for path in folder.glob("*.earmark")}, Counter[str]()
    for label, detector in detectors.items():
        seen[key := label_key(stem := safe_name(label))] += 1
        file = f"{stem}.earmark" if seen[key] == 1 else f"{stem}~{seen[key]}.earmark"
        _save(detector, folder / file)
        stale.discard(file)
    if stale and detectors:
        warn(f"{folder}: also holds {', '.join(sorted(stale))} from before, which `detect` will use too")


def _save(detector: "Detector", output: Path) -> None:
    detector.save(output)
    places = (
        f"{printable(each.source)}: {each.onset:.3f} to {each.offset:.3f} s\n" for each in detector.examples
    )
    emit(places, None)
    counts = f"examples: {len(detector.examples)}, negatives: {len(detector.negatives)}"
    say(f"Saved {detector.name!r} as {output} ({counts}).")
    say(detector.verdict)

"""`earmark enroll`."""

import re
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from earmark.cli.console import printable, say
from earmark.cli.options import Channel, LabelColumn, ModelSource, split_detectors
from earmark.cli.output import emit
from earmark.errors import EarmarkError
from earmark.files import protect_inputs

app = typer.Typer()


class Method(StrEnum):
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
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="NAME.earmark", help="The detector to write.")
    ],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE", help="Recordings of the sound, or folders; also a detector to improve."
        ),
    ] = None,
    labels: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where the sound lies: a label file, or a saved review."),
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Which of the label file's sounds to learn.")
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
        Method | None,
        typer.Option(help="margin is the method of Kowtha et al. [default: match]"),
    ] = None,
    channel: Channel = None,
    model: ModelSource = None,
) -> None:
    """Learn a sound from a few examples.

    Prints where the sound lies in each.
    """
    from earmark import api

    earlier, examples = split_detectors(paths or [])
    if not (paths or labels):
        raise EarmarkError("name the recordings of the sound to learn")
    if len(earlier) > 1:
        raise EarmarkError(f"{earlier[1]}: only one detector can be improved at a time")
    protect_inputs(output, [*earlier, *examples, *(negatives or []), *([labels] if labels else [])])
    if output.suffix.lower() != ".earmark":
        raise EarmarkError(f"{output}: a detector's name must end in .earmark")
    detector = api.enroll(
        examples,
        name=name or (None if earlier else output.stem),
        labels=labels,
        label=label,
        label_column=label_column,
        negatives=negatives or (),
        band=None if band is None else _hertz(band),
        start=earlier[0] if earlier else None,
        method=method and method.value,
        model=model,
        channel=channel,
    )
    detector.save(output)
    places = (
        f"{printable(each.source)}: {each.onset:.3f} to {each.offset:.3f} s\n" for each in detector.examples
    )
    emit(places, None)
    counts = f"examples: {len(detector.examples)}, negatives: {len(detector.negatives)}"
    say(f"Saved {detector.name!r} as {output} ({counts}).")

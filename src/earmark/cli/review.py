"""`earmark review`."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from earmark.cli.batch import Batch
from earmark.cli.console import say, warn
from earmark.cli.options import Channel, LabelColumn, distinct_labels, split_detectors
from earmark.cli.output import emit
from earmark.errors import EarmarkError
from earmark.files import protect_inputs
from earmark.progress import track

app = typer.Typer()


@app.command()
def review(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="DETECTIONS [NAME.earmark] [AUDIO]",
            help="What `detect` wrote; its detectors, for their examples; the audio, if it has moved.",
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="[default: DETECTIONS as .html]")
    ] = None,
    label_column: LabelColumn = None,
    channel: Channel = None,
) -> None:
    """Write a page on which to hear, confirm and reject detections."""
    from earmark.audio.find import audio_files
    from earmark.detection import storage
    from earmark.labels.locate import Locator
    from earmark.labels.read import read_labels
    from earmark.review.page import Page, best_that_fit

    detectors, others = split_detectors(paths)
    if not others:
        raise EarmarkError("name the file of detections to review, as written by `earmark detect -o`")
    labels, given = read_labels(others[0], label_column), audio_files(others[1:])
    output = output or labels.path.with_suffix(".html")
    protect_inputs(output, [*paths, *given])
    if output.suffix.lower() not in (".html", ".htm"):
        raise EarmarkError(f"{output}: the page's name must end in .html")
    if not (events := labels.events + labels.uncertain):
        raise EarmarkError(f"{labels.path}: holds no events to review; detect with a lower --threshold")
    if len(shown := best_that_fit(events)) < len(events):
        warn(f"{labels.path}: the page holds the best {len(shown):,} of its {len(events):,} events")

    page, locator, batch = Page(labels.path.name), Locator(labels, given, others[1:]), Batch()
    stored, used = list(map(storage.read, detectors)), {event.label for event in events}
    names = distinct_labels([each.name for each in stored], detectors)
    for path, detector, name in zip(detectors, stored, names, strict=True):
        page.add_detector(
            replace(detector, name=path.stem if path.stem in used and name not in used else name)
        )
    by_file = defaultdict(list)
    for event in shown:
        by_file[event.file].append(event)
    for name in track([name for name in labels.files if name in by_file], "Cutting clips"):
        with batch.attempt():
            page.add_recording(locator.find(name), by_file[name], channel)
    if page.events:
        emit(page.html(), output)
        say(f"Open {output} in a browser to review {len(page.events):,} events.")
    batch.finish()

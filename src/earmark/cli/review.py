"""`earmark review`."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from earmark.cli.batch import Batch
from earmark.cli.console import say
from earmark.cli.options import Channel, ModelSource, split_detectors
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
            metavar="DETECTIONS [NAME.earmark]... [AUDIO]...",
            help="What `earmark detect` wrote; its detectors, to show their examples; the audio, if it has moved.",
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="[default: DETECTIONS as .html]")
    ] = None,
    channel: Channel = None,
    model: ModelSource = None,
) -> None:
    """Write a page on which to hear, confirm and reject detections."""
    from earmark.audio.decode import RATE, duration
    from earmark.audio.find import audio_files
    from earmark.labels.event import Event
    from earmark.labels.locate import among, nearby
    from earmark.labels.read import read_labels
    from earmark.review import page

    detector_files, others = split_detectors(paths)
    if not others:
        raise EarmarkError("name the file of detections to review, as written by `earmark detect -o`")
    labels, given = read_labels(others[0]), audio_files(others[1:])
    output = output or labels.path.with_suffix(".html")
    protect_inputs(output, [*paths, *given])
    if not (events := labels.events + labels.uncertain):
        raise EarmarkError(f"{labels.path}: holds no events to review; detect with a lower --threshold")
    if len(shown := page.best_that_fit(events)) < len(events):
        say(f"warning: {labels.path}: the page holds the best {len(shown):,} of its {len(events):,} events")
    examples, rates = [], {}
    by_file = defaultdict(list)
    for event in shown:
        by_file[event.file].append(event)
    paired, batch = among(labels, given), Batch()
    cards, seconds = [], {}
    for name in track([name for name in labels.files if name in by_file], "Cutting clips"):
        with batch.attempt():
            path = paired.get(name) or nearby(labels, name)
            if output.exists() and output.samefile(path):
                say(f"error: {output}: is one of the recordings; choose another output")
                raise typer.Exit(1)
            named = [replace(event, file=name or str(path)) for event in by_file[name]]
            cards += page.event_cards(path, named, rates, channel)
            seconds[named[0].file] = max(duration(path), *(event.offset for event in named))
    if cards:
        emit(page.render(labels.path.name, cards, examples, seconds), output)
        say(f"Open {output} in a browser to review {len(cards):,} events.")
    batch.finish()

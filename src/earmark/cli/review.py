"""`earmark review`."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from earmark.cli.batch import Batch
from earmark.cli.console import say, warn
from earmark.cli.options import Channel, LabelColumn
from earmark.cli.output import emit
from earmark.errors import EarmarkError
from earmark.files import protect_inputs
from earmark.listening.survey.detector_files import distinct_labels, split_detectors
from earmark.progress import track

if TYPE_CHECKING:
    from earmark.listening.labels.event import Event
    from earmark.listening.labels.read import Labels
    from earmark.listening.review.page import Standing

app = typer.Typer()


@app.command()
def review(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="DETECTIONS [NAME.earmark] [AUDIO]",
            help="Detections or a saved review; the detectors, for their examples; the audio, if it moved.",
        ),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="[default: DETECTIONS as .html]")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(min=1, max=10_000, metavar="N", help="Draw this many, spread over labels and scores."),
    ] = None,
    label_column: LabelColumn = None,
    channel: Channel = None,
) -> None:
    """Write a page on which to hear, confirm, reject and correct detections.

    A saved review reopens with its answers.
    """
    from earmark.listening.audio.find import audio_files
    from earmark.listening.detection import storage
    from earmark.listening.labels.locate import Locator
    from earmark.listening.labels.read import read_labels
    from earmark.listening.review.page import Page, first_that_fit

    detectors, others = split_detectors(paths)
    if not others:
        raise EarmarkError("name the file of detections to review, as written by `earmark detect -o`")
    labels, given = read_labels(others[0], label_column), audio_files(others[1:])
    output = output or labels.path.with_suffix(".html")
    protect_inputs(output, [*paths, *given])
    if output.suffix.lower() not in (".html", ".htm"):
        raise EarmarkError(f"{output}: the page's name must end in .html")
    if not (events := _standings(labels, sample)):
        raise EarmarkError(f"{labels.path}: holds no events to review; detect with a lower --threshold")
    if len(shown := first_that_fit(events)) < len(events):
        if sample or labels.is_review:  # saving the page would drop answers, or leave the weights wrong
            raise EarmarkError(
                f"{labels.path}: a page has room for {len(shown):,} of these {len(events):,} events"
            )
        warn(f"{labels.path}: the page holds the best {len(shown):,} of its {len(events):,} events")

    answered_at = labels.path.stat().st_mtime if labels.is_review else 0.0
    page = Page(labels.path.name, standings=events, answered_at=answered_at)
    locator, batch = Locator(labels, given, others[1:]), Batch()
    stored, used = list(map(storage.read, detectors)), {event.label for event in events}
    names = distinct_labels([each.name for each in stored], detectors)
    for path, detector, name in zip(detectors, stored, names, strict=True):
        page.add_detector(
            replace(detector, name=path.stem if path.stem in used and name not in used else name)
        )
    by_file = defaultdict(list)
    for event in shown:
        by_file[event.file].append(event)
    for name in track(sorted(by_file), "Cutting clips"):
        with batch.attempt():
            page.add_recording(locator.find(name), by_file[name], channel)
    if batch.failed and labels.is_review:
        raise EarmarkError(
            f"{labels.path}: not reopened, because saving it again would lose the answers on those"
        )
    if page.events:
        emit(page.html(), output)
        say(f"Open {output} in a browser to review {len(page.events):,} events.")
    batch.finish()


def _standings(labels: "Labels", size: int | None) -> "dict[Event, Standing]":
    """The events to show, those that most deserve a place first."""
    from earmark.listening.labels.matching import rank
    from earmark.listening.review.page import Standing
    from earmark.listening.review.sample import sample

    if labels.is_review and size:
        raise EarmarkError(f"{labels.path}: is already a review; draw the sample from what `detect` wrote")
    if labels.is_review:
        groups = {"unreviewed": labels.uncertain, "rejected": labels.rejected, "confirmed": labels.events}
        verdicts = {event: verdict for verdict, events in groups.items() for event in events}
        order = Random(0).sample(list(verdicts), len(verdicts))
        return {e: Standing(verdicts[e], labels.weights.get(e), place) for place, e in enumerate(order)}
    events = labels.events + labels.uncertain
    if not size:
        return dict.fromkeys(sorted(events, key=rank), Standing())
    drawn = sample(events, size)
    return {e: Standing(weight=weight, rank=place) for place, (e, weight) in enumerate(drawn.items())}

"""`earmark detect`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from earmark.cli.batch import Batch
from earmark.cli.console import warn
from earmark.cli.options import Channel, ModelSource
from earmark.cli.output import Output, check_output, is_file
from earmark.errors import EarmarkError
from earmark.files import exclusive
from earmark.listening.labels.write import Format
from earmark.listening.survey.detector_files import split_detectors

app = typer.Typer()


@app.command()
def detect(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="NAME.earmark... AUDIO",
            help="Detectors or a folder of them, and the files or folders to search. - is standard input.",
        ),
    ],
    output: Output = None,
    threshold: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            metavar="T",
            help="The lowest score to report. [default: the calibrated one, or 0.5]",
        ),
    ] = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format", help="[default: by the output's name: .txt, .selections.txt, .tsv, .jsonl, else csv]"
        ),
    ] = None,
    clips: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also save each event here, as WAV.")
    ] = None,
    effort: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Record what was searched here. [default: OUTPUT.effort.csv]"),
    ] = None,
    rate: Annotated[
        int | None,
        typer.Option(
            min=1_000, max=1_000_000, metavar="HZ", help="Standard input is raw 16-bit mono at this rate."
        ),
    ] = None,
    channel: Channel = None,
    model: ModelSource = None,
) -> None:
    """Find enrolled sounds in recordings.

    With -o, a search that was stopped goes on from its last finished file when it is run again.
    """
    from earmark.api import load_detectors
    from earmark.cli.live import Listening
    from earmark.cli.search import Destination, search_recordings
    from earmark.listening.labels.effort import effort_path
    from earmark.listening.survey.search import BatchSearch

    detector_files, sources = split_detectors(paths)
    if not detector_files:
        raise EarmarkError(
            "name a detector: a .earmark file from `earmark enroll`, or a folder of them without audio"
        )
    if not sources:
        raise EarmarkError("name the audio to search: files, folders, or - for standard input")
    live = Path("-") in sources
    if live and len(sources) > 1:
        raise EarmarkError("standard input is searched alone, without other audio")
    if rate and not live:
        raise EarmarkError("--rate is for raw samples on standard input; a file states its own rate")
    if clips and clips.exists() and not clips.is_dir():
        raise EarmarkError(f"{clips}: is not a folder")
    batch = Batch()
    recordings = [] if live else _recordings(sources, clips, batch)
    if not (live or recordings):
        batch.finish()
    inputs = [*detector_files, *recordings, *([Path("/dev/stdin")] if live else [])]
    check_output(output, inputs, format_given=form is not None or Format.of(output) is Format.JSONL)
    form = form or Format.of(output)
    effort = effort or (effort_path(output) if is_file(output) else None)
    check_output(effort, inputs)
    if effort and effort.resolve() == (output or Path("-")).resolve():
        raise EarmarkError(f"{effort}: cannot hold both the events and the effort")
    if form is Format.DCASE:
        _refuse_namesakes(recordings)
    if form is Format.AUDACITY and len(recordings) > 1:
        raise EarmarkError(
            "an Audacity label track (.txt) holds one recording; for several, use --format csv or raven"
        )
    search = BatchSearch(load_detectors(detector_files, model), threshold, channel)
    destination = Destination(form, output, effort, clips)
    with exclusive(output) if is_file(output) else nullcontext():
        if live:
            Listening(search, rate, destination).run()
        else:
            search_recordings(search, recordings, destination, batch)


def _refuse_namesakes(recordings: list[Path]) -> None:
    seen: dict[str, Path] = {}
    for path in recordings:
        if (first := seen.setdefault(path.name, path)) != path:
            raise EarmarkError(
                f"{first} and {path} would be one recording in a DCASE file, which keeps no folders; "
                "search them apart, or use --format csv"
            )


def _recordings(sources: list[Path], clips: Path | None, batch: Batch) -> list[Path]:
    from earmark.listening.review.clips import is_clip

    recordings = batch.audio_files(sources)
    if clips and (earlier := {path for path in recordings if is_clip(path, clips)}):
        if earlier == set(recordings):
            raise EarmarkError(f"{clips}: holds the audio to search; save the clips in another folder")
        warn(f"{clips}: passed over {len(earlier):,} clips from an earlier search")
        return [path for path in recordings if path not in earlier]
    return recordings

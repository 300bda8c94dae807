"""`earmark summarize`."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from earmark.cli.output import Output, check_output, emit, emit_table
from earmark.errors import EarmarkError

app = typer.Typer()


@app.command()
def summarize(
    detections: Annotated[list[Path], typer.Argument(help="What `earmark detect -o` wrote.")],
    by: Annotated[
        str, typer.Option(metavar="GROUPS", help="Any of site, date, hour and file, with commas between.")
    ] = "site",
    output: Output = None,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="T", help="Count detections from this score up.")
    ] = None,
    effort: Annotated[
        Path | None, typer.Option(metavar="FILE", help="What was searched. [default: DETECTIONS.effort.csv]")
    ] = None,
    site: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Picks the site out of a path. [default: the folder]")
    ] = None,
    clock: Annotated[
        str | None, typer.Option(metavar="ZONE", help="The zone of start times that state none.")
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="Count in this zone. [default: each recorder's own]")
    ] = None,
) -> None:
    """Count events, hours searched and events an hour.

    With -o FILE.html, draw activity by hour and date.
    """
    from earmark.listening.labels.effort import effort_path
    from earmark.listening.survey import summary

    drawn = output is not None and output.suffix.lower() in (".html", ".htm")
    efforts = [effort] if effort else [effort_path(path) for path in detections if path.name]
    check_output(output, [*detections, *efforts], format_given=drawn)
    names = summary.group_names(by)
    if drawn and "file" in names:
        raise EarmarkError(f"{output}: activity is drawn by site, date and hour; for --by file, write a .csv")
    names = list(dict.fromkeys([*names, "date", "hour"])) if drawn else names
    counts = summary.summarize(
        detections, names, effort=effort, threshold=threshold, site=site, clock=clock, timezone=timezone
    )
    if drawn:
        from earmark.listening.survey.activity import activity_page

        emit(activity_page(counts, ", ".join(path.name for path in detections)), output)
        return

    def cells(count: summary.Count) -> list[object]:
        group = ("" if (value := getattr(count, name)) is None else value for name in names)
        return [*group, count.label, count.events, f"{count.hours:.6f}", f"{count.events_per_hour:.4f}"]

    emit_table(chain([[*names, "label", "events", "hours", "events_per_hour"]], map(cells, counts)), output)

"""`earmark score`."""

from math import isnan
from pathlib import Path
from typing import Annotated

import typer

from earmark.cli.options import LabelColumn
from earmark.cli.output import Output, check_output, emit_table

app = typer.Typer()


@app.command()
def score(
    detections: Annotated[Path, typer.Argument(help="What `earmark detect` wrote, in any format.")],
    labels: Annotated[list[Path], typer.Argument(help="The truth: label files, or folders of them.")],
    output: Output = None,
    label: Annotated[str | None, typer.Option(metavar="NAME", help="Score against this label alone.")] = None,
    label_column: LabelColumn = None,
    threshold: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, metavar="T", help="Count detections from this score up. AP ranks them all."
        ),
    ] = None,
    iou: Annotated[float, typer.Option(help="The intersection over union that a hit must exceed.")] = 0.3,
    dcase: Annotated[
        bool, typer.Option("--dcase", help="DCASE Task 5's rule: five shots dropped, a subset a folder.")
    ] = False,
) -> None:
    """Compare detections with labels: precision, recall, F1 and AP."""
    from earmark.listening.labels import compare

    check_output(output, [detections, *compare.label_files(labels)])
    results = compare.score(
        detections, labels, label=label, label_column=label_column, threshold=threshold, iou=iou, dcase=dcase
    )
    columns = "references", "detections", "hits", "precision", "recall", "f1", "ap"
    rows: list[list[object]] = [["subset" if dcase else "label", *columns]]
    for name, scores in results.items():
        rates = scores.precision, scores.recall, scores.f1, scores.average_precision
        figures = ["" if rate is None or isnan(rate) else f"{rate:.4f}" for rate in rates]
        rows.append([name, scores.references, scores.detections, scores.hits, *figures])
    emit_table(rows, output)

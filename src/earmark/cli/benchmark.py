"""`earmark benchmark`."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from earmark.cli.options import LabelColumn
from earmark.cli.output import Output, check_output, emit_table
from earmark.errors import EarmarkError

if TYPE_CHECKING:
    from earmark.listening.benchmark.results import TaskResult

app = typer.Typer()


@app.command()
def benchmark(
    folder: Annotated[Path, typer.Argument(help="Recordings, with label files that mark every event.")],
    output: Output = None,
    model: Annotated[
        list[str] | None,
        typer.Option(
            "--model",
            metavar="MODEL",
            help="A model's folder, models:/earmark@champion or `packaged`. Give two to compare them.",
        ),
    ] = None,
    shots: Annotated[int, typer.Option(min=1, max=1_000, metavar="N", help="Examples in a task.")] = 5,
    tasks: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="The most tasks of a label.")] = 5,
    unmarked: Annotated[
        bool, typer.Option("--unmarked", help="Give each example as a clip, without its onset and offset.")
    ] = False,
    label: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Measure this label alone. May be repeated.")
    ] = None,
    label_column: LabelColumn = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="For the choice of examples.")] = 0,
) -> None:
    """Measure a model on labelled recordings: for each label, enrol from a few events and search the rest."""
    from earmark.listening.benchmark.folder import folder_tasks
    from earmark.listening.benchmark.results import run_tasks
    from earmark.listening.benchmark.summary import COLUMNS
    from earmark.listening.labels.compare import OVERALL, label_files
    from earmark.progress import track
    from earmark.registry.fetch import load_model

    sources: Sequence[str | None] = model or [None]
    if len(sources) > 2:
        raise EarmarkError(f"--model is given {len(sources)} times; give one to measure, or two to compare")
    if folder.is_dir():
        check_output(output, [path for path in label_files([folder]) if not _is_earlier_result(path)])
    models = [load_model(source) for source in sources]
    names = [source or each.name for source, each in zip(sources, models, strict=True)]
    by_label = folder_tasks(
        folder,
        shots=shots,
        marked=not unmarked,
        count=tasks,
        seed=seed,
        labels=label or (),
        label_column=label_column,
    )
    rows: list[Sequence[object]] = [["label", "model", *COLUMNS]]
    overall: list[list[TaskResult]] = [[] for _ in models]
    for name, own in track(by_label.items(), "Labels"):
        results = [run_tasks(own, each) for each in models]
        overall = [earlier + latest for earlier, latest in zip(overall, results, strict=True)]
        rows += _rows(name, names, results)
    emit_table([*rows, *_rows(OVERALL, names, overall)], output)


def _rows(label: str, models: list[str], results: list[list["TaskResult"]]) -> Iterator[list[object]]:
    from earmark.listening.benchmark.summary import differences, summarise

    named = list(zip(models, results, strict=True))
    if len(results) == 2:
        named.append(("(difference)", differences(*results)))
    for model, own in named:
        yield [label, model, *(_cell(column, value) for column, value in summarise(own).items())]


def _cell(column: str, value: float | None) -> object:
    if value is None or isinstance(value, int):
        return "" if value is None else value
    # A number and not text, which would get an apostrophe before its minus sign.
    return Decimal(f"{value:z.1f}" if column.startswith("false_alarms") else f"{value:z.4f}")


def _is_earlier_result(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(17).replace(b"\t", b",") == b"label,model,tasks"

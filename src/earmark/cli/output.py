"""Where results go: to standard output a line at a time, or to a file that appears whole."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, BinaryIO, TypeGuard

import typer

from earmark.cli.console import printable
from earmark.errors import EarmarkError
from earmark.files import atomic, protect_inputs
from earmark.listening.labels.write import Cells, csv_line, tab_line

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
OTHER_FORMATS = frozenset(
    {".json", ".jsonl", ".ndjson", ".jams", ".xml", ".yaml", ".yml", ".html", ".htm", ".md", ".pdf", ".png"}
    | {".xlsx", ".xls", ".ods", ".parquet", ".feather", ".arrow", ".h5", ".hdf5", ".db", ".sqlite", ".pkl"}
    | {".npy", ".npz", ".mat", ".rds", ".rdata", ".textgrid", ".eaf", ".rttm", ".lab", ".srt", ".vtt"}
    | {".gz", ".bz2", ".xz", ".zst", ".zip"}
)
"""Suffixes that promise what earmark does not write."""


def check_output(output: Path | None, inputs: Iterable[Path], format_given: bool = False) -> None:
    """Refuse, before any work, to write a table over an input, or under the name of another kind of file."""
    from earmark.listening.audio.find import SUFFIXES

    if output is None:
        return
    protect_inputs(output, inputs)
    if output.suffix.lower() in {*SUFFIXES, ".earmark"}:  # as in `-o *.wav`, where the name was forgotten
        raise EarmarkError(f"{output}: is a recording's or a detector's name; write the results elsewhere")
    if output.suffix.lower() in OTHER_FORMATS and not format_given:
        raise EarmarkError(f"{output}: earmark does not write {output.suffix} files; end the name in .csv")
    folder = next(parent for parent in output.absolute().parents if parent.exists())
    if is_file(output) and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise EarmarkError(
            f"{output}: cannot be written, because {folder} is not a folder that you may write in"
        )


def emit(lines: Iterable[str], output: Path | None) -> None:
    if output is not None and str(output) != "-":
        with atomic(output) as draft, draft.open("wb") as file:
            file.writelines(map(_encoded, lines))
    elif sys.stdout.isatty():  # as text, which a progress bar knows to make room for
        for line in lines:
            print("\t".join(map(printable, line.split("\t"))), end="", flush=True)
    else:
        write_each(lines, sys.stdout.buffer)


def emit_table(rows: Iterable[Cells], output: Path | None) -> None:
    emit(map(tab_line if output and output.suffix.lower() == ".tsv" else csv_line, rows), output)


def is_file(output: Path | None) -> TypeGuard[Path]:
    """Whether an output is, or will be, an ordinary file, with room for others beside it."""
    return output is not None and str(output) != "-" and (output.is_file() or not output.exists())


def write_each(lines: Iterable[str], file: BinaryIO) -> None:
    """Flush every line, for whoever is waiting at the other end."""
    for line in lines:
        file.write(_encoded(line))
        file.flush()


def _encoded(line: str) -> bytes:
    """UTF-8 whatever the locale. A file's name need not be valid in any encoding."""
    return line.encode(errors="backslashreplace")

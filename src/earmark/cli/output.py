"""Where results go: to standard output a line at a time, or to a file that appears whole."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, BinaryIO, TypeGuard

import typer

from earmark.files import atomic

Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]


def emit(lines: Iterable[str], output: Path | None) -> None:
    if output is None or str(output) == "-":
        sys.stdout.flush()
        write_each(lines, sys.stdout.buffer)
    else:
        with atomic(output) as draft, draft.open("wb") as file:
            file.writelines(map(_encoded, lines))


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

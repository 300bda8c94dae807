"""What the listener's commands have in common."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

Channel = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Hear this channel alone, counted from 1, not the mix.")
]
ModelSource = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="MODEL", help="A model's folder, or models:/earmark@champion. [default: packaged]"
    ),
]


def split_detectors(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The .earmark files, and the rest."""
    detectors = [path for path in paths if path.suffix.lower() == ".earmark" and not path.is_dir()]
    return list(dict.fromkeys(detectors)), [path for path in paths if path not in detectors]

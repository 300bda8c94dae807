"""What the listener's commands have in common."""

from typing import Annotated

import typer

Channel = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Use this channel alone, counted from 1.")
]
LabelColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The label file's column that names the sound, or none."),
]
ModelSource = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="MODEL",
        help="A model's folder, or models:/earmark@champion. [default: $EARMARK_MODEL, or packaged]",
    ),
]

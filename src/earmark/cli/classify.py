"""`earmark classify`."""

from pathlib import Path
from typing import Annotated

import typer

from earmark.cli.batch import Batch
from earmark.cli.options import Channel, ModelSource
from earmark.cli.output import Output, check_output, emit_table

app = typer.Typer()


@app.command()
def classify(
    examples: Annotated[Path, typer.Argument(help="A folder with a subfolder of clips for each class.")],
    audio: Annotated[list[Path], typer.Argument(help="The clips to sort: files or folders.")],
    output: Output = None,
    independent: Annotated[
        bool, typer.Option("--independent", help="Judge each clip on its own, whatever the other clips are.")
    ] = False,
    channel: Channel = None,
    model: ModelSource = None,
) -> None:
    """Sort clips into the classes of a few examples."""
    from earmark import api

    batch = Batch()
    clips = batch.audio_files(audio)
    check_output(output, clips)
    if predictions := api.classify(
        examples, clips, model=model, channel=channel, independent=independent, on_error=batch.fail
    ):
        rows = ([file, label, f"{score:.6f}"] for file, label, score in predictions)
        emit_table([["file", "label", "score"], *rows], output)
    batch.done = len(predictions)
    batch.finish()

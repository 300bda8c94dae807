"""The commands that set up and run the training pipeline."""

from pathlib import Path
from typing import Annotated

import typer

from earmark.cli.console import say
from earmark.errors import EarmarkError

app = typer.Typer()

PRESET_HELP = "demo, esc50, audioset, audioset-mismatch, zhao or release."
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set", "-S", metavar="KEY=VALUE", help="Change a parameter, such as seed=1. May be repeated."
    ),
]


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it does not exist.")],
    preset: Annotated[str, typer.Option(help=PRESET_HELP)] = "demo",
    changes: Changes = None,
) -> None:
    """Make a workspace in which `dvc repro` trains a model."""
    from earmark.workflow import workspace

    workspace.init(folder, preset, changes or [])
    say(
        f"Made a workspace with the {preset} preset. Look over params.yaml in {folder}, then run `dvc repro` there."
    )


@app.command()
def preset(name: Annotated[str, typer.Argument(help=PRESET_HELP)], changes: Changes = None) -> None:
    """Switch this workspace to a preset. The earlier settings stay in params.yaml.old."""
    from earmark.workflow import workspace

    workspace.switch_preset(Path(), name, changes or [])
    say(f"params.yaml now holds the {name} preset. Run `dvc repro`.")


@app.command()
def render() -> None:
    """Check params.yaml, and write dvc.yaml for the tasks that it names."""
    from earmark.workflow import workspace

    workspace.render(Path())


@app.command()
def stage(
    name: Annotated[str, typer.Argument(metavar="STAGE[/TASK]", help="Such as sync or distill/kd.")],
    output: Annotated[Path, typer.Option(metavar="FOLDER", help="Written whole, or not at all.")],
    inputs: Annotated[
        list[str] | None, typer.Option("--input", metavar="NAME=FOLDER", help="May be repeated.")
    ] = None,
    params: Annotated[Path, typer.Option(metavar="FILE")] = Path("params.yaml"),
    code: Annotated[str, typer.Option(hidden=True, help="Tells DVC when installed code has changed.")] = "",
) -> None:
    """Run one task of the pipeline, as DVC does."""
    from earmark.workflow import workspace

    folders: dict[str, list[Path]] = {}
    for text in inputs or []:
        key, equals, folder = text.partition("=")
        if not (equals and folder):
            raise EarmarkError(f"--input {text}: write it as NAME=FOLDER")
        folders.setdefault(key, []).append(Path(folder))
    workspace.run(name, params, folders, output)

"""The `earmark` command. Each command imports what it needs when it runs, so that starting is quick."""

from collections.abc import Sequence

import typer

from earmark.cli import (
    benchmark,
    calibrate,
    classify,
    detect,
    enroll,
    pipeline,
    registry,
    review,
    score,
    summarize,
)
from earmark.cli.console import complain, say, warn
from earmark.errors import EarmarkError
from earmark.listening.survey.held_warnings import routed_warnings

app = typer.Typer(
    help="Learn a sound from a few examples and find it again.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _commands in (
    enroll,
    detect,
    classify,
    score,
    review,
    calibrate,
    summarize,
    benchmark,
    pipeline,
    registry,
):
    app.add_typer(_commands.app)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"earmark {version('earmark')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, help="Show the version and exit."
    ),
) -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. What a user can put right gets a line, not a traceback."""
    try:
        with routed_warnings(warn):
            app(arguments, prog_name="earmark")
    except SystemExit as stop:
        if isinstance(stop.code, str):
            raise
        return stop.code or 0
    except ModuleNotFoundError as error:
        say(f"error: this command needs {error.name}; the pipeline's packages come with earmark[pipeline]")
    except (EarmarkError, OSError) as error:
        complain(error)
    return 1

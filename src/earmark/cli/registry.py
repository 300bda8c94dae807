"""earmark promote and earmark rollback."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from earmark.errors import EarmarkError
from earmark.registry.store import connect, registry_errors

if TYPE_CHECKING:
    from earmark.pipeline.gate.verdict import GateVerdict

app = typer.Typer()

NAME = typer.Option("earmark", help="The registered model.")


@app.command()
def promote(
    version: int | None = typer.Argument(
        None, min=1, help="The version to judge; by default the challenger."
    ),
    name: str = NAME,
    corpus: Path = typer.Option(Path("artifacts/sync"), help="The synced corpus that gives the tasks."),
    limit: list[str] = typer.Option(
        [],
        metavar="KEY=VALUE",
        help="Change a limit that the version was last judged by: "
        "any key of register.limits in params.yaml, such as recordings=512.",
    ),
    dry_run: bool = typer.Option(False, "--dry-run", help="Record the verdict, but change no alias."),
    force: bool = typer.Option(False, "--force", help="Promote despite failed checks, and record that."),
) -> None:
    """Make a version the champion, if it is no worse. Exits with 1 if it is refused or not judged."""
    with registry_errors(name):
        from earmark.pipeline.corpora.corpus import Corpus
        from earmark.pipeline.gate import promotion
        from earmark.pipeline.gate.limits import Limits
        from earmark.registry import aliases

        client = connect()
        chosen = str(version) if version else aliases.holder(client, name, aliases.CHALLENGER)
        if chosen is None:
            raise EarmarkError(f"{name}: there is no challenger; run the pipeline, or name a version")
        last = promotion.recorded(client, name, chosen)
        limits = (last.limits if last else Limits()).changed(limit)
        verdict = promotion.promote(
            client, name, chosen, Corpus(corpus), limits, move=not dry_run, force=force
        )
    _show(verdict)
    if verdict.outcome in ("refused", "unjudged"):
        raise typer.Exit(1)


@app.command()
def rollback(
    name: str = NAME,
    force: bool = typer.Option(False, "--force", help="Go back even from real data to synthetic."),
) -> None:
    """Restore the previous champion."""
    with registry_errors(name):
        from earmark.registry import aliases

        left, restored = aliases.rollback(connect(), name, force=force)
    print(f"{name} version {restored} is the champion again, in place of version {left}.")


def _show(verdict: "GateVerdict") -> None:
    from rich.console import Console
    from rich.table import Table

    if verdict.checks:
        champion = f"Version {verdict.champion}" if verdict.champion else ""
        table = Table("", "Check", champion, f"Version {verdict.version}", "", box=None)
        for check in verdict.checks:
            result = check.result if check.passed else check.result.upper()
            table.add_row(result, check.name, check.champion, check.challenger, check.detail)
        width = None if sys.stdout.isatty() else 250
        Console(markup=False, emoji=False, highlight=False, width=width).print(table)
    print(verdict.summary, ": ".join(verdict.next_step), sep="\n")

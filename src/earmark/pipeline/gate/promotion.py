"""Registering a version, and moving the aliases as its verdict allows."""

from pathlib import Path

from mlflow import MlflowClient

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.gate.comparison import judge
from earmark.pipeline.gate.limits import Limits
from earmark.pipeline.gate.verdict import (
    PACKAGED,
    REAL_DATA,
    Check,
    GateVerdict,
    Outcome,
)
from earmark.pipeline.packaging.versions import publish
from earmark.registry import aliases
from earmark.registry.aliases import CHALLENGER, CHAMPION
from earmark.registry.fetch import fetch


def register(
    client: MlflowClient,
    name: str,
    folder: Path,
    corpus: Corpus,
    limits: Limits,
    *,
    move: bool,
    experiment: str | None = None,
) -> GateVerdict:
    """Make `folder` the challenger and judge it. A first model that passes is the champion even unasked.

    An experiment's version is judged but takes no alias. One that was rolled back never returns unasked.
    """
    version, champion = publish(client, name, folder), aliases.holder(client, name, CHAMPION)
    if experiment:
        client.set_model_version_tag(name, version, "experiment", experiment)
    elif version != champion:
        client.set_registered_model_alias(name, CHALLENGER, version)
    move = (
        (move or champion is None) and not experiment and not aliases.was_rolled_back(client, name, version)
    )
    return promote(client, name, version, corpus, limits, move=move)


def promote(
    client: MlflowClient,
    name: str,
    version: str,
    corpus: Corpus,
    limits: Limits,
    *,
    move: bool = True,
    force: bool = False,
) -> GateVerdict:
    """Judge a version, record the verdict on it and, if `move`, act on the verdict.

    `force` overrules every check but the one that keeps a synthetic model from displacing a real one.
    """
    champion = aliases.holder(client, name, CHAMPION)
    checks: list[Check] = []
    if champion == version:
        last = recorded(client, name, version)
        figures, baseline = (last.figures, last.baseline) if last else ((), "")
        outcome: Outcome = "unchanged"
    else:
        theirs = fetch(f"models:/{name}/{champion}") if champion else None
        checks, figures = judge(theirs, fetch(f"models:/{name}/{version}"), corpus, limits)
        baseline = f"version {champion}" if champion else PACKAGED
        outcome = _outcome(checks, first=champion is None, move=move, force=force)
    if outcome in ("first", "promoted", "forced"):
        aliases.crown(client, name, version, replacing=champion)
    verdict = GateVerdict(
        name=name,
        version=version,
        champion=champion,
        outcome=outcome,
        corpus=corpus.name,
        corpus_hash=corpus.hash,
        limits=limits,
        checks=checks,
        figures=figures,
        baseline=baseline,
    )
    if outcome != "unchanged":
        client.set_model_version_tag(name, version, "verdict", outcome)
        client.set_model_version_tag(name, version, "comparison", verdict.model_dump_json())
    return verdict


def recorded(client: MlflowClient, name: str, version: str) -> GateVerdict | None:
    """The last verdict on a version."""
    comparison = client.get_model_version(name, version).tags.get("comparison")
    return GateVerdict.model_validate_json(comparison) if comparison else None


def _outcome(checks: list[Check], *, first: bool, move: bool, force: bool) -> Outcome:
    unmet = [check for check in checks if not check.passed]
    if not unmet:
        return "passed" if not move else "first" if first else "promoted"
    if move and force and all(check.name != REAL_DATA for check in unmet):
        return "forced"
    return "refused" if any(check.judged for check in unmet) else "unjudged"

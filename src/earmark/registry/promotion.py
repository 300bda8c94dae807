"""Registering, comparing and promoting versions."""

from pathlib import Path

from mlflow import MlflowClient

from earmark.corpora.corpus import Corpus
from earmark.corpora.lineage import Lineage, require_novel
from earmark.errors import EarmarkError
from earmark.registry import aliases
from earmark.registry.aliases import CHALLENGER, CHAMPION
from earmark.registry.card import lineage_of
from earmark.registry.gate import Check, Limits, Outcome, Verdict, compare
from earmark.registry.resolve import fetch
from earmark.registry.tasks import Validation
from earmark.registry.trials import trial
from earmark.registry.versions import publish

REAL_DATA = "Real data"


def register(
    client: MlflowClient, name: str, folder: Path, corpus: Corpus, limits: Limits, *, move: bool
) -> Verdict:
    """Make `folder` the challenger and judge it. A version that was rolled back never returns unasked."""
    version = publish(client, name, folder)
    if version != aliases.holder(client, name, CHAMPION):
        client.set_registered_model_alias(name, CHALLENGER, version)
    move = move and not aliases.was_rolled_back(client, name, version)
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
) -> Verdict:
    """Compare a version with the champion, record the verdict on it and, if `move`, act on the verdict.

    `force` overrules every check but the one that keeps a synthetic model from displacing a real one.
    """
    champion = aliases.holder(client, name, CHAMPION)
    checks: list[Check] = []
    outcome: Outcome = "first" if champion is None else "unchanged"
    if champion not in (None, version):
        checks = _checks(
            fetch(f"models:/{name}/{champion}"), fetch(f"models:/{name}/{version}"), corpus, limits
        )
        failed = [check.name for check in checks if not check.passed]
        if not failed:
            outcome = "promoted" if move else "passed"
        else:
            outcome = "forced" if move and force and REAL_DATA not in failed else "refused"
    if outcome in ("first", "promoted", "forced"):
        aliases.crown(client, name, version, replacing=champion)
    verdict = Verdict(
        name=name,
        version=version,
        champion=champion,
        outcome=outcome,
        corpus=corpus.name,
        corpus_hash=corpus.hash,
        limits=limits,
        checks=checks,
    )
    if outcome != "unchanged":
        client.set_model_version_tag(name, version, "verdict", outcome)
        client.set_model_version_tag(name, version, "comparison", verdict.model_dump_json())
    return verdict


def recorded(client: MlflowClient, name: str, version: str) -> Verdict | None:
    """The last verdict on a version."""
    comparison = client.get_model_version(name, version).tags.get("comparison")
    return Verdict.model_validate_json(comparison) if comparison else None


def _checks(champion: Path, challenger: Path, corpus: Corpus, limits: Limits) -> list[Check]:
    """Nothing is measured unless the two may fairly be compared on this corpus."""
    theirs, ours = lineage_of(champion), lineage_of(challenger)
    checks = [
        Check(
            name=REAL_DATA,
            passed=theirs.synthetic or not ours.synthetic,
            champion="synthetic" if theirs.synthetic else "real",
            challenger="synthetic" if ours.synthetic else "real",
            detail="a model of synthetic data never displaces one of real data",
        ),
        _fair(theirs, ours, corpus),
    ]
    if not all(check.passed for check in checks):
        return checks
    tasks = Validation(corpus)
    scores = trial(challenger, tasks, limits)
    try:
        return checks + compare(trial(champion, tasks, limits), scores, limits)
    except EarmarkError as error:  # A verdict and not an error, so that a broken champion can be forced out.
        return [*checks, Check(name="Champion runs", passed=False, detail=str(error))]


def _fair(champion: Lineage, challenger: Lineage, corpus: Corpus) -> Check:
    classes = corpus.classes("validation")
    passed, detail = True, f"{len(classes)} validation classes of {corpus.name}, new to both"
    try:
        if corpus.synthetic and not champion.synthetic:
            raise EarmarkError(f"{corpus.name} is synthetic, and cannot judge a champion of real data")
        if not Validation(corpus).usable:
            raise EarmarkError(f"{corpus.name} has too few validation classes or clips to compare on")
        require_novel(champion.inherit(challenger), classes)
    except EarmarkError as error:
        passed, detail = False, str(error)
    if passed and "external" in (champion.track, challenger.track):
        detail += ", though perhaps not to an external teacher"
    return Check(
        name="Fair tasks", passed=passed, champion=champion.track, challenger=challenger.track, detail=detail
    )

"""Registering, comparing and promoting versions."""

from pathlib import Path

from mlflow import MlflowClient

from earmark.benchmark.summary import summarise
from earmark.corpora.corpus import Corpus
from earmark.errors import EarmarkError
from earmark.evaluation.soundscapes import FEWEST_CLIPS, ClassSample
from earmark.registry import aliases, gate
from earmark.registry.aliases import CHALLENGER, CHAMPION
from earmark.registry.card import lineage_of
from earmark.registry.limits import Limits
from earmark.registry.novelty import heard_classes
from earmark.registry.resolve import fetch
from earmark.registry.trials import Trial, own_tasks, trial
from earmark.registry.verdict import (
    CHAMPION_RUNS,
    FAIR_TASKS,
    PACKAGED,
    REAL_DATA,
    Check,
    GroupFigures,
    Outcome,
    Verdict,
)
from earmark.registry.versions import publish
from earmark.runtime.model import SHIPPED


def register(
    client: MlflowClient,
    name: str,
    folder: Path,
    corpus: Corpus,
    limits: Limits,
    *,
    move: bool,
    experiment: str | None = None,
) -> Verdict:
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
) -> Verdict:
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
    verdict = Verdict(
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


def recorded(client: MlflowClient, name: str, version: str) -> Verdict | None:
    """The last verdict on a version."""
    comparison = client.get_model_version(name, version).tags.get("comparison")
    return Verdict.model_validate_json(comparison) if comparison else None


def judge(
    champion: Path | None, challenger: Path, corpus: Corpus, limits: Limits
) -> tuple[list[Check], tuple[GroupFigures, ...]]:
    """Without a champion the packaged model is measured beside the challenger, but need not be matched.

    Validation classes that would be unfair are left out. The generated sounds are always measured.
    """
    fair = _fair(champion, challenger, corpus)
    checks = [_real(champion, challenger), fair] if champion else [fair]
    own = own_tasks(Path(limits.benchmark), limits.recordings) if limits.benchmark else []
    ours = trial(challenger, corpus, limits, classes=fair.passed, own=own)
    theirs: Trial | None = None
    try:
        theirs = trial(champion or SHIPPED, corpus, limits, classes=fair.passed, own=own)
    except EarmarkError as error:  # A verdict and not an error, so that a broken champion can be forced out.
        if not champion:
            raise
        checks.append(Check(name=CHAMPION_RUNS, passed=False, judged=False, detail=str(error)))
    if champion and theirs:
        checks += gate.compare(theirs, ours, limits)
    baselines = {group: summarise(results) for group, results in theirs.groups().items()} if theirs else {}
    figures = tuple(
        GroupFigures(group=group, challenger=summarise(results), baseline=baselines.get(group))
        for group, results in ours.groups().items()
    )
    return checks + gate.alone(ours, theirs if champion else None, limits), figures


def _outcome(checks: list[Check], *, first: bool, move: bool, force: bool) -> Outcome:
    unmet = [check for check in checks if not check.passed]
    if not unmet:
        return "passed" if not move else "first" if first else "promoted"
    if move and force and all(check.name != REAL_DATA for check in unmet):
        return "forced"
    return "refused" if any(check.judged for check in unmet) else "unjudged"


def _real(champion: Path, challenger: Path) -> Check:
    theirs, ours = lineage_of(champion).synthetic, lineage_of(challenger).synthetic
    return Check(
        name=REAL_DATA,
        passed=theirs or not ours,
        champion="synthetic" if theirs else "real",
        challenger="synthetic" if ours else "real",
        detail="a model of synthetic data never displaces one of real data",
    )


def _fair(champion: Path | None, challenger: Path, corpus: Corpus) -> Check:
    models = (
        {"the champion": champion, "this version": challenger} if champion else {"this version": challenger}
    )
    tracks = [lineage_of(folder).track for folder in models.values()]
    objection = _objection(models, corpus)
    detail = f"{len(corpus.classes('validation'))} validation classes of {corpus.name}, new to "
    detail += " and ".join(models) + ", though perhaps not to an external teacher" * ("external" in tracks)
    return Check(
        name=FAIR_TASKS,
        passed=not objection,
        judged=not objection,
        champion=tracks[0] if champion else "",
        challenger=tracks[-1],
        detail=objection or detail,
    )


def _objection(models: dict[str, Path], corpus: Corpus) -> str | None:
    """Why the corpus's validation classes cannot judge these models."""
    clips = corpus.clips("validation")
    if not ClassSample(clips).usable:
        return (
            f"{corpus.name} lacks two validation classes of {FEWEST_CLIPS} clips (sync.partition.validation)"
        )
    for role, folder in models.items():
        if corpus.synthetic and not lineage_of(folder).synthetic:
            return f"{corpus.name} is synthetic, and cannot judge a model of real data"
        if heard := heard_classes(folder, clips):
            names = (now if now == then else f"{now} (as {then})" for now, then in sorted(heard.items()))
            return f"{role} trained on {', '.join(names)}"
    return None

"""A challenger and the champion, measured on the same tasks."""

from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.benchmark.summary import summarise
from earmark.listening.runtime.model import SHIPPED
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.soundscapes import FEWEST_CLIPS, ClassSample
from earmark.pipeline.evaluation.trials import Trial, own_tasks, trial
from earmark.pipeline.gate import rules
from earmark.pipeline.gate.limits import Limits
from earmark.pipeline.gate.verdict import CHAMPION_RUNS, FAIR_TASKS, REAL_DATA, Check, GroupFigures
from earmark.pipeline.packaging.card import lineage_of
from earmark.pipeline.packaging.novelty import trained_classes


def judge(
    champion: Path | None, challenger: Path, corpus: Corpus, limits: Limits
) -> tuple[list[Check], tuple[GroupFigures, ...]]:
    """Without a champion the packaged model is measured beside the challenger, but need not be matched.

    Validation classes that would be unfair are left out. The generated sounds are always measured.
    """
    sample = ClassSample(corpus.clips("validation"))
    fair = _fair(champion, challenger, corpus, sample)
    classes = fair.passed
    own = own_tasks(Path(limits.benchmark), limits.recordings) if limits.benchmark else []
    if own and not sample.usable:
        detail = "your own recordings stand in for validation classes"
        fair = fair.model_copy(update={"passed": True, "judged": True, "detail": detail})
    checks = [_real(champion, challenger), fair] if champion else [fair]
    ours = trial(challenger, corpus, limits, classes=classes, own=own)
    theirs: Trial | None = None
    try:
        theirs = trial(champion or SHIPPED, corpus, limits, classes=classes, own=own)
    except EarmarkError as error:  # A verdict and not an error, so that a broken champion can be forced out.
        if not champion:
            raise
        checks.append(Check(name=CHAMPION_RUNS, passed=False, judged=False, detail=str(error)))
    if champion and theirs:
        checks += rules.compare(theirs, ours, limits)
    baselines = {group: summarise(results) for group, results in theirs.groups().items()} if theirs else {}
    figures = tuple(
        GroupFigures(group=group, challenger=summarise(results), baseline=baselines.get(group))
        for group, results in ours.groups().items()
    )
    return checks + rules.alone(ours, theirs if champion else None, limits), figures


def _real(champion: Path, challenger: Path) -> Check:
    theirs, ours = lineage_of(champion).synthetic, lineage_of(challenger).synthetic
    return Check(
        name=REAL_DATA,
        passed=theirs or not ours,
        champion="synthetic" if theirs else "real",
        challenger="synthetic" if ours else "real",
        detail="a model of synthetic data never displaces one of real data",
    )


def _fair(champion: Path | None, challenger: Path, corpus: Corpus, sample: ClassSample) -> Check:
    models = (
        {"the champion": champion, "this version": challenger} if champion else {"this version": challenger}
    )
    tracks = [lineage_of(folder).track for folder in models.values()]
    objection = _objection(models, corpus, sample)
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


def _objection(models: dict[str, Path], corpus: Corpus, sample: ClassSample) -> str | None:
    """Why the corpus's validation classes cannot judge these models."""
    if not sample.usable:
        return (
            f"{corpus.name} lacks two validation classes of {FEWEST_CLIPS} clips "
            "(sync.partition.validation), and recordings to judge on (sync.benchmark)"
        )
    for role, folder in models.items():
        if corpus.synthetic and not lineage_of(folder).synthetic:
            return f"{corpus.name} is synthetic, and cannot judge a model of real data"
        if seen := trained_classes(folder, sample.clips):
            names = (now if now == then else f"{now} (as {then})" for now, then in sorted(seen.items()))
            return f"{role} trained on {', '.join(names)}"
    return None

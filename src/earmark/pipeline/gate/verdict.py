"""What the gate said of one version. It is kept on the version, and shown in the report."""

from typing import Literal, NamedTuple

from earmark.listening.benchmark.summary import Summary
from earmark.pipeline.evaluation.trials import Tasks
from earmark.pipeline.gate.limits import Limits
from earmark.pipeline.settings import Settings

DEFAULT_NAME, PACKAGED = "earmark", "the packaged model"
MOST_NAMED = 4
REAL_DATA, FAIR_TASKS, CHAMPION_RUNS = "Real data", "Fair tasks", "Champion runs"
Outcome = Literal["first", "unchanged", "passed", "refused", "unjudged", "promoted", "forced"]


class Check(Settings):
    name: str
    passed: bool
    judged: bool = True
    """False where it did not pass only because the tasks could not tell."""
    champion: str = ""
    challenger: str = ""
    detail: str

    @property
    def result(self) -> str:
        return "pass" if self.passed else "fail" if self.judged else "not judged"


class GroupFigures(Settings):
    """Detection on one group of the gate's tasks."""

    group: str
    challenger: Summary
    baseline: Summary | None = None


class NextStep(NamedTuple):
    purpose: str
    command: str


class GateVerdict(Settings):
    name: str
    version: str
    champion: str | None
    """The version that held the alias when the comparison began."""
    outcome: Outcome
    corpus: str
    corpus_hash: str
    limits: Limits
    checks: list[Check]
    figures: tuple[GroupFigures, ...] = ()
    baseline: str = ""
    """What stands beside this version in `figures`: a version, or for a first model the packaged one."""

    @property
    def summary(self) -> str:
        ours, theirs = f"{self.name} version {self.version}", f"version {self.champion}"
        failed, open_ = (
            _listed([check.name for check in self.checks if check.result == result])
            for result in ("fail", "not judged")
        )
        why = f" It fails on: {failed}." * bool(failed) + f" Not judged: {open_}." * bool(open_)
        replace = f"replace {theirs}" if self.champion else "become the champion"
        against = f"against the champion, {theirs}" if self.champion else "for a first champion"
        return {
            "first": f"{ours} passed every check for a first model, and is the champion.",
            "unchanged": f"{ours} is already the champion.",
            "passed": f"{ours} passes every check {against}.",
            "refused": f"{ours} does not {replace}.{why}",
            "unjudged": f"{ours} could not be judged, and so does not {replace}.{why}",
            "promoted": f"{ours} passed every check and has replaced {theirs} as the champion.",
            "forced": f"{ours} was forced to {replace}.{why}",
        }[self.outcome]

    @property
    def next_step(self) -> NextStep:
        named = "" if self.name == DEFAULT_NAME else f" --name {self.name}"
        promote = f"earmark promote {self.version}{named}"
        unmet = {check.name for check in self.checks if not check.passed}
        match self.outcome:
            case "passed":
                return NextStep("To make it the champion", promote)
            case "refused":
                return NextStep("To train another, after changing params.yaml", "dvc repro")
            case "unjudged" if FAIR_TASKS in unmet:
                purpose = "To judge it on a synced corpus with new validation classes"
                return NextStep(purpose, f"{promote} --corpus FOLDER")
            case "unjudged" if CHAMPION_RUNS not in unmet and (more := self._more_tasks()):
                return NextStep("To judge it on more tasks, and promote it if it passes", promote + more)
            case "unjudged":
                return NextStep("To promote it all the same", f"{promote} --force")
            case "promoted" | "forced" if self.champion:
                return NextStep(f"To go back to version {self.champion}", f"earmark rollback{named}")
        return NextStep("To use it", f"earmark enroll EXAMPLES --model models:/{self.name}@champion")

    def _more_tasks(self) -> str:
        """Four times as many halve the intervals. Empty once there can be no more."""
        options = ""
        for key, field in Tasks.model_fields.items():
            most = next(rule.le for rule in field.metadata if hasattr(rule, "le"))
            if (now := getattr(self.limits, key)) < most:
                options += f" --limit {key}={min(4 * now, most)}"
        return options


def _listed(names: list[str]) -> str:
    more = names[MOST_NAMED:]
    return "; ".join(names[:MOST_NAMED]) + f"; and {len(more)} more" * bool(more)

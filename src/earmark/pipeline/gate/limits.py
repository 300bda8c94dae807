"""What is asked of a version. It is kept with the verdict."""

from pydantic import Field, ValidationError

from earmark.errors import EarmarkError
from earmark.pipeline.evaluation.trials import Tasks


class Limits(Tasks):
    benchmark: str = ""
    """A folder of your own labelled recordings that nothing trains on, as a further group of tasks."""
    tolerance: float = Field(0.03, ge=0, le=1)
    """The 95% interval must rule out a larger loss over all tasks, and must not show one in any group."""
    group_tolerance: float = Field(0.15, ge=0, le=1)
    """In each group, whose tasks are fewer, the interval must rule out a loss larger than this."""
    more_false_alarms: float = Field(0.25, ge=0)
    """The share by which false alarms may exceed the champion's, unless F1 is better beyond noise."""
    above_chance: float = Field(0.1, ge=0, le=1)
    """How far accuracy and detection AP must exceed chance."""
    max_megabytes: float = Field(25, gt=0)
    """The largest served model."""
    min_speed: float = Field(100, ge=0)
    """The slowest detection, in seconds of audio for a second of one core, on the machine that compares."""

    def changed(self, assignments: list[str]) -> "Limits":
        """These limits, with each `KEY=VALUE` applied."""
        changes = dict(assignment.partition("=")[::2] for assignment in assignments)
        try:
            return Limits.model_validate(self.model_dump() | changes)
        except ValidationError as error:
            fault = error.errors()[0]
            known = ", ".join(Limits.model_fields)
            raise EarmarkError(f"limit {fault['loc'][0]}: {fault['msg']} (the limits: {known})") from error

"""How stages connect. A task is named `stage`, or `stage/task` where the stage fans out."""

from dataclasses import dataclass, field


def stage_of(task: str) -> str:
    return task.partition("/")[0]


@dataclass(frozen=True)
class One:
    """An input that is one task's folder. A task may choose another, from its stage or from `among`."""

    default: str | None
    among: tuple[str, ...] = ()
    optional: bool = False

    @property
    def stages(self) -> tuple[str, ...]:
        return (stage_of(self.default), *self.among) if self.default else self.among


@dataclass(frozen=True)
class Every:
    """An input that is the folders of every task of some stages, unless a task lists fewer."""

    stages: tuple[str, ...]


@dataclass(frozen=True)
class Node:
    inputs: dict[str, One | Every] = field(default_factory=dict)
    fans_out: bool = False
    """Its section of params.yaml maps task names to settings."""
    trains: bool = False
    """It fits a network, and writes its curves. If it uses a GPU, it gains from several."""
    splits: bool = False
    """Several tasks of a cluster may make its pieces between them."""
    repeatable: bool = True
    """Its output follows from its parameters, inputs and code alone, so an earlier one may stand in."""

    @property
    def upstream(self) -> list[str]:
        """The stages that any of its tasks may read."""
        return list(dict.fromkeys(stage for feed in self.inputs.values() for stage in feed.stages))

"""params.yaml: reading it into tasks, and saying what is wrong with it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML, YAMLError

from earmark.errors import EarmarkError
from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.wiring import Every, One, stage_of

Tree = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)
LARGEST_FILE = 1_000_000
SKIP = "skip"
"""Set to true in a task's section, it leaves the task out."""
RETIRED_STAGE = "train_fine"
"""A file that has this section is from before the learned detector."""


@dataclass(frozen=True)
class Task:
    name: str
    seed: int
    settings: Tree
    inputs: dict[str, list[str]]
    """For each input, the tasks that feed it."""
    origin: str
    """Where the settings came from, for messages."""
    chosen: frozenset[str] = frozenset()
    """The inputs for which the settings name one feeder, or null."""

    @property
    def stage(self) -> str:
        return stage_of(self.name)

    @property
    def key(self) -> str:
        """Its place in params.yaml."""
        return self.name.replace("/", ".")

    def params(self) -> BaseModel:
        """The settings, validated. This imports the stage."""
        return validated(load_stage(self.stage).Params, self.settings, f"{self.origin}: {self.key}.")


def validated(model: type[Model], settings: Tree, place: str) -> Model:
    """Report one fault, after `place`. An unknown key comes first, as it often causes the others."""
    try:
        return model.model_validate(settings)
    except ValidationError as error:
        faults = error.errors()
        fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
        if fault["type"] == "extra_forbidden":
            cause = unknown(fault["loc"][-1], _keys_at(model, fault["loc"][:-1]))
        else:
            cause = fault["msg"].removeprefix("Value error, ")
            may_hold_a_password = isinstance(fault["input"], dict) or "://" in str(fault["input"])
            if not may_hold_a_password:
                cause += f" (found {fault['input']!r:.60})"
        where = place + ".".join(map(str, fault["loc"]))
        raise EarmarkError(f"{where.rstrip('.')}: {cause}") from None


def parse_yaml(text: str | bytes, origin: str) -> Any:
    """YAML 1.2, read as DVC reads it: `1e-3` is a number and a repeated key is an error."""
    try:
        return YAML(typ="safe", pure=True).load(text)
    except (YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = " ".join(str(getattr(error, "problem", error)).split())
        if "\N{NO-BREAK SPACE}" in (text if isinstance(text, str) else text.decode(errors="ignore")):
            cause = f"a no-break space is not a space to YAML, and this holds one; {cause}"
        raise EarmarkError(f"{origin}: {f'line {mark.line + 1}: ' if mark else ''}{cause[:200]}") from None


def read_tree(path: Path) -> Tree:
    if not path.is_file():
        raise EarmarkError(f"{path}: no such file; `earmark init` makes a workspace")
    if path.stat().st_size > LARGEST_FILE:
        raise EarmarkError(f"{path}: larger than the limit of {LARGEST_FILE:,} bytes")
    return _mapping(parse_yaml(path.read_bytes(), str(path)), str(path))


def read_tasks(path: Path) -> dict[str, Task]:
    return tasks_of(read_tree(path), str(path))


def tasks_of(tree: Tree, origin: str) -> dict[str, Task]:
    """Every task, in an order that can run. Checks all but the settings, so it imports no stage."""
    if RETIRED_STAGE in tree:
        raise EarmarkError(f"{origin}: is from an earlier earmark; run `earmark render` to upgrade it")
    for key in tree:
        if key != "seed" and key not in GRAPH:
            raise EarmarkError(f"{origin}: {key}: {unknown(key, ['seed', *GRAPH])}")
    for key in ["seed", *GRAPH]:
        if key not in tree:
            raise EarmarkError(f"{origin}: {key}: this section is missing")
    seed = tree["seed"]
    if type(seed) is not int or not 0 <= seed < 2**31:
        raise EarmarkError(f"{origin}: seed: should be a whole number from 0 to 2^31 - 1 (found {seed!r})")

    tasks: dict[str, Task] = {}
    for name, section in sections(tree, origin):
        where, skipped = f"{origin}: {name.replace('/', '.')}.{SKIP}", section.get(SKIP, False)
        if not isinstance(skipped, bool):
            raise EarmarkError(f"{where}: should be true or false (found {skipped!r:.60})")
        if not skipped:
            tasks[name] = task_of(name, seed, section, tasks, origin)
        elif name == list(GRAPH)[-1]:
            raise EarmarkError(f"{where}: the last stage cannot be left out; name a target for `dvc repro`")
    return tasks


def task_of(name: str, seed: int, section: Tree, earlier: Iterable[str], origin: str) -> Task:
    """Part a task's section into settings and wiring, which may name any of the `earlier` tasks."""
    where, feeds = f"{origin}: {name.replace('/', '.')}.inputs", GRAPH[stage_of(name)].inputs
    chosen = _mapping(section.get("inputs"), where)
    for key in chosen.keys() - feeds.keys():
        raise EarmarkError(f"{where}.{key}: {unknown(key, feeds)}")
    inputs = {key: _resolve(feed, chosen, key, earlier, where) for key, feed in feeds.items()}
    settings = {key: value for key, value in section.items() if key not in ("inputs", SKIP)}
    named = frozenset(key for key, feeder in chosen.items() if isinstance(feeder, str | None))
    return Task(name, seed, settings, inputs, origin, named)


def flat(tree: Tree, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value, by its dotted key."""
    for key, value in tree.items():
        yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(f"{prefix}{key}", value)]


def unknown(word: object, known: Iterable[str]) -> str:
    known = list(known)
    if close := get_close_matches(str(word).lower(), known, n=1):
        return f"unknown; did you mean {close[0]}?"
    return f"unknown; choose from {', '.join(known)}" if known else "unknown; nothing belongs here"


def sections(tree: Tree, origin: str) -> Iterator[tuple[str, Tree]]:
    """Each task's name and its part of the tree, whether or not it is skipped."""
    for stage, node in GRAPH.items():
        section = _mapping(tree[stage], f"{origin}: {stage}")
        if not node.fans_out:
            yield stage, section
            continue
        if not section:
            raise EarmarkError(f"{origin}: {stage}: needs at least one task")
        for name, settings in section.items():
            where = f"{origin}: {stage}.{name}"
            if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_-]{0,62}", name):
                raise EarmarkError(f"{where}: name a task with a-z, 0-9, _ and -, starting with a letter")
            yield f"{stage}/{name}", _mapping(settings, where)


def _resolve(feed: One | Every, chosen: Tree, key: str, earlier: Iterable[str], where: str) -> list[str]:
    offered = [name for name in earlier if stage_of(name) in feed.stages]
    if isinstance(feed, Every):
        names = chosen.get(key, offered)
        if not isinstance(names, list):
            raise EarmarkError(f"{where}.{key}: should be a list of tasks (found {names!r})")
    else:
        name = chosen.get(key, feed.default)
        names = [] if name is None and feed.optional else [name]
    for name in names:
        if name not in offered:
            if not offered and not isinstance(feed, Every):
                raise EarmarkError(f"{where}.{key}: needs a task of {feed.stages[0]}, but none is to run")
            raise EarmarkError(f"{where}.{key}: the task {name} is {unknown(name, offered)}")
    return names


def _mapping(value: object, where: str) -> Tree:
    if value is not None and not isinstance(value, dict):
        raise EarmarkError(f"{where}: should hold indented `key: value` lines (found {value!r:.60})")
    return value or {}


def _keys_at(model: type[BaseModel], path: Iterable[str | int]) -> list[str]:
    """The keys allowed at a place in nested settings. Steps that are not fields are indices or tags."""
    models = [model]
    for step in path:
        fields = [model.model_fields[step] for model in models if step in model.model_fields]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return [key for model in models for key in model.model_fields]


def _models_in(annotation: object) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for argument in get_args(annotation) for model in _models_in(argument)]

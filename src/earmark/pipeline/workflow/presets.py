"""Presets, changes to them, and the commented params.yaml that they render to."""

import copy
import json
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import yaml
from pydantic import BaseModel

from earmark.errors import EarmarkError
from earmark.pipeline.workflow.code import PACKAGE, load_stage
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.params import Task, Tree, parse_yaml, read_tree, sections, tasks_of, unknown
from earmark.pipeline.workflow.wiring import One

PRESETS = ("demo", "esc50", "audioset", "audioset-mismatch", "zhao", "release")
FALLBACKS = {"release": "esc50", "zhao": "esc50", "audioset-mismatch": "audioset"}


def preset_tree(preset: str) -> Tree:
    """What the preset changes from each stage's defaults."""
    tree = {"seed": 0} | {stage: preset_section(preset, stage) for stage in GRAPH}
    return json.loads(json.dumps(tree))  # parts that YAML anchors shared become separate


def preset_section(preset: str, name: str) -> Tree:
    """The preset's part of presets/NAME.yaml."""
    if preset not in PRESETS:
        raise EarmarkError(f"the preset {preset} is {unknown(preset, PRESETS)}")
    path = PACKAGE / "pipeline/presets" / f"{name}.yaml"
    choices = read_tree(path) if path.exists() else {}
    return choices.get(preset, choices.get(FALLBACKS.get(preset, preset))) or {}


def override(tree: Tree, changes: Iterable[str]) -> Tree:
    """Apply changes such as `seed=1` or `meta_train.*.steps=50`, where `*` is every task of a stage."""
    tree = copy.deepcopy(tree)
    for change in changes:
        path, equals, text = change.partition("=")
        if not equals or not path.strip():
            raise EarmarkError(f"{change}: write a change as key=value, such as seed=1")
        *parents, last = path.strip().split(".")
        branches = [tree]
        for step in parents:
            branches = [inner for branch in branches for inner in _step_into(branch, step, change)]
        for branch in branches:
            branch[last] = parse_yaml(text, change)
    return tree


def _step_into(branch: Tree, step: str, change: str) -> Iterator[Tree]:
    for key in list(branch) if step == "*" else [step]:
        if branch.get(key) is None:
            branch[key] = {}
        if not isinstance(branch[key], dict):
            raise EarmarkError(f"{change}: {key} is a value, with no keys inside")
        yield branch[key]


def complete(tree: Tree, origin: str) -> Tree:
    """Validate every task that is not skipped, and spell out each default."""
    full: Tree = {"seed": tree.get("seed")}
    tasks = tasks_of(tree, origin)
    for place, section in sections(tree, origin):
        if task := tasks.get(place):
            section = {**_wiring(task, section), **task.params().model_dump(mode="json")}
        stage, _, name = place.partition("/")
        if name:
            full.setdefault(stage, {})[name] = section
        else:
            full[stage] = section
    return full


def preset_with(preset: str, changes: Iterable[str]) -> Tree:
    """Changes apply to the spelt-out preset, so that one nested key leaves those beside it alone."""
    tree = complete(preset_tree(preset), f"preset {preset}")
    return complete(override(tree, changes), f"preset {preset}")


def _wiring(task: Task, section: Tree) -> Tree:
    """The task's `inputs` key: those that offer a choice, and any others that it sets."""
    choices = {
        key: feed.default
        for key, feed in GRAPH[task.stage].inputs.items()
        if isinstance(feed, One) and (feed.optional or feed.among or "/" in str(feed.default))
    }
    chosen = choices | (section.get("inputs") or {})
    return {"inputs": chosen} if chosen else {}


def params_text(tree: Tree, preset: str) -> str:
    """params.yaml for a complete tree. A setting's comment stands where it first appears in its stage."""
    lines = [f"# Started from the {preset} preset. Edit it, then run `dvc repro`."]
    lines += [
        "# After adding or removing a task, or changing a list of `inputs`, run `earmark render` first.",
        "",
    ]
    lines += ["# Seeds every stage.", f"seed: {tree['seed']}"]
    explained: dict[str, set[tuple[type, str]]] = {}
    tasks = tasks_of(tree, preset)
    for place, section in sections(tree, preset):
        stage, _, name = place.partition("/")
        if stage not in explained:
            lines += ["", *_comment(summary(stage), 0), *([f"{stage}:"] if name else [])]
        params = tasks[place].params() if place in tasks else None
        lines += _lines(name or stage, section, params, 1 if name else 0, explained.setdefault(stage, set()))
    return "\n".join(lines) + "\n"


def summary(stage: str) -> str:
    """The first paragraph of the stage's docstring."""
    return " ".join(str(load_stage(stage).__doc__).split("\n\n")[0].split())


def _lines(key: str, value: Any, model: object, depth: int, explained: set[tuple[type, str]]) -> list[str]:
    indent = "  " * depth
    if not isinstance(model, BaseModel) or not value:
        return [f"{indent}{key}: {_inline(value)}"]
    lines = [f"{indent}{key}:"]
    for name, inner in value.items():
        field = type(model).model_fields.get(name)
        if field and field.description and (type(model), name) not in explained:
            explained.add((type(model), name))
            lines += _comment(field.description, depth + 1)
        lines += _lines(name, inner, getattr(model, name, None), depth + 1, explained)
    return lines


def _inline(value: Any) -> str:
    """One line that YAML 1.1 and 1.2 read alike."""
    text = yaml.safe_dump([value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=10**9)
    text = text.strip()[1:-1]
    plain = "\n" not in text and parse_yaml(text, "a setting") == value
    return text if plain else json.dumps(value, ensure_ascii=False)


def _comment(text: str, depth: int) -> list[str]:
    prefix = "  " * depth + "# "
    return textwrap.wrap(" ".join(text.split()), 110, initial_indent=prefix, subsequent_indent=prefix)

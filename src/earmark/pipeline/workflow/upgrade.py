"""Bring the params.yaml of a workspace from before the learned detector up to date."""

import json
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ruamel.yaml import YAMLError

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora import assignments, demo
from earmark.pipeline.corpora.layouts import esc50
from earmark.pipeline.corpora.partition import Partition
from earmark.pipeline.workflow import yaml_edits
from earmark.pipeline.workflow.dvc_file import folder_of
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.params import RETIRED_STAGE, Tree, flat, parse_yaml, read_tree
from earmark.pipeline.workflow.presets import PRESETS, complete, params_text, preset_with, summary
from earmark.pipeline.workflow.runner import RECORD

SUCCESSOR = "distill_embedding"
NO_DOWNLOAD = {"speech_teacher": None}
"""A speech teacher needs a download and the huggingface extra, which the workspace has done without."""
OLD_SUMMARY = "Train the fine network, which places a sound to 20 ms and knows it through rooms and noise."
DROPPED = {
    "train_fine.rivals": "Batches of 16 scenes whose sounds enrolment compares with, to set a threshold.",
    "train_fine.sources.clips": "The most training clips to take sounds from; they are held in memory.",
    "train_fine.network.dimensions": "Of a frame's embedding.",
    "train_semantic.rivals": "Batches of 32 sounds that enrolment compares with, to set a threshold.",
    "warm_up.*.contrast": "The weight of a self-supervised loss that matches two copies of each clip.",
    "package.command": "For the model card: how to train this model again.",
    "package.inputs.fine": "",
}
"""Each key that goes, and the comment that `earmark init` wrote above it. Any other comment stays.

`*` stands for every task of a stage.
"""


def is_old(path: Path) -> bool:
    with suppress(EarmarkError):  # whatever reads it next says what is wrong
        return RETIRED_STAGE in read_tree(path)
    return False


def upgraded(path: Path) -> tuple[str, str]:
    """The new text of an old params.yaml, and the preset from which its new settings come."""
    old = read_tree(path)
    if SUCCESSOR in old:
        raise EarmarkError(
            f"{path}: {SUCCESSOR} has replaced {RETIRED_STAGE}; delete one of the two sections"
        )
    tree = _carried_over(old)
    presets = {name: preset_with(name, []) for name in PRESETS}
    nearest = max(presets, key=lambda name: _agreement(tree, presets[name]))
    tree[SUCCESSOR] = presets[nearest][SUCCESSOR] | NO_DOWNLOAD | tree[SUCCESSOR]
    tree |= {stage: presets[nearest][stage] for stage in GRAPH if stage not in tree}
    _fit_to_own_data(tree)
    full = complete(tree, str(path))
    fresh = params_text(full, nearest)
    with suppress(EarmarkError, YAMLError, UnicodeError):
        edited = _edited(path.read_text(encoding="utf-8-sig"), fresh, full)
        if complete(parse_yaml(edited, str(path)), str(path)) == full:
            return edited, nearest
    message = f"{path}: its layout or anchors could not be kept, so its comments stay only in {path.name}.old"
    warnings.warn(message, EarmarkWarning, stacklevel=2)
    return fresh, nearest


def keep_partition(folder: Path) -> None:
    """Record the splits of the corpus that the workspace last synced, which its models were trained on."""
    from dvc.api import DVCFileSystem
    from dvc.exceptions import DvcException
    from fsspec.implementations.dirfs import DirFileSystem
    from fsspec.implementations.local import LocalFileSystem

    corpus = folder_of("sync")
    present = (folder / corpus / RECORD).exists()
    if not (present or (folder / "dvc.lock").exists()):
        return
    try:
        # DVC deletes an output before it reruns a stage, even one that then fails. Its cache has a copy.
        files = (
            DirFileSystem(str(folder.resolve()), LocalFileSystem())
            if present
            else DVCFileSystem(folder.resolve())
        )
        about, record = (json.loads(files.read_bytes(f"{corpus}/{name}")) for name in ("corpus.json", RECORD))
    except (DvcException, OSError):
        message = (
            f"{corpus}: not here or in DVC's cache, so classes keep their splits only if the data is the same"
        )
        warnings.warn(message, EarmarkWarning, stacklevel=2)
        return
    if about["name"] not in (demo.CONVENTIONS.name, esc50.CONVENTIONS.name):  # these name their own splits
        assignments.record(folder, Partition(**record["params"]["partition"]), about["partition"])


def _dropped(tree: Tree) -> Iterator[tuple[list[str], str]]:
    """The keys of each dropped setting, and its comment."""
    for setting, comment in DROPPED.items():
        stage, *keys = setting.split(".")
        tasks = tree.get(stage)
        if keys[0] != "*":
            yield [stage, *keys], comment
        elif isinstance(tasks, dict):
            yield from (([stage, task, *keys[1:]], comment) for task in tasks)


def _carried_over(old: Tree) -> Tree:
    tree = json.loads(json.dumps(old, default=str))  # parts that YAML anchors shared become separate
    for (*parents, key), _ in _dropped(tree):
        if isinstance(holder := _at(tree, parents), dict):
            holder.pop(key, None)
    tree[SUCCESSOR] = tree.pop(RETIRED_STAGE) or {}
    if isinstance(trained := _at(tree, ["report", "inputs", "trained"]), list):
        trained[:] = [SUCCESSOR if task == RETIRED_STAGE else task for task in trained]
    return tree


def _fit_to_own_data(tree: Tree) -> None:
    """The release preset cuts events from unlabelled audio with YAMNet, which the workspace may not have."""
    events = tree["pseudo_label_events"]
    if not _at(tree, ["sync", "unlabelled"]):
        events["labelled"] = True
    if events.get("yamnet"):
        events["yamnet"] = _at(tree, ["train_semantic", "yamnet"])
        if not events["yamnet"]:
            events.pop("inputs", None)


def _at(tree: object, keys: list[str]) -> object:
    for key in keys:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _agreement(tree: Tree, preset: Tree) -> int:
    """Settings in common, less those that differ. The data is the first thing that a user changes."""
    ours, theirs = (
        dict(flat({stage: each.get(stage) for stage in tree if stage != "sync"})) for each in (tree, preset)
    )
    return sum(
        1 if key in ours and key in theirs and ours[key] == theirs[key] else -1
        for key in ours.keys() | theirs.keys()
    )


def _edited(text: str, fresh: str, full: Tree) -> str:
    """The user's own text, with the fewest changes. New keys come from `fresh`, with their comments."""
    for setting, comment in _dropped(full):
        text = yaml_edits.delete(text, setting, comment)
    text = text.replace(OLD_SUMMARY, summary(SUCCESSOR))
    text = yaml_edits.rename(text, RETIRED_STAGE, SUCCESSOR)
    for keys in _keys_to_spell_out(full):
        text = yaml_edits.copy_missing(text, keys, fresh)
    return text


def _keys_to_spell_out(full: Tree) -> Iterator[tuple[str, ...]]:
    """`dvc exp run -S` can set only the keys that the file has."""
    for stage, node in GRAPH.items():
        yield (stage,)
        yield from ((stage, key) for key in full[stage] if not node.fans_out)

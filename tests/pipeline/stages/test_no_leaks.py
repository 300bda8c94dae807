"""Nothing that is held out reaches any model.

Every task that trains is run on the demo corpus, and again on a twin whose held-out recordings were
replaced with noise before `sync` saw them. Training is exact, so one held-out sample that touched a
gradient, a normalisation or a pseudo-label, by whatever route, would leave different bytes in a model.
A brief run may miss a stray clip by luck, so every selection that a task reads from is checked whole too.
"""

import hashlib
from dataclasses import replace
from typing import NamedTuple
from unittest import mock

import numpy as np
import pytest
import torch

from earmark.pipeline.corpora import demo
from earmark.pipeline.corpora.corpus import Clips, Corpus
from earmark.pipeline.corpora.index import shard_path
from earmark.pipeline.job import Job
from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.params import tasks_of
from earmark.pipeline.workflow.presets import preset_with
from fixtures.corpora import noise_named, write_clip

NOT_TRAINING = {"sync", "fetch_start", "evaluate", "evaluate_mismatch", "package", "register", "report"}
"""Any stage that is added to the graph is tested, unless it is put here."""
BRIEFLY = {"steps": 2, "episodes": 2, "epochs": 0.1, "validations": 1, "threshold": 0.05, "clips": 16}
BRIEFLY |= {"locator_steps": 2, "block": 1, "calibration": 2, "generated": 4}
NOVEL = [f"clips/{name}" for name in demo.CONVENTIONS.validation + demo.CONVENTIONS.test]
ANIMAL = [f"clips/{name}" for name in demo.ANIMALS]


class Outcome(NamedTuple):
    learnt: str
    """A digest of the task's output, less its curves and lineage, which describe and do not learn."""
    sources: set[frozenset[int]]
    """The selections that it read from, each as its clips' offsets in the corpus's one shard."""


def shortened(settings):
    return {
        key: shortened(value) if isinstance(value, dict) else BRIEFLY.get(key, value)
        for key, value in settings.items()
    }


def twin(root, replaced):
    generate = demo.generate

    def tampered(folder):
        listing = generate(folder)
        for path in (path for name in replaced for path in (folder / name).rglob("*.wav")):
            write_clip(path, noise_named(str(path.relative_to(folder)), (path.stat().st_size - 44) // 2))
        return listing

    sync = load_stage("sync")
    (root / "corpus").mkdir()
    with mock.patch.object(demo, "generate", tampered):
        sync.run(sync.Params(), sync.Inputs(), sync.Outputs(root / "corpus"), Job(0, root / "scratch"))
    return root / "corpus"


def train(tasks, corpus, root):
    return {task.name: run(task, corpus, root) for task in tasks}


def run(task, corpus, root):
    stage, folder = load_stage(task.stage), root / task.name
    folder.mkdir(parents=True)
    inputs = {key: root / names[0] if names else None for key, names in task.inputs.items()}
    inputs |= {"corpus": corpus} if "corpus" in inputs else {}
    read, selections = Clips.read, set()
    torch.manual_seed(0)
    with mock.patch.object(Clips, "read", lambda clips, clip: selections.add(clips) or read(clips, clip)):
        stage.run(
            task.params(), stage.Inputs(**inputs), stage.Outputs(folder), Job(0, root / "jobs" / task.name)
        )
    files = [path for path in sorted(folder.rglob("*.*")) if path.suffix not in (".json", ".csv")]
    assert files, task.name
    learnt = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    return Outcome(learnt, {offsets(clips) for clips in selections})


def offsets(clips):
    return frozenset(clips.places[["shard", "offset"]].tolist())


def exposed(outcomes, corpus, other):
    """The tasks that read from a selection that holds a replaced clip, but for the validation split."""

    def start(folder, shard, offset):
        return np.fromfile(shard_path(folder, shard), np.int16, 100, offset=2 * offset)

    validation = offsets(Corpus(corpus).clips("validation"))
    return {
        name
        for name, outcome in outcomes.items()
        for source in outcome.sources - {validation}
        if any((start(corpus, *place) != start(other, *place)).any() for place in source)
    }


@pytest.fixture(scope="module")
def tasks():
    every = tasks_of(preset_with("demo", []), "demo").values()
    return [
        replace(task, settings=shortened(task.settings)) for task in every if task.stage not in NOT_TRAINING
    ]


@pytest.fixture(scope="module")
def without_animals(tasks):
    return [task for task in tasks if task.settings.get("without") == "animal"]


@pytest.fixture(scope="module")
def original(tasks, tiny_corpus, tmp_path_factory):
    return train(tasks, tiny_corpus, tmp_path_factory.mktemp("original"))


@pytest.fixture(scope="module")
def other_novel(tmp_path_factory):
    return twin(tmp_path_factory.mktemp("novel"), [*NOVEL, "music", "sequences"])


@pytest.fixture(scope="module")
def other_animals(tmp_path_factory):
    return twin(tmp_path_factory.mktemp("animals"), [*ANIMAL, "backgrounds"])


def test_no_novel_class_music_or_sequence_reaches_any_model(
    tasks, original, tiny_corpus, other_novel, tmp_path
):
    assert not exposed(original, tiny_corpus, other_novel)
    assert train(tasks, other_novel, tmp_path) == original


def test_no_animal_reaches_a_model_that_is_to_meet_them_as_a_new_domain(
    without_animals, original, tiny_corpus, other_animals, tmp_path
):
    outcomes = train(without_animals, other_animals, tmp_path)
    assert {task.stage for task in without_animals} == {"warm_up", "meta_train"}
    assert not exposed(outcomes, tiny_corpus, other_animals)
    assert outcomes.items() <= original.items()


def test_both_checks_fail_when_a_domain_leaks(
    without_animals, tiny_corpus, other_animals, tmp_path, monkeypatch
):
    clips = Corpus.clips
    monkeypatch.setattr(Corpus, "clips", lambda corpus, split, **_: clips(corpus, split))
    task = without_animals[0]
    outcome = run(task, tiny_corpus, tmp_path / "a")
    assert exposed({task.name: outcome}, tiny_corpus, other_animals)
    assert run(task, other_animals, tmp_path / "b").learnt != outcome.learnt


def test_a_single_novel_clip_among_the_training_clips_is_caught(
    tasks, tiny_corpus, other_novel, tmp_path, monkeypatch
):
    clips = Corpus.clips

    def leaking(corpus, split, **options):
        chosen = clips(corpus, split, **options)
        if split == "train":
            chosen.places[7] = clips(corpus, "validation").places[0]
        return chosen

    monkeypatch.setattr(Corpus, "clips", leaking)
    leaky = [task for task in tasks if task.name == "train_teacher/reference"]
    assert exposed(train(leaky, tiny_corpus, tmp_path), tiny_corpus, other_novel) == {
        "train_teacher/reference"
    }

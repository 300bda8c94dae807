import json
from pathlib import Path

import numpy as np
import pytest
import torch
from torch import nn

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.encode import write
from earmark.listening.classification.classify import classify
from earmark.listening.classification.head import probabilities
from earmark.listening.runtime.model import Model
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.fewshot.export import export_head
from earmark.pipeline.fewshot.learner import Learner, LearnerConfig
from earmark.pipeline.models import checkpoint
from earmark.pipeline.models.export import to_onnx
from fixtures.recordings import scene

LINEAGE = Lineage(corpus_hash="0", corpus_name="none", synthetic=True, classes=[])


class Spectrum(nn.Module):
    """Stands in for the semantic network: a clip's mean spectrum tells tones apart."""

    def forward(self, mel, hop):
        return mel.mean(1) + 0 * hop


def head(folder, **config):
    settings = {"method": "OrderFreeTA+SoftKMeans", "encoder": "semantic"} | config
    learner = Learner(LearnerConfig(inputs=(64, 1), samples=16_000, **settings))
    if learner.adaptive:
        nn.init.normal_(learner.adaptive.projector.weight, std=0.05)
    checkpoint.save(folder, learner, learner.config, LINEAGE)
    return folder


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("served")
    (folder / "model.json").write_text(json.dumps({"format": 1, "id": "tones"}))
    example = {"mel": torch.rand(1, 9, 64), "hop": torch.tensor(32)}
    to_onnx(Spectrum(), example, folder / "semantic.onnx", {"mel": {1: "frame"}}, ["embedding"])
    export_head(head(tmp_path_factory.mktemp("head")), folder)
    return folder


def tone(hertz, seconds=0.5):
    return 0.3 * np.sin(2 * np.pi * hertz * np.arange(int(16_000 * seconds)) / 16_000, dtype=np.float32)


EXAMPLES = {"low": [tone(300)], "middle": [tone(1_000), tone(1_020, 2), tone(990)], "high": tone(4_000)}
CLIPS = [tone(4_020, 0.01), tone(305, 40), tone(1_010), tone(295)]


def test_clips_of_any_length_are_sorted_from_unequal_examples(model):
    found = classify(EXAMPLES, CLIPS, model, rate=16_000)
    assert [each.label for each in found] == ["high", "low", "middle", "low"]
    assert found[2].file == "array 2"
    assert all(0.9 < each.score <= 1 for each in found)


def test_subfolders_name_the_classes(model, tmp_path):
    files = {
        "examples/low/a": 300,
        "examples/high/more/a": 4_000,
        "examples/.cache/a": 3_990,
        "clips/x": 3_990,
    }
    for name, hertz in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        write(tmp_path / f"{name}.wav", tone(hertz), 16_000)
    (found,) = classify(tmp_path / "examples", [tmp_path / "clips", tmp_path / "clips/x.wav"], model)
    assert found[:2] == (str(tmp_path / "clips/x.wav"), "high")


@pytest.mark.parametrize("classes", [2, 7, 40])
def test_the_order_of_classes_and_clips_changes_nothing(model, classes):
    random = np.random.default_rng(0)
    examples, queries = random.random((2, 50, 64), np.float32)
    labels, order = np.arange(50) % classes, random.permutation(classes)
    before = probabilities(Model(model), examples, labels, queries)
    after = probabilities(Model(model), examples, order[labels], queries[::-1].copy())
    np.testing.assert_allclose(after[::-1, order], before, atol=1e-4)


def test_one_clip_gets_the_independent_answer(model):
    clips = [tone(300) + tone(1_000), tone(1_000), tone(1_010)]
    (alone,) = classify(EXAMPLES, clips[0], model, rate=16_000)
    apart = classify(EXAMPLES, clips, model, rate=16_000, independent=True)[0]
    together = classify(EXAMPLES, clips, model, rate=16_000)[0]
    assert alone == pytest.approx(apart, abs=1e-4)
    assert alone != pytest.approx(together, abs=1e-4)


def test_an_unreadable_clip_can_be_passed_over(model, tmp_path):
    (damaged := tmp_path / "damaged.wav").write_text("not audio")
    with pytest.raises(EarmarkError, match="damaged"):
        classify(EXAMPLES, [damaged, tone(300)], model, rate=16_000)
    errors = []
    (found,) = classify(EXAMPLES, [damaged, tone(300)], model, rate=16_000, on_error=errors.append)
    assert (found.file, found.label, len(errors)) == ("array 1", "low", 1)
    assert classify(EXAMPLES, damaged, model, rate=16_000, on_error=errors.append) == []


def test_a_silent_clip_is_marked_as_a_guess(model):
    with pytest.warns(EarmarkWarning, match="array 1: is silent"):
        found = classify(EXAMPLES, [tone(300), np.zeros(800)], model, rate=16_000)
    assert (found[0].label, found[1].score) == ("low", 0)


@pytest.mark.parametrize(
    ("examples", "rate", "message"),
    [
        ({"low": tone(300)}, 16_000, "needs two classes"),
        ({"low": tone(300), "high": []}, 16_000, "high: has no examples"),
        ({"low": tone(300), "high": np.zeros(800)}, 16_000, "is silent"),
        ("no-such-folder", 16_000, "no-such-folder: No such file"),
        (EXAMPLES, None, "does not say its sample rate"),
    ],
)
def test_unusable_examples_are_refused(model, examples, rate, message):
    with pytest.raises(EarmarkError, match=message):
        classify(examples, tone(300), model, rate=rate)


@pytest.mark.parametrize("method", ["ProtoNet", "OrderFreeTA+MatchingNet"])
def test_other_heads_can_be_served(method, tmp_path):
    assert export_head(head(tmp_path / "head", method=method), tmp_path) < 1e-3


@pytest.mark.parametrize("config", [{"method": "TA+ProtoNet"}, {"method": "TPN"}, {"encoder": "tagger"}])
def test_a_head_that_users_could_not_run_is_refused(config, tmp_path):
    with pytest.raises(EarmarkError, match="served"):
        export_head(head(tmp_path / "head", **config), tmp_path)


def test_a_clip_of_no_known_class_scores_low():
    noise = np.random.default_rng(0).normal(0, 0.1, (4, 24_000))
    trills = [scene(16_000, [0.3], 1.5, seed=take) for take in range(4)]
    found = classify(
        {"trill": trills[:3], "noise": list(noise[:3])}, [trills[3], noise[3], tone(200, 1.5)], rate=16_000
    )
    assert [(each.label, each.score > 0.9) for each in found[:2]] == [("trill", True), ("noise", True)]
    assert found[2].score < 0.2


def test_speakers_are_told_apart(shared_data):
    folders = sorted(path for path in (shared_data / "classes/speakers").iterdir() if path.is_dir())[:8]
    clips = {folder.name: sorted(folder.glob("*.flac")) for folder in folders}
    examples = {name: paths[:3] for name, paths in clips.items()}
    found = classify(examples, [path for paths in clips.values() for path in paths[3:6]], independent=True)
    assert np.mean([Path(each.file).parent.name == each.label for each in found]) > 0.9

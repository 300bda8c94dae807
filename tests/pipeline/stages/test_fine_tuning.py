"""A run that starts from a served model."""

import filecmp
import json
import shutil
from types import SimpleNamespace

import pytest
import safetensors.torch

from earmark.errors import EarmarkError
from earmark.listening.runtime.model import SHIPPED
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.models.export_detector import export_detector
from earmark.pipeline.packaging.card import lineage_of
from earmark.pipeline.packaging.start import CHECKPOINTS, CLASSIFIER, read_start
from earmark.pipeline.stages import distill_embedding, fetch_start, meta_train_detector, package
from earmark.pipeline.workflow.code import code_files
from fixtures.registry import EPISODES
from fixtures.stages import run_stage


def edit(path, change):
    change(content := json.loads(path.read_bytes()))
    path.write_text(json.dumps(content))


@pytest.fixture(scope="module")
def parent(packaged, tmp_path_factory):
    """A served model whose two parts have different pasts."""
    folder = shutil.copytree(packaged.model, tmp_path_factory.mktemp("parent") / "model")

    def give_pasts(about):
        for name, part in about["parts"].items():
            part["credits"] = [f"Sounds for the {name}, CC BY-NC."]
            part["lineage"]["classes"] = [f"{name} class"]

    edit(folder / "model.json", give_pasts)
    edit(
        folder / CHECKPOINTS / "model.json", lambda about: about["lineage"].update(classes=["detector class"])
    )
    (folder / "training-clips.json").write_text('{"detector class": ["a"], "classifier class": ["b"]}')
    return folder


@pytest.fixture(scope="module")
def tuned(parent, packaged, tiny_corpus, tmp_path_factory):
    """Its children, with and without its classifier."""
    root, earlier = tmp_path_factory.mktemp("tuned"), packaged.model.parent
    material = [tiny_corpus, earlier / "speech", earlier / "events"]
    starts = {kept: root / f"start-{kept}" for kept in (True, False)}
    for kept, folder in starts.items():
        run_stage(fetch_start, {"model": str(parent), "classifier": kept}, [tiny_corpus], folder)
    embedding, detector = root / "embedding", root / "detector"
    run_stage(distill_embedding, {"speech_teacher": "never/loaded"}, [*material, starts[True]], embedding)
    settings = EPISODES | {"block": 2, "network": {"width": 8}, "fine_tuning": {"steps": 2}}
    own = [packaged.parts[name] for name in ("semantic", "delta", "head")]
    run_stage(meta_train_detector, settings, [*material, embedding, own[0], starts[True]], detector)
    for kept, start in starts.items():
        inputs = [tiny_corpus, detector, *own, *material[1:], embedding, start]
        run_stage(package, {"episodes": 2, "recordings": 2}, inputs, root / f"model-{kept}")
    return SimpleNamespace(whole=root / "model-True", detector_only=root / "model-False", starts=starts)


def test_only_the_layers_after_the_comparison_change(parent, tuned):
    for name in ("embedding.onnx", "locate.onnx", *CLASSIFIER):
        assert filecmp.cmp(parent / name, tuned.whole / name, shallow=False), name
    before, after = (
        safetensors.torch.load_file(model / CHECKPOINTS / "weights.safetensors")
        for model in (parent, tuned.whole)
    )
    changed = {name.partition(".")[0] for name in before if not before[name].equal(after[name])}
    assert changed == set(meta_train_detector.AFTER_COMPARISON)
    assert (before["read.weight"] - after["read.weight"]).abs().max() < 0.002


def test_lineage_credits_and_digests_come_only_from_the_parts_that_are_taken(parent, tuned, tiny_corpus):
    for model, taken in (tuned.whole, {"detector", "classifier"}), (tuned.detector_only, {"detector"}):
        card = (model / "MODEL_CARD.md").read_text("utf-8")
        assert f"fine-tuned from `{parent}`" in card
        assert set(Corpus(tiny_corpus).classes("train")) <= set(lineage_of(model).classes)
        for part in ("detector", "classifier"):
            traces = [
                f"Sounds for the {part}" in card,
                f"Sounds for the {part}" in (model / "model.json").read_text(),
                f"{part} class" in lineage_of(model).classes,
                f"{part} class" in json.loads((model / "training-clips.json").read_bytes()),
            ]
            assert traces == [part in taken] * 4


def test_an_embedding_may_be_trained_further(parent, tuned, packaged, tiny_corpus, tmp_path):
    earlier = packaged.model.parent
    settings = {"scenes": 2, "sources": {"generated": 4}, "fine_tuning": {"steps": 1}}
    inputs = [tiny_corpus, earlier / "speech", earlier / "events", tuned.starts[True]]
    run_stage(distill_embedding, settings, inputs, tmp_path / "embedding")
    before, after = (
        safetensors.torch.load_file(folder / "embedding/weights.safetensors")["head.weight"]
        for folder in (parent / CHECKPOINTS, tmp_path)
    )
    assert 0 < (before - after).abs().max() < 0.002


def test_the_packaged_checkpoints_are_the_packaged_networks(tiny_corpus, tmp_path):
    import onnx

    run_stage(fetch_start, {"model": "packaged"}, [tiny_corpus], tmp_path / "start")
    export_detector(read_start(tmp_path / "start").checkpoints, tmp_path)
    for name in ("embedding", "locate", "enrol", "search", "rescore"):
        ours, theirs = (
            [onnx.numpy_helper.to_array(each) for each in onnx.load(at / f"{name}.onnx").graph.initializer]
            for at in (tmp_path, SHIPPED)
        )
        assert all(abs(a - b).max() < 1e-3 * (1 + abs(b).max()) for a, b in zip(ours, theirs, strict=True))


def test_a_start_that_can_change_is_watched():
    assert SHIPPED / CHECKPOINTS / "weights.safetensors" in code_files("fetch_start")
    names = [None, "packaged", "models:/earmark/3", "models:/earmark@champion", "models/3"]
    watched = [place for name in names for place in fetch_start.sources(fetch_start.Params(model=name))]
    assert watched == names[3:]


def test_an_unfit_start_is_refused_with_its_cause(parent, tiny_corpus, tmp_path):
    held_out = Corpus(tiny_corpus).classes("test")[0]
    faults = {
        "no checkpoints to fine-tune": lambda about: about.pop("parts"),
        "damaged": lambda about: about["parts"].pop("detector"),
        f"trained on {held_out}": lambda about: about["parts"]["classifier"]["lineage"].update(
            classes=[held_out]
        ),
    }
    for number, (message, fault) in enumerate(faults.items()):
        edit(shutil.copytree(parent, model := tmp_path / f"model{number}") / "model.json", fault)
        with pytest.raises(EarmarkError, match=message):
            run_stage(fetch_start, {"model": str(model)}, [tiny_corpus], tmp_path / f"start{number}")
    shutil.rmtree(model / CHECKPOINTS / "locator")
    with pytest.raises(EarmarkError, match="lacks checkpoints/locator"):
        run_stage(fetch_start, {"model": str(model)}, [tiny_corpus], tmp_path / "start")

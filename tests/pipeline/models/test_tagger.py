import json
import os

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from earmark.errors import EarmarkError
from earmark.listening.audio.mel import mel_frames
from earmark.pipeline.corpora.lineage import Lineage
from earmark.pipeline.models.backbones import Architecture, build_backbone, start_from_imagenet
from earmark.pipeline.models.checkpoint import load_tagger, save
from earmark.pipeline.models.frontend import Mel
from earmark.pipeline.models.tagger import Tagger, TaggerConfig
from earmark.pipeline.models.teacher import fold_normalisation
from fixtures.tagging import SMALL

LINEAGE = Lineage(corpus_hash="0", corpus_name="none", synthetic=True, classes=["a", "b"])


def tagger(strong=False, **architecture):
    torch.manual_seed(0)
    return Tagger(TaggerConfig(architecture=Architecture(**architecture), classes=["a", "b"], strong=strong))


def settled(network, example):
    """With normalisation statistics that fit its input, as a trained network has."""
    for module in network.modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            module.momentum = 1.0
            torch.nn.init.uniform_(module.weight, 0.5, 1.5)
    network.train()(example)
    return network.eval().requires_grad_(False)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Serves a small colour MobileNet, with the stem of a grey one shared between its three channels."""
    source = settled(build_backbone(Architecture(**SMALL | {"width": 0.5}))[0], torch.randn(8, 1, 64, 64))
    weights = source.state_dict()
    weights["conv_stem.weight"] = weights["conv_stem.weight"] * torch.tensor([0.2, 0.3, 0.5])[:, None, None]
    save_file(weights, tmp_path / "model.safetensors")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda name, file, revision: tmp_path / file)
    return source


@pytest.mark.parametrize("samples", [100, 16_037])
def test_training_hears_the_spectrogram_that_serving_does(samples):
    audio = np.random.default_rng(0).standard_normal(samples, np.float32)
    with torch.autocast("cpu", torch.bfloat16):
        mel = Mel()(torch.from_numpy(audio)[None])[0]
    np.testing.assert_allclose(mel.T, mel_frames(audio), rtol=1e-3)


@pytest.mark.parametrize(
    ("architecture", "millions"), [({}, 1.98), ({"family": "resnet", "channels": 1024}, 25.6)]
)
def test_sizes_are_those_of_the_papers_table_1(architecture, millions):
    with torch.device("meta"):
        assert round(tagger(**architecture).size / 1e6, 2) == millions


@pytest.mark.parametrize("family", ["mobilenet", "resnet"])
@pytest.mark.parametrize(("mel_frames", "frames"), [(1, 1), (32, 1), (33, 2), (501, 16)])
def test_a_frame_comes_every_320_ms_at_any_duration(family, mel_frames, frames):
    model = tagger(family=family, **SMALL).eval()
    assert model.frames(torch.rand(1, 64, mel_frames)).shape == (1, model.width, frames)


def test_a_strong_model_answers_with_its_surest_frame():
    model = tagger(strong=True, **SMALL)
    model.classifier.load_state_dict({"weight": torch.eye(2, 32), "bias": torch.zeros(2)})
    frames = torch.zeros(1, 32, 3)
    frames[0, :2] = torch.tensor([[0.0, 3.0, 0.0], [1.0, 0.0, 2.0]])
    assert model.tag(frames).tolist() == [[3, 2]]


@pytest.mark.parametrize(("width", "channels"), [(0.5, 16), (0.5, 32), (0.7, 48)])
def test_an_imagenet_start_computes_what_its_source_did_at_any_width(hub, width, channels):
    backbone, _ = build_backbone(Architecture(width=width, depth=0.1, channels=channels))
    start_from_imagenet(backbone, "timm/small")
    image, shared = torch.randn(2, 1, 64, 64), min(channels, 32)
    torch.testing.assert_close(backbone.eval()(image)[:, :shared], hub(image)[:, :shared], atol=1e-3, rtol=0)


def test_an_imagenet_start_of_the_other_family_is_refused(hub):
    with pytest.raises(EarmarkError, match="timm/small: not of this architecture's family"):
        start_from_imagenet(build_backbone(Architecture(family="resnet", **SMALL))[0], "timm/small")


@pytest.mark.parametrize("family", ["mobilenet", "resnet"])
def test_folding_normalisation_changes_no_answer(family):
    mel = torch.rand(8, 64, 64)
    model = settled(tagger(family=family, **SMALL), mel)
    before = model(mel)
    fold_normalisation(model)
    assert not any(isinstance(module, torch.nn.BatchNorm2d) for module in model.modules())
    torch.testing.assert_close(model(mel), before, atol=1e-3, rtol=0)


def test_a_saved_tagger_comes_back_with_its_lineage_and_curves(tmp_path):
    mel = torch.rand(8, 64, 64)
    model = settled(tagger(strong=True, **SMALL), mel)
    save(tmp_path, model, model.config, LINEAGE, [{"step": 1, "loss": 2}, {"step": 2, "loss": 1, "map": 0.5}])
    loaded, lineage = load_tagger(tmp_path)
    assert lineage == LINEAGE
    torch.testing.assert_close(loaded(mel), model(mel))
    assert (tmp_path / "curves.csv").read_text().split() == ["step,loss,map", "1,2,", "2,1,0.5"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "model.json").unlink(), "not a trained model"),
        (lambda folder: (folder / "model.json").write_text(json.dumps({"format": 99})), "another version"),
        (lambda folder: os.truncate(folder / "weights.safetensors", 500), "missing, damaged"),
    ],
)
def test_a_damaged_folder_is_named(tmp_path, damage, message):
    model = tagger(**SMALL)
    save(tmp_path, model, model.config, LINEAGE)
    damage(tmp_path)
    with pytest.raises(EarmarkError, match=message):
        load_tagger(tmp_path)

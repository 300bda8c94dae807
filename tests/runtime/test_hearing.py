import json
import shutil

import numpy as np
import pytest

from earmark.audio.mel import centred_frames
from earmark.errors import EarmarkError
from earmark.runtime.hearing import BLOCK, hear, listen
from earmark.runtime.model import SHIPPED, Model
from fixtures.sounds import BELL, scene, tune


@pytest.mark.parametrize(("seconds", "block"), [(7, 4), (7, 50), (130, BLOCK)])
def test_steps_are_the_same_wherever_audio_and_blocks_are_cut(seconds, block):
    model, audio = Model.load(), scene(seconds, [(3, tune(BELL)), (seconds - 2, tune(BELL))])
    cuts = np.sort(np.random.default_rng(0).integers(len(audio), size=40))
    blocks, lasts = zip(*listen(model, np.split(audio, cuts), block), strict=True)
    whole, joined = hear(model, audio), sum(blocks[1:], blocks[0])
    assert lasts == (False,) * (len(blocks) - 1) + (True,) and len(blocks) > 2
    assert len(whole.steps) == seconds * 50
    assert abs(joined.steps - whole.steps).max() < 2e-3
    assert np.allclose(joined.mel, centred_frames(audio)[:-1], atol=1e-5)


def test_gain_and_a_constant_offset_change_nothing():
    model, audio = Model.load(), scene(4, [(1, tune(BELL))])
    plain, changed = hear(model, audio), hear(model, audio / 30 + 0.1)
    assert (plain.steps * changed.steps).sum(axis=1).min() > 0.99
    assert model.direction(plain.mel) @ model.direction(changed.mel) > 0.99


def test_a_model_from_the_future_or_with_a_damaged_network_is_named(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / "model.json").write_text(json.dumps({"format": 99, "id": "x"}))
    with pytest.raises(EarmarkError, match="newer earmark"):
        Model.load(folder)
    (folder / "model.json").write_text(json.dumps({"format": 1, "id": "x"}))
    (folder / "fine.onnx").write_bytes(b"not a network")
    with pytest.raises(EarmarkError, match=r"fine\.onnx: missing, damaged"):
        hear(Model.load(folder), scene(1))


def test_the_shipped_model_is_small_and_was_trained_on_real_audio():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 15e6
    assert Model.load().about["lineage"]["synthetic"] is False

import json
import shutil

import numpy as np
import pytest

from earmark.errors import EarmarkError
from earmark.listening.audio.mel import centred_frames
from earmark.listening.runtime.blocks import BLOCK, LIVE_BLOCK, Block, Blocker
from earmark.listening.runtime.model import SHIPPED, Model
from earmark.listening.runtime.timing import EMBEDDING_STEP
from earmark.pipeline.models.embedding import PARTS
from fixtures.sounds import BELL, scene, tune

EVERYTHING = (0, 8_000)


def embedded(block):
    frames, first = block.frames(EMBEDDING_STEP), block.origin // EMBEDDING_STEP
    return block.embedding(Model.load(), EVERYTHING)[frames.start - first : frames.stop - first]


@pytest.mark.parametrize(("seconds", "size"), [(7, LIVE_BLOCK), (7, 20_000), (130, BLOCK)])
def test_frames_are_the_same_wherever_audio_and_blocks_are_cut(seconds, size):
    audio = scene(seconds, [(3, tune(BELL)), (seconds - 2, tune(BELL))])
    cuts = np.sort(np.random.default_rng(0).integers(len(audio), size=40))
    cut = [block for (block,) in Blocker(EMBEDDING_STEP).blocks(np.split(audio[None], cuts, axis=1), size)]
    whole = embedded(Block.whole(audio))
    assert [block.last for block in cut] == [False] * (len(cut) - 1) + [True] and len(cut) > 2
    assert len(whole) == seconds * 25
    assert abs(np.concatenate(list(map(embedded, cut))) - whole).max() < 2e-3
    assert np.allclose(cut[1].mel(cut[1].start // 160, 5), centred_frames(audio)[cut[1].start // 160 :][:5])


def test_identical_channels_share_a_block():
    one, other = scene(1), scene(1, seed=1)
    ((first, second, third),) = Blocker(1).blocks([np.stack([one, other, one])])
    assert first is third is not second


def test_gain_and_a_constant_offset_change_nothing():
    audio = scene(4, [(1, tune(BELL))])
    plain, changed = (embedded(Block.whole(each))[:, :-1] for each in (audio, audio / 30 + 0.1))
    assert (plain * changed).sum(axis=1).min() > 0.99 * len(PARTS)


def test_a_model_from_the_future_or_with_a_damaged_network_is_named(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / "model.json").write_text(json.dumps({"format": 99, "id": "x"}))
    with pytest.raises(EarmarkError, match="newer earmark"):
        Model.load(folder)
    (folder / "model.json").write_text(json.dumps({"format": 2, "id": "x"}))
    (folder / "embedding.onnx").write_bytes(b"not a network")
    with pytest.raises(EarmarkError, match=r"embedding\.onnx: missing, damaged"):
        Block.whole(scene(1)).embedding(Model.load(folder), EVERYTHING)


def test_the_shipped_model_is_small_and_was_trained_on_real_audio():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*")) <= 25e6
    assert Model.load().about["lineage"]["synthetic"] is False

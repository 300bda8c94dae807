import numpy as np
import onnxruntime
import pytest

from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.models.checkpoint import describe, save
from earmark.pipeline.models.semantic import start_semantic
from earmark.pipeline.stages import train_delta
from fixtures.stages import run_stage


@pytest.fixture(scope="module")
def trained(tiny_corpus, taggers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("delta") / "model"
    semantic, lineage = start_semantic(None, taggers.large, Corpus(tiny_corpus), [])
    save(folder.with_name("semantic"), semantic, semantic.config, lineage)
    params = {"clips": 64, "steps": 100, "hidden": 32}
    return folder, run_stage(train_delta, params, [tiny_corpus, folder.with_name("semantic")], folder)


def test_it_rebuilds_reverberant_frames_that_it_never_saw_better_than_doing_nothing(trained):
    _, metrics = trained
    assert metrics["error"] < 0.9 * metrics["unchanged_error"]


def test_the_served_network_gives_one_frame_many_deformations_each_fixed_by_its_uniform_sample(trained):
    folder, _ = trained
    width = describe(folder)["config"]["width"]
    inputs = {"frames": np.full((3, width), width**-0.5, np.float32), "lots": np.float32([0, 0.999_999_9, 0])}
    first, second, again = onnxruntime.InferenceSession(folder / "delta.onnx").run(None, inputs)[0]
    np.testing.assert_allclose(first, again, atol=1e-6)
    assert abs(first - second).max() > 1e-3

import numpy as np
import pytest
import torch

from earmark.listening.audio.mel import mel_frames
from earmark.listening.runtime.timing import (
    DETECTOR_AHEAD,
    DETECTOR_BEHIND,
    EMBEDDING_AHEAD,
    EMBEDDING_BEHIND,
    STRIDE,
)
from earmark.pipeline.models.detector import DetectorConfig, DetectorNetwork, Frames, Support
from earmark.pipeline.models.embedding import DIMENSIONS, Embedding, EmbeddingConfig
from earmark.pipeline.models.yamnet import read_yamnet
from fixtures.sounds import BELL, scene, tune


def reach(outputs, given, frame, stride):
    """The furthest frames, behind and ahead, that one frame of the outputs depends on."""
    (gradient,) = torch.autograd.grad(outputs[0, frame].square().sum(), given)
    touched = gradient.abs().amax((0, 1)).gt(1e-13).nonzero()[:, 0] / stride - frame
    return -touched.min(), touched.max()


@pytest.mark.parametrize("slope", [-0.02, 0.02], ids=["fading", "swelling"])
def test_an_embedding_frame_depends_on_no_more_than_the_runtime_allows_for(slope):
    torch.manual_seed(0)
    mel = (
        ((torch.rand(1, 64, 800) + 1) * torch.exp(slope * (torch.arange(800) - 400)))
        .double()
        .requires_grad_()
    )
    behind, ahead = reach(Embedding(EmbeddingConfig()).eval().double()(mel), mel, 150, STRIDE)
    assert EMBEDDING_BEHIND - 15 < behind <= EMBEDDING_BEHIND
    assert EMBEDDING_AHEAD - 2 < ahead <= EMBEDDING_AHEAD


@pytest.mark.parametrize("slope", [-0.02, 0.02], ids=["fading", "swelling"])
def test_a_detector_frame_depends_on_no_more_than_the_runtime_allows_for(slope):
    torch.manual_seed(0)
    network = DetectorNetwork(DetectorConfig()).eval()
    power = ((torch.rand(2, 48, 400) / 100 + 1) * torch.exp(slope * torch.arange(400))).requires_grad_()
    support = Support(torch.tensor([[[20.0, 32], [60, 75]]]), torch.ones(1, 400), torch.zeros(1, 400))
    logits = network(Frames(power, torch.randn(2, 400, DIMENSIONS)), support)[0]
    (gradient,) = torch.autograd.grad(logits[0, 300], power)
    touched = gradient[1].abs().amax(0).nonzero()[:, 0] - 300
    assert DETECTOR_BEHIND - 15 < -touched.min() <= DETECTOR_BEHIND
    assert DETECTOR_AHEAD - 2 < touched.max() <= DETECTOR_AHEAD


@torch.no_grad()
def test_ported_yamnet_computes_what_the_original_does(shared_data):
    litert = pytest.importorskip("ai_edge_litert.interpreter")
    path, audio = shared_data / "yamnet/yamnet.tflite", scene(2, [(0, tune(BELL))])[:15_600]
    with pytest.warns(UserWarning):
        original = litert.Interpreter(str(path), experimental_preserve_all_tensors=True)
    original.allocate_tensors()
    original.set_tensor(0, audio)
    original.invoke()
    mel = torch.tensor(mel_frames(np.pad(audio, (120, 0)))[2:98].T[None])
    ported = read_yamnet(path).frames(mel).mean(dim=-1)[0]
    assert np.corrcoef(original.get_tensor(115).ravel(), ported)[0, 1] > 0.99

import numpy as np
import pytest
import torch

from earmark.audio.mel import mel_frames
from earmark.models.fine import Fine, FineConfig
from earmark.models.yamnet import read_yamnet
from earmark.runtime.timing import AHEAD, BEHIND, STRIDE
from fixtures.sounds import BELL, scene, tune


@torch.no_grad()
def test_a_step_hears_no_further_than_the_runtime_allows_for():
    torch.manual_seed(0)
    network, mel, step = Fine(FineConfig()).eval().double(), torch.rand(1, 64, 800).double(), 200
    changed = mel * 1e3
    near = slice((step - BEHIND) * STRIDE, (step + AHEAD) * STRIDE)
    changed[..., near] = mel[..., near]
    before, after = network(mel)[0][0], network(changed)[0][0]
    assert torch.allclose(before[step], after[step], atol=1e-6)
    assert not torch.allclose(before[step + 4], after[step + 4], atol=1e-6)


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

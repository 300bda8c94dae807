import sys

import onnx
import pytest
import torch

from earmark.errors import EarmarkError
from earmark.pipeline.models.external import External, adopt, open_scorer


def peak_meter(path, shape):
    """An ONNX tagger with one label, whose score is the waveform's highest sample."""
    text = f"""<ir_version: 9, opset_import: ["" : 13]>
        meter (float[{shape}] audio) => (float[{",".join("?" for _ in shape.split(","))}] score)
        {{ score = ReduceMax <axes = [-1]> (audio) }}"""
    onnx.save(onnx.parser.parse_model(text), path)
    return str(path)


@pytest.mark.parametrize("shape", ["clip,sample", "1,sample", "sample", "clip,6000", "6000", "1,40000"])
def test_an_onnx_tagger_hears_all_of_each_clip_whatever_its_input_shape(tmp_path, shape):
    scorer = adopt(External(source=peak_meter(tmp_path / "Meter.ONNX", shape)), tmp_path)
    audio = torch.zeros(3, 16_000)
    audio[0, 0], audio[1, -1] = 0.25, 0.75
    assert scorer(audio).sigmoid().flatten().tolist() == pytest.approx([0.25, 0.75, 0.001])


def test_audio_is_resampled_to_the_taggers_rate(tmp_path):
    external = External(source=peak_meter(tmp_path / "meter.onnx", "clip,sample"), rate=8000, logits=True)
    tones = torch.sin(2 * torch.pi * torch.tensor([[1000], [6000]]) * torch.arange(16_000) / 16_000)
    peaks = adopt(external, tmp_path)(tones * torch.hann_window(16_000))
    assert peaks.flatten().tolist() == pytest.approx([1, 0], abs=0.02)


def test_logits_taken_for_probabilities_are_refused(tmp_path):
    scorer = adopt(External(source=peak_meter(tmp_path / "meter.onnx", "clip,sample")), tmp_path)
    with pytest.raises(EarmarkError, match=r"not probabilities; set external\.logits"):
        scorer(torch.full((1, 16_000), 3.0))


def test_a_model_that_wants_a_spectrogram_is_refused(tmp_path):
    with pytest.raises(EarmarkError, match=r"must be a waveform, but has the shape \[-1, 96, 64\]"):
        adopt(External(source=peak_meter(tmp_path / "meter.onnx", "clip,96,64")), tmp_path)


@pytest.mark.parametrize("name", ["notes.onnx", "notes.tflite", "absent.onnx"])
def test_a_file_that_is_no_model_is_named_in_one_line(tmp_path, name):
    if name.startswith("notes"):
        (tmp_path / name).write_text("not a model")
    with pytest.raises(EarmarkError, match=rf"{name}: cannot be used as a teacher: [^\n]+$"):
        adopt(External(source=str(tmp_path / name)), tmp_path)


def test_a_missing_runtime_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ai_edge_litert.interpreter", None)
    with pytest.raises(EarmarkError, match=r"earmark\[litert\]"):
        open_scorer(External(source="yamnet.tflite"), tmp_path)


def test_yamnet_tells_silence_from_a_sine_wave(shared_data, tmp_path):
    scorer = adopt(External(source=str(shared_data / "yamnet" / "yamnet.tflite")), tmp_path)
    names = (shared_data / "yamnet" / "labels.txt").read_text().splitlines()
    tone = torch.sin(2 * torch.pi * 440 * torch.arange(32_000) / 16_000)
    silence, sine = scorer(torch.stack([0 * tone, tone])).topk(3).indices.tolist()
    assert names[silence[0]] == "Silence"
    assert "Sine wave" in [names[label] for label in sine]


@pytest.fixture
def hugging_face(tmp_path):
    """A tiny Audio Spectrogram Transformer, saved as the hub would serve it."""
    from transformers import ASTConfig, ASTFeatureExtractor, ASTForAudioClassification

    sizes = {"num_mel_bins": 16, "max_length": 48}
    layers = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    network, extractor = ASTForAudioClassification(ASTConfig(**sizes, **layers)), ASTFeatureExtractor(**sizes)
    extractor.save_pretrained(tmp_path / "ast")
    return network.eval(), extractor, tmp_path / "ast"


def test_a_hugging_face_tagger_answers_from_its_copy_as_the_original_does(hugging_face, tmp_path):
    network, extractor, folder = hugging_face
    network.save_pretrained(folder)
    external, audio = External(source=str(folder)), torch.randn(2, 8000) / 10
    adopt(external, tmp_path)
    folder.rename(tmp_path / "gone")
    expected = network(**extractor(list(audio.numpy()), sampling_rate=16_000, return_tensors="pt")).logits
    torch.testing.assert_close(open_scorer(external, tmp_path)(audio), expected)


def test_a_hugging_face_encoder_with_no_classifier_is_refused(hugging_face, tmp_path):
    network, _, folder = hugging_face
    network.base_model.save_pretrained(folder)
    with pytest.raises(EarmarkError, match="not a trained classifier"):
        adopt(External(source=str(folder)), tmp_path)


def test_pickled_hugging_face_weights_are_not_loaded(hugging_face, tmp_path):
    network, _, folder = hugging_face
    network.config.save_pretrained(folder)
    torch.save(network.state_dict(), folder / "pytorch_model.bin")
    with pytest.raises(EarmarkError, match="safetensors"):
        adopt(External(source=str(folder)), tmp_path)

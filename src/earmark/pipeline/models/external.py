"""Other people's taggers: an ONNX file, a LiteRT file, or a Hugging Face audio-classification model."""

import importlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field
from torch import Tensor
from torchaudio.functional import resample

from earmark.errors import EarmarkError
from earmark.listening.audio.mel import RATE
from earmark.pipeline.settings import Settings

Scorer = Callable[[Tensor], Tensor]
"""Samples at 16 kHz (clip, sample) -> logits of the model's own labels (clip, label)."""

SUFFIXES = (".onnx", ".tflite")
LEAST_PROBABILITY = 1e-3
"""Quantised models answer exactly 0, whose logit is not finite."""


class External(Settings):
    source: str
    """An .onnx or .tflite file whose one input is a waveform, or a Hugging Face name or folder."""
    rate: int = Field(RATE, ge=4_000, le=192_000)
    """The sample rate that a file's model expects."""
    logits: bool = False
    """Whether a file's first output holds logits rather than probabilities."""

    @property
    def suffix(self) -> str:
        """Empty for Hugging Face."""
        return next((suffix for suffix in SUFFIXES if self.source.lower().endswith(suffix)), "")

    def copy_in(self, folder: Path) -> Path:
        return folder / f"external{self.suffix}"


def adopt(external: External, folder: Path) -> Scorer:
    """Try the model and keep a copy in `folder`, so that later stages need neither source nor network."""
    copy = external.copy_in(folder)
    try:
        if external.suffix:
            shutil.copyfile(external.source, copy)
        else:
            for part in _from_hub(external.source):
                part.save_pretrained(copy)
        scorer = open_scorer(external, folder)
        scorer(torch.randn(2, RATE) / 10)
    except EarmarkError:
        raise
    except Exception as error:  # Each runtime has exceptions of its own, with no common base.
        cause = str(error).strip().partition("\n")[0]
        raise EarmarkError(f"{external.source}: cannot be used as a teacher: {cause}") from error
    return scorer


def open_scorer(external: External, folder: Path) -> Scorer:
    opener = {".onnx": _onnx, ".tflite": _litert, "": _hugging_face}[external.suffix]
    return opener(external, external.copy_in(folder))


def _onnx(external: External, path: Path) -> Scorer:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    waveform = session.get_inputs()[0]
    shape = [size if isinstance(size, int) else -1 for size in waveform.shape]
    return _in_windows(lambda audio: session.run(None, {waveform.name: audio})[0], shape, external)


def _litert(external: External, path: Path) -> Scorer:
    litert = extra("ai_edge_litert.interpreter", "litert")
    interpreter = litert.Interpreter(str(path), num_threads=torch.get_num_threads())
    waveform, scores = interpreter.get_input_details()[0], interpreter.get_output_details()[0]

    def call(audio: NDArray[np.float32]) -> Any:
        interpreter.resize_tensor_input(waveform["index"], audio.shape)
        interpreter.allocate_tensors()
        interpreter.set_tensor(waveform["index"], audio)
        interpreter.invoke()
        return interpreter.get_tensor(scores["index"])

    return _in_windows(call, waveform["shape_signature"].tolist(), external)


def _in_windows(
    call: Callable[[NDArray[np.float32]], Any], shape: Sequence[int], external: External
) -> Scorer:
    """Feed a model whose input is (sample) or (clip, sample), where -1 is any size.

    A model of fixed length scores as many windows as cover a clip, and the maximum is taken.
    """
    if len(shape) not in (1, 2) or list(shape[:-1]) not in ([], [1], [-1]):
        raise EarmarkError(
            f"{external.source}: its input must be a waveform, but has the shape {list(shape)}"
        )

    def score(audio: Tensor) -> Tensor:
        clips = resample(audio.cpu(), RATE, external.rate).numpy()
        length = shape[-1] if shape[-1] > 0 else clips.shape[1]
        clips = np.pad(clips, [(0, 0), (0, max(0, length - clips.shape[1]))])
        starts = np.linspace(0, clips.shape[1] - length, -(-clips.shape[1] // length), dtype=int)
        windows = np.stack([clip[start : start + length] for clip in clips for start in starts])
        if list(shape[:-1]) == [-1]:
            answers = call(windows)
        else:
            answers = np.stack([call(window.reshape(*shape[:-1], -1)) for window in windows])
        scores = torch.tensor(answers).float().reshape(len(audio), -1, answers.shape[-1]).amax(dim=1)
        if external.logits:
            return scores.to(audio.device)
        if scores.min() < 0 or scores.max() > 1 + LEAST_PROBABILITY:
            raise EarmarkError(f"{external.source}: its scores are not probabilities; set external.logits")
        return scores.logit(LEAST_PROBABILITY).to(audio.device)

    return score


def _hugging_face(external: External, path: Path) -> Scorer:
    extractor, network = _from_hub(str(path))
    network.eval().requires_grad_(False)

    def score(audio: Tensor) -> Tensor:
        clips = list(resample(audio.cpu(), RATE, extractor.sampling_rate).numpy())
        features = extractor(clips, sampling_rate=extractor.sampling_rate, return_tensors="pt")
        logits: Tensor = network.to(audio.device)(**features.to(audio.device)).logits
        return logits.float()

    return score


def _from_hub(name: str) -> tuple[Any, Any]:
    """Its feature extractor and network. Neither pickled weights nor the repository's code is run."""
    transformers = extra("transformers", "huggingface")
    extractor = transformers.AutoFeatureExtractor.from_pretrained(name, trust_remote_code=False)
    network, report = transformers.AutoModelForAudioClassification.from_pretrained(
        name, use_safetensors=True, trust_remote_code=False, output_loading_info=True
    )
    if report["missing_keys"]:
        raise EarmarkError(f"{name}: not a trained classifier (it has no {min(report['missing_keys'])})")
    return extractor, network


def extra(module: str, name: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise EarmarkError(f'this teacher needs an extra: pip install "earmark[{name}]"') from error

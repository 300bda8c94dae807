"""The speech teacher: the encoder of a Whisper model, frozen."""

import math
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torchaudio.transforms import MelSpectrogram

from earmark.errors import EarmarkError
from earmark.listening.audio.mel import HOP, RATE, WINDOW
from earmark.pipeline.hub import SHA256, fetch_weights, pinned
from earmark.pipeline.models.external import extra

SAMPLES = 30 * RATE
"""Whisper's input always has this length."""
STEP = 2 * HOP
"""Samples between two of its output frames."""


class SpeechTeacher(nn.Module):
    def __init__(self, name: str) -> None:
        """name: a Whisper model on the Hugging Face hub, or its folder."""
        super().__init__()
        try:
            whisper = extra("transformers", "huggingface").WhisperModel.from_pretrained
            source, revision = (name, None) if Path(name).is_dir() else pinned(name)
            if revision and name in SHA256:
                fetch_weights(name)  # into the cache that transformers reads
            self.encoder = whisper(
                source, revision=revision, use_safetensors=True, dtype=torch.float32
            ).encoder
        except (OSError, ValueError) as error:
            raise EarmarkError(f"{name}: cannot be used as a speech teacher: {error}") from error
        self.width, bands = self.encoder.config.d_model, self.encoder.config.num_mel_bins
        self.mel = MelSpectrogram(
            RATE, WINDOW, hop_length=HOP, n_mels=bands, norm="slaney", mel_scale="slaney"
        )
        self.requires_grad_(False)

    def forward(self, audio: Tensor) -> Tensor:
        """(clip, sample) -> (clip, sample / STEP, width). Clips are joined end to end to fill its input."""
        clips, samples = audio.shape
        joined = F.pad(audio.flatten(), (0, math.ceil(audio.numel() / SAMPLES) * SAMPLES - audio.numel()))
        with torch.autocast(audio.device.type, enabled=False):
            levels = self.mel(joined.view(-1, SAMPLES))[..., :-1].clamp(min=1e-10).log10()
            levels = (levels.maximum(levels.amax((1, 2), keepdim=True) - 8) + 4) / 4
        frames = self.encoder(levels).last_hidden_state.flatten(0, 1)
        return frames[: audio.numel() // STEP].view(clips, samples // STEP, -1).float()

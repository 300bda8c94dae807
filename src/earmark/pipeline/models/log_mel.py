"""Zhao et al.'s input: log(1 + 10,000 x power) in 128 mel bands, with one z-score from training."""

import torch
from torch import Tensor, nn
from torchaudio.functional import melscale_fbanks, spectrogram

from earmark.listening.audio.mel import RATE

BANDS = 128
COMPRESSION = 10_000


class LogMel(nn.Module):
    taper: Tensor
    bands: Tensor
    mean: Tensor
    deviation: Tensor

    def __init__(self, fft: int, hop: int) -> None:
        super().__init__()
        self.hop = hop
        bands = melscale_fbanks(fft // 2 + 1, 0, RATE / 2, BANDS, RATE, norm="slaney", mel_scale="slaney")
        self.register_buffer("taper", torch.hann_window(fft), persistent=False)
        self.register_buffer("bands", bands.T, persistent=False)
        self.register_buffer("mean", torch.tensor(0.0))
        self.register_buffer("deviation", torch.tensor(1.0))

    def forward(self, audio: Tensor) -> Tensor:
        """(clip, sample) -> (clip, band, frame)."""
        fft = len(self.taper)
        power = spectrogram(
            audio, 0, self.taper, fft, self.hop, fft, power=2, normalized=False, pad_mode="constant"
        )
        return self.compress(self.bands @ power[..., : max(1, audio.shape[-1] // self.hop)])

    def compress(self, power: Tensor) -> Tensor:
        return (torch.log1p(COMPRESSION * power) - self.mean) / self.deviation

    def power(self, spectrograms: Tensor) -> Tensor:
        """Undoes `compress`."""
        return torch.expm1(spectrograms * self.deviation + self.mean).clamp(min=0) / COMPRESSION

    def calibrate(self, audio: Tensor) -> None:
        """Take the z-score from these clips."""
        deviation, mean = torch.std_mean(self(audio) * self.deviation + self.mean)
        self.mean, self.deviation = mean, deviation.clamp(min=1e-3)

"""The mel spectrogram of `audio.mel` in torchaudio, for batches and for the GPU.

The filterbank is the runtime's own, whose triangles are linear in mels. torchaudio's are linear in hertz.
"""

import torch
from torch import Tensor, nn
from torchaudio.functional import spectrogram

from earmark.listening.audio.mel import FFT, HOP, WINDOW, filterbank


class Mel(nn.Module):
    """Samples at 16 kHz (clip, sample) -> mel magnitudes (clip, band, frame), always in float32."""

    taper: Tensor
    bands: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("taper", torch.hann_window(WINDOW), persistent=False)
        self.register_buffer("bands", torch.tensor(filterbank().T), persistent=False)

    def forward(self, audio: Tensor) -> Tensor:
        with torch.autocast(audio.device.type, enabled=False):
            magnitudes = spectrogram(
                audio.float(), 0, self.taper, FFT, HOP, WINDOW, power=1, normalized=False, pad_mode="constant"
            )
            return self.bands @ magnitudes

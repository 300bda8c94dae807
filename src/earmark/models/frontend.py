"""The torch twin of `audio.mel`, for batches and for the GPU."""

import torch
from torch import Tensor, nn

from earmark.audio.mel import FFT, HOP, WINDOW, filterbank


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
            spectrum = torch.stft(
                audio.float(), FFT, HOP, WINDOW, self.taper, pad_mode="constant", return_complex=True
            )
            return self.bands @ (spectrum.real.square() + spectrum.imag.square()).sqrt()  # abs() is slower.

"""The baseline for detection: normalised cross-correlation of each example's log-mels, then peak picking.

python benchmarks/template_matching.py RECORDING EXAMPLE...
"""

import sys

import librosa
import numpy as np
import soundfile
from scipy import ndimage, signal


def levels(path: str) -> np.ndarray:
    samples, rate = soundfile.read(path, dtype="float32")
    power = librosa.feature.melspectrogram(y=samples, sr=rate, n_fft=512, hop_length=160, n_mels=64)
    return librosa.power_to_db(power)


def match(recording: str, *examples: str) -> np.ndarray:
    heard, total, frames = levels(recording), 0, 1
    for template in map(levels, examples):
        template -= template.mean(axis=1, keepdims=True)
        frames = template.shape[1]
        variance = ndimage.uniform_filter1d(heard**2, frames) - ndimage.uniform_filter1d(heard, frames) ** 2
        products = signal.oaconvolve(heard, template[:, ::-1], "same", axes=1).sum(axis=0)
        total += products / np.sqrt(frames * variance.clip(1e-6).sum(axis=0) * np.square(template).sum())
    return signal.find_peaks(total, distance=frames)[0]


if __name__ == "__main__":
    print(len(match(*sys.argv[1:])))

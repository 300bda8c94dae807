"""The baseline for accuracy: spectrogram cross-correlation within the sound's band.

It works at the recordings' own rate, with a window that suits the sound's length, and is always told where
the examples lie.
"""

import numpy as np
from scipy import ndimage, signal

from earmark.listening.audio.decode import read
from earmark.listening.benchmark.tasks import DetectionTask
from earmark.listening.labels.event import Event

ROWS = 32
"""Of the spectrogram, across the band."""
LONGEST_WINDOW = 0.032
FRAMES = 12
"""The fewest in an example of the median length."""


def correlate(task: DetectionTask) -> list[list[Event]]:
    """The detections in each recording of the search. A score is the mean correlation with the examples."""
    marks = [(excerpt.recording, event) for excerpt in task.support for event in excerpt.examples]
    rate, seconds = marks[0][0].rate, float(np.median([event.offset - event.onset for _, event in marks]))
    window = max(64, 2 ** round(np.log2(rate * min(seconds / 4, LONGEST_WINDOW))))
    hop = int(np.clip(rate * seconds / FRAMES, 8, window // 2))
    length = max(1, round(seconds * rate / hop))

    def frames(event: Event, margin: int = 0) -> slice:
        return slice(round(event.onset * rate / hop), round(event.offset * rate / hop) + 1 + 2 * margin)

    def power(recording) -> np.ndarray:
        return abs(signal.stft(read(recording.audio, rate), nperseg=window, noverlap=window - hop)[2]) ** 2

    shown = {recording: power(recording) for recording in dict(marks)}
    sound = np.mean([shown[recording][:, frames(event)].mean(1) for recording, event in marks], axis=0)
    rows = band_rows(sound, np.mean([np.median(each, axis=1) for each in shown.values()], axis=0))
    levels = {
        each: above_floor(rows @ (shown[each] if each in shown else power(each))) for each in task.search
    }
    margin = max(1, length // 4)
    padded = {recording: np.pad(levels[recording], [(0, 0), (margin, margin)]) for recording in shown}
    templates = [padded[recording][:, frames(event, margin)] for recording, event in marks]

    def detections(image: np.ndarray) -> list[Event]:
        curve = np.mean([normalised_correlation(image, template) for template in templates], axis=0)
        peaks = signal.find_peaks(curve, height=0, distance=max(1, 0.75 * length))[0]
        centres = zip((peaks * hop / rate).tolist(), curve[peaks].tolist(), strict=True)
        return [
            Event("", max(0, at - seconds / 2), at + seconds / 2, task.label, score) for at, score in centres
        ]

    return [detections(levels[recording]) for recording in task.search]


def band_rows(sound: np.ndarray, background: np.ndarray) -> np.ndarray:
    """(row, bin): triangles across the bins where the sound's excess in dB is at least half its greatest."""
    excess = ndimage.uniform_filter1d(np.log((sound + 1e-20) / (background + 1e-20)), 3)
    low, high = np.flatnonzero(excess >= min(excess.max(), excess.max() / 2))[[0, -1]]
    centres, spacing = np.linspace(low, high, ROWS, retstep=True)
    return np.maximum(0, 1 - abs(np.arange(len(sound)) - centres[:, None]) / max(1, spacing))


def above_floor(power: np.ndarray) -> np.ndarray:
    """Log power, less each row's background level."""
    levels = np.log(power + 1e-6 * power.mean() + 1e-20)
    return levels - np.quantile(levels, 0.3, axis=1, keepdims=True)


def normalised_correlation(image: np.ndarray, template: np.ndarray) -> np.ndarray:
    """Pearson's r between the template and the image about each frame."""
    template = template - template.mean()
    mean, square = (ndimage.uniform_filter1d(each.mean(0), template.shape[1]) for each in (image, image**2))
    products = signal.oaconvolve(image, template[:, ::-1], "same", axes=1).sum(0)
    return products / np.sqrt((template.size * (square - mean**2) * np.sum(template**2)).clip(1e-9))

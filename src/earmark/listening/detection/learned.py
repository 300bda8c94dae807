"""The default method, `match`: the meta-trained network of `models/detector.py`, run by onnxruntime."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from earmark.listening.audio.mel import HOP
from earmark.listening.detection import support
from earmark.listening.detection.band import MarkedAudio, bands
from earmark.listening.detection.example import Example
from earmark.listening.detection.matcher import Geometry, Span
from earmark.listening.detection.peaks import Candidates, candidates
from earmark.listening.detection.rescoring import Rescoring
from earmark.listening.detection.spectrogram import BANDS, EMBEDDED_FROM, STEPS, Scale
from earmark.listening.runtime.blocks import AHEAD, LIVE_BLOCK, Band, Block, in_band
from earmark.listening.runtime.model import Model
from earmark.listening.runtime.timing import (
    ANCHOR_REACH,
    DETECTOR_AHEAD,
    DETECTOR_BEHIND,
    EMBEDDING_STEP,
    STRIDE,
)
from earmark.listening.runtime.vectors import Floats

ENROLMENT = ("weights", "spectral_keys", "pooled_keys", "examples", "context", "negatives", "modulation")
"""The enrolment network's outputs, which are the search network's inputs."""
MOST_EXAMPLES = 32
"""Of more, so many are used, chosen evenly by length."""
COMPARED = 6
"""The most unmarked recordings that are compared with one another."""
LATEST = 13_000
"""Samples after an event's end by which it should be settled, so that live events come within a second."""
DISAGREEING = np.log(1_000)
"""An example is unlike the others if they make it unlikely, at odds this far below their median."""


@dataclass(frozen=True, eq=False)
class FeatureExtractor:
    """From audio to the network's input."""

    model: Model
    scale: Scale
    analysed: Band
    """What the spectrogram spans."""
    limits: Band

    @cached_property
    def filterbank(self) -> Floats:
        return self.scale.filterbank(*self.scale.pitch(np.array(self.analysed, np.float32)[:, None]))

    def features(self, block: Block, frames: range) -> Floats:
        """Band power, and then the embedding if the sound is long enough for it: (frame, feature)."""
        step, margin = self.scale.step, self.scale.margin
        samples = block.cut(frames.start * step - margin, frames.stop * step + margin)
        power = block.shared((step, frames), lambda: self.scale.power(samples)) @ self.filterbank
        if block.last:
            power[max(0, block.frames(step).stop - frames.start) :] = 0
        if step < EMBEDDED_FROM:
            return power
        means = block.shared(
            (step, frames, self.model.id, self.limits), lambda: self._embedded(block, frames)
        )
        return np.hstack([power, means * power.any(axis=1, keepdims=True)], dtype=np.float32)

    def _embedded(self, block: Block, frames: range) -> Floats:
        step = self.scale.step
        centres = ((np.array(frames) + 0.5) * step - block.origin) / EMBEDDING_STEP + 0.5
        return _window_means(block.embedding(self.model, self.limits), centres, max(1, step / EMBEDDING_STEP))

    def inputs(self, features: Floats) -> dict[str, Floats]:
        """features: (row, frame, feature)."""
        embedding = features[..., BANDS:]
        if not embedding.size:
            embedding = np.zeros((*features.shape[:2], self.model.embedding_size), np.float32)
        return {"power": features[..., :BANDS].swapaxes(1, 2), "embedding": embedding}


def _window_means(frames: Floats, centres: np.ndarray, width: float) -> Floats:
    """The mean over a window about each centre, where frame `k` lasts from `k` to `k + 1`."""
    first = np.floor(centres - width / 2).astype(int)
    total, weights = (
        np.zeros((len(centres), frames.shape[1]), np.float32),
        np.zeros((len(centres), 1), np.float32),
    )
    for index in first + np.arange(int(np.ceil(width)) + 1)[:, None]:
        shared = np.minimum(index + 1, centres + width / 2) - np.maximum(index, centres - width / 2)
        weight = (shared.clip(min=0) * ((index >= 0) & (index < len(frames)))).astype(np.float32)[:, None]
        total += weight * frames.take(index, axis=0, mode="clip")
        weights += weight
    return total / weights.clip(min=1e-6)


@dataclass(frozen=True, eq=False)
class LearnedMatcher:
    extractor: FeatureExtractor
    band: Band
    enrolment: Mapping[str, Floats]
    rescoring: Rescoring

    @cached_property
    def geometry(self) -> Geometry:
        step, ahead = self.extractor.scale.step, DETECTOR_AHEAD + 1
        length = float(np.exp(self.enrolment["modulation"].flat[-1]))
        spare = min(length / 2, ANCHOR_REACH) + (LATEST - AHEAD - LIVE_BLOCK) / step - ahead
        patience, lookahead = (
            int(np.clip(spare, 0, 48)),
            AHEAD if step >= EMBEDDED_FROM else self.extractor.scale.margin,
        )
        return Geometry(step, DETECTOR_BEHIND + 1, ahead, patience, lead=0, tail=ahead, lookahead=lookahead)

    def features(self, block: Block, frames: range) -> Floats:
        """The extractor's, and then each frame's samples if events are to be embedded."""
        features, step = self.extractor.features(block, frames), self.extractor.scale.step
        if not self.rescoring.weight:
            return features
        return np.hstack([features, block.cut(frames.start * step, frames.stop * step).reshape(-1, step)])

    def candidates(self, features: Floats) -> Candidates:
        features = features[:, : BANDS + self.extractor.model.embedding_size]
        logits, distances = self.extractor.model.run(
            "search", **self.extractor.inputs(features[None]), **self.enrolment
        )
        found = candidates(logits[0], distances[0])
        # No later audio need have arrived.
        found[:, 2] = found[:, 2].clip(max=found[:, 0] + DETECTOR_AHEAD + 1)
        found[:, 3] = self.rescoring.calibrated(found[:, 3])
        sounding = np.r_[0, features[:, :BANDS].any(axis=1).cumsum()]
        first, last = found[:, 1:3].round().astype(int).clip(0, len(features)).T
        return found[sounding[last] > sounding[first]]  # An event holds some audio.

    def rescore(self, features: Floats, candidate: Sequence[float]) -> float:
        frame, onset, offset, logit = candidate
        if not self.rescoring.weight:
            return logit
        # Whole frames, which every way of cutting the audio into pieces still holds.
        earliest = max(0, int(frame) - DETECTOR_BEHIND + self.geometry.patience)
        samples = features[max(earliest, round(onset)) : round(offset), -self.extractor.scale.step :].ravel()
        return logit + self.rescoring.semantic(self.extractor.model, logit, samples, self.extractor.limits)

    def arrays(self) -> dict[str, np.ndarray]:
        bands = np.array([self.extractor.analysed, self.extractor.limits, self.band])
        rescoring = {name: np.asarray(value) for name, value in vars(self.rescoring).items()}
        return {"step": np.array(self.extractor.scale.step), "bands": bands, **self.enrolment, **rescoring}


def restore(model: Model, arrays: Mapping[str, np.ndarray]) -> LearnedMatcher:
    analysed, limits, band = map(tuple, arrays["bands"].tolist())
    scale = Scale(STEPS[STEPS.index(int(arrays["step"]))])
    if not 0 <= analysed[0] < analysed[1]:
        raise ValueError("not a band")
    extractor = FeatureExtractor(model.for_detection(), scale, analysed, limits)
    slope, intercept, weight = (float(arrays[name].item()) for name in ("slope", "intercept", "weight"))
    rescoring = Rescoring(slope, intercept, weight, arrays["prototype"])
    matcher = LearnedMatcher(extractor, band, {name: arrays[name] for name in ENROLMENT}, rescoring)
    # The networks refuse arrays that do not fit them.
    matcher.candidates(np.zeros((4, BANDS), np.float32))
    matcher.rescore(np.zeros((1, scale.step), np.float32), [0, 0, 1, np.inf])
    return matcher


def learn(
    model: Model,
    examples: Sequence[Example],
    negatives: Sequence[Example],
    limits: Band,
    left_out: Sequence[Example] = (),
) -> tuple[LearnedMatcher, list[bool]]:
    ordered = sorted(examples, key=lambda each: (each.end - each.start, zlib.crc32(each.audio.data)))
    used = [
        ordered[index]
        for index in np.linspace(0, len(ordered) - 1, min(len(ordered), MOST_EXAMPLES), dtype=int)
    ]
    scale = Scale.for_length(float(np.median([each.end - each.start for each in examples])))
    band, analysed = bands(
        scale, [MarkedAudio(each.surroundings, Span(each.start, each.end)) for each in used], limits
    )
    extractor = FeatureExtractor(model.for_detection(), scale, analysed, limits)
    marked = [*examples, *left_out]
    features, annotation = support.assemble(extractor.features, scale.step, used, marked, negatives)
    *outputs, logits = extractor.model.run("enrol", **extractor.inputs(features), **annotation)
    enrolment = _without_unused_keys(dict(zip(ENROLMENT, outputs, strict=True)))
    lowest = min(np.median(logits) - DISAGREEING, 0) if len(used) > 2 else -np.inf
    odd = {each for each, logit in zip(used, logits[0], strict=True) if logit < lowest}
    disagreeing = [each in odd for each in examples]
    # A person's mark may widen the class on purpose, but an unmarked recording is just the wrong one.
    if mistaken := {each for each in odd if each.located}:
        rest = [each for each in examples if each not in mistaken]
        return learn(model, rest, negatives, limits, left_out)[0], disagreeing
    rescoring = Rescoring.learn(extractor.model, used, logits[0], scale.step, limits)
    return LearnedMatcher(extractor, band, enrolment, rescoring), disagreeing


def _without_unused_keys(enrolment: dict[str, Floats]) -> dict[str, Floats]:
    """One of each sort is kept, so that no array is empty."""
    used = {
        name: (enrolment[name][0] > 0) | (np.arange(enrolment[name].size) == 0)
        for name in ("context", "negatives")
    }
    others = np.concatenate(list(used.values()))
    keys = np.pad(others, (enrolment["pooled_keys"].shape[2] - len(others), 0), constant_values=True)
    kept = {name: enrolment[name][:, :, keys] for name in ("spectral_keys", "pooled_keys")}
    return enrolment | kept | {name: enrolment[name][:, used[name]] for name in used}


def locate(model: Model, recordings: Sequence[Floats], marked: Sequence[Example], limits: Band) -> list[Span]:
    """In each recording, the span whose logits have the greatest sum. Marked examples take part too."""
    model = model.for_detection()
    audio = [*recordings, *(each.samples for each in marked[: COMPARED // 2])]
    order = sorted(range(len(audio)), key=lambda index: zlib.crc32(np.ascontiguousarray(audio[index]).data))
    passed = in_band(limits)
    passed |= ~passed.any()  # A band that no mel band lies in leaves them all.
    spans: dict[int, Span] = {}
    for group in np.array_split(order, -(-len(order) // COMPARED)):
        frames = [-(-len(audio[index]) // HOP) for index in group]
        mel = np.zeros((len(group), -(-max(frames) // STRIDE) * STRIDE, len(passed)), np.float32)
        for row, index, count in zip(mel, group, frames, strict=True):
            row[:count] = Block.whole(audio[index]).mel(0, count) * passed
        embedding = np.concatenate([model.run("embedding", mel=row[None])[0] for row in mel])
        (logits,) = model.run("locate", mel=mel, embedding=embedding)
        spans |= {
            index: _densest(row[:count]) for row, index, count in zip(logits, group, frames, strict=True)
        }
    return [
        Span(max(0, spans[n].start * HOP - HOP // 2), spans[n].end * HOP - HOP // 2)
        for n in range(len(recordings))
    ]


def _densest(logits: Floats) -> Span:
    """Where no frame is likelier than not, those near the best."""
    total = np.r_[0, (logits - min(0, logits.max() - 1)).clip(-2, 4).cumsum()]
    end = int((total - np.minimum.accumulate(total)).argmax())
    return Span(int(total[:end].argmin()), end)

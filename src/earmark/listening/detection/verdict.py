"""Whether a detector is any good, judged by cross-validation on what it was shown, and on stock sounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from earmark.listening.audio.decode import Samples, Seconds, conform, read
from earmark.listening.audio.mel import RATE
from earmark.listening.detection.band import limits
from earmark.listening.detection.example import Example
from earmark.listening.detection.matcher import Matcher
from earmark.listening.detection.methods import method_named
from earmark.listening.detection.search import Match, matches
from earmark.listening.labels.matching import LEAST_IOU

if TYPE_CHECKING:
    from earmark.listening.detection.detector import Detector

FOLDS, TRIED_IN_A_FOLD = 5, 8
"""So at most 40 examples and 40 negatives are tried."""
WEAK = 0.7
"""A detector whose expected F1 is lower gets a warning. Its own examples are the easiest it will meet."""
STOCK_SECONDS, STOCK_FRAMES = 30, 8_000
"""Of speech, and of noise. A brief or high sound costs more to search for, and gets less."""
SPEECH = Path(__file__).parent / "stock" / "speech.opus"


@dataclass(frozen=True)
class Verdict:
    """Counts are at the detector's threshold. With one example, nothing can be left out."""

    left_out: int
    found: int
    """Of the examples that were left out."""
    negatives: int
    on_negatives: int
    """Of the negatives that were left out, those that it took for the sound."""
    on_unmarked: int
    """Events in the audio around the left-out examples, where nothing is marked."""
    stock_seconds: Seconds
    on_speech: int
    on_noise: int
    expected_f1: float | None
    advice: str

    @property
    def weak(self) -> bool:
        return self.expected_f1 is not None and self.expected_f1 < WEAK

    def __str__(self) -> str:
        if self.expected_f1 is None:
            lines = ["Verdict: unknown, because one example leaves none to test on."]
        else:
            lines = [
                f"Verdict: {'weak' if self.weak else 'promising'}, with an F1 of {self.expected_f1:.2f} "
                "expected on sounds like these.",
                f"  Examples found when left out: {self.found} of {self.left_out}",
                f"  Events around them that are not marked: {self.on_unmarked}",
            ]
        if self.negatives:
            lines.append(f"  Negatives taken for it when left out: {self.on_negatives} of {self.negatives}")
        stock = f"{self.stock_seconds:.2g} s each of stock speech and noise"
        lines.append(f"  Events in {stock}: {self.on_speech} and {self.on_noise}")
        return "\n".join([*lines, f"  What would help most: {self.advice}"])


def verdict_on(detector: "Detector") -> Verdict:
    threshold = detector.threshold
    scores: dict[Example, float] = {}
    on_negatives: list[bool] = []
    strays: list[tuple[str, float, float]] = []
    for matcher, examples, negatives in _folds(detector):
        on_negatives += (_score(each, _search(matcher, each.surroundings)) >= threshold for each in negatives)
        for example in examples:
            found = _search(matcher, example.surroundings)
            scores[example] = _score(example, found)
            strays += _strays(example, [each for each in found if each.score >= threshold], detector, strays)

    seconds = min(STOCK_SECONDS * RATE, STOCK_FRAMES * detector.matcher.geometry.step) / detector.rate
    seconds = min(seconds, STOCK_SECONDS)
    speech = conform(_speech()[: round(seconds * RATE)], RATE, detector.rate)
    on_speech, on_noise = (
        sum(each.score >= threshold for each in _search(detector.matcher, audio))
        for audio in (speech, _noise(len(speech)))
    )
    # A score is the chance of being right, so their mean is a steadier recall than the share that pass.
    recall = float(np.mean([*scores.values()])) if scores else 0.0
    unmarked, confused = len(strays) / max(1, len(scores)), sum(on_negatives) / max(1, len(on_negatives))
    return Verdict(
        left_out=len(scores),
        found=sum(score >= threshold for score in scores.values()),
        negatives=len(on_negatives),
        on_negatives=sum(on_negatives),
        on_unmarked=len(strays),
        stock_seconds=seconds,
        on_speech=on_speech,
        on_noise=on_noise,
        expected_f1=2 * recall / (1 + recall + unmarked + confused) if scores else None,
        advice=_advice(scores, strays, confused, on_speech + on_noise, threshold),
    )


def _folds(detector: "Detector") -> Iterator[tuple[Matcher, Sequence[Example], Sequence[Example]]]:
    """What is learnt without some examples and negatives, and some of those to try it on."""
    method, examples, negatives = method_named(detector.method), detector.examples, detector.negatives
    tested = examples if len(examples) > 1 else []
    for fold in range(min(FOLDS, max(len(tested), len(negatives)))):
        out = tested[fold::FOLDS], negatives[fold::FOLDS]
        right, wrong = (
            [e for e in own if e not in gone] for own, gone in zip((examples, negatives), out, strict=True)
        )
        matcher, _ = method.learn(detector.model, right, wrong, limits(detector.box, detector.rate), out[0])
        yield matcher, _some(out[0]), _some(out[1])


def _some(sounds: Sequence[Example]) -> Sequence[Example]:
    return sounds[:: 1 + max(0, len(sounds) - 1) // TRIED_IN_A_FOLD]


def _search(matcher: Matcher, samples: Samples) -> list[Match]:
    return list(matches([matcher], [samples[None]]))


def _score(sound: Example, found: Sequence[Match]) -> float:
    def hits(match: Match) -> bool:
        shared = min(match.end, sound.end) - max(match.start, sound.start)
        return shared > LEAST_IOU * (max(match.end, sound.end) - min(match.start, sound.start))

    return max((match.score for match in found if hits(match)), default=0)


def _strays(
    example: Example, found: Sequence[Match], detector: "Detector", known: Sequence[tuple[str, float, float]]
) -> list[tuple[str, float, float]]:
    """The events around an example that touch no mark. Neighbours share audio, so some are `known`."""
    marks = [(each.source, each.onset, each.offset) for each in (*detector.examples, *detector.negatives)]
    taken = [(onset, offset) for source, onset, offset in (*marks, *known) if source == example.source]
    spans = ([(example.origin + at) / detector.rate for at in (each.start, each.end)] for each in found)
    return [
        (example.source, start, end)
        for start, end in spans
        if not any(onset < end and start < offset for onset, offset in taken)
    ]


def _advice(
    scores: dict[Example, float],
    strays: Sequence[tuple[str, float, float]],
    confused: float,
    on_stock: int,
    threshold: float,
) -> str:
    """Against the commonest kind of error."""
    if not scores:
        return "more examples, from other recordings."
    missed = sum(score < threshold for score in scores.values()) / len(scores)
    unmarked = len(strays) / len(scores)
    if missed and missed >= max(unmarked, confused):
        worst = min(scores, key=scores.__getitem__)
        return f"more examples like the one at {worst.onset:.2f} s of {worst.source}, if that is the sound."
    if unmarked and unmarked >= confused:
        source, onset, _ = strays[0]
        return f"marking the events nearby, as at {onset:.2f} s of {source}, as this sound or as another."
    if confused:
        return "checking that the negatives do not hold the sound, and then giving more like them."
    if on_stock:
        return "negatives: recordings of talk and of the background where it will listen."
    return "reviewing its events on other recordings, which may vary more than the examples do."


@cache
def _speech() -> Samples:
    return read(SPEECH)


def _noise(length: int) -> Samples:
    """White, pink and brown in turn, swelling and fading."""
    random, part = np.random.default_rng(0), length // 3
    spectrum = np.fft.rfft(random.normal(size=part))
    colours = [
        np.fft.irfft(spectrum / (1 + np.arange(len(spectrum))) ** slope, part) for slope in (0, 0.5, 1)
    ]
    swell = np.exp(np.interp(np.linspace(0, 29, 3 * part), range(30), random.normal(size=30) / 2))
    return (0.02 * swell * np.concatenate([each / each.std() for each in colours])).astype(np.float32)

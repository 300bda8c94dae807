import subprocess
import sys

import numpy as np
import pytest

from earmark.listening.audio.encode import write
from earmark.listening.audio.mel import RATE
from earmark.listening.detection.detector import Detector
from earmark.listening.detection.enrol import enroll
from earmark.listening.detection.live import LiveSearch
from earmark.listening.detection.margin.search import restore
from earmark.listening.detection.search import matches
from earmark.listening.labels.event import Event

PITCHES = [300, 2_200, 600, 4_000, 1_100]
SECONDS = 2.5


def scene(seconds, *tunes):
    """Faint noise, with each (onset, pitches) played over it."""
    samples = 0.003 * np.random.default_rng(int(100 * seconds)).standard_normal(int(seconds * RATE))
    for onset, pitches in tunes:
        phase = 2 * np.pi * np.cumsum(np.repeat(pitches, RATE // 2)) / RATE
        samples[int(onset * RATE) :][: len(phase)] += 0.3 * np.sin(phase)
    return samples.astype(np.float32)


@pytest.fixture(scope="module")
def detector(packaged):
    examples = [scene(4 + onset, (onset, PITCHES)) for onset in (0.5, 1.0, 1.7)]
    return enroll(examples, name="tune", method="margin", model=packaged.model, rate=RATE)


@pytest.fixture(scope="module")
def recording():
    """The tune alone, backwards, and twice in a row."""
    return scene(22, (2.1, PITCHES), (8, PITCHES[::-1]), (14, PITCHES), (14 + SECONDS, PITCHES))


def bounds(events):
    return [(event.onset, event.offset) for event in events]


def test_it_ranks_the_tune_above_its_notes_in_another_order(detector, recording):
    np.testing.assert_allclose(bounds(detector.examples), [(0.5, 3), (1, 3.5), (1.7, 4.2)], atol=0.05)
    ranked = sorted(detector.detect(recording, rate=RATE, threshold=0), key=lambda event: -event.score)
    np.testing.assert_allclose(sorted(bounds(ranked[:3])), [(2.1, 4.6), (14, 16.5), (16.5, 19)], atol=0.32)
    assert ranked[2].score > 0.5


def test_a_steady_sound_is_not_its_own_negative(packaged):
    examples = [scene(4 + onset, (onset, [800] * 4)) for onset in (0.5, 1.0, 1.7)]
    detector = enroll(examples, name="tone", method="margin", model=packaged.model, rate=RATE)
    best = max(detector.detect(scene(9, (3.3, [800] * 4)), rate=RATE), key=lambda event: event.score)
    np.testing.assert_allclose((best.onset, best.offset), (3.3, 5.3), atol=0.32)


@pytest.mark.parametrize("samples", [np.zeros(10 * RATE, np.float32), scene(10), scene(0.05)])
def test_it_finds_nothing_in_silence_or_noise(detector, samples):
    assert detector.detect(samples, rate=RATE) == []


@pytest.mark.parametrize("chunks", [200, 3])
def test_every_match_is_the_same_however_the_recording_is_cut(detector, recording, chunks):
    whole, live = (
        list(matches([detector.matcher], [recording[None]])),
        LiveSearch([detector.matcher], RATE, 0.5),
    )
    cut = [match for chunk in np.array_split(recording, chunks) for match in live.feed(chunk[None])]
    cut += live.close()
    assert [match[:3] for match in cut] == [match[:3] for match in whole] != []
    assert [match.score for match in cut] == pytest.approx([match.score for match in whole], abs=1e-3)


def test_marked_examples_keep_their_bounds_and_an_odd_one_is_pointed_out(packaged):
    tunes = [(1, PITCHES), (5, PITCHES), (9, [150] * 5), (13, PITCHES)]
    labels = [Event("", onset, onset + SECONDS, "tune") for onset, _ in tunes]
    detector = enroll(scene(17, *tunes), labels=labels, method="margin", model=packaged.model, rate=RATE)
    assert bounds(detector.examples) == bounds(labels)
    assert [example.disagrees for example in detector.examples] == [False, False, True, False]


def test_a_saved_detector_finds_the_same_events_without_torch(detector, recording, packaged, tmp_path):
    detector.save(tmp_path / "tune.earmark")
    write(tmp_path / "scene.wav", recording, RATE)
    code = (
        "import sys; from earmark.listening.detection.detector import Detector;"
        "events = Detector.load('tune.earmark', sys.argv[1]).detect('scene.wav');"
        "print([event.onset for event in events], 'torch' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, packaged.model], cwd=tmp_path, text=True)
    loaded = Detector.load(tmp_path / "tune.earmark", packaged.model)
    assert loaded.detect(recording, rate=RATE) == detector.detect(recording, rate=RATE)
    assert printed == f"{[event.onset for event in detector.detect(tmp_path / 'scene.wav')]} False\n"


@pytest.mark.parametrize("name", ["centre", "projection", "read_out"])
def test_weights_that_do_not_fit_together_are_refused(detector, name):
    arrays = detector.matcher.arrays()
    with pytest.raises(ValueError):
        restore(detector.model, arrays | {name: arrays[name][:-3]})

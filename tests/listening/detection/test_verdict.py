import numpy as np
import pytest

import earmark
from earmark.listening.detection.verdict import SPEECH
from fixtures.sounds import BELL, OTHER, RATE, examples_of, scene, tune

LENGTH = len(tune(BELL)) / RATE


def test_like_examples_are_found_when_left_out(bell):
    verdict = bell.verdict
    assert (verdict.found, verdict.left_out, verdict.on_unmarked, verdict.weak) == (3, 3, 0, False)
    assert "when left out: 3 of 3" in str(verdict)


def test_marks_on_nothing_but_background_get_a_warning():
    marks = [earmark.Event("", at, at + 0.3, "") for at in (3, 6, 9, 12, 15)]
    with pytest.warns(earmark.EarmarkWarning, match="'nothing' looks weak"):
        detector = earmark.enroll([scene(17)], name="nothing", labels=marks, rate=RATE)
    assert detector.verdict.weak


def test_the_example_that_the_others_miss_is_named():
    odd = np.random.default_rng(0).normal(0, 0.05, len(tune(BELL))).astype(np.float32)
    audio = scene(26, [(3, tune(BELL)), (9, odd), (15, tune(BELL)), (21, tune(BELL))])
    marks = [earmark.Event("", at, at + LENGTH, "") for at in (3, 9, 15, 21)]
    verdict = earmark.enroll([audio], labels=marks, rate=RATE, check=False).verdict
    assert (verdict.found, verdict.left_out) == (3, 4)
    assert "the one at 9.00 s" in verdict.advice


def test_a_negative_that_is_the_sound_itself_is_counted_because_it_is_left_out(bell):
    shown = earmark.enroll(examples_of(tune(OTHER), 2), rate=RATE, check=False).examples
    verdicts = [
        type(bell).learn("bell", "match", RATE, None, bell.examples[:2], negatives, bell.model).verdict
        for negatives in (bell.examples[2:], shown)
    ]
    assert [(each.on_negatives, each.negatives) for each in verdicts] == [(1, 1), (0, 2)]
    assert verdicts[0].weak


def test_a_piece_of_the_stock_speech_fires_on_it_and_one_example_is_not_judged():
    mark = earmark.Event(str(SPEECH), 0.3, 1.0, "")
    verdict = earmark.enroll([SPEECH], labels=[mark]).verdict
    assert verdict.on_speech > 0
    assert (verdict.expected_f1, verdict.weak) == (None, False)
    assert str(verdict).startswith("Verdict: unknown")

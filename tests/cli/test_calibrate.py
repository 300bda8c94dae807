import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import earmark as package
from earmark.listening.detection.calibration import Calibration, calibration_for
from earmark.listening.labels.effort import read_effort
from earmark.listening.labels.read import Labels
from earmark.listening.review.sample import sample

HEADER = "file,onset,offset,label,score,sample_weight,verdict"
LINE = "calibrate trill.earmark --labels reviewed.csv --precision 0.95"


def review(*groups, label="trill"):
    """groups: (count, score, weight, verdict)."""
    cells = [rest for count, *rest in groups for _ in range(count)]
    rows = [f"dawn.wav,{n},{n + 0.5},{label},{','.join(map(str, rest))}" for n, rest in enumerate(cells)]
    Path("reviewed.csv").write_text("\n".join([HEADER, *rows]))


def stored():
    return package.Detector.load("trill.earmark").calibration


def test_the_lowest_threshold_that_gives_the_precision_is_stored_with_its_interval(earmark):
    review((30, 0.95, 1, "confirmed"), (10, 0.35, 1, "confirmed"), (10, 0.25, 1, "rejected"))
    (row,) = earmark(LINE).rows
    # Wilson's lower bound for 40 of 40 is 40 / (40 + 1.645 ** 2).
    assert list(row.values()) == ["trill", "0.3500", "1.0000", "0.9366", "1.0000", "40"]
    assert stored().threshold == 0.35


def test_an_answer_counts_for_as_many_detections_as_it_stands_for(earmark):
    for weight, threshold in ((1, 0.65), (30, 0.95)):
        review((60, 0.95, 1, "confirmed"), (4, 0.65, weight, "confirmed"), (1, 0.65, weight, "rejected"))
        earmark(LINE)
        assert stored().threshold == threshold


def test_nothing_is_assumed_of_scores_without_answers(earmark):
    review((40, 0.95, 1, "confirmed"), (9, 0.75, 1, "unreviewed"), (9, 0.55, 1, "confirmed"))
    earmark(LINE)
    assert stored().threshold == 0.95


def test_it_says_how_many_more_answers_it_needs_and_so_many_are_enough(earmark):
    review((10, 0.95, 1, "confirmed"))
    done = earmark(LINE)
    assert (done.status, done.out, stored()) == (1, "", None)
    more = int(re.search(r"needs about (\d+) more answers", done.err)[1])
    for count, status in ((more - 1, 1), (more, 0)):
        review((10 + count, 0.95, 1, "confirmed"))
        assert earmark(LINE).status == status


@pytest.mark.parametrize(
    ("label", "options", "cause"),
    [
        ("trill", "", "no threshold gives a precision of 0.95"),
        ("owl", "", "no event of that label has a score"),
        ("trill", "--precision 95", "between 0 and 1"),
        ("trill", "--labels found.csv", "has no answers"),
        ("trill", "dawn.wav", "is not a .earmark file"),
    ],
)
def test_what_cannot_be_calibrated_is_left_as_it_was(earmark, label, options, cause):
    review((30, 0.95, 1, "confirmed"), (30, 0.95, 1, "rejected"), label=label)
    Path("found.csv").write_text("file,onset,offset,label,score\ndawn.wav,1,2,trill,0.9")
    before, done = Path("trill.earmark").read_bytes(), earmark(f"{LINE} {options}")
    assert (done.status, Path("trill.earmark").read_bytes()) == (1, before)
    assert cause in done.err


def test_answers_that_a_detector_has_learnt_from_do_not_calibrate_it(earmark):
    review((4, 0.95, 1, "confirmed"))
    earmark("enroll trill.earmark --labels reviewed.csv -o new/trill.earmark")
    assert "review a fresh sample" in earmark("calibrate new --labels reviewed.csv").err


def test_detect_uses_the_threshold_for_as_long_as_the_scores_stay_the_same(earmark):
    detector = package.Detector.load("trill.earmark")
    replace(detector, calibration=Calibration(1.0, 1.0, 0.9, 1.0, 30)).save("trill.earmark")
    earmark("detect trill.earmark dawn.wav -o found.csv")
    assert (package.read_events("found.csv"), read_effort(Path("found.effort.csv"))[0].threshold) == ([], 1)
    assert len(earmark("detect trill.earmark dawn.wav --threshold 0.5").rows) == 2
    earmark("enroll trill.earmark -o same.earmark")
    assert "threshold is dropped" in earmark("enroll trill.earmark dawn.wav -o new.earmark").err
    assert [package.Detector.load(f"{name}.earmark").threshold for name in ("same", "new")] == [1, 0.5]


def test_a_sample_gives_about_the_precision_that_was_asked_for():
    random, precisions = np.random.default_rng(0), []
    for _ in range(40):
        scores = random.beta(0.8, 0.4, 1_000)
        right = random.random(1_000) < scores
        events = {package.Event("a", n, n + 1, "x", score): right[n] for n, score in enumerate(scores)}
        drawn = sample(events, 150)
        answers = ([event for event in drawn if events[event] == verdict] for verdict in (True, False))
        found = calibration_for(Labels(Path("a"), *answers, is_review=True, weights=drawn), "x", 0.9, [])
        precisions.append((right[scores >= found.threshold].mean(), found.low))
    true, low = np.transpose(precisions)
    assert true.mean() == pytest.approx(0.9, abs=0.02)
    assert (true >= low).mean() >= 0.9

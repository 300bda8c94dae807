from dataclasses import replace

import numpy as np
import pytest

from earmark.listening.detection.competition import Claim, Competition
from earmark.listening.detection.scan import Stream, scan
from earmark.listening.labels.event import Event
from fixtures.sounds import BELL, RATE, scene, tune


def rival(detector, name, group="survey"):
    """The same sound, as if it had been marked in other recordings under another label."""
    examples = [replace(each, source=name) for each in detector.examples]
    return replace(detector, name=name, group=group, examples=examples)


def claim(detector, onset, offset, score, band=(1_000, 4_000)):
    return Claim(
        detector, Event("", onset, offset, "ab"[detector], score, *band), score, (onset + offset) / 2
    )


def labels(detectors, claims, threshold=None):
    (competition := Competition(detectors, threshold)).add(claims)
    return "".join(event.label for event in competition.winners())


@pytest.mark.parametrize(
    ("other", "kept"),
    [
        (claim(1, 1.05, 2.05, 0.7), "a"),
        (claim(1, 1.05, 2.05, 0.95), "b"),
        (claim(1, 1.4, 2.4, 0.7), "ab"),
        (claim(1, 1.3, 1.7, 0.7), "ab"),
        (claim(1, 1, 2, 0.7, (3_500, 7_000)), "ab"),
    ],
    ids=["worse", "better", "overlapping", "within", "in another band"],
)
def test_one_sound_gets_one_label_and_two_that_overlap_both_stay(bell, other, kept):
    assert labels([rival(bell, "a"), rival(bell, "b")], [claim(0, 1, 2, 0.9), other]) == kept


def test_only_those_enrolled_together_and_never_marked_together_compete(bell):
    claims, first = [claim(0, 1, 2, 0.9), claim(1, 1, 2, 0.8)], rival(bell, "a")
    assert labels([first, rival(bell, "b", group="another")], claims) == "ab"
    assert labels([rival(bell, name, group="") for name in "ab"], claims) == "ab"
    assert labels([first, replace(first, name="b")], claims) == "ab"


def test_a_stream_holds_an_event_until_its_rival_has_passed_it(bell):
    competition = Competition([rival(bell, "a"), rival(bell, "b")], None)
    competition.add([claim(0, 1, 2, 0.7)])
    assert competition.winners({0: 3, 1: 1.5}) == []
    assert [number for number, _ in competition.awaited()] == [1]
    competition.add([claim(1, 1.1, 2.1, 0.9)])
    assert [event.label for event in competition.winners({0: 3, 1: 3})] == ["b"]


def test_a_file_and_a_stream_agree_on_the_winners(bell):
    detectors, audio = [rival(bell, "a"), rival(bell, "b")], scene(9, [(1, tune(BELL)), (5, tune(BELL))])
    stream = Stream(detectors, RATE)
    live = [event for chunk in np.split(audio, 90) for event in stream.feed(chunk)]
    for events in (live, scan(detectors, audio, rate=RATE)):
        assert [(event.label, round(event.onset)) for event in events] == [("b", 1), ("b", 5)]

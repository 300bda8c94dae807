import numpy as np
import pytest

from earmark.errors import EarmarkError
from earmark.listening.audio.encode import write
from earmark.listening.detection.enrol import enroll
from earmark.listening.labels.event import Event
from fixtures.sounds import BELL, OTHER, RATE, examples_of, scene, tune, unmet

LENGTH = len(tune(BELL)) / RATE
NEARLY = [*BELL[:6], 349, 988]


def spans(detector):
    return [time for example in detector.examples for time in (example.onset, example.offset)]


def test_the_sound_is_located_in_each_example_despite_a_louder_stray_noise():
    examples = [scene(7, [(2 + n / 2, tune(BELL))], n) for n in range(3)]
    examples[1][4_000:9_000] += np.random.default_rng(0).normal(0, 0.4, 5_000)
    expected = [time for n in range(3) for time in (2 + n / 2, 2 + n / 2 + LENGTH)]
    assert spans(enroll(examples, rate=RATE)) == pytest.approx(expected, abs=0.15)


@unmet("the locator takes the clatter in")
def test_a_short_sound_is_cut_out_of_a_clatter_that_adjoins_it():
    call = tune(BELL[:2], beat=0.2)
    examples = [scene(6, [(3, call)], n) for n in range(3)]
    for n in (1, 2):
        clatter = np.random.default_rng(n).normal(0, 0.1, (14, 1_600)) * np.exp(-np.arange(1_600) / 400)
        examples[n] += scene(6, [(1.6 if n == 1 else 3.4, clatter.ravel())], noise=0)
    assert spans(enroll(examples, rate=RATE)) == pytest.approx([3, 3.4] * 3, abs=0.15)


def test_a_rest_within_the_sound_does_not_split_it():
    sound = np.concatenate([tune(BELL[:4]), np.zeros(12_000, np.float32), tune(BELL[4:])])
    assert spans(enroll(examples_of(sound), rate=RATE))[:2] == pytest.approx([1, 1.75 + LENGTH], abs=0.15)


@pytest.mark.parametrize("sound", [tune(BELL), tune([2_000, 3_000], beat=0.03)], ids=["tune", "60 ms"])
def test_one_tightly_cut_example_is_enough(sound):
    detector = enroll([sound], rate=RATE)
    events = detector.detect(scene(9, [(2, tune(OTHER)), (6, sound)]), rate=RATE)
    assert [event.onset for event in events] == pytest.approx([6], abs=0.1)


@pytest.mark.parametrize("error", [6, pytest.param(0.2, marks=unmet("its onset is placed seconds late"))])
def test_an_example_may_last_half_a_minute(error):
    notes = 330 * 2 ** (np.random.default_rng(0).integers(18, size=(2, 136)) / 12)
    detector = enroll(examples_of(tune(notes[0]), count=2), rate=RATE)
    (event,) = detector.detect(scene(70, [(2, tune(notes[1])), (36, tune(notes[0], beat=0.23))]), rate=RATE)
    assert (event.onset, event.offset) == pytest.approx((36, 36 + 136 * 0.23), abs=error)


def test_there_may_be_a_hundred_examples():
    detector = enroll([scene(3, [(0.5, tune(BELL, 0.2 + n / 2_500))], n) for n in range(100)], rate=RATE)
    assert [example.onset for example in detector.examples] == pytest.approx([0.5] * 100, abs=0.15)
    events = detector.detect(scene(9, [(2, tune(OTHER)), (6, tune(BELL))]), rate=RATE)
    assert [event.onset for event in events] == pytest.approx([6], abs=0.1)


def test_the_example_that_is_another_sound_is_pointed_out_and_does_no_harm():
    detector = enroll([*examples_of(tune(BELL)), scene(5, [(1, tune(OTHER))])], rate=RATE)
    assert [example.disagrees for example in detector.examples] == [False, False, False, True]
    events = detector.detect(scene(9, [(2, tune(OTHER)), (6, tune(BELL))]), rate=RATE)
    assert [round(event.onset) for event in events] == [6]


def test_negatives_teach_it_to_pass_over_a_near_miss(bell):
    audio = scene(10, [(2, tune(NEARLY)), (6, tune(BELL))], seed=8)
    taught = enroll(examples_of(tune(BELL)), negatives=[scene(6, [(2, tune(NEARLY))], 9)], rate=RATE)
    assert [round(event.onset) for event in bell.detect(audio, rate=RATE)] == [2, 6]
    assert [round(event.onset) for event in taught.detect(audio, rate=RATE)] == [6]


def test_a_review_adds_to_what_a_detector_was_shown(bell, tmp_path):
    path = tmp_path / "day.wav"
    write(path, scene(10, [(2, tune(NEARLY)), (6, tune(BELL))]), RATE)
    wrong, right = bell.detect(path)
    better = enroll([path], labels=[right], rejected=[wrong], start=bell)
    assert (len(better.examples), len(better.negatives)) == (4, 1)
    assert [round(event.onset) for event in better.detect(path)] == [6]


def test_faint_examples_added_later_do_not_make_it_fire_on_other_tunes(bell):
    times = range(2, 20, 3)
    audio = scene(21, [(at, tune(BELL)) for at in times], noise=0.9)
    marks = [Event("", at, at + LENGTH, "bell") for at in times]
    better = enroll([audio], labels=marks, start=bell, rate=RATE)
    events = better.detect(scene(9, [(2, tune(OTHER)), (6, tune(BELL))]), rate=RATE)
    assert [round(event.onset) for event in events] == [6]


def test_a_review_enrolled_again_counts_once_with_its_latest_verdicts(bell, tmp_path):
    write(path := tmp_path / "day.wav", scene(10, [(2, tune(NEARLY)), (6, tune(BELL))]), RATE)
    first, second = (Event(str(path), at, at + LENGTH, "bell") for at in (2, 6))
    once = enroll([path], labels=[second], rejected=[first], start=bell)
    twice = enroll([path], labels=[second], rejected=[first], start=once)
    changed = enroll([path], labels=[first], start=twice)
    assert [(len(each.examples), len(each.negatives)) for each in (twice, changed)] == [(4, 1), (5, 0)]


def test_the_order_of_the_examples_changes_nothing():
    examples = [scene(5, [(1 + n / 3, tune(BELL, 0.2 + n / 100))], n, noise=0.01 * (n + 1)) for n in range(4)]
    audio = scene(9, [(2, tune(NEARLY)), (6, tune(BELL))])
    first, second = (
        enroll(each, rate=RATE).detect(audio, rate=RATE, threshold=0) for each in (examples, examples[::-1])
    )
    assert first == second != []


def test_a_mark_is_learnt_from_the_channel_that_it_names():
    audio = np.stack([scene(5, [(2, tune(OTHER))]), scene(5, [(2, tune(BELL) / 3)], 1)])
    detector = enroll([audio], labels=[Event("", 2, 2 + LENGTH, "bell", channel=2)], rate=RATE)
    events = detector.detect(scene(9, [(2, tune(OTHER)), (6, tune(BELL))]), rate=RATE)
    assert [round(event.onset) for event in events] == [6]


def test_instances_left_unmarked_are_not_taken_for_negatives():
    times = [1, 4, 7, 10, 13]
    audio = scene(16, [(at, tune(BELL)) for at in times])
    marks = [Event("", at, at + LENGTH, "bell") for at in (1, 13)]
    found = enroll([audio], labels=marks, rate=RATE).detect(audio, rate=RATE)
    assert [round(event.onset) for event in found] == times


@pytest.mark.parametrize(
    ("examples", "options", "message"),
    [
        ([], {}, "no example"),
        ([np.zeros(RATE)], {}, "array 1: the example is silent"),
        ([tune(BELL)[:10]], {}, "too short"),
        ([scene(121)], {}, "may last 120 s"),
        ([scene(60, [(5, tune(BELL * 28))])], {}, "more than the limit of 40 s"),
        (b"RIFF", {}, "not bytes"),
        ([(each for each in [0.1])], {}, "not generator"),
        ([tune(BELL)], {"band": (900, 300)}, "a lower and a higher frequency"),
        ([tune(BELL)], {"band": (9_000, 12_000)}, "nothing above 8,000 Hz"),
        ([tune(BELL)], {"rate": None}, "sample rate"),
        ([tune(BELL)], {"method": "best"}, "choose match or margin"),
        ([tune(BELL)], {"labels": [Event("", 1, 1, "x")]}, "has no length"),
        ([tune(BELL)], {"labels": [Event("", 9, 10, "x")]}, "past its end"),
        ([tune(BELL)], {"labels": [Event("lost.wav", 0, 1, "x")]}, r"lost\.wav: is in the labels"),
    ],
)
def test_bad_examples_are_refused_with_the_cause(examples, options, message):
    with pytest.raises(EarmarkError, match=message):
        enroll(examples, **{"rate": RATE} | options)

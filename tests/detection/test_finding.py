from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from earmark.audio.decode import conform
from earmark.detection.enrol import enroll
from earmark.detection.learning import learn_kind
from earmark.detection.scan import matches, scan
from earmark.errors import EarmarkWarning
from earmark.labels.event import Event
from earmark.runtime.hearing import BLOCK, LIVE_BLOCK
from fixtures.sounds import BELL, OTHER, RATE, examples_of, scene, tune

LENGTH = len(tune(BELL)) / RATE


def onsets(detector, audio, rate=RATE):
    return [event.onset for event in detector.detect(audio, rate=rate)]


def rasp(seed):
    """Bursts of noise that share a colour and nothing else."""
    random = np.random.default_rng(seed)
    time = np.arange(int(random.uniform(0.4, 1.2) * RATE)) / RATE
    pulses = np.sin(np.pi * random.uniform(4, 9) * time + random.uniform(0, 3)) ** 2
    return (0.1 * np.diff(random.normal(size=len(time) + 1)) * pulses).astype(np.float32)


def bark(seed):
    """A buzz of 0.6 s that starts at once and dies away, at a pitch of its own."""
    time, pitch = np.arange(int(0.6 * RATE)) / RATE, np.random.default_rng(seed).uniform(250, 400)
    buzz = sum(np.sin(2 * np.pi * n * pitch * time * (1 - time / 4)) / n for n in range(1, 12))
    return (0.3 * buzz * np.exp(-4 * time)).astype(np.float32)


def as_a_kind(sound, seconds=4):
    """A detector of four instances that goes by kind, whichever way enrolment would have chosen."""
    found = enroll([scene(seconds, [(1.5, sound(n))], n) for n in range(4)], rate=RATE)
    kind = learn_kind(found.model, [example.sight(found.model) for example in found.examples], [])
    return replace(found, matcher=kind.matcher)


@pytest.fixture(scope="module")
def kinds():
    """Finds any rasp by kind, and a hum as a steady sound."""
    return SimpleNamespace(rasps=as_a_kind(rasp), hum=enroll([hum(8, n) for n in range(3)], rate=RATE))


def hum(seconds, seed):
    time = np.arange(seconds * RATE) / RATE
    drone = sum(np.sin(2 * np.pi * n * (150 + seed) * time + n) / n for n in range(1, 30))
    return scene(seconds, [(0, 0.05 * drone)], seed, noise=0.02)


def test_a_tune_is_found_among_others_and_not_when_scrambled(bell):
    scrambled = [BELL[n] for n in (5, 3, 0, 4, 7, 2, 6, 1)]
    placed = [(2, tune(OTHER)), (6, tune(BELL)), (10, tune(scrambled)), (14, tune(BELL, beat=0.24) / 10)]
    first, second = bell.detect(scene(18, placed), rate=RATE)
    assert (first.onset, first.offset, second.onset) == pytest.approx((6, 6 + LENGTH, 14), abs=0.1)
    assert first.label == "bell" and 1 > first.score > second.score >= 0.5


@pytest.mark.parametrize("gap", [0, -0.5])
def test_back_to_back_and_overlapping_events_stay_apart(bell, gap):
    times = [2, 2 + LENGTH + gap]
    assert onsets(bell, scene(8, [(at, tune(BELL)) for at in times])) == pytest.approx(times, abs=0.15)


@pytest.mark.parametrize("gap", [0.05, 0, -0.15])
def test_back_to_back_and_overlapping_instances_of_a_kind_stay_apart(gap):
    times = [2 + n * (0.6 + gap) for n in range(3)]
    audio = scene(6, [(at, bark(10 + n)) for n, at in enumerate(times)])
    assert onsets(as_a_kind(bark), audio) == pytest.approx(times, abs=0.1)


def test_a_kind_whose_examples_have_two_parts_is_not_cut_between_them():
    def twice(seed):
        return np.concatenate([bark(seed), bark(seed + 50)])

    assert onsets(as_a_kind(twice, 5), scene(6, [(2, twice(9))])) == pytest.approx([2], abs=0.1)


def test_a_repetitive_tune_is_one_event():
    notes = [880, 659, 523, 659] * 4
    detector = enroll(examples_of(tune(notes)), rate=RATE)
    assert onsets(detector, scene(12, [(5, tune(notes))])) == pytest.approx([5], abs=0.1)


def test_nothing_is_found_in_silence_or_noise(bell, kinds):
    for detector in bell, kinds.hum:
        assert onsets(detector, np.zeros(10 * RATE, np.float32)) == []
    assert onsets(bell, scene(30, noise=0.1)) == []


def test_a_recording_may_be_the_sound_alone_or_far_shorter(bell):
    assert onsets(bell, tune(BELL)) == pytest.approx([0], abs=0.1)
    assert onsets(bell, tune(BELL)[:800]) == []


def test_a_steady_sound_is_one_long_event(kinds):
    (event,) = kinds.hum.detect(scene(30, [(8, hum(12, 5))]), rate=RATE)
    assert (event.onset, event.offset) == pytest.approx((8, 20), abs=1)


@pytest.mark.parametrize("seed", range(2))
def test_matches_do_not_depend_on_how_the_audio_is_cut(bell, kinds, seed):
    random = np.random.default_rng(seed)
    sounds = [tune(BELL), tune(OTHER), rasp(seed), rasp(9), hum(6, 7), tune(BELL), rasp(10)]
    audio = scene(24, [(random.uniform(0, 18), sound) for sound in sounds], seed)
    matchers = [bell.matcher, kinds.rasps.matcher, kinds.hum.matcher]
    chunks = np.split(audio, np.sort(random.integers(len(audio), size=60)))
    whole, cut = (sorted(matches(bell.model, matchers, *how)) for how in (([audio], BLOCK), (chunks, 5)))
    assert {index for index, _ in whole} == {0, 1, 2}
    assert [(index, match.span) for index, match in cut] == [(index, match.span) for index, match in whole]
    assert [match.score for _, match in cut] == pytest.approx([match.score for _, match in whole], abs=1e-3)


@pytest.mark.parametrize("onset", [2, 2.2, 2.45, 2.7])
def test_a_live_event_is_settled_within_a_second_of_its_end(bell, kinds, onset):
    for detector, sound in (bell, tune(BELL)), (kinds.rasps, rasp(7)), (kinds.hum, hum(4, 5)):
        arrived, chunks = [], np.split(scene(9, [(onset, sound)]), 450)
        stream = (arrived.append(len(chunk)) or chunk for chunk in chunks)
        found = matches(bell.model, [detector.matcher], stream, LIVE_BLOCK)
        (delay,) = [(sum(arrived) - len(sound)) / RATE - onset for _, each in found if each.evidence > 0]
        assert delay < 1


def test_several_detectors_share_one_pass(bell):
    other = enroll(examples_of(tune(OTHER)), name="other", rate=RATE)
    events = scan([bell, other], scene(9, [(1, tune(OTHER)), (5, tune(BELL))]), rate=RATE)
    assert {(event.label, round(event.onset)) for event in events} == {("other", 1), ("bell", 5)}


def test_a_call_is_told_from_its_neighbour_in_a_recording_that_lacks_its_loudest_part():
    def call(low):
        return 0.2 * tune([low, 1.2 * low], beat=0.06) + tune([5_000, 6_000], beat=0.06)

    taught = scene(14, [(1 + n, call(1_500 if n % 2 == 0 else 2_300)) for n in range(11)])
    detector = enroll(
        [taught], labels=[Event("", at, at + 0.12, "call") for at in (1, 3, 5, 7, 9, 11)], rate=RATE
    )
    audio = scene(6, [(1, call(2_300)), (3, call(1_500)), (4, call(2_300))], seed=1)
    assert onsets(detector, conform(audio, RATE, 8_000), 8_000) == pytest.approx([3], abs=0.05)


def test_a_recording_that_cannot_hold_the_sound_gets_a_warning_and_no_events():
    detector = enroll(examples_of(0.3 * np.sin(2 * np.pi * 5_500 / RATE * np.arange(8_000))), rate=RATE)
    with pytest.warns(EarmarkWarning, match="sample rate may be too low"):
        assert onsets(detector, scene(20, rate=8_000), 8_000) == []


def test_a_sound_above_the_band_is_heard_slowed_down():
    rate = 192_000
    call, rival = (tune([60 * note for note in notes], beat=0.02, rate=rate) for notes in (BELL, OTHER))
    detector = enroll([scene(0.6, [(0.2, call)], n, rate=rate) for n in range(3)], rate=rate)
    assert detector.rate == 128_000
    found = onsets(detector, scene(3, [(1, rival), (2, call)], rate=rate), rate)
    assert found == pytest.approx([2], abs=0.02)

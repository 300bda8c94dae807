from types import SimpleNamespace

import numpy as np
import pytest

from earmark.errors import EarmarkWarning
from earmark.listening.audio.decode import conform
from earmark.listening.detection.enrol import enroll
from earmark.listening.detection.live import LiveSearch
from earmark.listening.detection.scan import scan
from earmark.listening.detection.search import matches
from earmark.listening.labels.event import Event
from fixtures.sounds import BELL, OTHER, RATE, examples_of, scene, tune, unmet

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
    return enroll([scene(seconds, [(1.5, sound(n))], n) for n in range(4)], rate=RATE)


@pytest.fixture(scope="module")
def kinds():
    """Detectors of any rasp, and of a steady hum."""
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
    assert first.label == "bell" and all(0.9 < each.score < 1 for each in (first, second))


@pytest.mark.parametrize("gap", [0, -0.5])
def test_back_to_back_and_overlapping_events_stay_apart(bell, gap):
    times = [2, 2 + LENGTH + gap]
    assert onsets(bell, scene(8, [(at, tune(BELL)) for at in times])) == pytest.approx(times, abs=0.15)


@pytest.mark.parametrize(
    "gap", [0.05, 0, pytest.param(-0.15, marks=unmet("the first scores just under a half"))]
)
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


def test_a_steady_sound_that_outlasts_its_examples_is_found_once_where_it_ends(kinds):
    (event,) = kinds.hum.detect(scene(30, [(8, hum(12, 5))]), rate=RATE)
    assert 7 < event.onset < 12 and event.offset == pytest.approx(20, abs=1)


@unmet("its onset is placed late")
def test_a_steady_sound_is_one_long_event(kinds):
    (event,) = kinds.hum.detect(scene(30, [(8, hum(12, 5))]), rate=RATE)
    assert (event.onset, event.offset) == pytest.approx((8, 20), abs=1)


@pytest.mark.parametrize("seed", range(2))
def test_matches_do_not_depend_on_how_the_audio_is_cut(bell, kinds, seed):
    random = np.random.default_rng(seed)
    sounds = [tune(BELL), tune(OTHER), rasp(seed), rasp(9), hum(6, 7), tune(BELL), rasp(10)]
    audio = scene(24, [(random.uniform(0, 18), sound) for sound in sounds], seed)
    matchers = [bell.matcher, kinds.rasps.matcher, kinds.hum.matcher]
    chunks = np.split(audio[None], np.sort(random.integers(len(audio), size=60)), axis=1)
    live = LiveSearch(matchers, RATE, 0.5)
    whole = sorted(matches(matchers, [audio[None]]))
    cut = sorted([match for chunk in chunks for match in live.feed(chunk)] + live.close())
    assert {match.matcher for match in whole} == {0, 1, 2}
    np.testing.assert_allclose([match[:3] for match in cut], [match[:3] for match in whole], atol=8)
    assert [match.score for match in cut] == pytest.approx([match.score for match in whole], abs=1e-3)


def live_delay(detector, sound, onset):
    stream, chunks = detector.stream(RATE), np.split(scene(9, [(onset, sound)]), 450)
    ends = (0.02 * count for count, chunk in enumerate(chunks, 1) for _ in stream.feed(chunk))
    (delay,) = [end - len(sound) / RATE - onset for end in ends]
    return delay


@pytest.mark.parametrize("onset", [2, 2.2, 2.45, 2.7])
def test_a_live_event_is_settled_within_a_second_of_its_end(bell, kinds, onset):
    assert live_delay(bell, tune(BELL), onset) < 1
    assert live_delay(kinds.rasps, rasp(7), onset) < 1


@pytest.mark.parametrize("seconds", [2, pytest.param(1, marks=unmet("frames of 0.2 s look far ahead"))])
def test_a_long_sound_is_settled_soon_after_its_end(kinds, seconds):
    assert live_delay(kinds.hum, hum(4, 5), 2) < seconds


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
    with pytest.warns(EarmarkWarning, match="sample rate is too low"):
        assert onsets(detector, scene(20, rate=8_000), 8_000) == []


def test_a_sound_above_the_band_is_heard_slowed_down():
    rate = 192_000
    call, rival = (tune([60 * note for note in notes], beat=0.02, rate=rate) for notes in (BELL, OTHER))
    detector = enroll([scene(0.6, [(0.2, call)], n, rate=rate) for n in range(3)], rate=rate)
    assert detector.rate == 128_000
    found = onsets(detector, scene(3, [(1, rival), (2, call)], rate=rate), rate)
    assert found == pytest.approx([2], abs=0.02)


@pytest.mark.parametrize(
    ("rate", "hertz", "seconds"),
    [(8_000, 14, 3), (48_000, 30, 1), (48_000, 3_000, 0.001), (500_000, 190_000, 0.004)],
)
def test_marks_set_the_scale_and_the_band(rate, hertz, seconds):
    def beep(pitch):
        time = np.arange(round(seconds * rate)) / rate
        return 0.3 * np.sin(2 * np.pi * pitch * time) * np.hanning(len(time)) ** 0.5

    taught = scene(16 * seconds, [(n * seconds, beep(hertz)) for n in (3, 7, 12)], rate=rate)
    detector = enroll(
        [taught], labels=[Event("", n * seconds, (n + 1) * seconds, "") for n in (3, 7, 12)], rate=rate
    )
    placed = [
        (4 * seconds, beep(hertz)),
        (9 * seconds, beep(hertz * (3 if hertz < 5_000 else 0.5))),
        (15 * seconds, beep(hertz)),
    ]
    events = detector.detect(scene(20 * seconds, placed, 1, rate=rate), rate=rate)
    assert [event.onset / seconds for event in events] == pytest.approx([4, 15], abs=0.3)
    assert events[0].low_hz < hertz < events[0].high_hz


@pytest.mark.parametrize("given_as", ["box", "band"])
def test_louder_sound_outside_the_band_is_neither_learnt_nor_in_the_way(given_as):
    quiet, loud = tune([3_000, 3_400], beat=0.2) / 10, tune([500, 700], beat=0.2)
    taught = [scene(4, [(1.5, quiet), (1.5 + n / 20, loud)], n, noise=0.001) for n in range(3)]
    marks = [Event("", 1.5, 1.9, "", low_hz=2_800, high_hz=3_600)] * 3
    detector = enroll(
        taught, rate=RATE, **{"labels": marks} if given_as == "box" else {"band": (2_800, 3_600)}
    )
    audio = scene(12, [(2, quiet), (5, loud), (8, quiet), (7.9, 4 * loud)], 5, noise=0.001)
    assert onsets(detector, audio) == pytest.approx([2, 8], abs=0.1)


def test_a_sound_that_one_channel_holds_is_found_once_with_its_channel(bell):
    left, right = (
        scene(16, [(2, tune(BELL)), (7, tune(BELL))]),
        -scene(16, [(7.01, tune(BELL)), (12, tune(BELL))], 1),
    )
    hiss = np.random.default_rng(0).normal(0, 0.4, len(left))
    events = bell.detect(np.stack([left, right, hiss]), rate=RATE)
    assert [event.onset for event in events] == pytest.approx([2, 7, 12], abs=0.1)
    assert (events[0].channel, events[2].channel) == (1, 2)

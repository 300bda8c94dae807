import numpy as np
import pytest

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import conform
from earmark.listening.detection.enrol import enroll
from earmark.listening.detection.search import Search
from earmark.listening.labels.event import Event
from fixtures.sounds import BELL, RATE, scene, tune

AUDIO = scene(9, [(1, tune(BELL)), (7.2, tune(BELL))])
CHIRP = tune([2_000, 3_000], beat=0.03)


@pytest.fixture(scope="module")
def chirp():
    marks = [Event("", at, at + 0.06, "") for at in (1, 2, 3)]
    return enroll([scene(4, [(mark.onset, CHIRP) for mark in marks])], labels=marks, rate=RATE)


def streamed(stream, audio, cuts):
    return [event for chunk in np.split(audio, cuts) for event in stream.feed(chunk)] + stream.close()


def assert_same(events, expected):
    assert [(each.label, each.channel) for each in events] == [(e.label, e.channel) for e in expected] != []
    figures = ([(each.onset, each.offset, each.score) for each in some] for some in (events, expected))
    np.testing.assert_allclose(*figures, atol=1e-3)


@pytest.mark.parametrize(("rate", "channels"), [(RATE, 1), (44_100, 1), (8_000, 2)])
def test_chunks_of_any_size_give_the_events_of_the_whole(bell, rate, channels):
    audio = np.int16(32_767 * conform(AUDIO, RATE, rate))
    if channels == 2:
        audio = np.stack([np.int16(32_767 * scene(9, seed=3, rate=rate))[: len(audio)], audio], axis=1)
    cuts = np.sort([0, 0, 1, 2, 3, *np.random.default_rng(0).integers(len(audio), size=40)])
    assert_same(
        streamed(bell.stream(rate, threshold=0.1), audio, cuts), bell.detect(audio, threshold=0.1, rate=rate)
    )


def test_a_brief_call_streams_as_from_a_file_and_within_a_second(chirp):
    audio = scene(8, [(at, CHIRP) for at in np.arange(0.5, 7, 0.37)], seed=4)
    stream = chirp.stream(RATE, threshold=0.1)
    timed = [
        (0.02 * n, event) for n, chunk in enumerate(np.split(audio, 400), 1) for event in stream.feed(chunk)
    ]
    assert_same([event for _, event in timed] + stream.close(), chirp.detect(audio, threshold=0.1, rate=RATE))
    assert max(now - event.offset for now, event in timed) < 1


def test_a_buffer_may_be_reused_and_a_channel_chosen(bell):
    stream, buffer, events = bell.stream(RATE, channel=2), np.zeros((160, 2), np.float32), []
    for chunk in AUDIO.reshape(-1, 160):
        buffer[:, 1] = chunk
        events += stream.feed(buffer)
    whole = bell.detect(np.stack([0 * AUDIO, AUDIO]), channel=2, rate=RATE)
    assert_same(events + stream.close(), whole)


def test_the_networks_run_about_twice_a_second_while_nothing_is_heard(bell, monkeypatch):
    runs, extract = [], Search.extract
    monkeypatch.setattr(Search, "extract", lambda *given: runs.append(1) or extract(*given))
    streamed(bell.stream(RATE), scene(10), 1_000)
    assert 15 < len(runs) < 30


@pytest.mark.parametrize(
    ("chunk", "cause"),
    [
        (b"\0\0", "not bytes"),
        (np.zeros((2, 800)), r"not \(sample,\) or \(sample, channel\)"),
        (np.zeros((800, 2)), "those before it had 1"),
        (np.full(800, np.nan), "NaN"),
        (np.zeros(800, np.int64), "int64"),
    ],
)
def test_a_bad_chunk_is_refused_and_the_stream_goes_on(bell, chunk, cause):
    stream = bell.stream(RATE)
    events = stream.feed(AUDIO[:30_000])
    with pytest.raises(EarmarkError, match=cause):
        stream.feed(chunk)
    assert_same(events + streamed(stream, AUDIO[30_000:], 1), bell.detect(AUDIO, rate=RATE))


def test_a_stream_needs_a_real_rate_and_ends_once(bell):
    with pytest.raises(EarmarkError, match="whole number from 1 kHz"):
        bell.stream(44.1)
    stream = bell.stream(RATE)
    assert stream.close() == stream.close() == []
    with pytest.raises(EarmarkError, match="closed"):
        stream.feed(AUDIO)

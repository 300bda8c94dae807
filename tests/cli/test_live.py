"""From a microphone to an automation."""

import io
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from earmark.listening.audio import live
from earmark.listening.audio.decode import read
from earmark.listening.labels.read import read_events
from fixtures.recordings import Trickle, save, scene


def raw(samples):
    return np.rint(32768 * samples).astype("<i2").tobytes()


@pytest.fixture
def pipe(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Trickle(data)))


def test_raw_samples_give_the_events_of_the_file_and_their_effort(earmark, pipe):
    samples = read(save(Path("a.wav"), scene(44_100), 44_100), 44_100)
    pipe(raw(samples))
    assert earmark("detect trill.earmark - --rate 44100 -o found.csv") == (0, "", "")
    onsets = [float(row["onset"]) for row in earmark("detect trill.earmark a.wav").rows]
    assert [event.onset for event in read_events("found.csv")] == onsets
    assert [(row["events"], row["hours"]) for row in earmark("summarize found.csv").rows] == [
        ("2", "0.001389")
    ]


def test_raw_samples_without_a_rate_get_advice(earmark, pipe):
    pipe(raw(scene(16_000)))
    assert "give --rate" in earmark("detect trill.earmark -").err


@pytest.mark.parametrize("channels", [0, 2], ids=["raw", "stereo WAV"])
def test_live_clips_can_be_reviewed_and_learnt_from(earmark, pipe, channels):
    samples = scene(16_000, [3.0, 6.0], seconds=8)
    for _ in range(2):
        pipe(save(Path("a.wav"), np.stack([samples] * 2, 1)).read_bytes() if channels else raw(samples))
        done = earmark("detect trill.earmark - --clips heard" + " --rate 16000" * (not channels))
    events = read_events("heard/events.csv")
    assert (done.status, len({event.file for event in events})) == (0, 4)
    start = round(16_000 * (float(done.rows[1]["onset"]) - events[3].onset))
    clip = read(Path("heard", events[3].file))[:40_000]
    # The tables round their times to a tenth of a millisecond.
    assert min(np.abs(clip - samples[start + shift :][:40_000]).max() for shift in range(-2, 3)) < 1e-4
    assert earmark("review heard/events.csv trill.earmark").status == 0
    assert earmark("enroll trill.earmark --labels heard/events.csv -o better.earmark").status == 0


def test_times_follow_the_clock_through_a_dropout_and_old_samples_are_let_go(monkeypatch):
    clock = SimpleNamespace(time=lambda: now)
    monkeypatch.setattr(live, "time", clock)
    monkeypatch.setattr(live, "KEPT_BYTES", 1)
    now, samples = 1e9, np.arange(200_000) // 1000 / 256
    stream = live.LiveInput(io.BytesIO(raw(samples)), 1000, keep=True)
    stream.read(44)
    for second in range(1, 201):
        now = 1e9 + second + 0.2 * (second % 3) + 60 * (second > 100)  # late by turns, and then a minute lost
        while stream.seconds < second:
            stream.read(round(2000 * (second - stream.seconds)))
        if second in (50, 200):
            assert stream.time_of(second).timestamp() == pytest.approx(
                1e9 + second + 60 * (second > 100), abs=1e-3
            )
    start, kept = stream.excerpt(70, 81, None)
    assert (start, set(kept), len(kept)) == (80, {80 / 256}, 1000)


def test_a_microphone_is_read_in_fewer_pieces_than_it_sends_and_a_file_without_a_pause(monkeypatch):
    clock = SimpleNamespace(now=0.0, time=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(live, "time", clock)

    class Microphone(Trickle):
        def read1(self, count=-1):
            clock.now = max(clock.now, (self.tell() + 320) / 32_000)
            return self.read(min(count, round(clock.now * 100) * 320 - self.tell()))

    def reads(pipe):
        stream = live.LiveInput(pipe, 16_000)
        pieces = list(iter(lambda: stream.read(4_096), b""))
        assert b"".join(pieces[1:]) == pipe.getvalue()
        return len(pieces)

    assert reads(Trickle(raw(scene(16_000)))) > 490 and clock.now == 0
    assert reads(Microphone(raw(scene(16_000)))) < 110


def test_the_documented_pipe_publishes_each_event_while_the_stream_runs(earmark):
    broker = shutil.which("mosquitto", path=os.environ["PATH"] + ":/usr/sbin")
    if not (broker and shutil.which("mosquitto_pub")):
        pytest.skip("Mosquitto is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    Path("broker.conf").write_text(f"listener {port} 127.0.0.1\nallow_anonymous true\n")
    where = ["-h", "127.0.0.1", "-p", str(port), "-t", "earmark/events"]

    with ExitStack() as running:

        def start(*command, **options):
            process = running.enter_context(subprocess.Popen(command, **options))
            running.callback(process.kill)
            return process

        log = start(broker, "-v", "-c", "broker.conf", stderr=subprocess.PIPE, text=True).stderr
        assert any("running" in line for line in log)
        subscriber = start("mosquitto_sub", *where, "-C", "2", "-W", "60", stdout=subprocess.PIPE)
        assert any("SUBACK" in line for line in log)
        line = ["detect", "trill.earmark", "-", "--rate", "16000", "--format", "jsonl"]
        detect = start(sys.executable, "-m", "earmark", *line, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        start("mosquitto_pub", *where, "-l", stdin=detect.stdout)
        detect.stdin.write(raw(scene(16_000, seconds=8)))
        detect.stdin.flush()
        messages = [json.loads(message) for message in subscriber.stdout]
        assert detect.poll() is None
    assert [(message["label"], round(message["onset"])) for message in messages] == [
        ("trill", 1),
        ("trill", 3),
    ]
    assert abs((datetime.fromisoformat(messages[0]["time"]) - datetime.now(UTC)).total_seconds()) < 60

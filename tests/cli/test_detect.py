import io
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from earmark.files import exclusive
from earmark.listening.audio.decode import read, sample_rate
from earmark.listening.detection.detector import Detector
from earmark.listening.labels.effort import read_effort
from earmark.listening.labels.read import read_events
from earmark.listening.survey import search
from fixtures.recordings import Trickle, save, scene

DAWN = [("dawn.wav", 1.0), ("dawn.wav", 3.2)]


def heard_as(gains, offset=0.0):
    return lambda samples: samples[:, None] * np.float32(gains) + offset


@pytest.mark.parametrize(
    ("name", "rate", "change", "options"),
    [
        ("a.wav", 16_000, heard_as([1]), {"subtype": "PCM_U8"}),
        ("a.wav", 8_000, heard_as([1]), {}),
        ("a.wav", 44_100, heard_as([1, -1]), {"subtype": "PCM_24", "format": "WAVEX"}),
        ("a.wav", 96_000, heard_as([0, 1, 1, 0]), {"subtype": "PCM_32", "format": "RF64"}),
        ("a.wav", 384_000, heard_as([1]), {"subtype": "FLOAT"}),
        ("quiet.wav", 16_000, heard_as([10 ** (-30 / 20)]), {}),
        ("offset.wav", 48_000, heard_as([1], 0.3), {}),
        ("Grüße 鳥 1.FLAC", 48_000, heard_as([1, 0]), {}),
        ("a.ogg", 44_100, heard_as([1]), {}),
        ("a.mp3", 44_100, heard_as([1, 1]), {}),
        ("a.opus", 48_000, heard_as([1]), {}),
        ("a.m4a", 44_100, heard_as([1, -1]), {}),
        ("a.mp4", 48_000, heard_as([1, 1]), {}),
    ],
    ids=lambda value: str(value) if isinstance(value, str | int) else "",
)
def test_the_same_sound_gives_the_same_events_in_any_file(earmark, name, rate, change, options):
    save(Path(name), change(scene(rate)), rate, **options)
    done = earmark("detect trill.earmark dawn.wav", name)
    assert (done.status, done.err) == (0, "")
    assert [row["file"] for row in done.rows] == ["dawn.wav", "dawn.wav", name, name]
    spans = np.array([[row["onset"], row["offset"]] for row in done.rows], float)
    np.testing.assert_allclose(spans[2:], spans[:2], atol=0.045)


def test_a_channel_is_searched_alone(earmark):
    save(Path("two.wav"), np.stack([scene(16_000, [1.0]), scene(16_000, [3.2], seed=1)], axis=1))
    assert earmark("detect trill.earmark two.wav --channel 2").places == [("two.wav", 3.2)]


@pytest.mark.parametrize("samples", [scene(16_000, [])[:800], np.zeros(32_000)], ids=["50 ms", "silence"])
def test_a_recording_without_the_sound_gives_a_header_alone(earmark, samples):
    save(Path("none.wav"), samples)
    assert earmark("detect trill.earmark none.wav") == (0, "file,onset,offset,label,score\n", "")


def test_several_detectors_report_under_their_own_names(earmark):
    earmark("enroll takes -o other.earmark --name =other")
    labels = [row["label"] for row in earmark("detect trill.earmark dawn.wav other.earmark").rows]
    assert sorted(labels) == ["'=other", "'=other", "trill", "trill"]


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.csv", "file,"), ("a.txt", ""), ("a.selections.txt", "Selection\t"), ("a.tsv", "filename\t")],
)
def test_the_outputs_name_picks_its_format_and_each_scores_against_the_truth(earmark, name, start):
    Path("truth.csv").write_text("file,onset,offset,label\ndawn.wav,1,1.6,trill\ndawn.wav,3.2,3.8,trill\n")
    assert earmark("detect trill.earmark dawn.wav -o", name) == (0, "", "")
    assert Path(name).read_text().startswith(start)
    assert earmark("score", name, "truth.csv").rows[-1]["f1"] == "1.0000"


def test_bad_files_are_named_and_the_rest_are_searched(earmark):
    Path("broken.wav").write_text("not audio")
    save(Path("nan.wav"), np.append(scene(16_000, seconds=20), np.nan), subtype="FLOAT")
    done = earmark("detect trill.earmark broken.wav absent.wav nan.wav dawn.wav")
    assert (done.status, done.places) == (1, DAWN)
    named = [line.split(": ")[1] for line in done.err.splitlines() if line.startswith("error: ")]
    assert sorted(named) == ["absent.wav", "broken.wav", "nan.wav"]


def test_an_empty_table_never_stands_for_could_not_read(earmark):
    Path("broken.wav").write_text("not audio")
    Path("found.csv").write_text("earlier results")
    assert earmark("detect trill.earmark broken.wav")[:2] == (1, "")
    assert earmark("detect trill.earmark broken.wav -o found.csv").status == 1
    assert Path("found.csv").read_text() == "earlier results"


def test_a_recording_cut_short_is_searched_with_a_warning(earmark):
    Path("dawn.wav").write_bytes(Path("dawn.wav").read_bytes()[:80_044])
    done = earmark("detect trill.earmark dawn.wav")
    assert (done.status, done.places) == (0, DAWN[:1])
    assert done.err == "warning: dawn.wav: the recording is cut short; read the 2.5 s that are there\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("detect trill.earmark dawn.wav -o dawn.wav", "dawn.wav: is also an input"),
        ("detect trill.earmark . -o takes/1.wav", "1.wav: is also an input"),
        ("detect trill.earmark dawn.wav -o trill.earmark", "trill.earmark: is also an input"),
        ("detect trill.earmark -o dawn.wav takes/1.wav", "dawn.wav: is a recording"),
        ("detect trill.earmark dawn.wav -o takes", "takes: is a folder"),
        ("detect trill.earmark dawn.wav -o dawn.wav/found.csv", "found.csv: cannot be written"),
        ("detect trill.earmark takes -o found.txt", "holds one recording"),
        ("detect trill.earmark dawn.wav --clips dawn.wav", "dawn.wav: is not a folder"),
        ("detect trill.earmark dawn.wav --model takes", "takes: not a served model"),
        ("detect absent.earmark dawn.wav", "absent.earmark: No such file"),
        ("detect trill.earmark dawn.wav -o found.json", "does not write .json files"),
        ("detect dawn.wav", "name a detector"),
        ("detect trill.earmark", "name the audio"),
        ("detect trill.earmark - dawn.wav", "searched alone"),
        ("detect trill.earmark dawn.wav --rate 16000", "a file states its own rate"),
        ("detect trill.earmark dawn.wav -o a.csv --effort a.csv", "cannot hold both"),
        ("detect trill.earmark dawn.wav --effort dawn.wav", "is also an input"),
        ("enroll takes -o many/", "give --labels"),
        ("enroll --labels a.csv --label a --label b -o a.earmark", "holds one detector"),
        ("enroll trill.earmark --labels a.csv -o ./", "is also an input"),
        ("enroll takes -o takes/1.wav", "must end in .earmark"),
        ("enroll trill.earmark takes -o trill.earmark", "is also an input"),
        ("enroll absent.wav -o a.earmark", "absent.wav: no such file"),
        ("enroll takes --negatives dawn.wav takes/1.wav -o a.earmark", "1.wav: example or negative?"),
        ("classify takes dawn.wav", "takes: needs two classes"),
        ("score dawn.wav dawn.wav", "dawn.wav: is not UTF-8 text"),
        ("review trill.earmark", "name the file of detections"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(earmark, line, cause):
    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before, done = contents(), earmark(line)
    assert (done.status, done.out, len(done.err.splitlines())) == (1, "", 1)
    assert cause in done.err
    assert contents() == before


@pytest.fixture
def stopped(earmark, monkeypatch):
    """A search of three files that Ctrl-C ended in the third. Lists the files that are scanned afterwards."""
    scan, scanned = search.scan, []

    def interrupted(detectors, path, **options):
        if path.name == "3.wav":
            raise KeyboardInterrupt
        return scan(detectors, path, **options)

    def watched(detectors, path, **options):
        scanned.append(path.name)
        return scan(detectors, path, **options)

    monkeypatch.setattr(search, "scan", interrupted)
    assert earmark("detect trill.earmark takes -o found.csv").status == 130
    assert not Path("found.csv").exists()
    monkeypatch.setattr(search, "scan", watched)
    return scanned


def test_a_stopped_search_goes_on_and_ends_as_an_unbroken_one(earmark, stopped):
    with Path("found.csv.progress").open("a") as journal:
        journal.write('\n["half a li')
    assert "2 of 3 files are already searched" in earmark("detect trill.earmark takes -o found.csv").err
    assert stopped == ["3.wav"]
    assert Path("found.csv").read_text() == earmark("detect trill.earmark takes").out
    assert sorted(path.name for path in Path().glob("*found*")) == ["found.csv", "found.effort.csv"]
    assert [(each.file, each.seconds) for each in read_effort(Path("found.effort.csv"))] == [
        (f"takes/{take}.wav", 2.5) for take in (1, 2, 3)
    ]


def test_a_changed_file_is_searched_again(earmark, stopped):
    shutil.copy("dawn.wav", "takes/1.wav")
    earmark("detect trill.earmark takes -o found.csv")
    assert sorted(stopped) == ["1.wav", "3.wav"]


@pytest.mark.parametrize("change", ["--threshold 0.4", "--channel 1", "other.earmark"])
def test_nothing_is_reused_under_other_settings(earmark, stopped, change):
    shutil.copy("trill.earmark", "other.earmark")
    earmark(f"detect trill.earmark takes -o found.csv {change}")
    assert sorted(stopped) == ["1.wav", "2.wav", "3.wav"]


def test_clips_hold_the_events_and_are_not_searched_next_time(earmark):
    for folder in ("north", "south"):
        save(Path("audio", folder, "a.flac"), scene(44_100), 44_100)
    earmark("enroll takes -o odd.earmark --name ../up")
    for _ in range(2):
        assert earmark("detect odd.earmark audio -o found.csv --clips audio/clips").status == 0
    events, clips = read_events("found.csv"), sorted(Path("audio/clips").iterdir())
    assert [clip.name for clip in clips] == [
        f"{Path(event.file).parent.name}_a_{event.onset:09.3f}s_-up.wav" for event in events
    ]
    assert (len(clips), sample_rate(clips[0])) == (4, 44_100)
    first = Detector.load("odd.earmark").detect(events[0].file)[0]  # the table rounds its times
    expected = scene(44_100)[round(first.onset * 44_100) : round(first.offset * 44_100)]
    np.testing.assert_allclose(read(clips[0], 44_100), expected, atol=1e-4)


def test_a_live_stream_prints_each_event_within_a_second_of_its_end(earmark, monkeypatch):
    pipe, printed = Trickle(save(Path("a.wav"), scene(16_000, seconds=8)).read_bytes()), []

    class Terminal(io.BytesIO):
        def write(self, line):
            printed.append((line.decode().split(","), pipe.tell() / 32_000))
            return len(line)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", io.TextIOWrapper(pipe))
        patch.setattr(sys, "stdout", io.TextIOWrapper(Terminal()))
        assert earmark("detect trill.earmark -").status == 0
    from_file = earmark("detect trill.earmark a.wav").rows
    assert [cells[:3] for cells, _ in printed[1:]] == [["stdin", r["onset"], r["offset"]] for r in from_file]
    assert [heard - float(cells[2]) < 1 for cells, heard in printed[1:]] == [True, True]


def test_ctrl_c_ends_a_live_stream_and_keeps_its_events(earmark, monkeypatch):
    class Stopped(Trickle):
        def read1(self, count=-1):
            if self.tell() > 3 * 32_000:
                raise KeyboardInterrupt
            return super().read1(count)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Stopped(Path("dawn.wav").read_bytes())))
    assert earmark("detect trill.earmark - -o found.csv").status == 0
    assert [round(event.onset) for event in read_events("found.csv")] == [1]


@pytest.mark.parametrize("output", ["", "-o found.csv"])
def test_a_stream_that_is_not_audio_gets_no_table(earmark, monkeypatch, output):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Trickle(b"not audio")))
    done = earmark(f"detect trill.earmark - {output}")
    assert (done.status, done.out, list(Path().glob("found*"))) == (1, "", [])
    assert "is not audio" in done.err


def test_ultrasound_is_learnt_found_and_slowed_down_for_review(earmark):
    for name, onsets in {"bats/1": [0.6], "bats/2": [0.8], "bats/3": [1.0], "cave": [1.0, 3.2]}.items():
        save(Path(f"{name}.wav"), scene(16_000, onsets, seed=len(name) + int(10 * onsets[0])), 384_000)
    earmark("enroll bats -o bat.earmark")
    earmark("detect bat.earmark cave.wav -o found.csv")
    assert [event.onset for event in read_events("found.csv")] == pytest.approx([1 / 24, 3.2 / 24], abs=0.006)
    assert earmark("review found.csv bat.earmark").status == 0


def test_help_and_detect_import_nothing_slow(earmark):
    script = """import sys; from earmark.cli import main
main(["--help"]); assert not {"numpy", "av", "rich", "pydantic"} & set(sys.modules)
assert main(["detect", "trill.earmark", "dawn.wav"]) == 0
assert not {"scipy", "torch", "pandas", "mlflow", "jinja2"} & set(sys.modules)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_second_search_for_one_output_is_refused(earmark):
    with exclusive(Path("found.csv")):
        done = earmark("detect trill.earmark dawn.wav -o found.csv")
    assert (done.status, "another search is writing it" in done.err) == (1, True)
    assert not list(Path().glob("*found*"))


def test_detectors_of_one_name_go_by_their_files(earmark):
    Path("old").mkdir()
    for copy in ("better.earmark", "old/trill.earmark"):
        shutil.copy("trill.earmark", copy)

    def labels(detectors):
        return {row["label"] for row in earmark(f"detect {detectors} dawn.wav").rows}

    assert labels("better.earmark") == {"trill"}
    assert labels("trill.earmark better.earmark") == {"trill", "better"}
    assert labels("trill.earmark old/trill.earmark") == {"trill.earmark", "old/trill.earmark"}


def test_namesakes_are_not_merged_in_a_dcase_file(earmark):
    save(Path("south/dawn.wav"), scene(16_000))
    done = earmark("detect trill.earmark dawn.wav south --format dcase")
    assert (done.status, done.out) == (1, "")
    assert "dawn.wav and south/dawn.wav would be one recording" in done.err


def test_a_looping_link_is_named_and_its_folder_is_searched(earmark):
    Path("takes/loop").symlink_to("loop")
    done = earmark("detect trill.earmark takes")
    assert (done.status, len(done.rows)) == (1, 3)
    assert done.err.startswith("error: takes/loop: ")

"""From one label table to counts by site and hour."""

import json
from pathlib import Path

import numpy as np
import pytest

import earmark as package
from earmark.listening.labels.effort import read_effort
from fixtures.recordings import save, scene


def whistle(rate):
    time = np.arange(round(0.4 * rate)) / rate
    return 0.2 * np.sin(np.pi * time / 0.4) * np.sin(2 * np.pi * (3400 * time - 1200 * time**2))


@pytest.fixture
def table(earmark):
    """Trills in one recording, and whistles in another."""
    save(Path("dusk.wav"), scene(16_000, sound=whistle, seed=5))
    rows = [
        "dawn.wav,1,1.6,trill",
        "dawn.wav,3.2,3.8,Trill",
        "dusk.wav,1,1.4,../whistle",
        "dusk.wav,3.2,3.6,../whistle",
    ]

    def write(*more):
        Path("a.csv").write_text("\n".join(["file,onset,offset,label", *rows, *more]))

    write()
    return write


def kept(path):
    detector = package.Detector.load(path)
    return [
        sorted((each.source, each.onset) for each in group)
        for group in (detector.examples, detector.negatives)
    ]


TRILLS, WHISTLES = ([(file, 1), (file, 3.2)] for file in ("dawn.wav", "dusk.wav"))


def test_a_table_becomes_detectors_and_a_search_becomes_counts(earmark, table):
    assert earmark("enroll --labels a.csv -o all/").status == 0
    assert kept("all/trill.earmark") == [TRILLS, WHISTLES]
    assert kept("all/-whistle.earmark") == [WHISTLES, TRILLS]
    save(Path("audio/north/20240501_055958.flac"), scene(16_000, seed=7))
    save(Path("audio/south/S4A_20240501_060000.wav"), scene(16_000, [], seconds=9))
    Path("audio/south/broken.wav").write_text("not audio")
    assert earmark("detect all audio -o found.csv").status == 1
    assert [(each.seconds, bool(each.note)) for each in read_effort(Path("found.effort.csv"))] == [
        (5, False),
        (9, False),
        (0, True),
    ]
    done = earmark("summarize found.csv --by site,hour")
    assert [
        (row["site"], row["hour"], row["events"], row["events_per_hour"])
        for row in done.rows
        if row["label"] == "trill"
    ] == [
        ("north", "5", "1", "1800.0000"),
        ("north", "6", "1", "1200.0000"),
        ("south", "6", "0", "0.0000"),
    ]
    assert [row["events"] for row in done.rows if row["label"] == "../whistle"] == ["0"] * 3
    assert "1 of 3 recordings could not be read" in done.err


@pytest.mark.parametrize("name", ["a.txt", "a.selections.txt", "a.tsv", "a.jsonl", "a.csv --format dcase"])
def test_every_format_can_be_summarized(earmark, name):
    earmark(f"detect trill.earmark dawn.wav -o {name}")
    done = earmark("summarize", name.split()[0])
    assert [(row["label"], row["events"], row["hours"]) for row in done.rows] == [("trill", "2", "0.001389")]


def test_json_lines_give_the_time_by_the_recorders_clock(earmark):
    Path("dawn.wav").rename("20240501_055958.wav")
    lines = earmark("detect trill.earmark 20240501_055958.wav takes/1.wav --format jsonl").out.splitlines()
    assert [(json.loads(line)["time"] or "")[:19] for line in lines[1:]] == ["2024-05-01T06:00:01", ""]


def test_detectors_of_one_table_get_a_verdict_each_and_keep_their_group(earmark, table):
    assert earmark("enroll --labels a.csv -o all/").err.count("Verdict: ") == 2
    earmark("enroll all/trill.earmark takes/1.wav -o better.earmark")
    earmark("enroll --labels a.csv --label trill -o alone/")
    (group,) = {each.group for each in package.load_detectors(["all", "better.earmark"])}
    assert group not in ("", package.Detector.load("alone/trill.earmark").group)


def test_only_the_labels_asked_for_are_learnt(earmark, table):
    table("dawn.wav,0.1,0.5,wind")
    earmark("enroll --labels a.csv --label TRILL --label ../whistle -o some/")
    assert sorted(path.name for path in Path("some").iterdir()) == ["-whistle.earmark", "trill.earmark"]
    assert (
        "also holds -whistle.earmark from before"
        in earmark("enroll --labels a.csv --label trill -o some").err
    )
    assert "has no label 'owl'" in earmark("enroll --labels a.csv --label trill --label owl -o none/").err
    assert not Path("none").exists()


def test_what_overlaps_the_sound_or_has_no_name_is_no_negative(earmark, table):
    table("dawn.wav,0.9,1.3,wind", "dawn.wav,2,2.5,")
    earmark("enroll --labels a.csv -o trill.earmark")
    assert kept("trill.earmark")[1] == WHISTLES


def test_bad_marks_are_skipped_and_a_label_with_no_other_is_reported(earmark, table):
    save(Path("silent.wav"), np.zeros(16_000))
    Path("broken.wav").write_text("not audio")
    bad = [
        "dawn.wav,2,2",
        "dawn.wav,2.5,2.4",
        "dawn.wav,0,99",
        "dawn.wav,7,8",
        "silent.wav,0,1",
        "broken.wav,0,1",
        "lost.wav,0,1",
    ]
    table(*(f"{row},trill" for row in bad), "dusk.wav,9,10,owl")
    done = earmark("enroll --labels a.csv -o all/")
    assert (done.status, done.err.count("skipped the mark of 'trill'")) == (1, 6)
    assert "lost.wav was not found" in done.err
    assert "error: 'owl' was not learnt: dusk.wav: the mark at 9 s lies past" in done.err
    assert kept("all/trill.earmark") == [TRILLS, WHISTLES]


def test_a_review_improves_a_folder_of_detectors(earmark, table):
    earmark("enroll --labels a.csv -o all/")
    Path("b.csv").write_text("file,onset,offset,label,verdict\ntakes/1.wav,1.8,2.4,trill,rejected\n")
    assert earmark("enroll all --labels b.csv -o better/").status == 0
    assert kept("better/trill.earmark") == [TRILLS, [*WHISTLES, ("takes/1.wav", 1.8)]]
    assert kept("better/-whistle.earmark") == kept("all/-whistle.earmark")


@pytest.mark.parametrize(("name", "form"), [("a.selections.txt", "raven"), ("a.txt", "aud-bbox")])
def test_boxes_load_in_crowsetta(earmark, name, form):
    crowsetta = pytest.importorskip("crowsetta")
    save(Path("two.wav"), np.stack([scene(16_000, []), scene(16_000, seed=1)], axis=1))
    earmark(f"detect trill.earmark two.wav -o {name}")
    loaded = crowsetta.Transcriber(format=form).from_file(name)
    boxes = loaded.to_bbox()
    assert [(box.label, round(box.onset)) for box in boxes] == [("trill", 1), ("trill", 3)]
    assert all(0 < box.low_freq < 700 and 1000 < box.high_freq < 6000 for box in boxes)
    assert form != "raven" or list(loaded.df["Channel"]) == [2, 2]

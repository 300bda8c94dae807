from datetime import date, datetime
from pathlib import Path

import pytest

import earmark
from earmark import EarmarkError, EarmarkWarning, Effort, Event
from earmark.cli import main
from earmark.listening.labels.effort import effort_lines, read_effort

EFFORT = """file,start,seconds,status,labels,threshold,note
audio/north/a.wav,2024-05-01T23:30:00,3600,searched,wren|<owl>,0.5,
audio/south/a.wav,2024-05-01T23:00:00,1800,searched,wren|<owl>,0.5,
"""
FOUND = """file,onset,offset,label,score
audio/north/a.wav,10,11,wren,0.9
audio/north/a.wav,1799.9,1801,wren,0.6
audio/north/a.wav,1800,1801,Wren,0.9
"""


@pytest.fixture(autouse=True)
def search(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("found.csv").write_text(FOUND)
    Path("found.effort.csv").write_text(EFFORT)


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


def wrens(by, **options):
    counts = earmark.summarize("found.csv", by, **options)
    return [
        (*(getattr(c, name) for name in by.split(",")), c.events, c.hours)
        for c in counts
        if c.label == "wren"
    ]


def test_every_group_with_audio_has_a_row_for_every_label(capsys):
    assert main(["summarize", "found.csv", "--by", "site,hour"]) == 0
    assert capsys.readouterr() == (
        "site,hour,label,events,hours,events_per_hour\n"
        "north,0,<owl>,0,0.500000,0.0000\nnorth,0,wren,1,0.500000,2.0000\n"
        "north,23,<owl>,0,0.500000,0.0000\nnorth,23,wren,2,0.500000,4.0000\n"
        "south,23,<owl>,0,0.500000,0.0000\nsouth,23,wren,0,0.500000,0.0000\n",
        "",
    )


def test_dates_files_and_thresholds():
    assert wrens("date") == [(date(2024, 5, 1), 2, 1), (date(2024, 5, 2), 1, 0.5)]
    assert wrens("file", threshold=0.8) == [("audio/north/a.wav", 2, 1), ("audio/south/a.wav", 0, 0.5)]


def test_a_site_can_come_from_a_pattern_or_a_column():
    assert wrens("site", site=r"/(\w)\w+/") == [("n", 3, 1), ("s", 0, 0.5)]
    edit("found.effort.csv", "note", "Site")
    edit("found.effort.csv", "0.5,", "0.5,wood")
    assert wrens("site") == [("wood", 3, 1.5)]


def test_what_was_not_heard_or_has_no_time_is_told_apart_from_silence():
    Path("found.effort.csv").write_text(
        EFFORT + "audio/east/a.wav,,0,failed,wren,0.5,\naudio/west/a.wav,,900,,wren,,"
    )
    with pytest.warns(EarmarkWarning) as said:
        assert wrens("site,hour")[2:] == [("south", 23, 0, 0.5), ("west", None, 0, 0.25)]
    assert [str(each.message)[18:36] for each in said] == ["could not be read,", "have no start time"]


def test_a_zone_is_never_guessed_and_summer_time_is_followed():
    edit("found.effort.csv", "2024-05-01T23:30:00", "2024-03-31T00:30:00+00:00")
    with pytest.warns(EarmarkWarning, match="clocks differ"):
        assert wrens("hour") == [(0, 2, 0.5), (1, 1, 0.5), (23, 0, 0.5)]
    with pytest.raises(EarmarkError, match="states no zone"):
        wrens("hour", timezone="Europe/Berlin")
    assert wrens("hour", timezone="Europe/Berlin", clock="UTC-5") == [(1, 2, 0.5), (3, 1, 0.5), (6, 0, 0.5)]


def test_a_review_counts_all_but_what_it_rejects():
    rows = (f"north/a.wav,1,2,wren,{verdict}" for verdict in ("confirmed", "rejected", "unreviewed"))
    Path("found.csv").write_text("\n".join(["file,onset,offset,label,verdict", *rows]))
    assert wrens("site")[0] == ("north", 2, 1)


def test_events_and_effort_from_python_and_through_the_table():
    effort = [Effort("=a.wav", datetime(2024, 5, 1, 5), 900, ['-a|"b"', "c,d"], 0.5, "cut short")]
    Path("e.csv").write_text("".join(effort_lines(effort)))
    assert read_effort(Path("e.csv")) == effort
    with pytest.warns(EarmarkWarning, match="searched with a warning"):
        counts = earmark.summarize([Event("=a.wav", 1, 2, "c,d")], "hour", effort=effort)
    assert [(count.hour, count.events_per_hour) for count in counts] == [(5, 0), (5, 4)]


def test_activity_is_drawn_with_labels_as_text():
    assert main(["summarize", "found.csv", "-o", "activity.html"]) == 0
    page = Path("activity.html").read_text("utf-8")
    assert ("<owl>" in page, page.count("<table>"), page.count("<td style")) == (False, 4, 6)
    assert "2024-05-01 23:00, events: 2, hours: 0.5" in page


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        ("--by week", None, "cannot group by 'week'"),
        ("--threshold 0.2", None, "kept only scores from 0.5 up"),
        ("found.csv", None, "counted twice"),
        ("-o found.effort.csv", None, "is also an input"),
        ("--site (", None, "not a regular expression"),
        ("--by hour --clock Mars", None, "not a time zone"),
        ("", ("found.csv", "north", "east"), "which its effort table lacks"),
        ("", ("found.csv", "10,11", "4000,4001"), "lies outside"),
        ("", ("found.effort.csv", "2024-05-01T23:30:00", "01/05/2024 23:30"), "line 2: start"),
        ("", ("found.effort.csv", "T23:30:00", ""), "line 2: start"),
    ],
)
def test_a_mistake_gets_one_line(capsys, line, change, cause):
    if change:
        edit(*change)
    assert main(["summarize", "found.csv", *line.split()]) == 1
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines()), cause in err) == ("", 1, True)


def test_detections_alone_give_no_rates():
    Path("found.effort.csv").unlink()
    with pytest.raises(EarmarkError, match=r"has no found\.effort\.csv beside it"):
        earmark.summarize("found.csv")

import csv
import io
import random
from dataclasses import replace

import numpy as np
import pytest

from earmark.errors import EarmarkError
from earmark.listening.labels.event import Event
from earmark.listening.labels.read import read_labels
from earmark.listening.labels.write import Format, event_lines
from fixtures.recordings import save

RAVEN = "Selection\tView\tChannel\tBegin Time (s)\tEnd Time (s)\tLow Freq (Hz)\tHigh Freq (Hz)"
AWKWARD = ["wren", "Mésange bleue", "鳥", "a,b;c", '"hi" there', "=1+1", "'=x", "-3", "'tis", "@home", "12"]


@pytest.fixture
def parse(tmp_path):
    def parse(text):
        (tmp_path / "labels.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_labels(tmp_path / "labels.txt")

    return parse


def some_events(chance, files):
    onsets = [chance.randrange(20_000_000) for _ in range(chance.randint(1, 12))]
    return [
        Event(
            chance.choice(files),
            at / 1e4,
            (at + chance.randrange(90_000)) / 1e4,
            chance.choice(AWKWARD),
            0.25,
        )
        for at in onsets
    ]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("form", Format)
def test_what_is_written_reads_back(parse, form, seed):
    files = ["=dawn, 1.wav"] if form is Format.AUDACITY else ["=dawn, 1.wav", "-4gq.flac", "夜.WAV"]
    events = some_events(random.Random(seed), files)
    lost = {
        "audacity": {"file": "", "score": None},
        "dcase": {"label": "", "score": None},
        "desed": {"score": None},
        "raven": {"low_hz": 0, "high_hz": 8000, "channel": 1},
    }
    assert parse("".join(event_lines(events, form))).events == [
        replace(e, **lost.get(form, {})) for e in events
    ]


@pytest.mark.parametrize("seed", range(100))
def test_a_table_as_people_save_it_reads_like_a_clean_one(parse, seed):
    chance = random.Random(seed)
    events = some_events(chance, ["dawn chorus.wav", "b.flac"])
    events = [replace(event, label=event.label.lstrip("'")) for event in events]
    delimiter, case = chance.choice(",;\t"), chance.choice([str.upper, str.title, str.lower])
    mark = "." if delimiter == "," else chance.choice(".,")
    columns = chance.sample(["file", "onset", "offset", "label", "score", "notes"], 6)
    rows = [["Survey, spring 2024"], []] * chance.randint(0, 1) + [[f" {case(name)}" for name in columns]]
    for event in events:
        cells = [getattr(event, name, "windy") for name in columns]
        rows.append([str(cell).replace(".", mark) if isinstance(cell, float) else cell for cell in cells])
        rows[-1] += [""] * chance.randint(0, 2)
        rows += [[""] * chance.randint(0, 6)] * chance.randint(0, 1)
    text = io.StringIO(newline="")
    quoting, ending = chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), chance.choice(["\n", "\r\n", "\r"])
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    assert parse(chance.choice(["", "\ufeff"]) + text.getvalue()).events == events


@pytest.mark.parametrize("form", Format)
def test_no_cell_starts_a_formula(form):
    text = "".join(event_lines([Event("+a.wav", 1, 2, '=HYPERLINK("x")\t=2\n@3', 0.5)], form))
    rows = csv.reader(io.StringIO(text), delimiter="," if form in ("csv", "dcase") else "\t")
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "@"))]


def test_audacity_has_empty_text_points_frequencies_and_decimal_commas(parse):
    labels = parse("1,500000\t2,250000\t\r\n\\\t100,0\t2000,0\r\n3,000000\t3,000000\twren, far\r\n4\t5\r\n")
    boxed = Event("", 1.5, 2.25, "", None, 100, 2000)
    assert labels.events == [boxed, Event("", 3, 3, "wren, far"), Event("", 4, 5, "")]


def test_raven_repeats_a_selection_for_each_view_and_has_short_rows(parse):
    rows = [
        "1\tWaveform 1\t1\t1\t2\t0\t9",
        "1\tSpectrogram 1\t1\t1\t2\t3\t7\tNOCA\t\t",
        "2\tWaveform 1\t1\t1\t2",
    ]
    assert parse("\n".join([RAVEN + "\tSpecies", *rows])).events == [
        Event("", 1, 2, "NOCA", None, 3, 7, 1),
        Event("", 1, 2, "", channel=1),
    ]
    assert parse(RAVEN + "\n").events == []


def test_ravens_time_runs_across_files_and_the_file_offset_places_it(parse, tmp_path):
    first, second = (str(save(tmp_path / name, np.zeros(48_000))) for name in ("a.wav", "b.wav"))
    events = [Event(first, 1, 2, "wren", 0.9), Event(second, 0.5, 0.75, "wren", 0.8)]
    lines = list(event_lines(events, Format.RAVEN))
    assert lines[2].split("\t")[3:9] == ["3.5000", "3.7500", "0.0", "8000.0", second, "0.5000"]
    assert parse("".join(lines)).events == [replace(e, low_hz=0, high_hz=8000, channel=1) for e in events]


def test_a_box_and_a_channel_are_read_and_written(parse):
    event = Event("a.wav", 1, 2, "wren", 0.5, 1500.5, 4000, 2)
    assert parse("".join(event_lines([event], Format.RAVEN))).events == [event]
    table = "file,onset,offset,label,score,low_hz,high_hz,channel\na.wav,1,2,wren,.5,1500.5,4000,2\n"
    assert parse(table).events == [event]
    track = [Event("", 1, 2, "wren", None, *box) for box in [(1500.5, 4000), (None, 90), (None, None)]]
    assert parse("".join(event_lines(track, Format.AUDACITY))).events == track


def test_ravens_time_follows_the_audio_of_a_joined_mp3(tmp_path):
    loud = np.random.default_rng(0).normal(0, 0.1, (20 * 44_100, 2))
    parts = [save(tmp_path / "a.mp3", *audio).read_bytes() for audio in [(np.zeros(16_000),), (loud, 44_100)]]
    (tmp_path / "a.mp3").write_bytes(b"".join(parts))
    events = [Event(str(tmp_path / "a.mp3"), 1, 2, "x"), Event("b.wav", 1, 2, "x")]
    assert float(list(event_lines(events, Format.RAVEN))[2].split("\t")[3]) == pytest.approx(22, abs=0.15)


def test_a_real_raven_table_reads(shared_data):
    events = read_labels(next((shared_data / "raven").glob("*.selections.txt"))).events
    assert events[1] == Event("", 0.923460279, 2.308650697, "WOTH", None, 1723.5, 4048.9, 1)


def test_dcase_has_a_column_for_each_class(parse):
    labels = parse("Audiofilename,Starttime,Endtime,GIG,SQT,Notes\na.wav,1,2,POS,NEG,x\na.wav,3,4,UNK,POS,\n")
    assert labels.events == [Event("a.wav", 1, 2, "GIG"), Event("a.wav", 3, 4, "SQT")]
    assert (labels.rejected, labels.uncertain) == (
        [Event("a.wav", 1, 2, "SQT")],
        [Event("a.wav", 3, 4, "GIG")],
    )


@pytest.mark.parametrize("header", ["", "filename\tonset\toffset\tevent_label\n"])
def test_desed_names_a_file_alone_when_it_has_no_events(parse, header):
    labels = parse(header + "quiet.wav\na.wav\t1\t2\tDog\n")
    assert (labels.events, labels.without_events) == ([Event("a.wav", 1, 2, "Dog")], ["quiet.wav"])
    assert list(event_lines(labels.events, Format.DESED, labels.files))[2:] == ["quiet.wav\t\t\t\n"]


def test_clock_times_are_seconds(parse):
    assert parse("onset;offset\n0:20:34,5;1234,75\n").events == [Event("", 1234.5, 1234.75, "")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('onset,offset\n"1,234",2000\n', "line 2: '1,234' could be thousands or decimals"),
        ("onset;offset\n1.234;2000\n2,5;3\n", "line 3: '1.234' could be thousands or decimals"),
        ("onset;offset\n1;1.234,75\n", "line 2: offset '1.234,75' has thousands separators"),
        ("onset\toffset\n1 234\t2000\n", "line 2: onset '1 234' has thousands separators"),
        ("onset,offset\n1,5,2,5\n", "line 2: has more cells than the header"),
        ("onset,offset\n\n2,1\n", "line 3: ends at 1 s, before it starts"),
        ("onset,offset\n-1,1\n", "before the start"),
        ("onset,offset\nnan,1\n", "'nan' is not a number"),
        ("onset,offset\n1,1e999\n", "is not a number"),
        ("onset,offset,channel\n1,2,0\n", "channel 0 is not a whole number counted from 1"),
        ("onset,offset,low_hz,high_hz\n1,2,900,400\n", "lies above its high one"),
        ("onset,offset,Onset\n", "two columns are named"),
        ("file,onset,offset\na.wav,1,2\n,3,4\n", "line 3: names no file"),
        ("file,onset,offset\na.wav,1,2\nTotal,1,2\n", "row of totals"),
        ('onset,offset,label\n1,2,"wren\n3,4,owl\n', "line 2: a quotation mark"),
        ("Audiofilename,Starttime,Endtime,Q\na,1,2,POS\na,3,4,P0S\n", "'P0S' is not POS, NEG or UNK"),
        (RAVEN + "\tBegin File\n1\tS\t1\t1\t2\t0\t9\ta.wav\n2\tS\t1\t8\t9\t0\t9\tb.wav\n", "File Offset"),
        ("file,onset (ms),offset (ms)\na.wav,1,2\n", "is not a label file"),
        ("onset,offset,label\n1,2,é\n".encode("cp1252"), "save it as UTF-8"),
        ("x" * 200_000, "a line of over"),
    ],
    ids=lambda value: value[:24],
)
def test_a_doubtful_table_is_refused_with_its_cause(parse, text, cause):
    with pytest.raises(EarmarkError, match=r"labels\.txt") as refusal:
        parse(text)
    assert cause in str(refusal.value)


def test_composed_and_decomposed_accents_are_one_label(parse):
    events = parse("onset,offset,label\n1,2,Me\u0301sange\n3,4,M\xe9sange\n").events
    assert {event.label for event in events} == {"M\xe9sange"}


@pytest.mark.parametrize("text", ["1\t2\twren\t0.85\n", "1,0\t2,0\twren\t0,85\n", "1,2,wren,0.85\n"])
def test_a_fourth_column_in_an_audacity_track_is_the_score(parse, text):
    assert parse(text).events == [Event("", 1, 2, "wren", 0.85)]


def test_optional_numbers_may_be_missing_as_r_writes_them(parse):
    assert parse("onset,offset,score,low_hz,channel\n1,2,NA,NA,NA\n").events == [Event("", 1, 2, "")]


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("TRUE", "FALSE"), ("1.0", "0.0"), ("x", "")])
@pytest.mark.parametrize("times", ["start_time,end_time", "Begin Time (s),End Time (s)"])
def test_a_column_for_each_class_says_which_rows_are_events(parse, times, yes, no):
    labels = parse(f"{times},wren,owl\n0,3,{yes},{no}\n3,6,{yes},{yes}\n6,9,{no},{no}\n")
    assert labels.events == [Event("", 0, 3, "wren"), Event("", 3, 6, "wren"), Event("", 3, 6, "owl")]


@pytest.mark.parametrize(("column", "yes", "no"), [("Present", "1", "0"), ("Q", "POS", "NEG")])
def test_a_row_that_says_its_sound_is_absent_is_no_event(parse, column, yes, no):
    labels = parse(f"onset,offset,species,{column}\n0,3,wren,{yes}\n3,6,wren,{no}\n")
    assert (labels.events, labels.rejected) == ([Event("", 0, 3, "wren")], [Event("", 3, 6, "wren")])


@pytest.mark.parametrize("before", ["onset\toffset\tNotes", "Begin Time (s)\tEnd Time (s)\tAnnotation"])
@pytest.mark.parametrize(
    ("column", "first", "second"),
    [("Espèce", "a", "b"), ("種", "鳥", ""), ("Art", "7", "12"), ("ID", "wren", "owl")],
)
def test_a_label_column_of_another_name_is_asked_for(tmp_path, before, column, first, second):
    (path := tmp_path / "a.txt").write_text(
        f"{before}\t{column}\n0\t1\tcall\t{first}\n2\t3\tcall\t{second}\n", "utf-8"
    )
    with pytest.raises(EarmarkError, match=f"Choose among '{column}' with --label-column"):
        read_labels(path)
    assert [event.label for event in read_labels(path, column.upper()).events] == [first, second]
    assert [event.label for event in read_labels(path, "none").events] == ["", ""]
    with pytest.raises(EarmarkError, match=f"has no column 'Kind'; its columns are .*{column}"):
        read_labels(path, "Kind")


def test_one_column_of_ones_and_zeros_is_a_class_only_if_it_is_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("onset,offset,wren\n0,3,1\n3,6,0\n")
    with pytest.raises(EarmarkError, match="Choose among 'wren'"):
        read_labels(path)
    assert read_labels(path, "wren").events == [Event("", 0, 3, "wren")]


def test_measurements_and_notes_raise_no_question(parse):
    text = "ID,onset,offset,Peak Freq (Hz),snr,Notes,Gear\n0,1,2,900,3.5,far,SM4\n1,3,4,950,12.5,,SM4\n"
    assert parse(text).events == [Event("", 1, 2, ""), Event("", 3, 4, "")]


def test_a_column_of_recordings_is_known_by_its_cells(parse):
    assert parse("Datei,onset,offset,label\na.wav,1,2,x\nb.WAV,1,2,x\n").files == ["a.wav", "b.WAV"]

"""Which recording a row means."""

from pathlib import Path

import pytest

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.labels.compare import score
from earmark.listening.labels.event import Event
from earmark.listening.labels.locate import Locator
from earmark.listening.labels.marks import marks_for
from earmark.listening.labels.pairing import Reference, pair
from earmark.listening.labels.read import read_labels


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def paired(names, recordings, table="labels.csv"):
    references = [Reference(Path(table), name) for name in names]
    return {reference.name: recording for reference, recording in pair(references, recordings).items()}


def put(*names, text=None):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(path) if text is None else text)


def table(path, *names, onset=1):
    put(path, text="file,onset,offset,label\n" + "".join(f"{name},{onset},{onset + 1},x\n" for name in names))
    return read_labels(path)


def marked(labels, *given):
    return [event.file for event in marks_for(labels, list(map(Path, given)), None, []).events]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (r"C:\B.WAV", "night/b.wav"),
        ("b", "night/b.wav"),
        ("Me\u0301sange.flac", "Mésange.wav"),
        ("south/a.wav", "data/south/a.wav"),
        ("./c.mp3", "c.mp3"),
        ("day/b.wav", None),
        ("old/south/a.wav", None),
        ("/data/east/a.wav", None),
        ("/card/north/b.wav", None),
    ],
)
def test_a_name_finds_its_recording_from_another_folder_or_computer(name, expected):
    recordings = ["data/north/a.wav", "data/south/a.wav", "night/b.wav", "Mésange.wav", "c.wav", "c.mp3"]
    assert paired([name], recordings).get(name) == expected


@pytest.mark.parametrize(
    ("name", "recording"),
    [
        (r"C:\survey\B.WAV", "audio/b.wav"),
        ("/media/card/night/b.wav", "audio/night/b.wav"),
        (r"C:\Users\me\survey\B.WAV", "tables/b.wav"),
    ],
)
def test_an_absolute_path_may_have_moved(name, recording):
    with pytest.warns(EarmarkWarning, match=f"taken to have moved to {recording}"):
        assert paired([name], [recording], "tables/labels.csv") == {name: recording}


def test_a_name_that_fits_two_recordings_is_refused():
    with pytest.raises(EarmarkError, match=r"could mean north/a\.wav or south/a\.wav"):
        paired(["a.wav"], ["north/a.wav", "south/a.wav"])


def test_a_recording_does_not_take_the_labels_of_its_namesake():
    assert paired(["north/a.wav", "south/a.wav", "a.wav"], ["south/a.wav"]) == {"south/a.wav": "south/a.wav"}


@pytest.mark.parametrize("name", ["dawn.txt", "dawn.wav.txt", "tables/dawn.Table.1.selections.txt"])
def test_a_file_that_names_no_recording_belongs_to_its_namesake(name):
    assert paired([""], ["audio/dusk.wav", "audio/dawn.wav"], name) == {"": "audio/dawn.wav"}


@pytest.mark.parametrize("given", ["south", "south/a.wav"])
@pytest.mark.parametrize("kind", ["relative", "absolute", "beside", "implied", "foreign", "windows"])
def test_north_is_not_south(tmp_path, kind, given):
    put("south/a.wav", *([] if kind == "relative" else ["north/a.wav"]))
    put("north/a.txt", text="1\t2\tx\n")
    labels = {
        "relative": table("a.csv", "north/a.wav"),
        "absolute": table("b.csv", tmp_path / "north/a.wav"),
        "foreign": table("c.csv", "/x/north/a.wav"),
        "windows": table("d.csv", "D:/survey/north/a.wav"),
        "beside": table("north/a.csv", "a.wav"),
        "implied": read_labels("north/a.txt"),
    }[kind]
    with pytest.raises(EarmarkError, match=r"it has \S*north/a\.wav, and not south/a\.wav"):
        marked(labels, given)
    for found in ("south/a.wav", str(tmp_path / "south/a.wav")):
        with pytest.raises(EarmarkError, match="does not mention"):
            score([Event(found, 1, 2, "x")], labels.path)


def test_a_namesake_in_the_working_folder_does_not_beat_the_one_beside_the_labels():
    put("a.wav", "site/a.wav")
    labels = table("site/marks.csv", "a.wav")
    for given in ([], ["."]):
        with pytest.raises(EarmarkError, match=r"could mean \S*site/a\.wav or \S*a\.wav"):
            marked(labels, *given)
    assert (marked(labels, "site"), marked(labels, "a.wav")) == (["site/a.wav"], ["a.wav"])


def test_a_copy_or_a_conversion_stands_for_the_recording_beside_the_labels():
    put("site/a.wav", "copy/a.wav", text="the same")
    put("small/a.flac")
    labels = table("site/marks.csv", "a.wav")
    assert (marked(labels, "copy"), marked(labels, "small")) == (["copy/a.wav"], ["small/a.flac"])


def test_labels_from_another_computer_find_the_recordings_that_came_with_them():
    put("site/dawn.wav")
    assert Locator(table("site/a.csv", r"D:\Dawn.WAV"), []).find(r"D:\Dawn.WAV") == Path("site/dawn.wav")


@pytest.mark.parametrize("audio_is_here", [True, False])
def test_each_sites_table_is_scored_against_its_own_recording(audio_is_here):
    put(*["s/north/a.wav", "s/south/a.wav"] * audio_is_here)
    table("s/north/marks.csv", "a.wav", onset=1)
    table("s/south/marks.csv", "a.wav", onset=5)
    north = [Event("s/north/a.wav", at, at + 1, "x") for at in (1, 5)]
    for found, hits in [(north, 1), ([*north, Event("s/south/a.wav", 5, 6, "x")], 2)]:
        total = score(found, "s")["(all)"]
        assert (total.references, total.hits) == (2, hits)


def test_tables_of_several_sounds_may_share_a_recording():
    table("truth/wren/marks.csv", "a.wav", onset=1)
    table("truth/owl/marks.csv", "audio/a.wav", onset=5)
    assert score([Event("audio/a.wav", at, at + 1, "x") for at in (1, 5)], "truth")["(all)"].hits == 2


def test_a_prediction_without_its_folder_cannot_serve_two_sites():
    found = [Event("a.wav", 1, 2, "x")]
    with pytest.raises(EarmarkError, match="could be the labels' north"):
        score(found, table("both.csv", "north/a.wav", "south/a.wav").path)
    for subset in ("HB", "PB"):
        table(f"truth/{subset}/a.csv", "a.wav")
    with pytest.raises(EarmarkError, match="could be the one in HB or the one in PB"):
        score(found, "truth", dcase=True)

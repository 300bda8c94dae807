import shutil
from pathlib import Path

import numpy as np
import pytest

import earmark as package
from earmark.listening.runtime.model import FETCHERS, SHIPPED
from earmark.listening.survey import search
from earmark.registry.fetch import fetch
from fixtures.recordings import scene


def test_python_has_the_same_verbs_on_arrays():
    takes = [scene(44_100, [0.6], 2.5, seed=take) for take in (1, 2, 3)]
    detector = package.enroll(takes, name="trill", rate=44_100)
    events = detector.detect(np.int16(32_767 * scene(48_000)), rate=48_000)
    truth = [package.Event("", onset, onset + 0.6, "trill") for onset in (1.0, 3.2)]
    assert isinstance(detector, package.Detector)
    assert package.score(events, truth)["trill"].f1 == 1


def test_python_callers_may_name_a_model_in_the_registry(enrolled, tmp_path, monkeypatch):
    fetched = shutil.copytree(SHIPPED, tmp_path / "fetched")
    load = package.Detector.load
    assert FETCHERS["models"] is fetch
    monkeypatch.setitem(FETCHERS, "models", {"models:/earmark@champion": fetched}.get)
    assert load(enrolled / "trill.earmark", "models:/earmark@champion").model.folder == fetched


@pytest.mark.parametrize(
    ("examples", "audio", "kind"),
    [(["a.wav"], "b.wav", "list"), ("classes", b"RIFF", "bytes"), ({"a": 3, "b": "b.wav"}, "c.wav", "int")],
)
def test_classify_names_a_type_that_it_cannot_take(examples, audio, kind):
    with pytest.raises(package.EarmarkError, match=f"not {kind}"):
        package.classify(examples, audio)


def test_a_search_from_python_goes_on_where_it_stopped(earmark, monkeypatch):
    Path("takes/2b.wav").write_text("not audio")
    Path("takes/3.wav").write_bytes(Path("takes/3.wav").read_bytes()[:-2_000])
    with pytest.raises(package.EarmarkError, match=r"2b\.wav"):
        package.search("trill.earmark", ["takes/1.wav", "takes/2.wav", "takes/2b.wav"], resume="a.progress")
    scan, scanned, errors = search.scan, [], []
    monkeypatch.setattr(
        search, "scan", lambda *given, **how: scanned.append(given[1].name) or scan(*given, **how)
    )
    detector = package.Detector.load("trill.earmark")
    with pytest.warns(package.EarmarkWarning, match=r"3\.wav"):
        events, effort = package.search(detector, "takes", resume="a.progress", on_error=errors.append)
    assert (sorted(scanned), len(errors)) == (["2b.wav", "3.wav"], 1)
    assert [event.file for event in events] == [f"takes/{take}.wav" for take in (1, 2, 3)]
    assert [(each.seconds > 0, bool(each.note)) for each in effort][1:] == [(1, 0), (0, 1), (1, 1)]


def test_a_search_never_writes_its_notes_into_another_file(earmark):
    with pytest.raises(package.EarmarkError, match=r"must end in \.progress"):
        package.search("trill.earmark", "takes", resume="dawn.wav")


def test_bytes_are_neither_labels_nor_a_detector():
    with pytest.raises(package.EarmarkError, match="path of a label file, or events"):
        package.enroll(scene(16_000), rate=16_000, labels=b"onset,offset")
    with pytest.raises(package.EarmarkError, match="by its path, not bytes"):
        package.Detector.load(b"PK")

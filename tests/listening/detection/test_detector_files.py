import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.detection.detector import Detector
from earmark.listening.detection.enrol import enroll
from fixtures.sounds import BELL, OTHER, RATE, examples_of, scene, tune

AUDIO = scene(9, [(2, tune(OTHER)), (6, tune(BELL))])


@pytest.fixture
def saved(bell, tmp_path):
    bell.save(tmp_path / "bell.earmark")
    return tmp_path / "bell.earmark"


def rewrite(path, arrays=(), **changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["detector.json"] = json.dumps(json.loads(members["detector.json"]) | changes)
    for name, array in dict(arrays).items():
        np.save(buffer := io.BytesIO(), array)
        members[name] = buffer.getvalue()
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_a_saved_detector_finds_the_same_events(bell, saved):
    assert Detector.load(saved).detect(AUDIO, rate=RATE) == bell.detect(AUDIO, rate=RATE) != []


@pytest.mark.parametrize("change", [{"model": "another"}, {"recipe": 0}])
@pytest.mark.filterwarnings("ignore:.*was enrolled with")
def test_what_another_model_or_recipe_learnt_is_learnt_again(bell, saved, change):
    rewrite(saved, {"learnt/weights.npy": np.zeros((3, 7), np.float32)}, **change)
    assert Detector.load(saved).detect(AUDIO, rate=RATE) == bell.detect(AUDIO, rate=RATE)


def test_a_file_of_format_1_still_opens():
    with pytest.warns(EarmarkWarning, match="was enrolled with the model"):
        detector = Detector.load(Path(__file__).with_name("format-1.earmark"))
    assert [(event.label, round(event.onset)) for event in detector.detect(AUDIO, rate=RATE)] == [("bell", 6)]


def test_a_newer_format_asks_for_an_upgrade(saved):
    rewrite(saved, format=3)
    with pytest.raises(EarmarkError, match=r"bell\.earmark: made by a newer earmark"):
        Detector.load(saved)


def test_a_pickle_is_never_loaded(saved):
    rewrite(saved, {"examples/0.npy": np.array([{"any": "object"}])})
    with pytest.raises(EarmarkError, match="damaged"):
        Detector.load(saved)


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-200], lambda b: b[:5_000] + b"xx" + b[5_002:], lambda b: b""]
)
def test_damage_is_noticed(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(EarmarkError, match=r"bell\.earmark: damaged"):
        Detector.load(saved)


@pytest.mark.parametrize(
    "edit",
    [
        {"arrays": {"learnt/weights.npy": np.zeros((3, 7), np.float32)}},
        {"arrays": {"learnt/step.npy": np.array(0)}},
        {"arrays": {"learnt/bands.npy": np.zeros((3, 2))}},
        {"box": [900, 300]},
        {"calibration": {"threshold": 7, "precision": 1, "low": 1, "high": 1, "answers": 3}},
        {"calibration": 0.5},
        {"rate": 1e999},
        {"examples": [{"source": "", "onset": 1e999, "offset": 2, "start": 0, "end": 9, "disagrees": 0}]},
        {"examples": 5},
    ],
)
def test_an_edited_file_is_called_damaged(saved, edit):
    rewrite(saved, **edit)
    with pytest.raises(EarmarkError, match=r"bell\.earmark: damaged"):
        Detector.load(saved)


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(saved):
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("learnt/padding.npy", bytes(100_000_000))
    with pytest.raises(EarmarkError, match="unpacks to more than its limit"):
        Detector.load(saved)


@pytest.mark.filterwarnings("ignore:.*was enrolled with")
def test_a_band_is_kept_when_a_detector_is_learnt_again(tmp_path):
    detector = enroll(examples_of(tune(BELL)), band=(350, 900), rate=RATE)
    detector.save(path := tmp_path / "bell.earmark")
    rewrite(path, model="another")
    assert Detector.load(path).detect(AUDIO, rate=RATE) == detector.detect(AUDIO, rate=RATE) != []


def test_a_model_of_format_1_borrows_the_packaged_detector(saved, bell, tmp_path):
    (tmp_path / "model.json").write_text(json.dumps({"format": 1, "id": "old"}))
    with pytest.warns(EarmarkWarning, match="uses the packaged detector"):
        assert Detector.load(saved, tmp_path).detect(AUDIO, rate=RATE) == bell.detect(AUDIO, rate=RATE)

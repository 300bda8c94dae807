"""A detector remembers the model that it was enrolled with."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import earmark as package
from earmark.listening.detection.calibration import Calibration
from earmark.listening.runtime.model import SHIPPED


@pytest.fixture
def ours(earmark):
    folder = Path(shutil.copytree(SHIPPED, "ours")).absolute()
    about = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(about | {"id": "ours-1"}))
    assert earmark("enroll takes -o own.earmark --model ours").status == 0
    return folder


def test_a_forgotten_model_is_named_and_the_variable_sets_the_default(earmark, ours, monkeypatch):
    done = earmark("detect own.earmark dawn.wav")
    assert (done.status, len(done.rows)) == (0, 2)
    assert f"own.earmark: was enrolled with the model {ours} (ours-1), not packaged" in done.err
    monkeypatch.setenv("EARMARK_MODEL", "ours")
    assert earmark("detect own.earmark dawn.wav").err == ""
    assert package.Detector.load("own.earmark").model.id == "ours-1"
    assert "enrolled with the model packaged" in earmark("detect trill.earmark dawn.wav").err
    assert earmark("detect trill.earmark dawn.wav --model packaged").err == ""
    monkeypatch.setenv("EARMARK_MODEL", "lost")
    assert "error: EARMARK_MODEL: lost: not a served model" in earmark("detect own.earmark dawn.wav").err


def test_a_threshold_belongs_to_its_model(earmark, ours):
    calibration = Calibration(0.9, 1.0, 0.9, 1.0, 30)
    replace(package.Detector.load("own.earmark", ours), calibration=calibration).save("own.earmark")
    with pytest.warns(package.EarmarkWarning, match="without its calibrated threshold"):
        assert package.Detector.load("own.earmark").threshold == 0.5
    Path("a.csv").write_text("file,onset,offset,label,score,verdict\ndawn.wav,1,2,own,0.9,confirmed")
    assert "error: own.earmark: was enrolled with" in earmark("calibrate own.earmark --labels a.csv").err
    assert package.Detector.load("own.earmark", ours).calibration == calibration

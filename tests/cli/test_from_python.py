import shutil

import numpy as np
import pytest

import earmark as package
from earmark import api
from earmark.runtime.model import SHIPPED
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
    monkeypatch.setattr(api, "resolve", {"models:/earmark@champion": fetched}.get)
    assert (
        package.Detector.load(enrolled / "trill.earmark", "models:/earmark@champion").model.folder == fetched
    )


@pytest.mark.parametrize(
    ("examples", "audio", "kind"),
    [(["a.wav"], "b.wav", "list"), ("classes", b"RIFF", "bytes"), ({"a": 3, "b": "b.wav"}, "c.wav", "int")],
)
def test_classify_names_a_type_that_it_cannot_take(examples, audio, kind):
    with pytest.raises(package.EarmarkError, match=f"not {kind}"):
        package.classify(examples, audio)


def test_bytes_are_neither_labels_nor_a_detector():
    with pytest.raises(package.EarmarkError, match="path of a label file, or events"):
        package.enroll(scene(16_000), rate=16_000, labels=b"onset,offset")
    with pytest.raises(package.EarmarkError, match="by its path, not bytes"):
        package.Detector.load(b"PK")

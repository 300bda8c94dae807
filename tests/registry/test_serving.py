"""Requests over HTTP to `mlflow models serve`."""

import base64
import io
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import requests

from earmark.listening.audio.decode import stream
from earmark.listening.audio.encode import encode
from earmark.listening.audio.mel import RATE
from earmark.listening.classification.classify import classify
from earmark.listening.detection.calibration import Calibration
from earmark.listening.detection.enrol import enroll
from earmark.listening.labels.event import Event
from earmark.listening.runtime.model import Model
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.evaluation.soundscapes import ClassSample
from earmark.registry import request, served
from fixtures.processes import free_port, serving
from fixtures.sounds import BELL, OTHER, examples_of, scene, tune


def flac(samples):
    encode(file := io.BytesIO(), samples, RATE, "flac")
    return file.getvalue()


def row(content, **columns):
    return {"audio": base64.b64encode(content).decode(), **columns}


@pytest.fixture(scope="module")
def ask(published, tmp_path_factory):
    from mlflow import MlflowClient

    folder, port = tmp_path_factory.mktemp("serving"), free_port()
    uri = f"sqlite:///{shutil.copy(published.root / 'mlflow.db', folder)}"
    MlflowClient(uri, uri).set_registered_model_alias("earmark", "champion", "2")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = f"mlflow models serve -m models:/earmark@champion --env-manager local --port {port}"
    session, url = requests.Session(), f"http://127.0.0.1:{port}"
    session.trust_env = False
    with serving(
        ["env", f"MLFLOW_TRACKING_URI={uri}", f"PATH={path}", *command.split()],
        folder,
        ready=lambda: session.get(f"{url}/ping").raise_for_status(),
    ):
        yield lambda rows, **params: session.post(
            f"{url}/invocations", json={"dataframe_records": rows, "params": params}
        )


@pytest.fixture(scope="module")
def validation(tiny_corpus):
    return ClassSample(Corpus(tiny_corpus).clips("validation"))


def test_the_champion_classifies_as_the_library_does(ask, validation, published):
    first, second = (
        [validation.clips.read(clip) for clip in clips[:4]] for clips in [*validation.members.values()][:2]
    )
    examples, queries = {"a": first[:3], "b": second[:3]}, [second[3], first[3]]
    rows = [row(flac(clip), label=label) for label, clips in examples.items() for clip in clips]
    rows += [row(flac(queries[0]), file="x.flac"), row(flac(queries[1]))]
    answers = ask(rows, task="classify").json()["predictions"]
    assert [(answer["file"], answer["label"]) for answer in answers] == [("x.flac", "b"), ("row 8", "a")]
    expected = classify(examples, queries, published.good, rate=RATE)
    assert [answer["score"] for answer in answers] == pytest.approx([e.score for e in expected], abs=1e-4)


def as_stored(samples):
    return np.concatenate([*stream(io.BytesIO(flac(samples)))])


NIGHT = as_stored(scene(12, [(1, tune(BELL)), (5, tune(OTHER)), (9, tune(BELL))], seed=9))
TAKES = [as_stored(each) for each in examples_of(tune(BELL))]


def agrees(answer, detector):
    expected = detector.detect(NIGHT, threshold=0.05, rate=RATE)
    assert answer.ok, answer.text
    answers = answer.json()["predictions"]
    assert {(each["label"], each["model"]) for each in answers} == {(detector.name, "models:/earmark/2")}
    for column in ("onset", "score"):
        assert [each[column] for each in answers] == pytest.approx(
            [getattr(e, column) for e in expected], abs=1e-4
        )


def test_the_champion_detects_as_the_library_does_and_names_its_version(ask, published):
    rows = [row(flac(take), label="bell") for take in TAKES] + [row(flac(NIGHT))]
    agrees(ask(rows, threshold=0.05), enroll(TAKES, name="bell", model=published.good, rate=RATE))


def test_a_calibrated_detector_is_served_at_its_own_threshold(ask, published, tmp_path):
    detector = enroll(TAKES, name="door", model=published.good, rate=RATE)
    assert detector.detect(NIGHT, threshold=0.05, rate=RATE) != detector.detect(NIGHT, rate=RATE)
    replace(detector, calibration=Calibration(0.05, 0.9, 0.8, 1.0, 40)).save(tmp_path / "door.earmark")
    agrees(ask([row((tmp_path / "door.earmark").read_bytes()), row(flac(NIGHT))]), detector)


def test_marks_and_negatives_are_learnt_from(ask, published):
    other = as_stored(scene(5, [(1, tune(OTHER))], seed=5))
    rows = [row(flac(TAKES[0]), label="bell", marks="1\t2\tbell\n3\t4\twind"), row(flac(NIGHT))]
    rows += [row(flac(other), negative_of="bell")]
    taught = {"labels": [Event("", 1, 2, "bell")], "negatives": [other]}
    agrees(
        ask(rows, threshold=0.05), enroll(TAKES[:1], name="bell", model=published.good, rate=RATE, **taught)
    )


def test_a_detector_file_stands_for_examples(ask, published, tmp_path):
    detector = enroll(TAKES, name="door", model=published.good, rate=RATE)
    detector.save(tmp_path / "door.earmark")
    agrees(ask([row((tmp_path / "door.earmark").read_bytes()), row(flac(NIGHT))], threshold=0.05), detector)


def test_an_enrolment_is_kept_until_its_rows_change(published, monkeypatch):
    server, enrolled = served.Served(), []
    server.model, server.version = Model.load(published.good), "2"
    monkeypatch.setattr(served, "enroll", lambda *a, **k: enrolled.append(k["name"]) or enroll(*a, **k))
    for label, take, marks in [("a", 0, ""), ("a", 0, ""), ("b", 0, ""), ("a", 1, ""), ("a", 0, "1\t2")] * 2:
        table = {"audio": [flac(TAKES[take]), flac(NIGHT)], "label": [label, None], "marks": [marks, None]}
        server.predict(None, pd.DataFrame(table), {"task": "detect", "threshold": 0.5})
    assert enrolled == ["a", "b", "a", "a"]


def test_a_request_cannot_name_a_file_for_the_server_to_read(ask, validation, tmp_path):
    sound = flac(validation.clips.read(0))
    (path := tmp_path / "private.flac").write_bytes(sound)
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{path}\n#EXT-X-ENDLIST\n"
    for content in (str(path), playlist, f"ffconcat version 1.0\nfile '{path}'\n", ""):
        answer = ask([row(sound, label="a"), row(content.encode(), file=str(path))])
        assert answer.status_code == 400
        assert "Error: row 2: " in answer.json()["message"]


@pytest.mark.parametrize(
    ("columns", "params", "complaint"),
    [
        ({}, {}, "needs rows with a label"),
        ({"label": "a"}, {"task": "tag"}, "not 'detect' or 'classify'"),
        ({"label": "a"}, {"threshold": 2.0}, "from 0 to 1"),
        ({"label": "a"}, {"task": "classify"}, "needs two classes"),
        ({"label": "a"}, {"treshold": 0.9}, "unknown parameters ['treshold']; use task, threshold"),
        ({"label": "a", "onset": 0.2}, {}, "unknown columns ['onset']; use audio, label"),
        ({"label": "a", "marks": "soon"}, {}, "row 1's marks: is not a label file"),
        ({"label": "a", "marks": "0\t1"}, {"task": "classify"}, "no detector, marks or negatives"),
        ({"marks": "0\t1"}, {}, "marks belong on a recording with a label"),
        ({"negative_of": "a"}, {}, "no example has that label"),
    ],
)
def test_a_bad_request_is_told_why(ask, validation, columns, params, complaint):
    sound = flac(validation.clips.read(0))
    answer = ask([row(sound, **columns), row(sound)], **params)
    assert answer.status_code == 400
    assert complaint in answer.json()["message"]


def test_a_request_past_the_limit_is_refused_while_it_is_decoded(validation, monkeypatch):
    monkeypatch.setattr(request, "MOST_SECONDS", 2)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("examples/0.npy", bytes(2 * RATE))
    for content in (flac(validation.clips.read(0)), packed.getvalue()):
        with pytest.raises(Exception, match="row 3: the request holds over 2 s"):
            served.Served().predict(None, pd.DataFrame({"audio": [content] * 9}), {"task": "detect"})


def test_a_version_loads_its_own_code_and_nothing_of_training(published):
    """Run apart from this process, which has long since imported earmark and torch."""
    script = (
        "import mlflow, sys; mlflow.pyfunc.load_model('models:/earmark/2');"
        "print(sys.modules['earmark'].__file__, *sys.modules)"
    )
    environment = os.environ | {"MLFLOW_TRACKING_URI": f"sqlite:///{published.root}/mlflow.db"}
    source, *modules = (
        subprocess.check_output([sys.executable, "-c", script], env=environment).decode().split()
    )
    assert Path(source).parents[1].name.startswith("earmark-code-")
    assert not {"torch", "onnx", "librosa", "earmark.pipeline"} & set(modules)

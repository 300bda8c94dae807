"""Requests over HTTP to `mlflow models serve`."""

import base64
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import requests

from earmark.audio.decode import stream
from earmark.audio.encode import encode
from earmark.audio.mel import RATE
from earmark.classification.classify import classify
from earmark.corpora.corpus import Corpus
from earmark.detection.enrol import enroll
from earmark.registry import served
from earmark.registry.tasks import Validation
from fixtures.processes import free_port, serving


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
    return Validation(Corpus(tiny_corpus))


def test_the_champion_classifies_as_the_library_does(ask, validation, published):
    first, second = ([validation.clips.read(clip) for clip in clips[:4]] for clips in validation.classes[:2])
    examples, queries = {"a": first[:3], "b": second[:3]}, [second[3], first[3]]
    rows = [row(flac(clip), label=label) for label, clips in examples.items() for clip in clips]
    rows += [row(flac(queries[0]), file="x.flac"), row(flac(queries[1]))]
    answers = ask(rows, task="classify").json()["predictions"]
    assert [(answer["file"], answer["label"]) for answer in answers] == [("x.flac", "b"), ("row 8", "a")]
    expected = classify(examples, queries, published.good, rate=RATE)
    assert [answer["score"] for answer in answers] == pytest.approx([e.score for e in expected], abs=1e-4)


def test_the_champion_detects_as_the_library_does(ask, validation, published):
    task = validation.detection_task(0)
    files = [flac(samples) for samples in (*task.examples, task.recording)]
    *examples, recording = (np.concatenate([*stream(io.BytesIO(file))]) for file in files)  # now 16-bit
    rows = [row(file, label="bell") for file in files[:-1]] + [row(files[-1])]
    answers = ask(rows, threshold=0.05).json()["predictions"]
    detector = enroll(examples, name="bell", model=published.good, rate=RATE)
    expected = detector.detect(recording, threshold=0.05, rate=RATE)
    assert {answer["label"] for answer in answers} == {"bell"}
    assert [answer["onset"] for answer in answers] == pytest.approx([e.onset for e in expected], abs=0.02)


def test_a_request_cannot_name_a_file_for_the_server_to_read(ask, validation, tmp_path):
    sound = flac(validation.clips.read(0))
    (path := tmp_path / "private.flac").write_bytes(sound)
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{path}\n#EXT-X-ENDLIST\n"
    for content in (str(path), playlist, f"ffconcat version 1.0\nfile '{path}'\n", ""):
        answer = ask([row(sound, label="a"), row(content.encode(), file=str(path))])
        assert answer.status_code == 400
        assert "Error: row 2: " in answer.json()["message"]


@pytest.mark.parametrize(
    ("label", "params", "complaint"),
    [
        (None, {}, "needs rows with a label"),
        ("a", {"task": "tag"}, "not 'detect' or 'classify'"),
        ("a", {"threshold": 2.0}, "from 0 to 1"),
        ("a", {"task": "classify"}, "needs two classes"),
    ],
)
def test_a_bad_request_is_told_why(ask, validation, label, params, complaint):
    sound = flac(validation.clips.read(0))
    answer = ask([row(sound, label=label), row(sound)], **params)
    assert answer.status_code == 400
    assert complaint in answer.json()["message"]


def test_a_request_past_the_limit_is_refused_while_it_is_decoded(validation, monkeypatch):
    monkeypatch.setattr(served, "MOST_SECONDS", 2)
    request = pd.DataFrame({"audio": [flac(validation.clips.read(0))] * 9})
    with pytest.raises(Exception, match="row 3: the request holds over 2 s"):
        served.Served().predict(None, request, {"task": "detect", "threshold": 0.5})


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
    assert source.endswith("code/earmark.zip/earmark/__init__.py")
    assert not {"torch", "onnx", "librosa", "earmark.corpora"} & set(modules)

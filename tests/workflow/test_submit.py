"""`earmark submit`, against a loopback server that follows the part of the KFP v2 API that it uses."""

import json
import os
import threading
from pathlib import Path

import pytest
from flask import Flask, request
from werkzeug.serving import make_server

from earmark.cli import main
from fixtures.processes import free_port

COMPILED = Path(__file__).parents[2] / "pipelines/earmark.yaml"
API = "/apis/v2beta1"


@pytest.fixture
def kubeflow():
    app, held = Flask(__name__), {"pipelines": [], "pipeline_versions": [], "experiments": []}

    def add(kind, **fields):
        rows = held.setdefault(kind, [])
        rows.append({**fields, f"{kind[:-1]}_id": f"{kind[:-1]}-{len(rows)}"})
        return rows[-1]

    def find(kind):
        wanted = [predicate["stringValue"] for predicate in json.loads(request.args["filter"])["predicates"]]
        rows = [row for row in held[kind] if row["display_name"] in wanted]
        return {kind: rows, "total_size": len(rows)} if rows else {}

    def upload(kind):
        assert b"exec-distill" in request.files["uploadfile"].read()
        return add(kind, display_name=request.args["name"], pipeline_id=request.args.get("pipelineid"))

    app.before_request(lambda: None if request.headers.get("Authorization") == "Bearer key" else ("", 401))
    for method, path, view in [
        ("GET", "healthz", lambda: {"multi_user": False}),
        ("GET", "pipelines", lambda: find("pipelines")),
        ("GET", "pipelines/pipeline-0/versions", lambda: find("pipeline_versions")),
        ("GET", "experiments", lambda: find("experiments")),
        ("POST", "pipelines/upload", lambda: upload("pipelines")),
        ("POST", "pipelines/upload_version", lambda: upload("pipeline_versions")),
        ("POST", "experiments", lambda: add("experiments", **request.json)),
        ("POST", "runs", lambda: add("runs", **request.json)),
        ("POST", "recurringruns", lambda: add("recurring_runs", **request.json)),
    ]:
        app.add_url_rule(f"{API}/{path}", method + path, view, methods=[method])
    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    os.environ["KFP_TOKEN"] = "key"
    yield f"http://127.0.0.1:{server.port}", held
    server.shutdown()


def submit(host, *words, package=COMPILED):
    return main(["submit", "--host", host, "--pipeline", str(package), *words])


def test_a_run_starts_from_the_uploaded_version_with_the_form(kubeflow, capsys):
    host, held = kubeflow
    assert submit(host, "gpus=2", "overrides=seed=3", "--namespace", "birds") == 0
    assert capsys.readouterr().out == f"{host}/#/runs/details/run-0\n"
    (run,) = held["runs"]
    assert run["pipeline_version_reference"]["pipeline_version_id"] == "pipeline_version-0"
    assert run["runtime_config"]["parameters"].items() >= {"gpus": 2, "overrides": "seed=3"}.items()
    assert held["experiments"][0]["namespace"] == "birds"


def test_only_a_changed_file_becomes_a_new_version(kubeflow, tmp_path):
    host, held = kubeflow
    (tmp_path / "new.yaml").write_text(COMPILED.read_text().replace("earmark/sync:", "other/sync:"))
    assert [submit(host, package=file) for file in (COMPILED, COMPILED, tmp_path / "new.yaml")] == [0, 0, 0]
    assert [len(held[kind]) for kind in ("pipelines", "pipeline_versions", "runs")] == [1, 2, 3]


def test_a_schedule_gains_the_seconds_field_that_kubeflow_wants(kubeflow):
    host, held = kubeflow
    assert submit(host, "--cron", "30 3 * * 1") == 0
    assert held["recurring_runs"][0]["trigger"]["cron_schedule"]["cron"] == "0 30 3 * * 1"
    assert "runs" not in held


def test_faults_get_one_line_and_start_nothing(kubeflow, capsys):
    host, held = kubeflow
    assert submit(host, "overrides=sede=3") == 1
    assert submit(f"http://127.0.0.1:{free_port()}") == 1
    os.environ["KFP_TOKEN"] = "expired"
    assert submit(host) == 1
    errors = [line for line in capsys.readouterr().err.splitlines() if line.startswith("error: ")]
    for line, cause in zip(errors, ["did you mean seed", "cannot reach", "check KFP_TOKEN"], strict=True):
        assert cause in line
    assert held["pipelines"] == []

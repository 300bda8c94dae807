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

COMPILED = Path(__file__).parents[3] / "pipelines/earmark.yaml"
API = "/apis/v2beta1"


@pytest.fixture
def kubeflow():
    app, held = Flask(__name__), {"pipelines": [], "pipeline_versions": [], "experiments": []}

    held["server"] = server_is = {"health": {"tag_name": "2.15.0"}, "names": True, "refusal": ""}

    def add(kind, **fields):
        rows = held.setdefault(kind, [])
        rows.append({**fields, f"{kind[:-1]}_id": f"{kind[:-1]}-{len(rows)}"})
        return rows[-1]

    def find(kind):
        wanted = [predicate["stringValue"] for predicate in json.loads(request.args["filter"])["predicates"]]
        rows = [row for row in held[kind] if row["display_name"] in wanted]
        if kind == "pipelines":
            rows = [row for row in rows if row["namespace"] == request.args.get("namespace")]
        return {kind: rows, "total_size": len(rows)} if rows else {}

    def upload(kind):
        assert b"exec-distill" in request.files["uploadfile"].read()
        name, place = request.args["name"], request.args.get("namespace")
        named = {"name": name} if server_is["names"] else {}
        return add(
            kind, **named, display_name=name, namespace=place, pipeline_id=request.args.get("pipelineid")
        )

    def start():
        return (server_is["refusal"], 500) if server_is["refusal"] else add("runs", **request.json)

    app.before_request(lambda: None if request.headers.get("Authorization") == "Bearer key" else ("", 401))
    for method, path, view in [
        ("GET", "healthz", lambda: server_is["health"]),
        ("GET", "pipelines", lambda: find("pipelines")),
        ("GET", "pipelines/pipeline-0/versions", lambda: find("pipeline_versions")),
        ("GET", "experiments", lambda: find("experiments")),
        ("POST", "pipelines/upload", lambda: upload("pipelines")),
        ("POST", "pipelines/upload_version", lambda: upload("pipeline_versions")),
        ("POST", "experiments", lambda: add("experiments", **request.json)),
        ("POST", "runs", start),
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


def test_the_pipeline_is_uploaded_into_the_namespace_and_found_there_again(kubeflow):
    """backend/src/apiserver/server/pipeline_upload_server.go authorises an upload by its namespace."""
    host, held = kubeflow
    assert [submit(host, "--namespace", "birds") for _ in range(2)] == [0, 0]
    assert [pipeline["namespace"] for pipeline in held["pipelines"]] == ["birds"]


@pytest.mark.parametrize("health", [{"tag_name": "2.5.0"}, {"apiServerTagName": "2.14.3"}])
def test_an_old_server_is_refused_before_anything_is_sent(kubeflow, capsys, health):
    host, held = kubeflow
    held["server"]["health"] = health
    assert submit(host) == 1
    assert f"runs version {next(iter(health.values()))}; earmark needs" in capsys.readouterr().err
    assert held["pipelines"] == []


@pytest.mark.parametrize(
    ("traits", "status"),
    [({}, 0), ({"names": False}, 1), ({"refusal": 'kubernetes config: unknown field "optional"'}, 1)],
    ids=["2.15", "2.5", "2.14"],
)
def test_a_server_that_gives_no_version_is_told_by_its_answers(kubeflow, capsys, traits, status):
    host, held = kubeflow
    held["server"].update(health={"apiServerTagName": "unknown"}, **traits)
    assert (submit(host), "runs" in held) == (status, not status)
    lines = [line for line in capsys.readouterr().err.splitlines() if "needs Kubeflow Pipelines 2.15" in line]
    assert [line.partition(":")[0] for line in lines] == ["warning"] + ["error"] * status


def test_a_login_page_is_not_taken_for_the_api(kubeflow, capsys):
    host, held = kubeflow
    held["server"]["health"] = "<html>Sign in</html>"
    assert submit(host, "--namespace", "birds") == 1
    assert "not the API" in capsys.readouterr().err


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
    assert submit(host, "overrides=resources.sync.cpu=3") == 1
    assert submit(f"http://127.0.0.1:{free_port()}") == 1
    os.environ["KFP_TOKEN"] = "expired"
    assert submit(host) == 1
    errors = [line for line in capsys.readouterr().err.splitlines() if line.startswith("error: ")]
    causes = ["did you mean seed", "did you mean cpus", "cannot reach", "check KFP_TOKEN"]
    for line, cause in zip(errors, causes, strict=True):
        assert cause in line
    assert held["pipelines"] == []

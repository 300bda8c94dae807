"""The runner, around a light stage whose work each test supplies, and around real training."""

import errno
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import yaml

from earmark.cli import main
from earmark.errors import EarmarkError, EarmarkWarning
from earmark.pipeline.corpora import shards
from earmark.pipeline.corpora.corpus import Corpus
from earmark.pipeline.stages import evaluate_mismatch, synthesise_speech
from earmark.pipeline.workflow import tracking
from earmark.pipeline.workflow.params import Task
from earmark.pipeline.workflow.runner import read_record, run_task
from earmark.pipeline.workflow.tracking import PipelineRun
from fixtures.processes import free_port

OUTPUT, SCRATCH = Path("out"), Path("scratch")


def run(seed=0, pipeline="one", **settings):
    task = Task("synthesise_speech", seed, settings, {}, "params.yaml")
    run_task(task, {}, OUTPUT, SCRATCH, PipelineRun({"seed": seed}, pipeline))


@pytest.fixture
def work(monkeypatch, runs):
    """Counts attempts in its checkpoint folder, logs a curve, then does whatever `work.then` is."""

    def stage(params, inputs, outputs, job):
        stage.calls += 1
        (job.checkpoints / str(stage.calls)).touch()
        job.log({"loss": 0.5}, 1)
        (outputs[0] / "draws.csv").write_text(f"{random.random()},{np.random.rand()}")
        stage.then()
        job.log({"loss": 0.25}, 2)
        return {"attempts": len(list(job.checkpoints.iterdir()))}

    stage.calls, stage.then = 0, lambda: None
    for module in (synthesise_speech, evaluate_mismatch):
        monkeypatch.setattr(module, "run", stage)
    return stage


def full_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def interrupted(work, attempt):
    work.then = full_disk
    with pytest.raises(OSError, match="No space"):
        attempt()
    work.then = lambda: None


def test_tasks_of_one_pipeline_run_are_children_of_one_parent(work, runs):
    os.environ["EARMARK_COMMIT"] = "abc123-dirty"
    run(takes=4), run(takes=5), run(pipeline="two")
    parent, first, second, other_parent, third = runs()
    parents = [child.data.tags["mlflow.parentRunId"] for child in (first, second, third)]
    assert parents == [parent.info.run_id, parent.info.run_id, other_parent.info.run_id]
    assert first.data.params == {"takes": "4", "seed": "0"}
    assert first.data.metrics == {"loss": 0.25, "attempts": 1}
    assert first.data.tags["mlflow.source.git.commit"] == "abc123"
    history = runs.client.get_metric_history(first.info.run_id, "loss")
    assert [(point.step, point.value) for point in history] == [(1, 0.5), (2, 0.25)]
    assert {file.path for file in runs.client.list_artifacts(first.info.run_id)} == {"draws.csv", "task.json"}
    assert {each.info.status for each in runs()} == {"FINISHED"}


def test_the_same_seed_gives_the_same_bytes(work):
    records = []
    for seed in (1, 2, 1):
        run(seed)
        records.append(read_record(OUTPUT))
    assert records[0] == records[2]
    assert records[0]["digest"] != records[1]["digest"]


def test_a_failure_leaves_the_earlier_output_whole_and_is_marked_in_mlflow(work, runs):
    run(seed=1)
    before = (OUTPUT / "draws.csv").read_text()
    interrupted(work, lambda: run(seed=2))
    assert (OUTPUT / "draws.csv").read_text() == before
    assert [each.info.status for each in runs()] == ["FAILED", "FINISHED", "FAILED"]


@pytest.mark.parametrize(("change", "attempts"), [({}, 2), ({"takes": 9}, 1), ({"seed": 1}, 1)])
def test_checkpoints_are_found_again_only_under_the_same_parameters(work, change, attempts):
    interrupted(work, run)
    run(**change)
    assert read_record(OUTPUT)["metrics"] == {"attempts": attempts}


@pytest.mark.parametrize(("content", "attempts"), [("old", 2), ("new", 1)])
def test_checkpoints_are_found_again_only_under_the_same_data(work, runs, tiny_corpus, content, attempts):
    corpus = Path(shutil.copytree(tiny_corpus, "corpus"))
    task = Task("evaluate_mismatch", 0, {}, {}, "params.yaml")

    def attempt(text):
        (corpus / "notes").write_text(text)
        run_task(task, {"corpus": [corpus]}, OUTPUT, SCRATCH, PipelineRun({}))

    interrupted(work, lambda: attempt("old"))
    attempt(content)
    assert read_record(OUTPUT)["metrics"] == {"attempts": attempts}
    assert runs()[-1].data.tags["earmark.data_hash"] == Corpus(corpus).hash


def test_work_goes_on_when_mlflow_goes_away_and_is_logged_later_without_repeating(work, runs, monkeypatch):
    def refuse(*arguments, **options):
        raise ConnectionRefusedError("refused")

    monkeypatch.setattr(tracking, "SECONDS_BETWEEN_SENDS", 0)
    with monkeypatch.context() as outage:
        work.then = lambda: outage.setattr(type(runs.client), "log_batch", refuse)
        with pytest.warns(EarmarkWarning, match="goes on"), pytest.raises(EarmarkError, match="is kept"):
            run()
    assert not OUTPUT.exists()
    run()
    assert work.calls == 1
    assert read_record(OUTPUT)["metrics"] == {"attempts": 1}
    assert len(runs.client.get_metric_history(runs()[-1].info.run_id, "loss")) == 2


@pytest.mark.parametrize("archived", [False, True])
def test_sync_decodes_nothing_twice_when_mlflow_fails_at_its_end(runs, users_sounds, monkeypatch, archived):
    source = shutil.make_archive("sounds", "zip", users_sounds) if archived else str(users_sounds)
    task = Task("sync", 0, {"source": source}, {}, "params.yaml")
    with mock.patch.object(shards, "_decode", wraps=shards._decode) as decode:
        outage = mock.patch.object(type(runs.client), "log_artifact", side_effect=ConnectionRefusedError)
        with outage, pytest.raises(EarmarkError, match="is kept"):
            run_task(task, {}, OUTPUT, SCRATCH, PipelineRun({}))
        run_task(task, {}, OUTPUT, SCRATCH, PipelineRun({}))
    assert len(decode.call_args_list) == 240
    assert len(Corpus(OUTPUT).clips("train").read(0)) == 4000


def test_a_deleted_experiment_comes_with_the_command_that_restores_it(work, runs):
    runs.client.delete_experiment(runs.client.get_experiment_by_name(str(Path.cwd())).experiment_id)
    with pytest.raises(EarmarkError, match="was deleted; restore it with") as error:
        run()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"PATH": path, "MLFLOW_DISABLE_TELEMETRY": "true"}
    subprocess.run(str(error.value).split("`")[1], shell=True, check=True, env=environment)
    run()
    assert work.calls == 1


def test_an_absent_mlflow_is_reported_before_any_work_and_without_its_password(work):
    os.environ["MLFLOW_TRACKING_URI"] = f"http://me:hunter2@127.0.0.1:{free_port()}"
    os.environ["MLFLOW_HTTP_REQUEST_MAX_RETRIES"] = "0"
    with pytest.raises(EarmarkError, match=r"MLflow at http://127\.0\.0\.1.*did not start") as error:
        run()
    assert "hunter2" not in str(error.value)
    assert work.calls == 0


def test_tasks_that_start_together_make_one_database_and_one_experiment(tmp_path):
    script = (
        "import mlflow.store.tracking.sqlalchemy_store\n"
        "from earmark.pipeline.workflow.tracking import connect, experiment_id\n"
        "input('.'); print(experiment_id(connect(create=True)))"
    )
    os.environ["MLFLOW_TRACKING_URI"] = f"sqlite:///{tmp_path}/mlflow.db"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    tasks = [subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **pipes) for _ in range(2)]
    assert [task.stdout.read(1) for task in tasks] == [".", "."]
    for task in tasks:
        print(file=task.stdin, flush=True)
    assert [task.communicate()[0] for task in tasks] == ["1\n", "1\n"]


def test_a_signed_url_is_logged_without_its_signature():
    settings = {"source": ["https://me:pw@localhost/a.zip?signature=s"], "name": "why? a@b"}
    assert tracking.without_secrets(settings) == {"source": ["https://localhost/a.zip"], "name": "why? a@b"}


def test_a_folder_of_other_files_is_never_replaced(work):
    OUTPUT.mkdir()
    (OUTPUT / "thesis.tex").write_text("years")
    with pytest.raises(EarmarkError, match="holds files that synthesise_speech did not write"):
        run()
    assert (OUTPUT / "thesis.tex").read_text() == "years"


def test_only_the_first_of_torchruns_processes_tracks_and_keeps_its_output(work, runs):
    os.environ["RANK"] = "1"
    run()
    assert (work.calls, OUTPUT.exists(), len(runs())) == (1, False, 0)


KILLED_AT_STEP_6 = """
import os, sys
from earmark.cli import main
from earmark.pipeline.training import loop
from earmark.pipeline.workflow.tracking import TaskRun

loop.CHECKPOINT_SECONDS = 0
TaskRun.log = lambda self, metrics, step: step >= 6 and os.kill(os.getpid(), 9)
main(sys.argv[1:])
"""


def test_training_resumes_after_kill_9_and_ends_with_the_same_weights(
    runs, demo_tree, tiny_corpus, monkeypatch
):
    from earmark.pipeline.stages import warm_up

    demo_tree["warm_up"]["short"] = {"encoder": {"channels": [4, 4, 4]}, "steps": 10, "batch": 4}
    Path("params.yaml").write_text(yaml.safe_dump(demo_tree))
    command = ["stage", "warm_up/short", "--input", f"corpus={tiny_corpus}", "--output"]
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_STEP_6, *command, "resumed"])
    assert killed.returncode == -signal.SIGKILL
    assert not Path("resumed").exists()

    batches, draw = [], warm_up.balanced_batch
    monkeypatch.setattr(warm_up, "balanced_batch", lambda *given: batches.append(1) or draw(*given))
    assert main([*command, "resumed"]) == 0
    assert len(batches) == 4
    assert main([*command, "unbroken"]) == 0
    assert read_record(Path("resumed")) == read_record(Path("unbroken"))
    assert [each.info.status for each in runs()] == ["KILLED"] * 2 + ["FINISHED"] * 4

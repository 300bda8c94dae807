"""What DVC reruns, asked of DVC itself."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from unittest import mock

import pytest
import yaml
from dvc.repo import Repo

from earmark.cli import main
from earmark.errors import EarmarkError
from earmark.pipeline.workflow import workspace
from earmark.pipeline.workflow.code import PACKAGE
from earmark.pipeline.workflow.dvc_file import dvc_name, dvc_text, folder_of
from earmark.pipeline.workflow.params import read_tasks
from earmark.pipeline.workflow.presets import override
from earmark.pipeline.workflow.publish import publish_run
from earmark.pipeline.workflow.runner import read_record

ROOT = Path(__file__).parents[3]


def stale(folder):
    with chdir(folder), Repo() as repo:
        return set(repo.status())


def edit(folder, *changes):
    path = folder / "params.yaml"
    path.write_text(yaml.safe_dump(override(yaml.safe_load(path.read_text()), changes), sort_keys=False))


def commit():
    for command in (
        "config user.name test",
        "config user.email test@example.org",
        "add .",
        "commit -m start",
    ):
        subprocess.run(["git", *command.split()], check=True)


@pytest.fixture(scope="module")
def _pulled(tmp_path_factory, _demo_tree):
    """A checkout that has pulled a published run, whose outputs are a line of text each."""
    run, remote, clone = (tmp_path_factory.mktemp(name) for name in ("run", "remote", "clone"))
    (run / "params.yaml").write_text(yaml.safe_dump(_demo_tree, sort_keys=False))
    outputs = {task: run / task for task in read_tasks(run / "params.yaml")}
    for task, folder in outputs.items():
        folder.mkdir(parents=True)
        (folder / "result").write_text(task)
    location = publish_run(run / "params.yaml", outputs, str(remote), "1")
    shutil.copytree(PACKAGE, clone / "src/earmark", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(f"{location}/checkout", clone, dirs_exist_ok=True)
    Repo.init(str(clone), no_scm=True).close()
    with Repo(str(clone), config={"remote": {"runs": {"url": str(remote)}}}) as repo:
        repo.pull(remote="runs")
    return clone


@pytest.fixture
def pulled(_pulled, tmp_path):
    return shutil.copytree(_pulled, tmp_path / "clone")


def test_a_published_run_arrives_by_dvc_pull_and_leaves_nothing_to_do(pulled):
    assert (pulled / folder_of("distill/kd") / "result").read_text() == "distill/kd"
    assert stale(pulled) == set()


def test_a_meta_training_parameter_reruns_its_task_and_those_after_it(pulled):
    edit(pulled, "meta_train.full.episodes=3")
    assert stale(pulled) == {"meta_train-full", "evaluate", "evaluate_mismatch", "report"}


def test_an_edit_reruns_the_stages_that_import_the_file(pulled):
    for file in (
        "corpora/sources/s3.py",
        "workflow/graph.py",
        "../cli/pipeline.py",
        "stages/train_strong.py",
    ):
        with (pulled / "src/earmark/pipeline" / file).open("a") as source:
            source.write("# edited\n")
    assert stale(pulled) == {"sync", "train_strong"}


def test_a_new_task_is_noticed_and_asks_for_a_render(pulled):
    workspace.render(pulled)
    edit(pulled, "meta_train.mine={}")
    assert "report" in stale(pulled)
    tasks = read_tasks(pulled / "params.yaml")
    with pytest.raises(EarmarkError, match="out of date for meta_train-mine; run `earmark render`"):
        workspace.check(pulled, tasks, tasks["report"])
    workspace.render(pulled)
    workspace.check(pulled, tasks, tasks["report"])
    assert "meta_train-mine" in stale(pulled)


def test_the_first_task_finds_a_mistake_in_the_last(pulled):
    workspace.render(pulled)
    edit(pulled, "register.promot=true")
    tasks = read_tasks(pulled / "params.yaml")
    with pytest.raises(EarmarkError, match="did you mean promote"):
        workspace.check(pulled, tasks, tasks["sync"])


def test_the_committed_dvc_file_matches_the_graph():
    assert (ROOT / "dvc.yaml").read_text() == dvc_text(read_tasks(ROOT / "params.yaml"), checkout=True), (
        "run `earmark render`"
    )


def test_init_and_preset_lose_nothing_of_the_users(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path(".gitignore").write_text("*.wav")
    assert main(["init", ".", "-S", "seed=7"]) == 0
    assert Path(".gitignore").read_text().startswith("*.wav\n")
    assert main(["init", "."]) == 1
    assert main(["preset", "esc5"]) == 1
    assert "did you mean esc50?" in capsys.readouterr().err
    assert main(["preset", "esc50"]) == 0
    assert "seed: 7" in Path("params.yaml.old").read_text()
    Path("dvc.yaml").write_text("stages: {}")
    assert main(["render"]) == 1
    assert Path("dvc.yaml").read_text() == "stages: {}"


def test_an_experiment_may_name_other_data_and_its_name_reaches_mlflow(runs, users_sounds):
    assert main(["init", "."]) == 0
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    commit()
    subprocess.run(
        ["dvc", "exp", "run", "-n", "mine", "-S", f"sync.source='{users_sounds}'", "sync"], check=True
    )

    assert read_record(Path("artifacts/sync"))["metrics"]["train_classes"] == 12
    assert [(run.info.run_name, run.data.tags["dvc.experiment"]) for run in runs()] == [
        ("mine", "mine"),
        ("sync", "mine"),
    ]
    with Repo() as repo:
        assert str(users_sounds) in [dep.fs_path for dep in repo.stage.get_target("sync").deps]
    assert Path("partition.json").exists()


@pytest.mark.parametrize(
    ("task", "feeder"),
    [
        ("distill/kd", "train_teacher/reference"),
        ("distill/kd", None),
        ("distill/plain", "train_teacher/large"),
    ],
)
def test_an_input_is_changed_or_turned_on_or_off_without_a_render(pulled, monkeypatch, task, feeder):
    workspace.render(pulled)
    edit(pulled, f"{task.replace('/', '.')}.inputs.teacher={feeder or 'null'}")
    monkeypatch.chdir(pulled)
    with Repo() as repo:
        stage = repo.stage.get_target(dvc_name(task))
        assert f"artifacts/{feeder}" in [dep.def_path for dep in stage.deps]
        assert all(dep.exists for dep in stage.deps)
    assert given_to(stage.cmd)["teacher"] == ([Path(folder_of(feeder))] if feeder else [])


def given_to(command):
    """The inputs that a task gets when DVC runs this command."""
    with mock.patch.dict(os.environ, DVC_STAGE="any"), mock.patch.object(workspace, "run_task") as run:
        assert main(shlex.split(command)[1:]) == 0
    return run.call_args.args[1]


def test_an_experiment_may_shorten_a_list_of_inputs_but_not_run_other_code(pulled, monkeypatch):
    workspace.render(pulled)
    monkeypatch.chdir(pulled)
    os.environ["DVC_EXP_NAME"] = "mine"
    with Repo() as repo:
        command = repo.stage.get_target("evaluate").cmd
    edit(pulled, "evaluate.inputs.learners=[meta_train/head]")
    assert given_to(command)["learners"] == [Path("artifacts/meta_train/head")]

    Path("dvc.yaml").write_text(Path("dvc.yaml").read_text().replace("--code ", "--code 0"))
    tasks = read_tasks(pulled / "params.yaml")
    with pytest.raises(EarmarkError, match="out of date for sync"):
        workspace.check(pulled, tasks, tasks["sync"])


STAND_IN = """#!{python}
import sys
from earmark.cli import main
from earmark.pipeline.workflow import workspace

def run_task(task, inputs, output, *_, **__):
    read = [(folder / "result").read_text() for own in inputs.values() for folder in own]
    output.mkdir(parents=True, exist_ok=True)
    (output / "result").write_text(" ".join([task.name, *read]))

workspace.run_task = run_task
sys.exit(main())
"""


def test_an_experiment_may_add_and_skip_tasks_and_turn_a_watched_path_off(runs, tmp_path_factory):
    """Through DVC, with tasks that only write down what they read."""
    Path("noise").mkdir()
    skipped = ["meta_train.full.skip=true", "evaluate_mismatch.inputs={learners: [], model: null}"]
    workspace.init(Path(), "demo", ["sync.backgrounds=noise", *skipped])
    stand_in = tmp_path_factory.mktemp("bin") / "earmark"
    stand_in.write_text(STAND_IN.format(python=sys.executable))
    stand_in.chmod(0o755)
    os.environ["PATH"] = os.pathsep.join(
        map(str, [stand_in.parent, Path(sys.executable).parent, os.environ["PATH"]])
    )
    for task in read_tasks(Path("params.yaml")):
        Path(folder_of(task)).mkdir(parents=True)
        Path(folder_of(task), "result").write_text(task)
    Path(folder_of("None")).write_text("\n")
    with Repo() as repo:
        repo.commit(None, force=True)
    commit()

    def experiment(*changes):
        subprocess.run(
            ["dvc", "exp", "run", *(f"-S{each}" for each in changes), "evaluate_mismatch"], check=True
        )
        return Path(folder_of("evaluate_mismatch"), "result").read_text().split()

    new = "+meta_train.mine.method=TPN", "meta_train.full.skip=false"
    read = experiment(*new, "evaluate_mismatch.inputs.learners=[meta_train/mine, meta_train/full]")
    assert {"meta_train/mine", "meta_train/full"} <= set(read)
    assert "meta_train-mine" not in stale(".")

    read = experiment("meta_train.full.skip=true", "evaluate_mismatch.inputs.learners=[meta_train/mine]")
    assert "meta_train/mine" in read and "meta_train/full" not in read
    subprocess.run(["dvc", "exp", "run", "-S", "sync.backgrounds=''", "sync"], check=True)
    assert "- noise" not in Path("dvc.yaml").read_text()


def test_dvc_plots_gives_each_task_its_own_curve(pulled):
    losses = {"distill/kd": "0.25", "distill/plain": "0.75"}
    for task, loss in losses.items():
        (pulled / folder_of(task) / "curves.csv").write_text(f"step,loss\n1,{loss}\n")
    (pulled / folder_of("meta_train/head") / "curves.csv").write_text("step\n")  # as with no episodes
    command = [sys.executable, "-m", "dvc", "plots", "show", "--json"]
    charts = json.loads(subprocess.check_output(command, cwd=pulled))["data"].values()
    drawn = [chart["content"] for each in charts for chart in each if chart.get("content")]
    assert {each["title"]["text"]: each["data"]["values"][0]["loss"] for each in drawn} == losses


def test_dvc_repro_runs_a_new_workspace_on_class_folders_and_watches_them(runs, users_sounds):
    assert main(["init", ".", "-S", "sync.source=my sounds"]) == 0
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["dvc", "repro", "sync", "synthesise_speech"], check=True)

    assert read_record(Path("artifacts/sync"))["metrics"]["train_classes"] == 12
    parent, *children = runs()
    assert [child.data.tags["mlflow.parentRunId"] for child in children] == [parent.info.run_id] * 2
    assert not {"sync", "synthesise_speech"} & stale(".")
    (users_sounds / "3/0.wav").unlink()
    assert {"sync", "synthesise_speech"} & stale(".") == {"sync"}

"""Workspaces of the first release. params-0.1.yaml is the demo preset as that release wrote it."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from dvc.repo import Repo

from earmark.cli import main
from earmark.errors import EarmarkWarning
from earmark.pipeline.workflow import upgrade
from earmark.pipeline.workflow.dvc_file import HEADER
from earmark.pipeline.workflow.params import flat, read_tasks, read_tree
from earmark.pipeline.workflow.presets import override, preset_with
from fixtures.corpora import class_folders

RELEASED = Path(__file__).with_name("params-0.1.yaml").read_text()
PARAMS = Path("params.yaml")


@pytest.fixture(autouse=True)
def old_workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PARAMS.write_text(RELEASED)


def test_a_task_names_the_command_that_upgrades_an_old_file(capsys):
    assert main(["stage", "train_fine", "--output", "out"]) == 1
    assert "run `earmark render` to upgrade it" in capsys.readouterr().err


def test_render_keeps_every_value_and_comment_and_the_old_file(demo_tree):
    mine = (
        RELEASED.replace("  steps: 80\n  # Pairs", "  steps: 123  # enough for gulls\n  # Pairs")
        .replace("  rivals: 3\n", "  rivals: 3\n  # Ask Kim before widening this.\n")
        .replace("licence: ''", "licence: 'CC BY: Søren'")
        .replace("\n", "\r\n")
    )
    PARAMS.write_bytes(mine.encode("utf-8-sig"))
    assert main(["render"]) == 0
    assert Path("params.yaml.old").read_bytes() == mine.encode("utf-8-sig")
    text, tree = PARAMS.read_text(), read_tree(PARAMS)
    assert "  steps: 123  # enough for gulls\n" in text
    assert "  # Ask Kim before widening this.\n  network:\n" in text
    assert "enrolment compares with" not in text
    before = {
        key.replace("train_fine", "distill_embedding"): value
        for key, value in flat(read_tree(Path("params.yaml.old")))
    }
    assert [key for key, value in before.items() if dict(flat(tree)).get(key, "gone") != value] == [
        "distill_embedding.rivals",
        "distill_embedding.network.dimensions",
        "distill_embedding.sources.clips",
        "train_semantic.rivals",
        "warm_up.convnet.contrast",
        "package.command",
    ]
    for stage in ("pseudo_label_events", "meta_train_detector"):
        assert tree[stage] == demo_tree[stage]
    assert tree["sync"].keys() == demo_tree["sync"].keys()
    assert "meta_train_detector" in yaml.safe_load(Path("dvc.yaml").read_text())["stages"]

    assert main(["render"]) == 0
    assert (PARAMS.read_text(), Path("params.yaml.old").read_bytes()) == (text, mine.encode("utf-8-sig"))


@pytest.mark.parametrize("preset", ["esc50", "release"])
def test_new_stages_follow_the_nearest_preset_but_need_no_data_that_the_workspace_lacks(preset):
    new = preset_with(
        preset, ["sync.source=birds", "sync.unlabelled=''", "train_semantic.yamnet=mine.tflite"]
    )
    detector = new.pop("meta_train_detector")
    del new["pseudo_label_events"], new["distill_embedding"]
    PARAMS.write_text(yaml.safe_dump(new | {"train_fine": {"steps": 7}}, sort_keys=False))
    text, nearest = upgrade.upgraded(PARAMS)
    tree = yaml.safe_load(text)
    assert (nearest, tree["meta_train_detector"]) == (preset, detector)
    assert tree["pseudo_label_events"]["labelled"]
    assert tree["pseudo_label_events"]["yamnet"] == {"esc50": None, "release": "mine.tflite"}[preset]
    assert (tree["distill_embedding"]["steps"], tree["distill_embedding"]["speech_teacher"]) == (7, None)


def test_settings_in_braces_and_lists_of_tasks_are_upgraded_too():
    tree = override(yaml.safe_load(RELEASED), ["report.inputs.trained=[train_fine, train_delta]"])
    PARAMS.write_text("# Mine.\n" + yaml.safe_dump(tree, sort_keys=False, default_flow_style=None))
    assert main(["render"]) == 0
    assert PARAMS.read_text().startswith("# Mine.\n")
    assert (
        "  network:\n    channels: [8, 8, 16]\n    width: 48\n  sources: {generated: 16,"
        in PARAMS.read_text()
    )
    assert read_tasks(PARAMS)["report"].inputs["trained"] == ["distill_embedding", "train_delta"]


def test_values_that_an_anchor_shares_survive_though_the_layout_cannot():
    tree = yaml.safe_load(RELEASED)
    tree["train_semantic"]["sources"] = tree["train_fine"]["sources"] = {"clips": 77, "generated": 9}
    PARAMS.write_text(yaml.safe_dump(tree, sort_keys=False))
    with pytest.warns(EarmarkWarning, match=r"comments stay only in params\.yaml\.old"):
        tree = yaml.safe_load(upgrade.upgraded(PARAMS)[0])
    assert (
        tree["train_semantic"]["sources"]["clips"],
        tree["distill_embedding"]["sources"]["generated"],
    ) == (77, 9)


def test_a_mistake_in_an_old_file_is_named_and_nothing_is_written(capsys):
    PARAMS.write_text(wrong := RELEASED.replace("  promote:", "  promot:"))
    assert main(["render"]) == 1
    assert "did you mean promote" in capsys.readouterr().err
    assert ([path.name for path in Path().iterdir()], PARAMS.read_text()) == (["params.yaml"], wrong)


@pytest.mark.parametrize("deleted", [False, True])
def test_the_classes_keep_the_splits_that_the_last_sync_gave_them(synced, users_sounds, deleted):
    partition = {"test": 3, "validation": 2}
    first = synced(users_sounds, partition)
    (first.folder / "task.json").write_text(json.dumps({"params": {"partition": partition}}))
    shutil.copytree(first.folder, "artifacts/sync")
    if deleted:  # as DVC leaves it after the new earmark has refused the old file
        stages = {"sync": {"cmd": "earmark stage sync", "outs": ["artifacts/sync"]}}
        Path("dvc.yaml").write_text(HEADER + yaml.safe_dump({"stages": stages}))
        with Repo.init(no_scm=True) as repo:
            repo.commit(None, force=True)
        shutil.rmtree("artifacts")
    assert main(["render"]) == 0

    class_folders(users_sounds, ["a new class"])
    kept, redrawn = (synced(users_sounds, partition, memory=memory) for memory in (Path(), None))
    assert kept.classes("test") == first.classes("test") != redrawn.classes("test")
    assert kept.classes("validation") == first.classes("validation")

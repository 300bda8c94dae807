import pytest
import yaml

from earmark.errors import EarmarkError
from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.dvc_file import dvc_stage
from earmark.pipeline.workflow.graph import GRAPH
from earmark.pipeline.workflow.params import parse_yaml, read_tasks, read_tree, tasks_of
from earmark.pipeline.workflow.presets import PRESETS, complete, override, params_text, preset_with


@pytest.mark.parametrize("stage", GRAPH)
def test_the_graph_feeds_exactly_the_inputs_that_a_stage_declares(stage):
    assert set(load_stage(stage).Inputs._fields) == set(GRAPH[stage].inputs)
    assert set(GRAPH[stage].upstream) <= set(list(GRAPH)[: list(GRAPH).index(stage)])


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_valid(preset):
    assert list(tasks_of(preset_with(preset, []), preset))[-1] == "report"


def test_the_commented_file_reads_back_as_the_same_settings(demo_tree):
    demo_tree["sync"] |= {"source": "données: #1 'x'", "revision": "1e3", "licence": "no\nline"}
    text = params_text(demo_tree, "demo")
    assert parse_yaml(text, "params.yaml") == demo_tree
    assert "  # Times that each word is said.\n  takes: 3\n" in text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("sede=1", "sede: unknown; did you mean seed?"),
        ("distill.kd.recipe.epoch=3", "distill.kd.recipe.epoch: unknown; did you mean epochs?"),
        ("sync.Source=x", "sync.Source: unknown; did you mean source?"),
        (
            "sync.snr_db=1,5",
            "sync.snr_db: Input should be a valid number, unable to parse string as a number",
        ),
        ("distill.kd.inputs.teacher=train_teacher/larg", "did you mean train_teacher/large?"),
        ("distill.kd.inputs.techer=null", "distill.kd.inputs.techer: unknown; did you mean teacher?"),
        ("train_strong.inputs.student=null", "train_strong.inputs.student: the task None is unknown"),
        ("distill.../x={}", "name a task with a-z"),
        ("distill={}", "distill: needs at least one task"),
        ("sync.skip=yes", "sync.skip: should be true or false"),
        ("train_strong.skip=true", "inputs.teacher: needs a task of train_strong, but none is to run"),
        ("report.skip=true", "the last stage cannot be left out"),
        ("seed=1.5", "seed: should be a whole number"),
        ("seed.x=1", "seed is a value"),
        ("seed", "write a change as key=value"),
    ],
)
def test_a_mistake_is_named_by_its_place(demo_tree, change, message):
    with pytest.raises(EarmarkError) as error:
        complete(override(demo_tree, [change]), "params.yaml")
    assert message in str(error.value)


def test_a_refused_url_is_not_repeated_with_its_password(demo_tree):
    with pytest.raises(EarmarkError, match=r"sync\.source") as error:
        complete(override(demo_tree, ["sync.source=https://me:hunter2@localhost/a.zip"]), "params.yaml")
    assert "hunter2" not in str(error.value)


def test_a_change_reaches_only_the_tasks_that_it_names():
    tree = preset_with("demo", ["distill.*.recipe.batch_size=7", "distill.kd.recipe.epochs=99"])
    kd, plain = (tree["distill"][task]["recipe"] for task in ("kd", "plain"))
    assert (kd["batch_size"], plain["batch_size"], kd["epochs"]) == (7, 7, 99)
    assert plain["epochs"] != 99


def test_a_task_may_choose_its_upstream_and_lists_gather_new_tasks(demo_tree):
    demo_tree["meta_train"]["mine"] = {"inputs": {"start": "distill/plain"}}
    tasks = tasks_of(demo_tree, "params.yaml")
    assert tasks["meta_train/mine"].inputs == {"corpus": ["sync"], "start": ["distill/plain"]}
    assert tasks["distill/plain"].inputs["teacher"] == []
    assert tasks["evaluate"].inputs["learners"][-1] == "meta_train/mine"


def test_a_file_saved_on_windows_reads_the_same(demo_tree, tmp_path):
    path = tmp_path / "params.yaml"
    path.write_text(yaml.safe_dump(demo_tree), encoding="utf-8-sig", newline="\r\n")
    assert read_tree(path) == demo_tree


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"seed: 0\nseed: 1\n", 'line 2: found duplicate key "seed"'),
        (b"sync:\n\tsource: x\n", "line 2: found character '\\t'"),
        (b"seed: caf\xe9\n", "invalid continuation byte"),
        (b"seed: !!python/object/apply:os.getcwd []\n", "line 1: could not determine a constructor"),
        ("seed:\u00a00\nsync: {}\n".encode(), "no-break space"),
        (b"", "seed: this section is missing"),
        (b"#" * 1_000_001, "larger than the limit"),
    ],
    ids=["repeated", "tab", "latin-1", "python", "pasted", "empty", "huge"],
)
def test_an_unreadable_file_gets_one_line(tmp_path, content, message):
    (tmp_path / "params.yaml").write_bytes(content)
    with pytest.raises(EarmarkError, match=r"params\.yaml") as error:
        read_tasks(tmp_path / "params.yaml")
    assert message in str(error.value)
    assert "\n" not in str(error.value)


def test_a_skipped_task_keeps_its_settings_and_is_not_run(demo_tree):
    tree = complete(override(demo_tree, ["distill.plain.skip=true"]), "params.yaml")
    assert tree["distill"]["plain"] == demo_tree["distill"]["plain"] | {"skip": True}
    assert parse_yaml(params_text(tree, "demo"), "params.yaml") == tree
    tasks = tasks_of(tree, "params.yaml")
    assert "distill/plain" not in [*tasks, *tasks["evaluate"].inputs["taggers"]]
    assert complete(override(tree, ["distill.plain.skip=false"]), "params.yaml") == demo_tree


def test_dvc_fetches_an_alias_at_every_run(demo_tree):
    def stage(model):
        tasks = tasks_of(override(demo_tree, [f"fetch_start.model={model}"]), "params.yaml")
        return dvc_stage(tasks["fetch_start"], checkout=False)

    alias, folder = stage("models:/earmark@champion"), stage("models/owls")
    assert (alias["always_changed"], alias["deps"]) == (True, ["artifacts/sync"])
    assert ("always_changed" in folder, folder["deps"][-1]) == (False, "models/owls")

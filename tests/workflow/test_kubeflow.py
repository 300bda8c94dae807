"""The compiled pipeline, and what its steps do, without containers."""

import json
import os
from pathlib import Path

import boto3
import pytest
import yaml
from google.protobuf.json_format import ParseDict
from kfp.components import load_component_from_file
from kfp.pipeline_spec.pipeline_spec_pb2 import ExecutorOutput, PipelineSpec, PlatformSpec
from moto import mock_aws

from earmark.cli import main
from earmark.corpora import shards
from earmark.errors import EarmarkError
from earmark.workflow.graph import GRAPH
from earmark.workflow.kubeflow.components import NAMES
from earmark.workflow.kubeflow.form import Form
from earmark.workflow.kubeflow.render import COMPILED, rendered_files
from earmark.workflow.kubeflow.steps import order_for
from earmark.workflow.params import tasks_of

ROOT = Path(__file__).parents[2]
PLANNED = [*GRAPH, "one_gpu", "sync_shares", "pseudo_label_shares"]


@pytest.fixture(scope="module")
def spec():
    pipeline, platform = yaml.load_all((ROOT / COMPILED).read_text(), yaml.CSafeLoader)
    return ParseDict(pipeline, PipelineSpec()), ParseDict(platform, PlatformSpec())


def test_the_committed_files_match_the_graph():
    differing = [path for path, text in rendered_files(ROOT).items() if (ROOT / path).read_text() != text]
    assert differing == [], "run `earmark render`"
    assert {folder.name for folder in (ROOT / "components").iterdir()} == set(NAMES)


def test_a_component_loads_alone_with_typed_artifacts():
    interface = load_component_from_file(ROOT / "components/distill/component.yaml").component_spec
    assert interface.inputs["sync"].type.startswith("system.Dataset")
    assert interface.inputs["train_teacher"].is_artifact_list
    assert interface.outputs["model"].type.startswith("system.Model")


def test_every_field_of_the_form_is_described(spec):
    fields = spec[0].root.input_definitions.parameters
    assert {name for name, field in fields.items() if field.description} == set(Form.model_fields)


def test_registration_is_neither_cached_nor_retried_and_training_is_both(spec):
    dags = [spec[0].root, *spec[0].components.values()]
    tasks = {name: task for component in dags for name, task in component.dag.tasks.items()}
    policies = {n: (t.caching_options.enable_cache, t.retry_policy.max_retry_count) for n, t in tasks.items()}
    assert (policies["register"], policies["plan"], policies["distill"]) == (
        (False, 0),
        (False, 2),
        (True, 2),
    )


def test_training_has_a_volume_for_checkpoints_and_secrets_only_by_reference(spec):
    pod = spec[1].platforms["kubernetes"].deployment_spec.executors["exec-distill"]
    claim = yaml.safe_load((ROOT / "pipelines/scratch.yaml").read_text())["metadata"]["name"]
    assert claim in str(pod["pvcMount"])
    assert "AWS_SECRET_ACCESS_KEY" in str(pod["secretAsEnv"])
    assert "AWS_" not in str(spec[0])


def test_the_form_sets_the_parameters_that_it_names():
    fields = ["epochs=3", "methods=full", "promote=true", "overrides=seed=4; distill.kd.recipe.epochs=5"]
    tree = Form.parse([*fields, "data_uri=s3://bucket/birds"]).tree()
    assert (tree["seed"], tree["register"]["promote"], tree["sync"]["source"]) == (
        4,
        True,
        "s3://bucket/birds",
    )
    assert [task["recipe"]["epochs"] for task in tree["distill"].values()] == [5, 3]
    assert list(tree["meta_train"]) == ["head", "full"]


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("gpu=1", "did you mean gpus"),
        ("gpus=-1", "greater than or equal to 0"),
        ("methods=ful", "did you mean full"),
        ("tracking_uri=http://me:pw@127.0.0.1", "holds credentials"),
    ],
)
def test_a_mistake_in_the_form_is_named(field, message):
    with pytest.raises(EarmarkError, match=message):
        Form.parse([field]).tree()


def orders(*fields):
    return {name: order_for(task) for name, task in tasks_of(Form.parse(list(fields)).tree(), "").items()}


def differing(before, after):
    return {name for name in before if before[name] != after[name]}


def test_a_changed_parameter_changes_only_its_own_tasks_cache_key():
    assert differing(orders(), orders("overrides=meta_train.full.episodes=3")) == {"meta_train/full"}


def test_changed_data_behind_the_same_uri_changes_the_cache_key():
    with mock_aws():
        s3 = boto3.client("s3", region_name="us-east-1")
        s3.create_bucket(Bucket="data")
        keys = []
        for body in (b"one", b"one", b"two"):
            s3.put_object(Bucket="data", Key="birds/wren/1.wav", Body=body)
            keys.append(orders("data_uri=s3://data/birds"))
    assert (differing(keys[0], keys[1]), differing(keys[1], keys[2])) == (set(), {"sync"})


@pytest.mark.parametrize(("revision", "reruns"), [("main", {"sync"}), ("0" * 40, set())])
def test_data_at_a_revision_that_can_move_is_not_cached(revision, reruns):
    fields = ["data_uri=dvc+repository#data", f"data_revision={revision}"]
    assert differing(orders(*fields), orders(*fields)) == reruns


def execute(command, parameters, artifacts=(), values=()):
    """Run a step as Kubeflow's launcher would, and return its answer."""
    folder = Path(command[1]).absolute()
    outputs = {
        "outputFile": str(folder / "answer.json"),
        "artifacts": {name: {"artifacts": [{"name": name, "uri": str(folder / name)}]} for name in artifacts},
        "parameters": {name: {"outputFile": str(folder / name)} for name in values},
    }
    document = {"inputs": {"parameterValues": parameters}, "outputs": outputs}
    assert main([*command, json.dumps(document)]) == 0
    return ParseDict(json.loads((folder / "answer.json").read_text()), ExecutorOutput())


def test_a_planned_task_reports_its_artifacts_and_a_failed_run_is_marked_failed(runs):
    os.environ.update(EARMARK_RUN="run-1", EARMARK_SCRATCH="scratch")
    form = {"tracking_uri": "", "overrides": "synthesise_speech.takes=5", "gpus": 2.0}
    execute(["step", "plan"], form, ["params"], PLANNED)
    assert Path("plan/one_gpu").read_text() == "1"
    assert [json.loads(each)["name"] for each in json.loads(Path("plan/distill").read_text())] == [
        "kd",
        "plain",
    ]

    order = {"task": Path("plan/synthesise_speech").read_text()}
    answer = execute(["stage", "synthesise_speech", "--kubeflow"], order, ["speech", "metrics"])
    assert dict(answer.artifacts["metrics"].artifacts[0].metadata) == {"words": 0}
    assert Path(answer.artifacts["speech"].artifacts[0].uri, "task.json").exists()
    parent, child = runs()
    assert (parent.info.status, child.data.params["takes"]) == ("RUNNING", "5")

    runs.client.create_run(parent.info.experiment_id, tags={"mlflow.parentRunId": parent.info.run_id})
    execute(["step", "finish"], {"status": {"state": "FAILED"}})
    assert [each.info.status for each in runs()] == ["FAILED", "FINISHED", "KILLED"]


def test_shares_of_sync_decode_every_clip_once_between_them(runs, users_sounds, monkeypatch):
    os.environ.update(EARMARK_RUN="run-1", EARMARK_SCRATCH="scratch")
    decoded, decode = [], shards._decode
    monkeypatch.setattr(shards, "SHARD_CLIPS", 60)
    monkeypatch.setattr(shards, "_decode", lambda path: decoded.append(path) or decode(path))
    execute(
        ["step", "plan"],
        {"tracking_uri": "", "data_uri": str(users_sounds), "shares": 2},
        ["params"],
        PLANNED,
    )
    counts = []
    for order in [*json.loads(Path("plan/sync_shares").read_text()), Path("plan/sync").read_text()]:
        answer = execute(["stage", "sync", "--kubeflow"], {"task": order}, ["corpus", "metrics"])
        counts.append(len(decoded))
    assert (counts, len(set(decoded))) == ([120, 240, 240], 240)
    assert dict(answer.artifacts["metrics"].artifacts[0].metadata)["train_classes"] == 12

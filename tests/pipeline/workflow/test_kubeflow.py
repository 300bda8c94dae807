"""The compiled pipeline, and what its steps do, without containers."""

import json
import os
import subprocess
import sys
from pathlib import Path

import boto3
import pytest
import torch
import yaml
from google.protobuf.json_format import MessageToDict, ParseDict
from kfp import dsl
from kfp.components import load_component_from_file
from kfp.pipeline_spec.pipeline_spec_pb2 import ExecutorOutput, PipelineSpec, PlatformSpec
from moto import mock_aws

from earmark.cli import main
from earmark.errors import EarmarkError
from earmark.pipeline.corpora import shards
from earmark.pipeline.workflow import cores
from earmark.pipeline.workflow.code import load_stage
from earmark.pipeline.workflow.kubeflow import executor
from earmark.pipeline.workflow.kubeflow.components import NAMES, ports_of
from earmark.pipeline.workflow.kubeflow.executor import Step
from earmark.pipeline.workflow.kubeflow.form import Form
from earmark.pipeline.workflow.kubeflow.pipeline import STEP_REQUEST
from earmark.pipeline.workflow.kubeflow.render import COMPILED, rendered_files
from earmark.pipeline.workflow.kubeflow.steps import orders_for
from earmark.pipeline.workflow.params import tasks_of

ROOT = Path(__file__).parents[3]
PLANNED = [port.name for port in ports_of("plan") if isinstance(port.annotation, dsl.OutputPath)]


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
    assert interface.inputs["train_teacher"].type.startswith("system.Model")
    assert interface.outputs["model"].type.startswith("system.Model")


def test_the_form_keeps_its_released_fields_and_their_defaults(spec):
    fields = MessageToDict(spec[0].root.input_definitions)["parameters"]
    assert {name: field["defaultValue"] for name, field in fields.items()} == {
        **dict.fromkeys(["data_uri", "data_revision", "methods", "overrides", "publish_to"], ""),
        "preset": "demo",
        "epochs": 0,
        "gpus": 0,
        "shares": 1,
        "promote": False,
        "tracking_uri": "http://mlflow.mlflow:5000",
    }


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
        ("shares=65", "less than or equal to 64"),
        ("preset=release", "train_teacher is skipped"),
        ("methods=ful", "did you mean full"),
        ("tracking_uri=http://me:pw@127.0.0.1", "holds credentials"),
    ],
)
def test_a_mistake_in_the_form_is_named(field, message):
    with pytest.raises(EarmarkError, match=message):
        Form.parse([field]).tree()


def test_the_default_runs_pods_fit_a_node_with_2_cpus_and_8_gib():
    pods = [request.quantities() for request in [*Form().requests().values(), STEP_REQUEST]]
    assert max(int(pod["cpus"]) for pod in pods) < 2  # Argo's own container needs a little too
    assert max(int(pod["max_memory"].removesuffix("Gi")) for pod in pods) <= 8


def test_requests_come_from_the_stage_then_the_preset_then_the_form():
    declared = load_stage("distill").RESOURCES
    large = Form(preset="audioset").requests()["distill"]
    assert (large.cpus, large.memory_gb) == (declared.cpus, declared.memory_gb)
    form = Form(overrides="resources.*.memory_gb=5; seed=2; resources.distill.cpus=8")
    assert form.requests()["distill"].quantities() == {"cpus": "8", "memory": "5Gi", "max_memory": "10Gi"}
    assert (form.requests()["sync"].cpus, form.tree()["seed"]) == (Form().requests()["sync"].cpus, 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("distil.cpus=2", "did you mean distill"),
        ("sync.cpus=0", "greater than 0"),
        ("sync=2", "resources.sync"),
    ],
)
def test_a_mistake_in_a_request_is_named(change, message):
    with pytest.raises(EarmarkError, match=message):
        Form(overrides=f"resources.{change}").requests()


def orders(*fields):
    return orders_for(tasks_of(Form.parse(list(fields)).tree(), ""))


def differing(before, after):
    """The tasks whose cache key changed for a cause of their own."""
    return {name for name in before if before[name] | {"upstream": ""} != after[name] | {"upstream": ""}}


def test_a_change_reaches_the_orders_of_every_task_that_follows_from_it_and_no_other():
    before, after = orders(), orders("overrides=train_semantic.steps=3")
    assert before == orders()
    assert {name.partition("/")[0] for name in before if before[name] != after[name]} == {
        *("train_semantic", "meta_train_detector", "train_delta", "meta_train", "package"),
        *("evaluate", "evaluate_mismatch", "register", "report"),
    }


def test_one_task_of_a_stage_may_be_skipped():
    assert orders().keys() - orders("overrides=distill.plain.skip=true").keys() == {"distill/plain"}


def test_a_start_is_cached_by_version_and_never_by_alias():
    version, alias = (f"overrides=fetch_start.model=models:/earmark{end}" for end in ("/3", "@champion"))
    assert not differing(orders(version), orders(version))
    assert differing(orders(alias), orders(alias)) == {"fetch_start"}


def test_a_changed_parameter_changes_only_its_own_tasks_settings():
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


@pytest.mark.parametrize(("source", "own"), [("d", "d/wren/1.wav"), ("d.zip", "d.zip")])
def test_data_beside_the_uri_that_shares_its_prefix_leaves_the_cache_key_alone(source, own):
    with mock_aws():
        s3 = boto3.client("s3", region_name="us-east-1")
        s3.create_bucket(Bucket="data")
        keys = []
        for body, key in enumerate([own, f"{source}-old/wren/1.wav", own]):
            s3.put_object(Bucket="data", Key=key, Body=str(body))
            keys.append(orders(f"data_uri=s3://data/{source}"))
    assert (differing(keys[0], keys[1]), differing(keys[1], keys[2])) == (set(), {"sync"})


@pytest.mark.parametrize(("revision", "reruns"), [("main", {"sync"}), ("0" * 40, set())])
def test_data_at_a_revision_that_can_move_is_not_cached(revision, reruns):
    fields = ["data_uri=dvc+repository#data", f"data_revision={revision}"]
    assert differing(orders(*fields), orders(*fields)) == reruns


def executor_input(folder, parameters, artifacts=(), values=(), inputs=()):
    folder = Path(folder).absolute()
    outputs = {
        "outputFile": str(folder / "answer.json"),
        "artifacts": {name: {"artifacts": [{"name": name, "uri": str(folder / name)}]} for name in artifacts},
        "parameters": {name: {"outputFile": str(folder / name)} for name in values},
    }
    given = {
        name: {"artifacts": [{"uri": str(path)} for path in paths]} for name, paths in dict(inputs).items()
    }
    return json.dumps({"inputs": {"parameterValues": parameters, "artifacts": given}, "outputs": outputs})


def execute(command, *details, **named):
    """Run a step as Kubeflow's launcher would, and return its answer."""
    assert main([*command, executor_input(command[1], *details, **named)]) == 0
    return ParseDict(json.loads(Path(command[1], "answer.json").read_text()), ExecutorOutput())


def test_a_planned_task_reports_its_artifacts_and_a_failed_run_is_marked_failed(runs, monkeypatch):
    monkeypatch.setattr(torch.version, "cuda", "13.0")
    os.environ.update(EARMARK_RUN="run-1", EARMARK_SCRATCH="scratch")
    form = {"tracking_uri": "", "overrides": "synthesise_speech.takes=5", "gpus": 2.0}
    execute(["step", "plan"], form, ["params"], PLANNED)
    requested = [Path("plan", name).read_text() for name in ("all_gpus", "one_gpu", "distill_memory")]
    assert requested == ["2", "1", "3Gi"]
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
    execute(["step", "finish"], {})
    assert [each.info.status for each in runs()] == ["FAILED", "FINISHED", "KILLED"]


def test_a_run_that_reaches_publish_stays_finished_while_kubeflow_still_calls_it_running(runs):
    os.environ["EARMARK_RUN"] = "run-1"
    execute(["step", "plan"], {"tracking_uri": ""}, ["params"], PLANNED)
    execute(["step", "publish"], {"publish_to": ""}, values=["location"])
    execute(["step", "finish"], {"status": {"state": "RUNNING"}})
    assert [each.info.status for each in runs()] == ["FINISHED"]


def test_a_later_task_finds_every_task_that_was_gathered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["train_teacher/large", "train_teacher/reference"]
    parts = [tmp_path / f"{number}/model" for number in range(2)]
    for name, part in zip(names, parts, strict=True):
        part.mkdir(parents=True)
        (part / "task.json").write_text(json.dumps({"task": name}))
        (part / "weights").write_text(name)
    answer = execute(["step", "gather"], {}, ["gathered"], inputs={"parts": parts})
    inputs = {"train_teacher": [answer.artifacts["gathered"].artifacts[0].uri]}
    found = Step(executor_input("distill", {}, inputs=inputs)).tasks()
    assert {name: (folder / "weights").read_text() for name, folder in found.items()} == {n: n for n in names}


@pytest.mark.parametrize(
    ("command", "gpus", "cuda", "message"),
    [
        (["step", "plan"], 2.0, None, "earmark images --cuda"),
        (["stage", "distill", "--kubeflow"], "2", None, "earmark images --cuda"),
        (["stage", "distill", "--kubeflow"], "2", "13.0", "CUDA finds 0; the node needs"),
    ],
)
def test_gpus_without_cuda_fail_before_any_work(runs, monkeypatch, capsys, command, gpus, cuda, message):
    monkeypatch.setattr(torch.version, "cuda", cuda)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert main([*command, executor_input("out", {"gpus": gpus, "tracking_uri": ""})]) == 1
    assert message in capsys.readouterr().err
    assert runs() == []


def test_a_speech_teacher_that_the_images_cannot_load_fails_before_any_work(runs, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "transformers", None)
    form = {"tracking_uri": "", "overrides": "distill_embedding.speech_teacher=openai/whisper-tiny"}
    assert main(["step", "plan", executor_input("out", form)]) == 1
    assert (runs(), "distill_embedding.speech_teacher=null" in capsys.readouterr().err) == ([], True)
    form["overrides"] += "; distill_embedding.speech_teacher=null"
    execute(["step", "plan"], form, ["params"], PLANNED)


def test_a_task_that_writes_nothing_still_leaves_a_file_for_the_launcher_to_copy(runs, users_sounds):
    """An object store keeps no empty folder, and later tasks find their inputs by this file."""
    os.environ["EARMARK_SCRATCH"] = "scratch"
    order = {"task": json.dumps({"settings": {"source": str(users_sounds)}})}
    execute(["stage", "sync", "--kubeflow"], order, ["corpus", "metrics"])
    command = ["stage", "fetch_start", "--kubeflow"]
    answer = execute(command, {}, ["start", "metrics"], inputs={"sync": [Path("sync/corpus").absolute()]})
    start = Path(answer.artifacts["start"].artifacts[0].uri)
    assert Step(executor_input("out", {}, inputs={"fetch_start": [start]})).tasks() == {"fetch_start": start}


def test_threads_follow_the_pods_request_and_not_the_nodes_cores(runs):
    command = [
        "stage",
        "synthesise_speech",
        "--kubeflow",
        executor_input("out", {"cpus": "1"}, ["speech", "metrics"]),
    ]
    script = (
        f"from earmark.cli import main; assert main({command!r}) == 0; import threadpoolctl, torch;"
        "print({torch.get_num_threads()} | {pool['num_threads'] for pool in threadpoolctl.threadpool_info()})"
    )
    environment = os.environ | {"OMP_NUM_THREADS": "2", "EARMARK_SCRATCH": "scratch"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "{1}\n"


def test_a_pods_threads_are_not_cut_for_the_load_of_its_node(monkeypatch):
    os.environ.pop("OMP_NUM_THREADS", None)
    os.environ.pop("MKL_NUM_THREADS", None)
    samples, limits = iter([cores.Sample(0, 0), cores.Sample(10, 0)]), []
    monkeypatch.setattr(cores, "sample", lambda: next(samples))
    monkeypatch.setattr(torch, "get_num_threads", lambda: 4)
    for module, name in [
        (executor, "threadpool_limits"),
        (cores, "threadpool_limits"),
        (torch, "set_num_threads"),
    ]:
        monkeypatch.setattr(module, name, limits.append)
    executor._use_request({"cpus": "4"})
    cores.ThreadLimiter("distill").adjust()
    assert limits == [4]


def test_a_step_uses_the_secrets_s3_keys_in_place_of_the_launchers():
    os.environ.update(AWS_ACCESS_KEY_ID="launcher", AWS_SECRET_ACCESS_KEY="its", AWS_SESSION_TOKEN="token")
    os.environ.update(EARMARK_AWS_ACCESS_KEY_ID="data", EARMARK_AWS_SECRET_ACCESS_KEY="own")
    Step(executor_input("out", {}))
    keys = boto3.Session().get_credentials()
    assert (keys.access_key, keys.secret_key, keys.token) == ("data", "own", None)


@pytest.mark.parametrize(
    ("words", "platform"), [([], "linux/amd64"), (["--platform=linux/arm64"], "linux/arm64")]
)
def test_images_are_built_for_the_clusters_platform(tmp_path, monkeypatch, words, platform):
    engine = tmp_path / "podman"
    engine.write_text(
        f"#!/bin/sh\necho \"$*\" >>'{tmp_path}/calls'\n"
        'while [ $# -gt 0 ]; do if [ "$1" = --iidfile ]; then printf 0123 >"$2"; fi; shift; done\n'
    )
    engine.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(ROOT)
    assert main(["images", "localhost/earmark", "--no-push", "-o", str(tmp_path / "out.yaml"), *words]) == 0
    builds = [line for line in (tmp_path / "calls").read_text().splitlines() if line.startswith("build ")]
    assert [f" --platform {platform} " in line for line in builds] == [True] * len(NAMES)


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

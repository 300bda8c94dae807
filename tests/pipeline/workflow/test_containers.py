"""The demo in real containers, against real S3 and MLflow servers, beside the same demo under DVC."""

import json
import platform
import secrets
import sys
from pathlib import Path
from types import SimpleNamespace

import boto3
import pytest
import yaml
from dvc.repo import Repo
from kfp import local
from kfp.components import load_component_from_file, load_component_from_text
from mlflow import MlflowClient

from earmark.cli import main
from earmark.pipeline.workflow.kubeflow.components import component
from earmark.pipeline.workflow.kubeflow.render import compiled
from earmark.pipeline.workflow.params import read_tasks
from fixtures.back_end import like_the_back_end, secret_as_environment
from fixtures.processes import shell

pytestmark = pytest.mark.containers
ROOT = Path(__file__).parents[3]


def metrics(workspace):
    return json.loads((workspace / "reports/metrics.json").read_text())


def stale(workspace):
    with Repo(str(workspace)) as repo:
        return repo.status()


@pytest.fixture(scope="module")
def built(build_options, tmp_path_factory):
    """The CUDA form, whose torch is the one that the tests themselves run; it needs no GPU."""
    package = tmp_path_factory.mktemp("built") / "pipeline.yaml"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        options = [f"--build-option={option}" for option in build_options]
        options.append(f"--platform=linux/{platform.machine()}")
        assert main(["images", "localhost/earmark", "--cuda", "--no-push", "-o", str(package), *options]) == 0
    executors = next(yaml.safe_load_all(package.read_text()))["deploymentSpec"]["executors"]
    images = {name.removeprefix("exec-"): each["container"]["image"] for name, each in executors.items()}
    return SimpleNamespace(package=package, images=images)


@pytest.fixture(scope="module")
def cluster(built, kept_containers, s3, mlflow_server, tmp_path_factory):
    """Call a component or a pipeline in containers, with what a cluster's secret and labels would give."""
    root = tmp_path_factory.mktemp("cluster")
    root.chmod(0o777)
    secret = s3 | {
        "MLFLOW_TRACKING_USERNAME": "earmark",
        "MLFLOW_TRACKING_PASSWORD": secrets.token_hex(),
    }

    def call(definition, run, **arguments):
        given = secret_as_environment(built.package, secret) | {
            "AWS_EC2_METADATA_DISABLED": "true",
            "EARMARK_RUN": run,
            "EARMARK_SCRATCH": f"{root}/scratch",
        }
        local.init(local.DockerRunner(network_mode="host", environment=given), pipeline_root=str(root))
        with like_the_back_end():
            return definition(tracking_uri=mlflow_server, **arguments)

    call.secrets = [secret["AWS_SECRET_ACCESS_KEY"], secret["MLFLOW_TRACKING_PASSWORD"]]
    return call


@pytest.fixture(scope="module")
def cluster_log(built, cluster, tmp_path_factory):
    """Run the whole compiled pipeline, and return all that it printed."""
    log = tmp_path_factory.mktemp("log") / "run.log"
    with log.open("w", buffering=1) as stream, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        try:
            cluster(
                load_component_from_file(built.package),
                "whole",
                shares=2,
                publish_to="s3://earmark/published",
            )
        except RuntimeError as error:
            pytest.fail(f"{error} The log is {log}")
    return log.read_text()


@pytest.fixture(scope="module")
def laptop(s3, tmp_path_factory):
    """A workspace in which `dvc repro` has run."""
    folder = tmp_path_factory.mktemp("laptop")
    shell(folder, "earmark init . && OMP_NUM_THREADS=1 dvc repro >&2")
    return folder


@pytest.fixture(scope="module")
def pulled(cluster_log, tmp_path_factory):
    """A workspace that has fetched the containers' run, as docs/kubeflow.md says to."""
    folder = tmp_path_factory.mktemp("pulled")
    shell(folder, "earmark init . && dvc remote add --default runs s3://earmark/published")
    shell(folder, "dvc get-url s3://earmark/published/runs/whole/installed fetched")
    shell(folder, "mv fetched/* . && rmdir fetched && dvc pull")
    return folder


def runs_of(server, pipeline_run):
    client = MlflowClient(server)
    experiment = [client.get_experiment_by_name("earmark").experiment_id]
    (parent,) = client.search_runs(experiment, f"tags.earmark.pipeline_run = '{pipeline_run}'")
    return parent, client.search_runs(experiment, f"tags.mlflow.parentRunId = '{parent.info.run_id}'")


def test_containers_get_the_same_metrics_as_dvc_repro(pulled, laptop):
    assert metrics(pulled) == metrics(laptop)


def test_the_demos_models_score_well_above_chance(laptop):
    accuracies = [value for name, value in metrics(laptop).items() if name.startswith("5way_1shot/")]
    assert min(accuracies) > 1.5 / 5


def test_the_registered_model_learns_a_sound_and_finds_it(laptop):
    assert "Found 2 of 2" in shell(laptop, f"python '{ROOT}/examples/find_a_chime.py'")


def test_the_containers_run_leaves_a_laptop_nothing_to_do(pulled):
    assert stale(pulled) == {}


def test_push_clone_and_pull_leave_dvc_repro_nothing_to_do(laptop, tmp_path):
    shell(laptop, "dvc remote add --default team s3://earmark/dvc && dvc push && git add --all")
    shell(laptop, "git -c user.name=test -c user.email=test@example.com commit --message 'Run the demo'")
    shell(tmp_path, f"git clone '{laptop}' . && dvc pull")
    assert "Data and pipelines are up to date" in shell(tmp_path, "dvc repro")
    assert "5way_1shot" in shell(tmp_path, "dvc metrics show")
    assert "index.html" in shell(tmp_path, "dvc plots show")


def test_mlflow_holds_one_finished_parent_a_child_for_each_task_and_a_champion(pulled, mlflow_server):
    parent, children = runs_of(mlflow_server, "whole")
    assert sorted(child.info.run_name for child in children) == sorted(read_tasks(pulled / "params.yaml"))
    assert {run.info.status for run in [parent, *children]} == {"FINISHED"}
    assert MlflowClient(mlflow_server).get_model_version_by_alias("earmark", "champion").version == "1"
    stored = boto3.client("s3").list_objects_v2(Bucket="earmark", Prefix="mlflow/")["Contents"]
    assert any(item["Key"].endswith("index.html") for item in stored)


def test_a_component_runs_alone_on_data_in_s3(built, cluster, users_sounds):
    for file in users_sounds.rglob("*.wav"):
        boto3.client("s3").upload_file(str(file), "earmark", f"sounds/{file.relative_to(users_sounds)}")
    sync = load_component_from_text(compiled(component("sync", built.images["sync"])))
    outputs = cluster(sync, "alone", task="settings: {source: 's3://earmark/sounds'}").outputs
    assert outputs["metrics"].metadata["train_classes"] == 12


def test_no_secret_is_in_the_pipeline_an_image_a_log_or_mlflow(
    built, docker_api, cluster, cluster_log, mlflow_server
):
    parent, children = runs_of(mlflow_server, "whole")
    images = [docker_api.images.get(name) for name in built.images.values()]
    shown = [built.package.read_text(), cluster_log, [(image.attrs, image.history()) for image in images]]
    shown += [(run.data.params, run.data.tags) for run in [parent, *children]]
    assert "report: finished" in cluster_log
    assert [secret for secret in cluster.secrets if secret in str(shown)] == []


def test_images_are_not_root_share_layers_and_hold_torch_only_where_it_is_needed(built, docker_api):
    images = {name: docker_api.images.get(image).attrs for name, image in built.images.items()}
    assert {image["Config"]["User"] for image in images.values()} == {"10001"}
    assert len({tuple(image["RootFS"]["Layers"]) for image in images.values()}) == 2
    assert (
        max(images[name]["Size"] for name in ("sync", "register", "report")) < images["distill"]["Size"] / 2
    )


def test_the_dockerfile_passes_hadolint():
    assert shell(ROOT, "hadolint docker/Dockerfile") == ""

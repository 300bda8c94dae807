"""pipelines/trainjob.yaml, against Kubeflow Trainer's own schema and as two nodes on loopback."""

import os
import subprocess
from pathlib import Path

import pytest
import yaml
from kubeflow_trainer_api import models

from earmark.pipeline.workflow.runner import read_record
from fixtures.processes import free_port
from fixtures.tagging import RECIPE, SMALL

RUNTIME, JOB = yaml.safe_load_all((Path(__file__).parents[3] / "pipelines/trainjob.yaml").read_text())


@pytest.mark.parametrize("document", [RUNTIME, JOB], ids=["runtime", "job"])
def test_the_trainer_knows_every_field(document):
    def keys(value):
        if isinstance(value, list):
            value = dict(enumerate(value))
        inner = value.items() if isinstance(value, dict) else ()
        return {(key, *rest) for key, each in inner for rest in {(), *keys(each)}}

    parsed = getattr(models, f"TrainerV1alpha1{document['kind']}").from_dict(document)
    assert keys(document) - keys(parsed.to_dict()) == set()


def test_two_nodes_make_one_model_and_one_mlflow_run(runs, demo_tree, tiny_corpus):
    demo_tree["train_teacher"]["large"] = {"architecture": SMALL, "recipe": RECIPE}
    Path("params.yaml").write_text(yaml.safe_dump(demo_tree))
    Path("artifacts").mkdir()
    Path("artifacts/sync").symlink_to(tiny_corpus)
    trainer = JOB["spec"]["trainer"]
    shared = os.environ | {
        "PET_NNODES": str(trainer["numNodes"]),
        "PET_MASTER_ADDR": "127.0.0.1",
        "PET_MASTER_PORT": str(free_port()),
        "GLOO_SOCKET_IFNAME": "lo",
        "CUDA_VISIBLE_DEVICES": "",
    }
    command = trainer["command"] + trainer["args"]
    nodes = [subprocess.Popen(command, env=shared | {"PET_NODE_RANK": rank}) for rank in "01"]
    try:
        assert [node.wait(300) for node in nodes] == [0, 0]
    finally:
        for node in nodes:
            node.terminate()
    _, child = runs()
    assert (child.info.run_name, child.info.status) == ("train_teacher/large", "FINISHED")
    assert read_record(Path(trainer["args"][-1]))["metrics"]["loss"] == child.data.metrics["loss"]

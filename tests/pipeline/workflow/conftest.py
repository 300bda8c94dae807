import copy
import os
from unittest import mock

import numpy as np
import pytest

from earmark.listening.audio.encode import write
from earmark.pipeline.workflow.presets import preset_with


@pytest.fixture(autouse=True)
def own_environment():
    """The runner points MLflow at its store through the environment."""
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture(scope="session")
def _demo_tree():
    return preset_with("demo", [])


@pytest.fixture
def demo_tree(_demo_tree):
    return copy.deepcopy(_demo_tree)


@pytest.fixture(scope="session")
def _database(tmp_path_factory):
    """One for the session, as making MLflow's tables is slow."""
    return f"sqlite:///{tmp_path_factory.mktemp('mlflow')}/mlflow.db"


@pytest.fixture
def runs(_database, tmp_path, monkeypatch):
    """Work in an empty folder and an experiment of the test's own. Call it for the runs, oldest first."""
    from mlflow import MlflowClient

    monkeypatch.chdir(tmp_path)
    os.environ.update(MLFLOW_TRACKING_URI=_database, MLFLOW_EXPERIMENT_NAME=str(tmp_path))
    client = MlflowClient(_database)
    experiment = client.create_experiment(str(tmp_path), artifact_location=str(tmp_path / "mlruns"))

    def search():
        return client.search_runs([experiment], order_by=["start_time ASC"])

    search.client = client
    return search


@pytest.fixture
def users_sounds(tmp_path):
    """The least that a user could bring: 12 classes of 20 short clips, in "my sounds"."""
    noise = np.random.default_rng(0)
    for label in range(12):
        for take in range(20):
            samples = noise.uniform(-0.5, 0.5, 4000).astype(np.float32)
            write(tmp_path / f"my sounds/{label}/{take}.wav", samples, 16_000)
    return tmp_path / "my sounds"

import json
import shutil
from types import SimpleNamespace

import pytest

from earmark.listening.runtime.model import SHIPPED
from earmark.registry.store import connect


def edit_json(path, change):
    content = json.loads(path.read_bytes())
    change(content)
    path.write_text(json.dumps(content))


def as_real(model, folder):
    shutil.copytree(model, folder)
    edit_json(folder / "model.json", lambda about: about["lineage"].update(synthetic=False))
    return folder


def deafen(folder):
    """Zero each network's first convolution, so that every sound gets the same embedding."""
    import onnx

    for path in (folder / "embedding.onnx", folder / "search.onnx", folder / "semantic.onnx"):
        network = onnx.load(path)
        first = next(node for node in network.graph.node if node.op_type == "Conv")
        (weight,) = (tensor for tensor in network.graph.initializer if tensor.name == first.input[1])
        weight.raw_data = bytes(len(weight.raw_data))
        onnx.save(network, path)
    edit_json(folder / "model.json", lambda about: about.update(id="deaf"))
    return folder


@pytest.fixture(scope="session")
def published(packaged, tiny_corpus, tmp_path_factory):
    """A database in which version 1 is deaf, 2 hears, and 3 is 2 again but of synthetic data.

    Version 2 has the packaged networks, since what a test can train is near chance as a detector.
    The demo corpus stands in for real data, with its flag cleared.
    """
    from earmark.pipeline.packaging.versions import publish

    root = tmp_path_factory.mktemp("registry")
    corpus = shutil.copytree(tiny_corpus, root / "corpus")
    edit_json(corpus / "corpus.json", lambda about: about.update(synthetic=False))
    synthetic = shutil.copytree(SHIPPED, root / "synthetic")
    lineage = json.loads((packaged.model / "model.json").read_bytes())["lineage"]
    edit_json(synthetic / "model.json", lambda about: about.update(lineage=lineage))
    deaf, good = deafen(as_real(packaged.model, root / "deaf")), as_real(synthetic, root / "good")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        patch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{root}/mlflow.db")
        client = connect(create=True)
        patch.setenv("MLFLOW_RUN_ID", client.create_run("0", run_name="register").info.run_id)
        assert [publish(client, "earmark", model) for model in (deaf, good, synthetic)] == list("123")
    return SimpleNamespace(root=root, corpus=corpus, deaf=deaf, good=good, synthetic=synthetic)


@pytest.fixture
def client(published, tmp_path, monkeypatch):
    """A workspace with its own copy of that database, and no alias set."""
    shutil.copy(published.root / "mlflow.db", tmp_path)
    (tmp_path / "artifacts").mkdir()
    (tmp_path / "artifacts" / "sync").symlink_to(published.corpus)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path}/mlflow.db")
    return connect()

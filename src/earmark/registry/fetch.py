"""Downloads a model from the registry. Once this is imported, `Model.load` takes `models:/` URIs."""

import atexit
import shutil
import tempfile
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.listening.runtime.model import FETCHERS, Model
from earmark.registry.store import ARTIFACT, connect, registry_errors


def fetch(uri: str) -> Path:
    """Download `models:/NAME@ALIAS` or `models:/NAME/VERSION`, and keep it until the process ends.

    Only the networks and their description are used: the code that a version carries is never run.
    """
    with registry_errors(uri):
        from mlflow.artifacts import download_artifacts

        connect()
        scratch = tempfile.mkdtemp(prefix="earmark-model-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        folder = Path(download_artifacts(uri, dst_path=scratch)) / "artifacts" / ARTIFACT
    if not folder.is_dir():
        raise EarmarkError(f"{uri}: this version does not hold an earmark model")
    return folder


FETCHERS["models"] = fetch
load_model = Model.load

"""From what `--model` names to a folder."""

import atexit
import shutil
import tempfile
from pathlib import Path

from earmark.errors import EarmarkError
from earmark.registry.store import ARTIFACT, connect


def resolve(source: str | Path | None) -> Path | None:
    """Fetch `models:/NAME@ALIAS` or `models:/NAME/VERSION` for the life of the process; pass a path through.

    Only the networks and their description are used: the code that a version carries is never run.
    """
    if source is None:
        return None
    uri = str(source)
    if not uri.startswith("models:/"):
        return Path(source)
    with connect(uri):
        from mlflow.artifacts import download_artifacts

        scratch = tempfile.mkdtemp(prefix="earmark-model-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        folder = Path(download_artifacts(uri, dst_path=scratch)) / "artifacts" / ARTIFACT
    if not folder.is_dir():
        raise EarmarkError(f"{uri}: this version does not hold an earmark model")
    return folder

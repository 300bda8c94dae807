"""Where MLflow keeps runs and the registry."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, chdir, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from earmark.errors import EarmarkError

if TYPE_CHECKING:
    from mlflow import MlflowClient

DATABASE = "mlflow.db"
ARTIFACT = "model"
"""The served model's folder is `artifacts/model` inside a logged MLflow model."""

# MLflow reads these when it is first imported.
os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")


def connect(*, create: bool = False) -> "MlflowClient":
    """A client of MLFLOW_TRACKING_URI, or else of an SQLite file in the current folder.

    MLflow's own functions are pointed at the same place.
    """
    import mlflow

    os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "4")
    os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")
    home = Path(os.environ.get("DVC_ROOT", "")).absolute()  # `dvc exp run --temp` works in a passing copy
    uri = os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{home / DATABASE}"
    database = Path(uri.removeprefix("sqlite:///")) if uri.startswith("sqlite:///") else None
    if create:
        os.environ["MLFLOW_TRACKING_URI"] = uri
    elif database and not (home / database).exists():
        raise EarmarkError(f"no registry at {database}; run this in a workspace, or set MLFLOW_TRACKING_URI")
    if mlflow.get_tracking_uri() != uri:
        mlflow.set_tracking_uri(uri)
    with chdir(home), _lock(database) if database and create else nullcontext():
        return mlflow.MlflowClient()


def _lock(database: Path) -> AbstractContextManager[object]:
    """MLflow fails if two processes make a file's tables at once."""
    from filelock import FileLock

    return FileLock(f"{database}.lock")


@contextmanager
def registry_errors(subject: str) -> Iterator[None]:
    """MLflow's errors inside the block become one line about `subject`."""
    try:
        from mlflow.exceptions import MlflowException
    except ImportError as error:
        raise EarmarkError(f"{subject}: the registry needs MLflow; install earmark[pipeline]") from error
    try:
        yield
    except MlflowException as error:
        raise EarmarkError(f"{subject}: {' '.join(error.message.split())[:300]}") from error

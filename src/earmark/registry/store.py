"""Where MLflow keeps runs and the registry."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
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


def tracking_uri() -> str:
    """MLFLOW_TRACKING_URI, or else an SQLite file in the current folder."""
    return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{Path(DATABASE).absolute()}"


def database_file(uri: str) -> Path | None:
    """The file behind an SQLite URI."""
    return Path(uri.removeprefix("sqlite:///")) if uri.startswith("sqlite:///") else None


@contextmanager
def connect(subject: str, *, create: bool = False) -> Iterator["MlflowClient"]:
    """A client of the registry. MLflow's errors inside the block become one line about `subject`."""
    try:
        import mlflow
        from mlflow.exceptions import MlflowException
    except ImportError as error:
        raise EarmarkError(f"{subject}: the registry needs MLflow; install earmark[pipeline]") from error

    uri = tracking_uri()
    if (database := database_file(uri)) and not create and not database.exists():
        raise EarmarkError(
            f"{subject}: no registry at {database}; run this in a workspace, or set MLFLOW_TRACKING_URI"
        )
    if mlflow.get_tracking_uri() != uri:
        mlflow.set_tracking_uri(uri)
    try:
        yield mlflow.MlflowClient()
    except MlflowException as error:
        raise EarmarkError(f"{subject}: {' '.join(error.message.split())[:300]}") from error

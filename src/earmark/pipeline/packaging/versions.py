"""A served model's folder as an MLflow model, written as code and not as a pickle, and as a version."""

import os
import re
import shutil
import tempfile
import warnings
from importlib.metadata import requires
from importlib.metadata import version as installed
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import mlflow
from mlflow import MlflowClient

from earmark.digests import digest_path
from earmark.listening.runtime.model import Model
from earmark.pipeline.packaging.card import CARD, lineage_of
from earmark.registry import entry, served
from earmark.registry.store import ARTIFACT

PACKAGE = Path(__file__).parents[2]
LONGEST_DESCRIPTION = 5_000


def publish(client: MlflowClient, name: str, folder: Path) -> str:
    """The version that holds `folder` and the code that serves it: a new one, unless one already does."""
    lineage, run = lineage_of(folder), os.environ.get("MLFLOW_RUN_ID")
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*An input example was not provided")
        model = shutil.copytree(folder, f"{scratch}/{ARTIFACT}")
        _zip_source(code := Path(scratch, "earmark.zip"))
        content = digest_path(Path(scratch))
        if found := client.search_model_versions(f"name = '{name}' AND tags.content = '{content}'"):
            return str(found[0].version)
        logged = mlflow.pyfunc.log_model(
            # A server refuses a version whose run is not the one that its logged model names.
            model_id=mlflow.initialize_logged_model(name, source_run_id=run).model_id,
            python_model=entry.__file__,
            artifacts={ARTIFACT: model},
            code_paths=[str(code)],
            signature=served.SIGNATURE,
            pip_requirements=_requirements(),
            metadata={"lineage": lineage.model_dump()},
        )
    if not client.search_registered_models(f"name = '{name}'"):
        client.create_registered_model(name)
    created = client.create_model_version(
        name,
        logged.model_uri,
        run_id=run,
        model_id=logged.model_id,
        tags={
            "content": content,
            "corpus": lineage.corpus_name,
            "data_hash": lineage.corpus_hash,
            "networks": Model(folder).id,
            "synthetic": str(lineage.synthetic).lower(),
            "track": lineage.track,
        },
        description=(folder / CARD).read_text(encoding="utf-8")[:LONGEST_DESCRIPTION],
    )
    with tempfile.TemporaryDirectory() as scratch:
        (note := Path(scratch, served.VERSION_NOTE)).write_text(f"models:/{name}/{created.version}", "utf-8")
        client.log_model_artifact(logged.model_id, str(note))
    return str(created.version)


def _requirements() -> list[str]:
    """Those of the light install, and what the server adds."""
    light = [re.split(r"[^\w-]", need)[0] for need in requires("earmark") or () if ";" not in need]
    return [f"{package}=={installed(package)}" for package in (*light, "mlflow", "pandas")]


def _zip_source(path: Path) -> None:
    """One file, as a server takes a request for each. The same source gives the same bytes."""
    with ZipFile(path, "w") as archive:
        for module in sorted(PACKAGE.rglob("*.py")):
            name = module.relative_to(PACKAGE.parent).as_posix()
            archive.writestr(ZipInfo(name), module.read_bytes(), ZIP_DEFLATED)

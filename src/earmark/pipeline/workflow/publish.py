"""Put a finished run on a DVC remote, so that `dvc pull` brings it to a laptop with nothing left to do."""

import shutil
import tempfile
from collections.abc import Mapping
from contextlib import chdir
from pathlib import Path

import fsspec
from dvc.exceptions import DvcException
from dvc.repo import Repo

from earmark.errors import EarmarkError
from earmark.pipeline.workflow.code import PACKAGE
from earmark.pipeline.workflow.dvc_file import dvc_text, folder_of
from earmark.pipeline.workflow.params import read_tasks


def publish_run(params: Path, outputs: Mapping[str, Path], remote: str, run: str) -> str:
    """Return the folder on the remote that holds the run's params.yaml, dvc.yaml and dvc.lock.

    A checkout and an installed package name their code differently, so each gets its own three files.
    """
    location = f"{remote.rstrip('/')}/runs/{run}"
    with tempfile.TemporaryDirectory() as workspace, chdir(workspace):
        shutil.copyfile(params, "params.yaml")
        shutil.copytree(PACKAGE, "src/earmark")
        for task, folder in outputs.items():
            shutil.copytree(folder, folder_of(task))
        Path(folder_of("None")).write_text("\n")
        tasks = read_tasks(Path("params.yaml"))
        Repo.init(no_scm=True).close()
        config = {"core": {"remote": "run", "analytics": False}, "remote": {"run": {"url": remote}}}
        try:
            for kind in ("checkout", "installed"):
                Path("dvc.yaml").write_text(dvc_text(tasks, checkout=kind == "checkout"), encoding="utf-8")
                with Repo(config=config) as repo:
                    repo.commit(None, force=True)
                    repo.push()
                for name in ("params.yaml", "dvc.yaml", "dvc.lock"):  # after the data that they name
                    with fsspec.open(f"{location}/{kind}/{name}", "wb") as copy:
                        copy.write(Path(name).read_bytes())
        except DvcException as error:
            raise EarmarkError(f"{remote}: cannot publish: {' '.join(str(error).split())}") from error
    return location

"""Data that a git repository tracks with DVC, fetched from its DVC remote as of one revision."""

import shutil
from pathlib import Path, PurePosixPath

from dvc.api import DVCFileSystem
from dvc.exceptions import DvcException
from scmrepo.exceptions import SCMError

from earmark.errors import EarmarkError


def fetch(location: str, revision: str, folder: Path) -> Path:
    """Fetch `dvc+REPOSITORY#PATH` into a folder, and return the copy."""
    repository, _, path = location.removeprefix("dvc+").partition("#")
    if not path or not revision:
        raise EarmarkError(f"{location}: write dvc+REPOSITORY#PATH, and set sync.revision to a commit or tag")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    copy = folder / PurePosixPath(path).name
    try:
        DVCFileSystem(repository, rev=revision, skip_instance_cache=True).get(path, str(copy), recursive=True)
    except FileNotFoundError as error:
        raise EarmarkError(f"{location}: not in the repository at {revision}, or never pushed") from error
    except (DvcException, SCMError) as error:
        raise EarmarkError(f"{location} at {revision}: {str(error).splitlines()[0]}") from error
    return copy

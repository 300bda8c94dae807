"""Unpack a zip or tar archive, and let nothing in it reach outside its folder."""

import shutil
import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from earmark.errors import EarmarkError
from earmark.listening.audio.find import is_hidden


def is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz"))


def unpack(archive: Path, folder: Path, location: str) -> Path:
    """Return the top of the data: most archives wrap it in one folder. `location` is for messages."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        if tarfile.is_tarfile(archive):
            with tarfile.open(archive) as tar:
                _vet({member.name: member.size for member in tar}, folder, location)
                tar.extractall(folder, filter="data")
        else:
            with zipfile.ZipFile(archive) as zipped:
                _vet({member.filename: member.file_size for member in zipped.infolist()}, folder, location)
                zipped.extractall(folder)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise EarmarkError(f"{location}: cannot unpack it as a zip or tar archive: {error}") from error
    tops = [path for path in folder.iterdir() if not is_hidden(path.name)]
    return tops[0] if len(tops) == 1 and tops[0].is_dir() else folder


def _vet(sizes: dict[str, int], folder: Path, location: str) -> None:
    for name in sizes:
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise EarmarkError(f"{location}: {name!r} would be written outside the archive's folder")
    needed, free = sum(sizes.values()), shutil.disk_usage(folder).free
    if needed > free:
        raise EarmarkError(f"{location}: unpacks to {needed / 1e9:.1f} GB, but {free / 1e9:.1f} GB is free")

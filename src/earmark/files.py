"""Outputs that appear whole or not at all, and never in place of an input."""

import os
import platform
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

from earmark.errors import EarmarkError

SCRATCH, OWNER = ".earmark-", ".earmark-owner"
"""A draft's folder starts so. The file in it names the writer's host, and is locked while it lives."""
ABANDONED_AFTER = 7 * 86_400
"""Seconds. A lock on another host may not show on a shared disk, so its drafts are left this long."""


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Lend a temporary path of the same name, and move what is written there to `path` on success.

    It may become a file or, where `path` is absent or empty, a folder. Missing parents are made.
    """
    if path.is_char_device() or path.is_fifo():  # /dev/null and pipes are written to, never replaced
        yield path
        return
    target = path.resolve()  # write through a link, as a shell would
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _sweep(target.parent)
        with (
            tempfile.TemporaryDirectory(prefix=SCRATCH, dir=target.parent) as scratch,
            Path(scratch, OWNER).open("w") as owner,
        ):
            if _lock(owner):
                print(platform.node(), end="", file=owner, flush=True)
            draft = Path(scratch, path.name)
            yield draft
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        if error.filename is None or SCRATCH in str(error.filename) or not target.parent.is_dir():
            raise EarmarkError(f"{path}: cannot be written: {error.strerror or error}") from error
        raise


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Refuse to start work on an output that another process is working on."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    claim = target.with_name(f".{target.name}.lock")
    while True:
        with claim.open("a") as file:
            if _lock(file) is False:
                raise EarmarkError(f"{path}: another search is writing it; wait, or choose another output")
            if not os.fstat(file.fileno()).st_nlink:  # its last holder has just finished
                continue
            try:
                yield
            finally:
                with suppress(OSError):
                    claim.unlink()
            return


def _lock(file: IO[str]) -> bool | None:
    """Whether the lock was taken, or None where there are no locks. The process's death releases it."""
    if sys.platform == "win32":
        return None
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return False if isinstance(error, BlockingIOError) else None
    return True


@cache
def _sweep(folder: Path) -> None:
    """Delete the drafts of writers that were killed. Once a process, because a folder may be large."""
    for marker in list(folder.glob(f"{SCRATCH}*/{OWNER}")):
        with suppress(OSError, ValueError), marker.open("r+") as owner:
            old = time.time() - marker.stat().st_mtime > ABANDONED_AFTER
            if (old or owner.read() == platform.node()) and _lock(owner):
                shutil.rmtree(marker.parent)


def protect_inputs(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any work is done, an output that is a folder or one of the inputs by any name."""
    if output.is_dir():
        raise EarmarkError(f"{output}: is a folder; name a file to write")
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise EarmarkError(f"{output}: is also an input, and would be overwritten; choose another output")

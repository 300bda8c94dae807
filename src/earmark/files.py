"""Outputs that appear whole or not at all, and never in place of an input."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from earmark.errors import EarmarkError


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
        with tempfile.TemporaryDirectory(prefix=".earmark-", dir=target.parent) as scratch:
            draft = Path(scratch, path.name)
            yield draft
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        if error.filename is None or ".earmark-" in str(error.filename) or not target.parent.is_dir():
            raise EarmarkError(f"{path}: cannot be written: {error.strerror or error}") from error
        raise


def protect_inputs(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse, before any work is done, an output that is a folder or one of the inputs by any name."""
    if output.is_dir():
        raise EarmarkError(f"{output}: is a folder; name a file to write")
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise EarmarkError(f"{output}: is also an input, and would be overwritten; choose another output")
